// Structural equality, by the rules of assert.deepEqual and assert.deepStrictEqual.

const { hasOwn, getPrototypeOf } = Object;
const { propertyIsEnumerable, toString } = Object.prototype;

const isObject = (value) => typeof value === 'object' && value !== null;
const isLooselyEqual = (a, b) => a == b || (a !== a && b !== b);
const entriesOf = (collection, Class) => [...Class.prototype.entries.call(collection)];

const KINDS_WITH_CONTENTS = new Set(
  'ArrayBuffer DataView Date Error Map PrimitiveWrapper RegExp Set StringWrapper TypedArray'.split(' '),
);

// What an object holds besides its properties; undefined for nothing.
function contentKind(value) {
  if (Array.isArray(value)) return 'Array';
  const kind = native.kindOf(value);
  return KINDS_WITH_CONTENTS.has(kind) ? kind : value instanceof Error ? 'Error' : undefined;
}

class Comparison {
  constructor(isStrict) {
    this.isStrict = isStrict;
    // For each object that is being compared, with which. Meeting a pair again means a cycle that has agreed so far.
    this.open = new Map();
  }

  equal(a, b) {
    if (!isObject(a) || !isObject(b))
      return this.isStrict ? Object.is(a, b) : !isObject(a) && !isObject(b) && isLooselyEqual(a, b);
    if (a === b) return true;
    if (this.isStrict && getPrototypeOf(a) !== getPrototypeOf(b)) return false;
    const kind = contentKind(a);
    if (kind !== contentKind(b) || toString.call(a) !== toString.call(b)) return false;

    if (toString.call(a) === '[object URL]' && a.href !== b.href) return false;

    const partners = this.open.get(a) ?? new Set();
    if (partners.has(b)) return true;
    this.open.set(a, partners.add(b));
    const result = this.sameContents(a, b, kind) && this.sameProperties(a, b);
    partners.delete(b);
    if (partners.size === 0) this.open.delete(a);
    return result;
  }

  sameContents(a, b, kind) {
    switch (kind) {
      case 'Array':
        return a.length === b.length && this.sameElements(a, b);
      case 'TypedArray':
        return this.sameNumbers(a, b);
      case 'ArrayBuffer':
      case 'DataView':
        return native.compareBytes(a, b) === 0;
      case 'Date':
        return Date.prototype.getTime.call(a) === Date.prototype.getTime.call(b);
      case 'RegExp':
        return a.source === b.source && a.flags === b.flags && a.lastIndex === b.lastIndex;
      case 'Error':
        // Those that are enumerable are compared with the other properties.
        return ['name', 'message', 'cause', 'errors'].every(
          (key) => propertyIsEnumerable.call(a, key) || this.equal(a[key], b[key]),
        );
      case 'PrimitiveWrapper':
      case 'StringWrapper':
        return Object.is(native.unbox(a), native.unbox(b));
      case 'Map':
        return this.sameEntries(a, b, Map);
      case 'Set':
        return this.sameEntries(a, b, Set);
      default:
        return true;
    }
  }

  // From the first hole on it goes by keys, since a sparse array may be very long.
  sameElements(a, b) {
    let index = 0;
    for (; index < a.length && hasOwn(a, index); index++) {
      if (!hasOwn(b, index) || !this.equal(a[index], b[index])) return false;
    }
    if (index === a.length) return true;
    const keys = native.indexKeys(a, false);
    return keys.length === native.indexKeys(b, false).length && this.sameValuesAt(keys.slice(index), a, b);
  }

  // Loosely, 0 equals -0 and NaN equals nothing.
  sameNumbers(a, b) {
    const holdsFloats = a instanceof Float16Array || a instanceof Float32Array || a instanceof Float64Array;
    if (this.isStrict || !holdsFloats) return native.compareBytes(a, b) === 0;
    return a.length === b.length && a.every((number, index) => number === b[index]);
  }

  // Entries are first paired by identical keys; the rest are tried against each other.
  sameEntries(a, b, Class) {
    const [left, right] = [entriesOf(a, Class), entriesOf(b, Class)];
    if (left.length !== right.length) return false;
    const unpaired = new Map(right);
    const sameValue = (value, other) => Class === Set || this.equal(value, other);
    const rest = left.filter(
      ([key, value]) => !(unpaired.has(key) && sameValue(value, unpaired.get(key)) && unpaired.delete(key)),
    );
    return this.canPair(
      rest,
      [...unpaired],
      (entry, other) => this.equal(entry[0], other[0]) && sameValue(entry[1], other[1]),
    );
  }

  // Tries the candidates from both ends in turn, so the same order and the opposite one take linear time. Loose
  // equality is not transitive, so there the choice matters, and the first that agrees is taken.
  canPair(items, candidates, agree) {
    let first = 0;
    return items.every((item) => {
      for (let tried = 0; first + tried < candidates.length; tried++) {
        const isFromEnd = this.isStrict && tried % 2 === 1;
        const skipped = this.isStrict ? tried >> 1 : tried;
        const at = isFromEnd ? candidates.length - 1 - skipped : first + skipped;
        if (!agree(item, candidates[at])) continue;
        if (isFromEnd) candidates.splice(at, 1);
        else candidates.copyWithin(first + 1, first++, at);
        return true;
      }
      return false;
    });
  }

  sameProperties(a, b) {
    const [keys, otherKeys] = [this.keysOf(a), this.keysOf(b)];
    return keys.length === otherKeys.length && this.sameValuesAt(keys, a, b);
  }

  // The enumerable ones, without a list's indices.
  keysOf(object) {
    const keys = native.namedKeys(object, false);
    return this.isStrict ? keys : keys.filter((key) => typeof key === 'string');
  }

  sameValuesAt(keys, a, b) {
    for (const key of keys) {
      if (!propertyIsEnumerable.call(b, key) || !this.equal(a[key], b[key])) return false;
    }
    return true;
  }
}

return {
  isLooselyEqual,
  isDeepEqual: (a, b) => new Comparison(false).equal(a, b),
  isDeepStrictEqual: (a, b) => new Comparison(true).equal(a, b),
};
