// Node's `stream`. Its parts are in stream/.

const { requireInteger, requireType } = require('errors');
const { refusals } = require('exports');
const { Stream, addAbortSignal, defaultHighWaterMarks } = require('stream/base');
const { finished, isReadable, isWritable } = require('stream/finished');
const runPipeline = require('stream/pipeline');
const Readable = require('stream/readable');
const { Writable } = require('stream/writable');
const { Duplex, ...transforms } = require('stream/duplex');

const PROMISIFIED = Symbol.for('nodejs.util.promisify.custom');

const pipeline = (...stages) =>
  runPipeline(stages.slice(0, -1), {}, requireType('callback', 'function', stages.at(-1)));

const promised = (start) =>
  new Promise((resolve, reject) => start((error, result) => (error ? reject(error) : resolve(result))));
const isOptions = (value) =>
  typeof value === 'object' && !isReadable(value) && !isWritable(value) && !Array.isArray(value);

const promises = {
  finished: (stream, options) => promised((done) => finished(stream, options, done)),
  pipeline(...stages) {
    const options = isOptions(stages.at(-1)) ? stages.pop() : undefined;
    return promised((done) => runPipeline(stages, options ?? {}, done));
  },
};
pipeline[PROMISIFIED] = promises.pipeline;
finished[PROMISIFIED] = promises.finished;

Object.assign(
  Readable.prototype,
  refusals('node:stream.Readable', 'compose drop every filter find flatMap forEach map reduce some take wrap'),
);
for (const Class of [Readable, Writable, Duplex])
  Object.assign(Class, refusals(`node:stream.${Class.name}`, 'fromWeb toWeb'));
Object.assign(Duplex, refusals('node:stream.Duplex', 'from'));

return Object.assign(Stream, {
  Duplex,
  Readable,
  Stream,
  Writable,
  ...transforms,
  addAbortSignal,
  finished,
  getDefaultHighWaterMark: (objectMode) => defaultHighWaterMarks[objectMode ? 'objects' : 'bytes'],
  isErrored: (stream) => Boolean(stream?.errored),
  isReadable: (stream) => Boolean(stream?.readable),
  isWritable: (stream) => Boolean(stream?.writable),
  pipeline,
  promises,
  setDefaultHighWaterMark(objectMode, value) {
    defaultHighWaterMarks[objectMode ? 'objects' : 'bytes'] = requireInteger(
      'value',
      value,
      0,
      Number.MAX_SAFE_INTEGER,
    );
  },
  ...refusals('node:stream', 'compose duplexPair isDisturbed'),
});
