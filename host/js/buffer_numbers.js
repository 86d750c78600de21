// Buffer's methods that read and write numbers, from readInt8 to writeDoubleBE.

const { outOfRange, requireType, withCode } = require('errors');

const MOST_INTEGER_BYTES = 6;

function checkWithin(name, value, least, most) {
  if (Math.floor(requireType(name, 'number', value)) !== value) throw outOfRange(name, 'an integer', value);
  if (most < 0)
    throw withCode(new RangeError('Attempt to access memory outside buffer bounds'), 'ERR_BUFFER_OUT_OF_BOUNDS');
  if (value < least || value > most) throw outOfRange(name, `>= ${least} and <= ${most}`, value);
}

const checkOffset = (bytes, offset, size) => checkWithin('offset', offset, 0, bytes.length - size);

function readInteger(bytes, offset, size, isSigned, isLittleEndian) {
  checkOffset(bytes, offset, size);
  let value = 0;
  for (let at = 0; at < size; at++) {
    const byte = bytes[offset + (isLittleEndian ? size - 1 - at : at)];
    value = value * 256 + (isSigned && at === 0 && byte > 127 ? byte - 256 : byte);
  }
  return value;
}

function writeInteger(bytes, given, offset, size, isSigned, isLittleEndian) {
  const value = +given;
  const count = 256 ** size;
  const least = isSigned ? -count / 2 : 0;
  if (value < least || value > least + count - 1)
    throw outOfRange('value', `>= ${least} and <= ${least + count - 1}`, value);
  checkOffset(bytes, offset, size);
  for (let at = 0, rest = Math.trunc(value); at < size; at++, rest = Math.floor(rest / 256)) {
    bytes[offset + (isLittleEndian ? at : size - 1 - at)] = rest;
  }
  return offset + size;
}

function checkedBigInt(value, isSigned) {
  const fits = (isSigned ? BigInt.asIntN : BigInt.asUintN)(64, requireType('value', 'bigint', value)) === value;
  if (!fits) throw outOfRange('value', isSigned ? '>= -(2n ** 63n) and < 2n ** 63n' : '>= 0n and < 2n ** 64n', value);
  return value;
}

const methods = {};

function addIntegers(name, size, isSigned, isLittleEndian) {
  methods[`read${name}`] = function (offset = 0) {
    return readInteger(this, offset, size, isSigned, isLittleEndian);
  };
  methods[`write${name}`] = function (value, offset = 0) {
    return writeInteger(this, value, offset, size, isSigned, isLittleEndian);
  };
}

function addIntegersOfAnySize(name, isSigned, isLittleEndian) {
  methods[`read${name}`] = function (offset, size) {
    checkWithin('byteLength', size, 1, MOST_INTEGER_BYTES);
    return readInteger(this, offset, size, isSigned, isLittleEndian);
  };
  methods[`write${name}`] = function (value, offset, size) {
    checkWithin('byteLength', size, 1, MOST_INTEGER_BYTES);
    return writeInteger(this, value, offset, size, isSigned, isLittleEndian);
  };
}

const scratch = new DataView(new ArrayBuffer(8));

// Those that a DataView converts, under its name for the `type`.
function addConverted(name, type, size, isLittleEndian, checked) {
  const [get, set] = [scratch[`get${type}`], scratch[`set${type}`]];
  methods[`read${name}`] = function (offset = 0) {
    checkOffset(this, offset, size);
    for (let at = 0; at < size; at++) scratch.setUint8(at, this[offset + at]);
    return get.call(scratch, 0, isLittleEndian);
  };
  methods[`write${name}`] = function (value, offset = 0) {
    set.call(scratch, 0, checked(value), isLittleEndian);
    checkOffset(this, offset, size);
    for (let at = 0; at < size; at++) this[offset + at] = scratch.getUint8(at);
    return offset + size;
  };
}

for (const [order, isLittleEndian] of Object.entries({ LE: true, BE: false })) {
  for (const [sort, isSigned] of Object.entries({ Int: true, UInt: false, Uint: false })) {
    addIntegers(`${sort}8`, 1, isSigned, isLittleEndian);
    addIntegers(`${sort}16${order}`, 2, isSigned, isLittleEndian);
    addIntegers(`${sort}32${order}`, 4, isSigned, isLittleEndian);
    addIntegersOfAnySize(`${sort}${order}`, isSigned, isLittleEndian);
    addConverted(`Big${sort}64${order}`, isSigned ? 'BigInt64' : 'BigUint64', 8, isLittleEndian, (value) =>
      checkedBigInt(value, isSigned),
    );
  }
  addConverted(`Float${order}`, 'Float32', 4, isLittleEndian, (value) => value);
  addConverted(`Double${order}`, 'Float64', 8, isLittleEndian, (value) => value);
}

return methods;
