// Structural equality, by the rules of assert.deepEqual and assert.deepStrictEqual.

const isObject = (value) => typeof value === 'object' && value !== null;
const tagOf = (value) => Object.prototype.toString.call(value);
const bytesOf = (value) => new Uint8Array(value.buffer ?? value, value.byteOffset ?? 0, value.byteLength);

class Comparison {
  constructor(isStrict) {
    this.isStrict = isStrict;
    // The pairs being compared: meeting one again means a cycle that has agreed so far.
    this.open = [];
  }

  equal(a, b) {
    if (Object.is(a, b)) return true;
    if (!isObject(a) || !isObject(b)) return !this.isStrict && !isObject(a) && !isObject(b) && a == b;
    if (tagOf(a) !== tagOf(b) || (this.isStrict && Object.getPrototypeOf(a) !== Object.getPrototypeOf(b))) return false;
    if (this.open.some((pair) => pair.a === a && pair.b === b)) return true;
    this.open.push({ a, b });
    const result = this.sameContents(a, b) && this.sameProperties(a, b);
    this.open.pop();
    return result;
  }

  sameContents(a, b) {
    const [kind, otherKind] = [a, b].map((value) => native.kindOf(native.proxyTarget(value)).replace('Mapped', ''));
    if (kind !== otherKind) return false;
    switch (kind) {
      case 'Array':
        return a.length === b.length;
      case 'Date':
        return Object.is(a.getTime(), b.getTime());
      case 'RegExp':
        return a.source === b.source && a.flags === b.flags && a.lastIndex === b.lastIndex;
      case 'Error':
        return ['name', 'message', 'cause', 'errors'].every((key) => this.equal(a[key], b[key]));
      case 'PrimitiveWrapper':
      case 'StringWrapper':
        return Object.is(native.unbox(a), native.unbox(b));
      case 'ArrayBuffer':
      case 'DataView':
        return this.equal(bytesOf(a), bytesOf(b));
      case 'Map':
      case 'Set':
        return a.size === b.size && this.sameEntries(a, b);
      default:
        return true;
    }
  }

  // Entries are first paired by identical keys; the rest are tried against each other.
  sameEntries(a, b) {
    const isPaired = (key) => a.has(key) && b.has(key) && this.equal(a.get?.(key), b.get?.(key));
    const [left, right] = [a, b].map((collection) => [...collection.entries()].filter(([key]) => !isPaired(key)));
    return left.every((entry) => {
      const partner = right.findIndex((other) => this.equal(entry, other));
      return partner >= 0 && right.splice(partner, 1);
    });
  }

  sameProperties(a, b) {
    const isEnumerable = (object, key) => Object.prototype.propertyIsEnumerable.call(object, key);
    const [keys, otherKeys] = [a, b].map((object) => [
      ...Object.keys(object),
      ...(this.isStrict ? Object.getOwnPropertySymbols(object).filter((key) => isEnumerable(object, key)) : []),
    ]);
    return keys.length === otherKeys.length && keys.every((key) => isEnumerable(b, key) && this.equal(a[key], b[key]));
  }
}

return {
  isDeepEqual: (a, b) => new Comparison(false).equal(a, b),
  isDeepStrictEqual: (a, b) => new Comparison(true).equal(a, b),
};
