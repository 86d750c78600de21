// The error for a system call that failed, from its errno.

return function systemError(errno, syscall) {
  const [code] = native.describeErrno(errno);
  return Object.assign(new Error(`${syscall} ${code}`), { errno: -errno, code, syscall });
};
