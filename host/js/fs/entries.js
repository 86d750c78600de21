// The synchronous functions of `fs` that are about one file's name, kind, owner or times.

const { requireInteger, wrongType } = require('errors');
const {
  checked,
  descriptorOf,
  hasFailed,
  modeOf,
  nameIn,
  optionsOf,
  pathOf,
  system,
  wantsBytes,
} = require('fs/arguments');

const NO_DESCRIPTOR = -1;
const AT_SYMLINK_NOFOLLOW = 0x100;

// These two make a function that hands its path, then what `convert` makes of the other arguments, to a system call.
const onPath =
  (syscall, convert = () => []) =>
  (file, ...rest) => {
    const path = pathOf(file);
    checked(system[syscall](path, ...convert(...rest)), syscall, path);
  };
const onDescriptor =
  (syscall, convert) =>
  (fd, ...rest) =>
    void checked(system[syscall](descriptorOf(fd), ...convert(...rest)), syscall);

const onTwoPaths = (syscall, firstName, secondName) => (first, second) => {
  const paths = [pathOf(first, firstName), pathOf(second, secondName)];
  checked(system[syscall](...paths), syscall, ...paths);
};

const givingName =
  (syscall, shownSuffix = '', name = 'path') =>
  (file, options) => {
    const { encoding } = optionsOf(options);
    const path = pathOf(file, name);
    return nameIn(encoding, checked(system[syscall](path, wantsBytes(encoding)), syscall, path + shownSuffix));
  };

const makeStats = (bytes, options) => require('fs/stats').makeStats(bytes, options?.bigint);
const isMissing = (result) => hasFailed(result) && ['ENOENT', 'ENOTDIR'].includes(native.describeErrno(-result)[0]);

const status = (syscall) => (file, options) => {
  const path = pathOf(file);
  const result = system.stat(path, syscall === 'stat');
  if (options?.throwIfNoEntry === false && isMissing(result)) return undefined;
  return makeStats(checked(result, syscall, path), options);
};

function existsSync(file) {
  try {
    return !hasFailed(system.access(pathOf(file), 0));
  } catch {
    return false;
  }
}

// [seconds, nanoseconds]
function timeOf(given) {
  let seconds = given instanceof Date ? given.getTime() / 1000 : typeof given === 'string' ? Number(given) : given;
  if (!Number.isFinite(seconds)) throw wrongType('time', 'an instance of Date or an Time in seconds', given);
  if (typeof given === 'number' && given < 0) seconds = Date.now() / 1000;
  const whole = Math.floor(seconds);
  return [whole, Math.min(Math.round((seconds - whole) * 1e6), 1e6 - 1) * 1e3];
}

const setTimes = (syscall, flags) => (file, accessed, changed) => {
  const path = pathOf(file);
  checked(system.setTimes(NO_DESCRIPTOR, path, flags, ...timeOf(accessed), ...timeOf(changed)), syscall, path);
};

const asMode = (mode) => [modeOf(mode)];
const asOwner = (uid, gid) => [
  requireInteger('uid', uid, -1, 2 ** 32 - 1),
  requireInteger('gid', gid, -1, 2 ** 32 - 1),
];

const realpathSync = givingName('realpath');
realpathSync.native = givingName('realpath');

return {
  accessSync: onPath('access', (mode) => [requireInteger('mode', mode ?? 0, 0, 7)]),
  chmodSync: onPath('chmod', asMode),
  chownSync: onPath('chown', asOwner),
  existsSync,
  fchmodSync: onDescriptor('fchmod', asMode),
  fchownSync: onDescriptor('fchown', asOwner),
  fstatSync: (fd, options) => makeStats(checked(system.stat(descriptorOf(fd)), 'fstat'), options),
  futimesSync: (fd, accessed, changed) =>
    void checked(system.setTimes(descriptorOf(fd), '', 0, ...timeOf(accessed), ...timeOf(changed)), 'futime'),
  lchownSync: onPath('lchown', asOwner),
  linkSync: onTwoPaths('link', 'existingPath', 'newPath'),
  lstatSync: status('lstat'),
  lutimesSync: setTimes('lutime', AT_SYMLINK_NOFOLLOW),
  mkdtempSync: givingName('mkdtemp', 'XXXXXX', 'prefix'),
  readlinkSync: givingName('readlink'),
  realpathSync,
  renameSync: onTwoPaths('rename', 'oldPath', 'newPath'),
  statSync: status('stat'),
  symlinkSync: onTwoPaths('symlink', 'target', 'path'),
  unlinkSync: onPath('unlink'),
  utimesSync: setTimes('utime', 0),
};
