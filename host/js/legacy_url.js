// url.parse, url.format and url.resolve, which are older than the URL standard and also take relative references.

const { requireType, wrongType } = require('errors');
const querystring = require('querystring');

const FIELDS = 'protocol slashes auth host port hostname hash search query pathname path href'.split(' ');
const hasSlashes = (protocol) => /^(https?|ftp|gopher|file|wss?):$/.test(protocol);
const percentOf = (character) => `%${character.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`;

function Url() {
  for (const field of FIELDS) this[field] = null;
}
Object.assign(Url.prototype, {
  format() {
    return format(this);
  },
  resolve(reference) {
    return resolve(this, reference);
  },
});

// Gives what follows the host.
function takeAuthority(url, text, input) {
  const [, auth, host, rest] = /^(?:([^/?#]*)@)?([^/?# "%';<>\\^`{|}]*)(.*)$/s.exec(text);
  if (auth !== undefined) url.auth = decodeURIComponent(auth);
  // What follows a colon and is no port, as in git@host:user/project, goes to the path.
  const [, name, stray = '', port] = /^(\[.*\]|[^:]*)(:.*?)??(?::(\d*))?$/s.exec(host);
  const hostname = /^[\0-\x7f]*$/.test(name) ? name.toLowerCase() : native.convertDomain(name, true);
  if (hostname === null) throw require('web/url').invalidUrl(input);
  url.port = port || null;
  url.host = port ? `${hostname}:${port}` : hostname;
  url.hostname = hostname.replace(/^\[(.*)\]$/, '$1');
  return stray || (hostname.startsWith('[') && !rest.startsWith('/')) ? `/${stray}${rest}` : rest;
}

function parse(input, parsesQuery = false, slashesDenoteHost = false) {
  if (input instanceof Url) return input;
  const url = new Url();
  let rest = requireType('url', 'string', input)
    .trim()
    .replace(/^[^?#]*/, (start) => start.replaceAll('\\', '/'));
  url.protocol = /^[a-z\d.+-]+:/i.exec(rest)?.[0].toLowerCase() ?? null;
  rest = rest.slice(url.protocol?.length ?? 0);
  if (url.protocol !== 'javascript:') {
    if (rest.startsWith('//') && (url.protocol || slashesDenoteHost || /^\/\/[^@/]+@[^@/]/.test(rest)))
      url.slashes = true;
    if (url.slashes || (url.protocol && !hasSlashes(url.protocol)))
      rest = takeAuthority(url, rest.slice(url.slashes ? 2 : 0), input);
    rest = rest.replace(/[\t\n\r "'<>\\^`{|}]/g, percentOf);
  }
  const [, pathname, search = null, hash = null] = /^([^?#]*)(\?[^#]*)?(#.*)?$/s.exec(rest);
  const query = search?.slice(1) ?? null;
  Object.assign(url, { hash, search, query: parsesQuery ? querystring.parse(query) : query });
  url.pathname = pathname || (hasSlashes(url.protocol) && url.hostname ? '/' : null);
  url.path = (url.pathname ?? '') + (search ?? '') || null;
  url.href = format(url);
  return url;
}

function format(given) {
  const url = typeof given === 'string' ? parse(given) : given;
  if (typeof url !== 'object' || url === null) throw wrongType('urlObject', 'one of type object or string', url);
  const startingWith = (mark, text) => (text && !text.startsWith(mark) ? mark + text : text || '');
  const protocol = url.protocol ? url.protocol.replace(/:?$/, ':') : '';
  const hostname = url.hostname?.includes(':') && !url.hostname.startsWith('[') ? `[${url.hostname}]` : url.hostname;
  const auth = url.auth ? `${encodeURIComponent(url.auth).replaceAll('%3A', ':')}@` : '';
  const host = url.host || (hostname ? hostname + (url.port ? `:${url.port}` : '') : '');
  const hasAuthority = url.slashes || (hasSlashes(protocol) && host);
  const pathname = (url.pathname || '').replace(/[?#]/g, percentOf);
  const search = url.search || (typeof url.query === 'object' ? querystring.stringify(url.query) : '');
  return (
    protocol +
    (hasAuthority || protocol === 'file:' ? '//' : '') +
    (host && auth + host) +
    (hasAuthority ? startingWith('/', pathname) : pathname) +
    startingWith('?', search).replaceAll('#', '%23') +
    startingWith('#', url.hash)
  );
}

// A relative path keeps the ".." that it cannot undo.
function withoutDotSegments(path) {
  const isAbsolute = path.startsWith('/');
  const kept = [];
  const segments = path.split('/').slice(isAbsolute ? 1 : 0);
  for (const segment of segments) {
    if (segment === '..' && kept.length > 0 && kept.at(-1) !== '..') kept.pop();
    else if (segment !== '.' && (segment !== '..' || !isAbsolute)) kept.push(segment);
  }
  if (/^\.\.?$/.test(segments.at(-1))) kept.push('');
  return (isAbsolute ? '/' : '') + kept.join('/');
}

// By RFC 3986, section 5.2.
function resolve(from, to) {
  const [base, reference] = [from, to].map((url) => parse(url, false, true));
  if (reference.protocol && reference.protocol !== base.protocol) return reference.href;
  const result = { ...base, search: reference.search, query: null, hash: reference.hash };
  if (reference.host !== null) {
    Object.assign(result, reference, { protocol: base.protocol });
    result.pathname ??= hasSlashes(base.protocol) ? '/' : '';
  } else if (!reference.pathname) {
    result.search ??= base.search;
  } else {
    const folder = base.pathname?.slice(0, base.pathname.lastIndexOf('/') + 1) ?? (base.host ? '/' : '');
    result.pathname = reference.pathname.startsWith('/') ? reference.pathname : folder + reference.pathname;
  }
  return format({ ...result, pathname: withoutDotSegments(result.pathname ?? '') });
}

return { Url, format, parse, resolve };
