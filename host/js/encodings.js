// The encodings of Buffer and `fs`. Each has `encode`, from a string to a Uint8Array, and `decode`.

const { withCode } = require('errors');

const BASE64_LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789';
const HEX_DIGITS = '0123456789abcdef';
const UNITS_IN_ONE_CALL = 4096;

const { toBase64, toHex } = Uint8Array.prototype;

function textOfUnits(units) {
  let text = '';
  for (let at = 0; at < units.length; at += UNITS_IN_ONE_CALL) {
    text += String.fromCharCode.apply(null, units.subarray(at, at + UNITS_IN_ONE_CALL));
  }
  return text;
}

// A Uint8Array keeps the low byte of each code unit.
function unitsOf(text, Class) {
  const units = new Class(text.length);
  for (let at = 0; at < text.length; at++) units[at] = text.charCodeAt(at);
  return units;
}

// By character code, what a digit of any of the alphabets is worth; -1 for other characters.
function digitValues(...alphabets) {
  const values = new Int8Array(256).fill(-1);
  for (const alphabet of alphabets) unitsOf(alphabet, Uint8Array).forEach((code, value) => (values[code] = value));
  return values;
}

// A character that is no digit is skipped, unless `endsAt` its code. Bits that make no whole byte are dropped.
function readDigits(text, values, width, endsAt) {
  const bytes = new Uint8Array(Math.floor((text.length * width) / 8));
  let [bits, count, written] = [0, 0, 0];
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at) & 0xff;
    if (values[code] < 0) {
      if (endsAt(code)) break;
      continue;
    }
    bits = (bits << width) | values[code];
    count += width;
    if (count >= 8) bytes[written++] = bits >> (count -= 8);
  }
  return written === bytes.length ? bytes : bytes.slice(0, written);
}

const BASE64_VALUES = digitValues(`${BASE64_LETTERS}+/`, `${BASE64_LETTERS}-_`);
const HEX_VALUES = digitValues(HEX_DIGITS, HEX_DIGITS.toUpperCase());
const readBase64 = (text) => readDigits(text, BASE64_VALUES, 6, (code) => code === '='.charCodeAt(0));

const utf8 = { encode: native.encodeUtf8, decode: (bytes) => native.decode(bytes, 'utf-8', false, false).text };
const latin1 = { encode: (text) => unitsOf(text, Uint8Array), decode: textOfUnits };
const ascii = { encode: latin1.encode, decode: (bytes) => textOfUnits(bytes.map((byte) => byte & 0x7f)) };
const utf16le = {
  encode: (text) => new Uint8Array(unitsOf(text, Uint16Array).buffer),
  decode: (bytes) => textOfUnits(new Uint16Array(new Uint8Array(bytes).buffer, 0, bytes.length >> 1)),
};
const hex = {
  encode: (text) => readDigits(text, HEX_VALUES, 4, () => true),
  decode: (bytes) => toHex.call(bytes),
};
const base64 = {
  encode: readBase64,
  decode: (bytes) => toBase64.call(bytes),
};
const base64url = {
  encode: readBase64,
  decode: (bytes) => toBase64.call(bytes, { alphabet: 'base64url', omitPadding: true }),
};

const ENCODINGS = { __proto__: null, utf8, latin1, ascii, utf16le, hex, base64, base64url };
Object.assign(ENCODINGS, { 'utf-8': utf8, binary: latin1, 'utf-16le': utf16le, ucs2: utf16le, 'ucs-2': utf16le });

// Undefined if there is none of that name.
const findEncoding = (name) => ENCODINGS[`${name}`.toLowerCase()];

function encodingNamed(name = 'utf8') {
  const encoding = findEncoding(name);
  if (!encoding) throw withCode(new TypeError(`Unknown encoding: ${name}`), 'ERR_UNKNOWN_ENCODING');
  return encoding;
}

return { ENCODINGS, findEncoding, encodingNamed };
