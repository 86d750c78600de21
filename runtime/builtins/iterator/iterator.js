// The methods of Iterator and of its helpers. stages.js says what a source and a stage are.

function map(callback) {
  const source = %Helper('openForCallback')(this, callback, 'map');
  return %Helper('makeHelper')(%Helper('stepMap'), source, callback, 0);
}

function filter(callback) {
  const source = %Helper('openForCallback')(this, callback, 'filter');
  return %Helper('makeHelper')(%Helper('stepFilter'), source, callback, 0);
}

function flatMap(callback) {
  const source = %Helper('openForCallback')(this, callback, 'flatMap');
  return %Helper('makeHelper')(%Helper('stepFlatMap'), source, callback, 0);
}

function take(limit) {
  if (!%IsObject(this)) %RaiseTypeError('Iterator.prototype.take called on non-object');
  const remaining = %ToIteratorLimit(this, limit);
  return %Helper('makeHelper')(%Helper('stepTake'), %Helper('openIterator')(this), undefined, remaining);
}

function drop(limit) {
  if (!%IsObject(this)) %RaiseTypeError('Iterator.prototype.drop called on non-object');
  const remaining = %ToIteratorLimit(this, limit);
  return %Helper('makeHelper')(%Helper('stepDrop'), %Helper('openIterator')(this), undefined, remaining);
}

function concat() {
  const parts = [];
  for (let i = 0; i < arguments.length; i++) {
    const iterable = arguments[i];
    const method = %IsObject(iterable) ? %IteratorMethodOf(iterable) : undefined;
    if (method === undefined) %RaiseTypeError(`Argument ${i + 1} of Iterator.concat is not an iterable object`);
    %CreateDataProperty(parts, i, { iterable, method });
  }
  return %Helper('makeHelper')(%Helper('stepConcat'), undefined, parts, 0);
}

// Of a helper.
function next() {
  const stage = %StageOf(this);
  if (stage === undefined) %RaiseTypeError('Method Iterator Helper.prototype.next called on incompatible receiver');
  const value = stage.step();
  return { value, done: stage.isDone };
}

function reduce(callback, accumulator) {
  const source = %Helper('openForCallback')(this, callback, 'reduce');
  let i = 0;
  if (arguments.length < 2) {
    accumulator = source.step();
    if (source.isDone) %RaiseTypeError('Reduce of a done iterator with no initial value');
    i++;
  }
  try {
    for (;;) {
      const value = source.step();
      if (source.isDone) return accumulator;
      accumulator = callback(accumulator, value, i++);
    }
  } catch (error) {
    %Helper('abandonSource')(source, error);
  }
}

function toArray() {
  if (!%IsObject(this)) %RaiseTypeError('Iterator.prototype.toArray called on non-object');
  const source = %Helper('openIterator')(this);
  const result = [];
  for (let i = 0; ; i++) {
    const value = source.step();
    if (source.isDone) return result;
    %CreateDataProperty(result, i, value);
  }
}

function forEach(callback) {
  const source = %Helper('openForCallback')(this, callback, 'forEach');
  try {
    for (let i = 0; ; i++) {
      const value = source.step();
      if (source.isDone) return;
      callback(value, i);
    }
  } catch (error) {
    %Helper('abandonSource')(source, error);
  }
}

function some(callback) {
  const source = %Helper('openForCallback')(this, callback, 'some');
  try {
    for (let i = 0; ; i++) {
      const value = source.step();
      if (source.isDone) return false;
      if (callback(value, i)) break;
    }
  } catch (error) {
    %Helper('abandonSource')(source, error);
  }
  %CloseIterator(this, undefined);
  return true;
}

function every(callback) {
  const source = %Helper('openForCallback')(this, callback, 'every');
  try {
    for (let i = 0; ; i++) {
      const value = source.step();
      if (source.isDone) return true;
      if (!callback(value, i)) break;
    }
  } catch (error) {
    %Helper('abandonSource')(source, error);
  }
  %CloseIterator(this, undefined);
  return false;
}

function find(callback) {
  const source = %Helper('openForCallback')(this, callback, 'find');
  let value;
  try {
    for (let i = 0; ; i++) {
      value = source.step();
      if (source.isDone) return undefined;
      if (callback(value, i)) break;
    }
  } catch (error) {
    %Helper('abandonSource')(source, error);
  }
  %CloseIterator(this, undefined);
  return value;
}
