// Node's `fs`. The synchronous functions are in fs/, and those with a callback are made from them here.

const { requireType } = require('errors');
const { refusals, withLazyExports } = require('exports');
const constants = require('fs/constants');

const PROMISIFIED = Symbol.for('nodejs.util.promisify.custom');

const synchronous = { ...require('fs/contents'), ...require('fs/entries'), ...require('fs/folders').functions };
const callBack = (callback, work) => require('fs/later').callBack(callback, work);

// `resultsOf` gives what the callback gets after its null, from the result and the arguments.
function withCallback(name, resultsOf = (result) => (result === undefined ? [] : [result])) {
  const asynchronous = (...values) =>
    callBack(values.pop(), () => {
      require('fs/later').checkSignal(values);
      return resultsOf(synchronous[`${name}Sync`](...values), values);
    });
  return Object.defineProperty(asynchronous, 'name', { value: name });
}

// These call back with a count and the data, which util.promisify gives as an object.
function withNamedResults(asynchronous, countName, dataName) {
  const value = (...values) =>
    new Promise((resolve, reject) => {
      asynchronous(...values, (error, count, data) =>
        error ? reject(error) : resolve({ [countName]: count, [dataName]: data }),
      );
    });
  return Object.defineProperty(asynchronous, PROMISIFIED, { value });
}

const fs = { ...synchronous };
for (const name of Object.keys(synchronous).map((name) => name.slice(0, -'Sync'.length))) fs[name] = withCallback(name);

const transfer = (name) => withCallback(name, (count, [, data]) => [count, data]);
const [closeWithCallback, readIntoView] = [fs.close, transfer('read')];

// Besides readSync's forms, it takes options that may hold a `buffer`, or none.
function read(fd, ...values) {
  const callback = values.pop();
  if (!ArrayBuffer.isView(values[0]) && values.length < 2)
    values.unshift(values[0]?.buffer ?? require('buffer').Buffer.alloc(16384));
  readIntoView(fd, ...values, callback);
}

function exists(path, callback) {
  requireType('cb', 'function', callback);
  callBack(
    (_, isThere) => callback(isThere),
    () => [synchronous.existsSync(path)],
  );
}
Object.defineProperty(exists, PROMISIFIED, { value: (path) => new Promise((resolve) => exists(path, resolve)) });

function throwAny(error) {
  if (error) throw error;
}

function cp(...values) {
  const callback = requireType('cb', 'function', values.pop());
  const answer = (error) => native.nextTick(() => callback(error ?? null));
  require('fs/promises')
    .cp(...values)
    .then(answer, answer);
}

fs.realpath.native = withCallback('realpath');
Object.assign(fs, {
  close: (fd, callback = throwAny) => closeWithCallback(fd, callback),
  cp,
  exists,
  read: withNamedResults(read, 'bytesRead', 'buffer'),
  readv: withNamedResults(transfer('readv'), 'bytesRead', 'buffers'),
  write: withNamedResults(transfer('write'), 'bytesWritten', 'buffer'),
  writev: withNamedResults(transfer('writev'), 'bytesWritten', 'buffer'),
  createReadStream: (path, options) => new fs.ReadStream(path, options),
  createWriteStream: (path, options) => new fs.WriteStream(path, options),
  constants,
  F_OK: constants.F_OK,
  R_OK: constants.R_OK,
  W_OK: constants.W_OK,
  X_OK: constants.X_OK,
  ...refusals('node:fs', 'openAsBlob statfs statfsSync unwatchFile watch watchFile'),
});

return withLazyExports(fs, {
  Dir: () => require('fs/dir'),
  Dirent: () => require('fs/stats').Dirent,
  ReadStream: () => require('fs/streams').ReadStream,
  Stats: () => require('fs/stats').Stats,
  WriteStream: () => require('fs/streams').WriteStream,
  promises: () => require('fs/promises'),
});
