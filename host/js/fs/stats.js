// What `fs` tells of a file: fs.Stats and fs.Dirent.

const constants = require('fs/constants');

// In the order in which file_system.cpp gives them. Each time is seconds, then nanoseconds.
const FIELDS = ['dev', 'mode', 'nlink', 'uid', 'gid', 'rdev', 'blksize', 'ino', 'size', 'blocks'];
const TIMES = ['atime', 'mtime', 'ctime', 'birthtime'];
const TYPES = {
  isFile: constants.S_IFREG,
  isDirectory: constants.S_IFDIR,
  isSymbolicLink: constants.S_IFLNK,
  isBlockDevice: constants.S_IFBLK,
  isCharacterDevice: constants.S_IFCHR,
  isFIFO: constants.S_IFIFO,
  isSocket: constants.S_IFSOCK,
};

function addTypeTests({ prototype }, modeOf) {
  for (const [name, type] of Object.entries(TYPES)) {
    const value = function () {
      return (modeOf(this) & constants.S_IFMT) === type;
    };
    Object.defineProperty(prototype, name, { value, writable: true, configurable: true });
  }
}

class Stats {}
class BigIntStats {}
for (const Class of [Stats, BigIntStats]) addTypeTests(Class, (stats) => Number(stats.mode));

function makeStats(bytes, wantsBigInts) {
  const words = new BigInt64Array(bytes.buffer);
  const stats = wantsBigInts ? new BigIntStats() : new Stats();
  FIELDS.forEach((name, at) => (stats[name] = wantsBigInts ? words[at] : Number(words[at])));
  const eachTime = (suffix, convert) =>
    TIMES.forEach((name, index) => {
      const at = FIELDS.length + 2 * index;
      stats[name + suffix] = convert(words[at], words[at + 1], name);
    });
  if (wantsBigInts) {
    eachTime('Ms', (seconds, nanoseconds) => seconds * 1000n + nanoseconds / 1_000_000n);
    eachTime('Ns', (seconds, nanoseconds) => seconds * 1_000_000_000n + nanoseconds);
  } else {
    eachTime('Ms', (seconds, nanoseconds) => Number(seconds) * 1e3 + Number(nanoseconds) / 1e6);
  }
  for (const name of TIMES) stats[name] = new Date(Math.round(Number(stats[`${name}Ms`])));
  return stats;
}

class Dirent {
  #mode;

  constructor(name, mode, parentPath) {
    this.name = name;
    this.parentPath = this.path = parentPath;
    this.#mode = mode;
  }

  static {
    addTypeTests(this, (entry) => entry.#mode);
  }
}

return { Dirent, Stats, makeStats };
