// How a chain of iterator helpers runs. These are reached as %Helper('name').
//
// A source is a record that no program sees. Its `step()` gives the next value of its `iterator`, and sets `isDone` if
// there was none or it threw. A stage is the source behind a helper, and takes its values from another source. So a
// chain makes no result objects, and since each call of `step` has its own feedback, the optimizer can inline all of
// it.

// GetIteratorDirect.
function openIterator(iterator) {
  const next = iterator.next;
  const stage = %IsHelperNext(next) ? %StageOf(iterator) : undefined;
  if (stage !== undefined) return stage;
  const source = { step: undefined, iterator, next, isDone: false, isRunning: false, array: undefined, index: -1 };
  if (!%HasNativeStep(iterator, next)) source.step = %Helper('stepByProtocol');
  else source.step = %LendArrayIterator(iterator, source) ? %Helper('stepArray') : %Helper('stepBuiltin');
  return source;
}

function openForCallback(iterator, callback, methodName) {
  if (!%IsObject(iterator)) %RaiseTypeError(`Iterator.prototype.${methodName} called on non-object`);
  if (%IsCallable(callback)) return %Helper('openIterator')(iterator);
  %CloseIteratorQuietly(iterator, undefined);
  %ThrowNotCallable(callback);
}

// Without a method, the object is itself the iterator.
function openIterable(object, method) {
  const iterator = method === undefined ? object : %Call(method, object);
  if (!%IsObject(iterator)) %RaiseTypeError('Result of the Symbol.iterator method is not an object');
  return %Helper('openIterator')(iterator);
}

// `count` is of the values taken so far. `inner` is the source that flatMap or concat is in the middle of.
function makeHelper(step, source, argument, limit) {
  const stage = {
    step,
    iterator: undefined,
    isDone: false,
    isRunning: false,
    source,
    inner: undefined,
    argument,
    limit,
    count: 0,
  };
  return (stage.iterator = %CreateIteratorHelper(stage));
}

function stepByProtocol(skipsValue) {
  this.isDone = true;
  const result = %Call(this.next, this.iterator);
  if (!%IsObject(result)) %ThrowIteratorResultNotAnObject(result);
  if (result.done) return undefined;
  const value = skipsValue ? undefined : result.value;
  this.isDone = false;
  return value;
}

// An iterator over an array's values lends its `array` and `index`. If it is ever stepped itself, it takes them back
// and leaves the index at -1.
function stepArray() {
  const { array, index } = this;
  if (index < 0 || index >= array.length) return %Call(%Helper('stepBuiltin'), this);
  this.index = index + 1;
  this.isDone = true;
  const value = array[index];
  this.isDone = false;
  return value;
}

// For the other built-in iterators.
function stepBuiltin() {
  this.isDone = true;
  const value = %StepNatively(this.iterator, this.next, this);
  if (%IsObject(value) && value === this) return undefined;
  this.isDone = false;
  return value;
}

function stepMap() {
  if (this.isRunning || this.isDone) return %Helper('refuseIfRunning')(this);
  this.isRunning = true;
  const { source, argument: callback } = this;
  try {
    const value = source.step();
    if (source.isDone) return %Helper('finishStage')(this);
    const mapped = callback(value, this.count++);
    this.isRunning = false;
    return mapped;
  } catch (error) {
    %Helper('abandonStage')(this, error);
  }
}

function stepFilter() {
  if (this.isRunning || this.isDone) return %Helper('refuseIfRunning')(this);
  this.isRunning = true;
  const { source, argument: callback } = this;
  try {
    let value;
    do {
      value = source.step();
      if (source.isDone) return %Helper('finishStage')(this);
    } while (!callback(value, this.count++));
    this.isRunning = false;
    return value;
  } catch (error) {
    %Helper('abandonStage')(this, error);
  }
}

function stepTake() {
  if (this.isRunning || this.isDone) return %Helper('refuseIfRunning')(this);
  if (this.count++ >= this.limit) return %Helper('closeStage')(this);
  this.isRunning = true;
  const { source } = this;
  try {
    const value = source.step();
    if (source.isDone) return %Helper('finishStage')(this);
    this.isRunning = false;
    return value;
  } catch (error) {
    %Helper('abandonStage')(this, error);
  }
}

function stepDrop() {
  if (this.isRunning || this.isDone) return %Helper('refuseIfRunning')(this);
  this.isRunning = true;
  const { source } = this;
  try {
    let value;
    do {
      value = source.step(this.count < this.limit);
      if (source.isDone) return %Helper('finishStage')(this);
    } while (this.count++ < this.limit);
    this.isRunning = false;
    return value;
  } catch (error) {
    %Helper('abandonStage')(this, error);
  }
}

function stepFlatMap() {
  if (this.isRunning || this.isDone) return %Helper('refuseIfRunning')(this);
  this.isRunning = true;
  const { source, argument: callback } = this;
  try {
    for (;;) {
      if (this.inner === undefined) {
        const value = source.step();
        if (source.isDone) return %Helper('finishStage')(this);
        const mapped = callback(value, this.count++);
        if (!%IsObject(mapped)) %RaiseTypeError('Iterator.prototype.flatMap called on non-object');
        this.inner = %Helper('openIterable')(mapped, %IteratorMethodOf(mapped));
      }
      const value = this.inner.step();
      if (!this.inner.isDone) {
        this.isRunning = false;
        return value;
      }
      this.inner = undefined;
    }
  } catch (error) {
    %Helper('abandonStage')(this, error);
  }
}

function stepConcat() {
  if (this.isRunning || this.isDone) return %Helper('refuseIfRunning')(this);
  this.isRunning = true;
  const { argument: parts } = this;
  try {
    for (;;) {
      if (this.inner === undefined) {
        if (this.count === parts.length) return %Helper('finishStage')(this);
        const { iterable, method } = parts[this.count++];
        this.inner = %Helper('openIterable')(iterable, method);
      }
      const value = this.inner.step();
      if (!this.inner.isDone) {
        this.isRunning = false;
        return value;
      }
      this.inner = undefined;
    }
  } catch (error) {
    %Helper('abandonStage')(this, error);
  }
}

function refuseIfRunning(stage) {
  if (stage.isRunning) %RaiseTypeError('Generator is already running');
}

function finishStage(stage) {
  stage.isRunning = false;
  stage.isDone = true;
}

// An iterator is closed for an error, unless the error came from stepping it.
function abandonSource(source, error) {
  if (source !== undefined && !source.isDone && !source.isRunning) %CloseIteratorQuietly(source.iterator, undefined);
  throw error;
}

function abandonStage(stage, error) {
  try {
    %Helper('abandonSource')(stage.source, error);
  } finally {
    %Helper('finishStage')(stage);
  }
}

// As with a generator, one that has not started is done at once, and any other is running while it closes its sources.
function closeStage(stage) {
  if (stage.isRunning || stage.isDone) return %Helper('refuseIfRunning')(stage);
  stage.isRunning = stage.count > 0;
  stage.isDone = !stage.isRunning;
  try {
    if (stage.inner !== undefined) %CloseIterator(stage.inner.iterator, undefined);
  } catch (error) {
    %Helper('abandonStage')(stage, error);
  }
  try {
    if (stage.source !== undefined) %CloseIterator(stage.source.iterator, undefined);
  } finally {
    %Helper('finishStage')(stage);
  }
}
