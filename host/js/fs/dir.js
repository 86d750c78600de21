// fs.Dir. It holds the entries that the folder had when it was opened.

const { withCode } = require('errors');
const { callBack, promised } = require('fs/later');

return class Dir {
  #path;
  #entries; // null once it is closed

  constructor(path, entries) {
    this.#path = path;
    this.#entries = entries.reverse();
  }

  #remaining() {
    if (!this.#entries) throw withCode(new Error('Directory handle was closed'), 'ERR_DIR_CLOSED');
    return this.#entries;
  }

  get path() {
    return this.#path;
  }

  readSync() {
    return this.#remaining().pop() ?? null;
  }

  closeSync() {
    this.#remaining();
    this.#entries = null;
  }

  read(callback) {
    return callback ? callBack(callback, () => [this.readSync()]) : promised(() => this.readSync());
  }

  close(callback) {
    return callback ? callBack(callback, () => [this.closeSync()]) : promised(() => this.closeSync());
  }

  async *[Symbol.asyncIterator]() {
    try {
      for (let entry; (entry = await this.read()); ) yield entry;
    } finally {
      this.closeSync();
    }
  }
};
