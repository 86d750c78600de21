// URL and URLSearchParams are those of the package whatwg-url. This adds node's error code and its way to show them.

const { withCode } = require('errors');
const { INSPECT, asWebInterface } = require('web/interfaces');
const standard = require('web/whatwg_url');

const { URLSearchParams } = standard;
// The bundler renames it.
Object.defineProperty(URLSearchParams, 'name', { value: 'URLSearchParams' });
const SHOWN = 'href origin protocol username password host hostname port pathname search searchParams hash'.split(' ');

function invalidUrl(input, base) {
  const error = Object.assign(withCode(new TypeError('Invalid URL'), 'ERR_INVALID_URL'), { input: `${input}` });
  return base === undefined ? error : Object.assign(error, { base: `${base}` });
}

class URL extends standard.URL {
  constructor(...values) {
    if (values.length === 0) throw require('errors').missingArguments('url');
    const [input, base] = [`${values[0]}`, values[1] === undefined ? undefined : `${values[1]}`];
    try {
      super(input, base);
    } catch (error) {
      throw error instanceof TypeError ? invalidUrl(input, base) : error;
    }
  }

  get href() {
    return super.href;
  }

  set href(value) {
    const input = `${value}`;
    if (!URL.canParse(input)) throw invalidUrl(input);
    super.href = input;
  }

  static parse(input, base = undefined) {
    return URL.canParse(input, base) ? new URL(input, base) : null;
  }
}
asWebInterface(URL, SHOWN);

function showParameters(depth, options, inspect) {
  if (depth < 0) return '[Object]';
  const pairs = Array.from(this, (pair) => pair.map((text) => inspect(text, options)).join(' => '));
  if (pairs.length === 0) return `${this.constructor.name} {}`;
  const fits = pairs.join(', ').length <= options.breakLength;
  return `${this.constructor.name} {${fits ? ` ${pairs.join(', ')}` : `\n  ${pairs.join(',\n  ')}`} }`;
}
Object.defineProperty(URLSearchParams.prototype, INSPECT, {
  value: showParameters,
  writable: true,
  configurable: true,
});

return { URL, URLSearchParams, invalidUrl };
