// The array methods that take a callback. Each function stands alone: see self_hosted.h.

function forEach(callback, thisArg) {
  const object = %ToObject(this);
  const length = %ToLength(object.length);
  if (!%IsCallable(callback)) %ThrowNotCallable(callback);
  for (let i = 0; i < length; i++) {
    if (i in object) %Call(callback, thisArg, object[i], i, object);
  }
}

function every(callback, thisArg) {
  const object = %ToObject(this);
  const length = %ToLength(object.length);
  if (!%IsCallable(callback)) %ThrowNotCallable(callback);
  for (let i = 0; i < length; i++) {
    if (i in object && !%Call(callback, thisArg, object[i], i, object)) return false;
  }
  return true;
}

function some(callback, thisArg) {
  const object = %ToObject(this);
  const length = %ToLength(object.length);
  if (!%IsCallable(callback)) %ThrowNotCallable(callback);
  for (let i = 0; i < length; i++) {
    if (i in object && %Call(callback, thisArg, object[i], i, object)) return true;
  }
  return false;
}

function find(callback, thisArg) {
  const object = %ToObject(this);
  const length = %ToLength(object.length);
  if (!%IsCallable(callback)) %ThrowNotCallable(callback);
  for (let i = 0; i < length; i++) {
    const value = object[i];
    if (%Call(callback, thisArg, value, i, object)) return value;
  }
  return undefined;
}

function findIndex(callback, thisArg) {
  const object = %ToObject(this);
  const length = %ToLength(object.length);
  if (!%IsCallable(callback)) %ThrowNotCallable(callback);
  for (let i = 0; i < length; i++) {
    if (%Call(callback, thisArg, object[i], i, object)) return i;
  }
  return -1;
}

function findLast(callback, thisArg) {
  const object = %ToObject(this);
  const length = %ToLength(object.length);
  if (!%IsCallable(callback)) %ThrowNotCallable(callback);
  for (let i = length - 1; i >= 0; i--) {
    const value = object[i];
    if (%Call(callback, thisArg, value, i, object)) return value;
  }
  return undefined;
}

function findLastIndex(callback, thisArg) {
  const object = %ToObject(this);
  const length = %ToLength(object.length);
  if (!%IsCallable(callback)) %ThrowNotCallable(callback);
  for (let i = length - 1; i >= 0; i--) {
    if (%Call(callback, thisArg, object[i], i, object)) return i;
  }
  return -1;
}

function map(callback, thisArg) {
  const object = %ToObject(this);
  const length = %ToLength(object.length);
  if (!%IsCallable(callback)) %ThrowNotCallable(callback);
  const result = %HasDefaultSpecies(object) ? new (%ArrayConstructor())(length) : %ArraySpeciesCreate(object, length);
  for (let i = 0; i < length; i++) {
    if (i in object) %CreateDataProperty(result, i, %Call(callback, thisArg, object[i], i, object));
  }
  return result;
}

function filter(callback, thisArg) {
  const object = %ToObject(this);
  const length = %ToLength(object.length);
  if (!%IsCallable(callback)) %ThrowNotCallable(callback);
  const result = %HasDefaultSpecies(object) ? [] : %ArraySpeciesCreate(object, 0);
  for (let i = 0, count = 0; i < length; i++) {
    if (!(i in object)) continue;
    const value = object[i];
    if (%Call(callback, thisArg, value, i, object)) %CreateDataProperty(result, count++, value);
  }
  return result;
}

function reduce(callback, accumulator) {
  const object = %ToObject(this);
  const length = %ToLength(object.length);
  if (!%IsCallable(callback)) %ThrowNotCallable(callback);
  let i = 0;
  if (arguments.length < 2) {
    while (i < length && !(i in object)) i++;
    if (i >= length) %RaiseTypeError('Reduce of empty array with no initial value');
    accumulator = object[i++];
  }
  for (; i < length; i++) {
    if (i in object) accumulator = %Call(callback, undefined, accumulator, object[i], i, object);
  }
  return accumulator;
}

function reduceRight(callback, accumulator) {
  const object = %ToObject(this);
  const length = %ToLength(object.length);
  if (!%IsCallable(callback)) %ThrowNotCallable(callback);
  let i = length - 1;
  if (arguments.length < 2) {
    while (i >= 0 && !(i in object)) i--;
    if (i < 0) %RaiseTypeError('Reduce of empty array with no initial value');
    accumulator = object[i--];
  }
  for (; i >= 0; i--) {
    if (i in object) accumulator = %Call(callback, undefined, accumulator, object[i], i, object);
  }
  return accumulator;
}

function flat(depth) {
  const object = %ToObject(this);
  const length = %ToLength(object.length);
  const levels = depth === undefined ? 1 : %ToLength(depth);
  const result = %HasDefaultSpecies(object) ? [] : %ArraySpeciesCreate(object, 0);
  %Helper('flattenInto')(result, 0, object, length, levels);
  return result;
}

function flatMap(callback, thisArg) {
  const object = %ToObject(this);
  const length = %ToLength(object.length);
  if (!%IsCallable(callback)) %RaiseTypeError('flatMap mapper function is not callable');
  const result = %HasDefaultSpecies(object) ? [] : %ArraySpeciesCreate(object, 0);
  for (let i = 0, count = 0; i < length; i++) {
    if (!(i in object)) continue;
    const part = %Call(callback, thisArg, object[i], i, object);
    if (!%IsArray(part)) {
      %CreateDataProperty(result, count++, part);
      continue;
    }
    for (let k = 0, partLength = %ToLength(part.length); k < partLength; k++) {
      if (k in part) %CreateDataProperty(result, count++, part[k]);
    }
  }
  return result;
}

function sort(compare) {
  if (compare !== undefined && !%IsCallable(compare)) {
    %RaiseTypeError('The comparison function must be either a function or undefined');
  }
  const object = %ToObject(this);
  const length = %ToLength(object.length);
  const sorted = %Helper('sortedElements')(object, length, compare, true);
  let i = 0;
  for (; i < sorted.length; i++) object[i] = sorted[i];
  for (; i < length; i++) delete object[i];
  return object;
}

function toSorted(compare) {
  if (compare !== undefined && !%IsCallable(compare)) {
    %RaiseTypeError('The comparison function must be either a function or undefined');
  }
  const object = %ToObject(this);
  const length = %ToLength(object.length);
  // Throws the RangeError for a length that no array can have.
  if (length > 0xffffffff) %ArrayConstructor()(length);
  return %Helper('sortedElements')(object, length, compare, false);
}

function from(items, callback, thisArg) {
  if (callback !== undefined && !%IsCallable(callback)) %ThrowNotCallable(callback);
  const isPlain = this === %ArrayConstructor() || !%IsConstructor(this);
  const iterable = %AsIterable(items);
  let result;
  let i = 0;
  if (iterable === undefined) {
    const source = %ToObject(items);
    const length = %ToLength(source.length);
    result = isPlain ? new (%ArrayConstructor())(length) : new this(length);
    for (; i < length; i++) {
      %CreateDataProperty(result, i, callback === undefined ? source[i] : %Call(callback, thisArg, source[i], i));
    }
  } else {
    if (isPlain && callback === undefined) return [...iterable];
    result = isPlain ? [] : new this();
    for (const value of iterable) {
      %CreateDataProperty(result, i, callback === undefined ? value : %Call(callback, thisArg, value, i));
      i++;
    }
  }
  if (!isPlain) result.length = i;
  return result;
}

function fromAsync(items, callback, thisArg) {
  const collect = async () => {
    if (callback !== undefined && !%IsCallable(callback)) %ThrowNotCallable(callback);
    const iterable = %AsAsyncIterable(items);
    let result;
    let i = 0;
    if (iterable === undefined) {
      const source = %ToObject(items);
      const length = %ToLength(source.length);
      result = new (%IsConstructor(this) ? this : %ArrayConstructor())(length);
      for (; i < length; i++) {
        const value = await source[i];
        %CreateDataProperty(result, i, callback === undefined ? value : await %Call(callback, thisArg, value, i));
      }
    } else {
      result = %IsConstructor(this) ? new this() : [];
      for await (const value of iterable) {
        %CreateDataProperty(result, i, callback === undefined ? value : await %Call(callback, thisArg, value, i));
        i++;
      }
    }
    result.length = i;
    return result;
  };
  return collect();
}
