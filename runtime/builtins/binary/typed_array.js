// The typed array methods that take a callback. Each function stands alone: see self_hosted.h.

function forEach(callback, thisArg) {
  const length = %TypedArrayLength(this);
  if (!%IsCallable(callback)) %ThrowNotCallable(callback);
  for (let i = 0; i < length; i++) {
    %Call(callback, thisArg, this[i], i, this);
  }
}

function every(callback, thisArg) {
  const length = %TypedArrayLength(this);
  if (!%IsCallable(callback)) %ThrowNotCallable(callback);
  for (let i = 0; i < length; i++) {
    if (!%Call(callback, thisArg, this[i], i, this)) return false;
  }
  return true;
}

function some(callback, thisArg) {
  const length = %TypedArrayLength(this);
  if (!%IsCallable(callback)) %ThrowNotCallable(callback);
  for (let i = 0; i < length; i++) {
    if (%Call(callback, thisArg, this[i], i, this)) return true;
  }
  return false;
}

function find(callback, thisArg) {
  const length = %TypedArrayLength(this);
  if (!%IsCallable(callback)) %ThrowNotCallable(callback);
  for (let i = 0; i < length; i++) {
    const value = this[i];
    if (%Call(callback, thisArg, value, i, this)) return value;
  }
  return undefined;
}

function findIndex(callback, thisArg) {
  const length = %TypedArrayLength(this);
  if (!%IsCallable(callback)) %ThrowNotCallable(callback);
  for (let i = 0; i < length; i++) {
    if (%Call(callback, thisArg, this[i], i, this)) return i;
  }
  return -1;
}

function findLast(callback, thisArg) {
  const length = %TypedArrayLength(this);
  if (!%IsCallable(callback)) %ThrowNotCallable(callback);
  for (let i = length - 1; i >= 0; i--) {
    const value = this[i];
    if (%Call(callback, thisArg, value, i, this)) return value;
  }
  return undefined;
}

function findLastIndex(callback, thisArg) {
  const length = %TypedArrayLength(this);
  if (!%IsCallable(callback)) %ThrowNotCallable(callback);
  for (let i = length - 1; i >= 0; i--) {
    if (%Call(callback, thisArg, this[i], i, this)) return i;
  }
  return -1;
}

function map(callback, thisArg) {
  const length = %TypedArrayLength(this);
  if (!%IsCallable(callback)) %ThrowNotCallable(callback);
  const result = %TypedArraySpeciesCreate(this, length);
  for (let i = 0; i < length; i++) result[i] = %Call(callback, thisArg, this[i], i, this);
  return result;
}

function filter(callback, thisArg) {
  const length = %TypedArrayLength(this);
  if (!%IsCallable(callback)) %ThrowNotCallable(callback);
  const kept = [];
  let count = 0;
  for (let i = 0; i < length; i++) {
    const value = this[i];
    if (%Call(callback, thisArg, value, i, this)) %CreateDataProperty(kept, count++, value);
  }
  const result = %TypedArraySpeciesCreate(this, count);
  for (let i = 0; i < count; i++) result[i] = kept[i];
  return result;
}

function reduce(callback, accumulator) {
  const length = %TypedArrayLength(this);
  if (!%IsCallable(callback)) %ThrowNotCallable(callback);
  let i = 0;
  if (arguments.length < 2) {
    if (i >= length) %RaiseTypeError('Reduce of empty array with no initial value');
    accumulator = this[i++];
  }
  for (; i < length; i++) {
    accumulator = %Call(callback, undefined, accumulator, this[i], i, this);
  }
  return accumulator;
}

function reduceRight(callback, accumulator) {
  const length = %TypedArrayLength(this);
  if (!%IsCallable(callback)) %ThrowNotCallable(callback);
  let i = length - 1;
  if (arguments.length < 2) {
    if (i < 0) %RaiseTypeError('Reduce of empty array with no initial value');
    accumulator = this[i--];
  }
  for (; i >= 0; i--) {
    accumulator = %Call(callback, undefined, accumulator, this[i], i, this);
  }
  return accumulator;
}

function sort(compare) {
  if (compare !== undefined && !%IsCallable(compare)) {
    %RaiseTypeError('The comparison function must be either a function or undefined');
  }
  const length = %TypedArrayLength(this);
  if (compare === undefined) return %SortAsNumbers(this);
  const sorted = %Helper('mergeSort')(%CopyElements(this), length, compare);
  for (let i = 0; i < length; i++) this[i] = sorted[i];
  return this;
}

function toSorted(compare) {
  if (compare !== undefined && !%IsCallable(compare)) {
    %RaiseTypeError('The comparison function must be either a function or undefined');
  }
  const length = %TypedArrayLength(this);
  const copy = %CopyElements(this);
  return compare === undefined ? %SortAsNumbers(copy) : %Helper('mergeSort')(copy, length, compare);
}

function from(items, callback, thisArg) {
  if (!%IsConstructor(this)) %RaiseTypeError('TypedArray.from was called on what is not a constructor');
  if (callback !== undefined && !%IsCallable(callback)) %ThrowNotCallable(callback);
  const source = %CollectIfIterable(items);
  const length = %ToLength(source.length);
  const result = %TypedArrayCreate(this, length);
  for (let i = 0; i < length; i++) {
    result[i] = callback === undefined ? source[i] : %Call(callback, thisArg, source[i], i);
  }
  return result;
}
