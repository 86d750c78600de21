// Node's `querystring`.

const { withCode } = require('errors');

function escape(value) {
  try {
    return encodeURIComponent(value);
  } catch (error) {
    throw error instanceof URIError ? withCode(error, 'ERR_INVALID_URI') : error;
  }
}

// Unlike decodeURIComponent, it leaves a stray "%" alone and replaces bytes that are no UTF-8.
function unescape(text) {
  const { hex, utf8 } = require('encodings').ENCODINGS;
  return `${text}`.replace(/(%[\da-f]{2})+/gi, (run) => utf8.decode(hex.encode(run.replaceAll('%', ''))));
}

const textOf = (value) =>
  ['string', 'bigint', 'boolean'].includes(typeof value) || Number.isFinite(value) ? `${value}` : '';

function stringify(object, separator, equals, options) {
  if (typeof object !== 'object' || object === null) return '';
  const encode = options?.encodeURIComponent ?? querystring.escape;
  const pairsOf = ([key, value]) => [value].flat().map((item) => encode(key) + (equals || '=') + encode(textOf(item)));
  return Object.entries(object)
    .flatMap(pairsOf)
    .join(separator || '&');
}

function parse(text, separator, givenEquals, options) {
  const result = { __proto__: null };
  if (typeof text !== 'string') return result;
  const equals = `${givenEquals || '='}`;
  const custom = options?.decodeURIComponent;
  const decode = (part) =>
    custom ? custom(part.replaceAll('+', '%20')) : querystring.unescape(part.replaceAll('+', ' '));
  const most = options?.maxKeys ?? 1000;
  for (const pair of text.split(`${separator || '&'}`, most > 0 && most < Infinity ? most : undefined)) {
    if (pair === '') continue;
    const at = pair.includes(equals) ? pair.indexOf(equals) : pair.length;
    const [key, value] = [decode(pair.slice(0, at)), decode(pair.slice(at + equals.length))];
    if (Array.isArray(result[key])) result[key].push(value);
    else result[key] = key in result ? [result[key], value] : value;
  }
  return result;
}

const querystring = { decode: parse, encode: stringify, escape, parse, stringify, unescape };
return querystring;
