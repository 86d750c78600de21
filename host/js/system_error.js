// Errors for a system call that failed, from its errno. Node words those of the file system in another way.

function make(errno, syscall, word) {
  const [code, reason] = native.describeErrno(errno);
  return Object.assign(new Error(word(code, reason.toLowerCase())), { errno: -errno, code, syscall });
}

return {
  systemError: (errno, syscall) => make(errno, syscall, (code) => `${syscall} ${code}`),
  fileError: (errno, syscall, subject = '') =>
    make(errno, syscall, (code, reason) => `${code}: ${reason}, ${syscall}${subject}`),
};
