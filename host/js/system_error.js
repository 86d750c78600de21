// Errors for a system call that failed, from its errno. Node words those of the file system in another way.

// Where node's words are not the C library's.
const REASONS = {
  EAGAIN: 'resource temporarily unavailable',
  EBUSY: 'resource busy or locked',
  EEXIST: 'file already exists',
  EIO: 'i/o error',
  EISDIR: 'illegal operation on a directory',
  ELOOP: 'too many symbolic links encountered',
  ENAMETOOLONG: 'name too long',
  ESPIPE: 'invalid seek',
  EXDEV: 'cross-device link not permitted',
};

function make(errno, syscall, word) {
  const [code, reason] = native.describeErrno(errno);
  return Object.assign(new Error(word(code, REASONS[code] ?? reason.toLowerCase())), { errno: -errno, code, syscall });
}

const systemError = (errno, syscall) => make(errno, syscall, (code) => `${syscall} ${code}`);

function fileError(errno, syscall, path = undefined, dest = undefined) {
  const subject = (path === undefined ? '' : ` '${path}'`) + (dest === undefined ? '' : ` -> '${dest}'`);
  const error = make(errno, syscall, (code, reason) => `${code}: ${reason}, ${syscall}${subject}`);
  if (path !== undefined) error.path = `${path}`;
  if (dest !== undefined) error.dest = `${dest}`;
  return error;
}

return { systemError, fileError };
