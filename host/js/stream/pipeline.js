// stream.pipeline. Each stage becomes a stream, so that one rule connects them and one rule ends them.

const { abortError, missingArguments, wrongType } = require('errors');
const { isStandardOutput } = require('stream/base');
const { finished, isReadable, isWritable } = require('stream/finished');
const Readable = require('stream/readable');

const isIterable = (value) => Boolean(value?.[Symbol.asyncIterator] ?? value?.[Symbol.iterator]);

// A stage is a stream or a function of the stage before it, and the first may be an iterable. A function gives an iterable
// or, if it is the last, may give a promise of the result.
function pipeline(given, { signal, end = true }, callback) {
  const stages = Array.isArray(given[0]) && given.length === 1 ? given[0] : given;
  if (stages.length < 2) throw missingArguments('streams');
  const controller = new (require('web/abort').AbortController)();
  const streams = [];
  let [unfinished, failure, result] = [0, undefined, undefined];

  function fail(error) {
    // The cause is worth more than the closings that it leads to.
    if (!failure || (failure.code === 'ERR_STREAM_PREMATURE_CLOSE' && error.code !== 'ABORT_ERR')) failure = error;
    for (const stream of streams) if (!isStandardOutput(stream)) stream.destroy?.(failure);
    controller.abort();
  }
  const onAbort = () => fail(abortError(signal));
  function expect() {
    unfinished++;
    return (error) => {
      if (error) fail(error);
      if (--unfinished > 0) return;
      signal?.removeEventListener('abort', onAbort);
      native.nextTick(() => callback(failure, result));
    };
  }
  function watch(stream, sides) {
    streams.push(stream);
    finished(stream, sides, expect());
    return stream;
  }

  let source;
  stages.forEach((stage, index) => {
    const isLast = index === stages.length - 1;
    if (index > 0 && typeof stage !== 'function') {
      if (!isWritable(stage)) throw wrongType(`streams[${index}]`, 'a writable stream or a function', stage);
      const staysOpen = isLast && (!end || isStandardOutput(stage));
      source.pipe(stage, { end: !staysOpen });
      if (staysOpen) stage.once('error', fail);
      source = staysOpen ? stage : watch(stage, { readable: !isLast, writable: true });
      return;
    }
    const options = { signal: controller.signal };
    const made = typeof stage !== 'function' ? stage : index === 0 ? stage(options) : stage(source, options);
    if (isLast && !isIterable(made)) {
      const done = expect();
      Promise.resolve(made).then((value) => done(void (result = value)), done);
      return;
    }
    source = watch(isReadable(made) ? made : Readable.from(made), { readable: true, writable: false });
    if (isLast) source.resume();
  });
  if (signal?.aborted) onAbort();
  else signal?.addEventListener('abort', onAbort);
  return source;
}

return pipeline;
