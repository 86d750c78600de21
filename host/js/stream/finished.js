// stream.finished: calls back once a stream has ended, failed or been closed too early.

const { abortError, requireType, wrongType } = require('errors');
const { LIFE, streamError } = require('stream/base');

const isReadable = (stream) =>
  typeof stream?.pipe === 'function' &&
  typeof stream.on === 'function' &&
  (!stream._writableState || Boolean(stream._readableState));
const isWritable = (stream) => typeof stream?.write === 'function' && typeof stream.on === 'function';

// Gives a function that removes its listeners. They stay otherwise, so that a later error is not uncaught.
function finished(stream, ...rest) {
  const callback = requireType('callback', 'function', rest.pop());
  if (!isReadable(stream) && !isWritable(stream))
    throw wrongType('stream', 'an instance of ReadableStream, WritableStream, or Stream', stream);
  const {
    readable = isReadable(stream),
    writable = isWritable(stream),
    error: hearsErrors = true,
    signal,
  } = rest[0] ?? {};
  const life = stream[LIFE];
  let awaitsEnd = readable && !stream._readableState?.endEmitted;
  let awaitsFinish = writable && !stream._writableState?.finished;
  // Such a stream is done only when it has released what it holds.
  const willClose =
    life?.autoDestroy && life.emitClose && readable === isReadable(stream) && writable === isWritable(stream);
  let isDone = false;

  function settle(...outcome) {
    if (isDone) return;
    isDone = true;
    signal?.removeEventListener('abort', onAbort);
    callback.apply(stream, outcome);
  }
  const settleIfComplete = () => awaitsEnd || awaitsFinish || (willClose && !life.closeEmitted) || settle();
  const onAbort = () => settle(abortError(signal));
  const listeners = {
    end() {
      awaitsEnd = false;
      settleIfComplete();
    },
    finish() {
      awaitsFinish = false;
      settleIfComplete();
    },
    close() {
      if (stream.errored) settle(stream.errored);
      else if (awaitsEnd || awaitsFinish) settle(streamError('ERR_STREAM_PREMATURE_CLOSE', 'Premature close'));
      else settle();
    },
    ...(hearsErrors && { error: settle }),
  };

  for (const [event, listener] of Object.entries(listeners)) stream.on(event, listener);
  if (signal?.aborted) native.nextTick(onAbort);
  else signal?.addEventListener('abort', onAbort);
  native.nextTick(life?.closeEmitted || life?.errorEmitted ? listeners.close : settleIfComplete);
  return () => {
    isDone = true;
    signal?.removeEventListener('abort', onAbort);
    for (const [event, listener] of Object.entries(listeners)) stream.removeListener(event, listener);
  };
}

return { finished, isReadable, isWritable };
