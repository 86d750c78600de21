// Node's `url`. The URL parser loads only for what needs it: most programs come here for fileURLToPath.

const { requireType, unsupported, withCode, wrongType } = require('errors');
const { withLazyExports } = require('exports');
const { FileUrl, pathOfUrl, schemeOf, urlOfPath } = require('file_url');

function refuseWindows(options) {
  if (options?.windows) throw unsupported('Windows paths');
}

function fileURLToPath(url, options = undefined) {
  refuseWindows(options);
  const href = typeof url === 'string' ? url : url?.protocol && url.href;
  if (typeof href !== 'string') throw wrongType('path', 'of type string or an instance of URL', url);
  const scheme = schemeOf(href);
  if (scheme === undefined) throw require('web/url').invalidUrl(href);
  if (scheme !== 'file:') throw withCode(new TypeError('The URL must be of scheme file'), 'ERR_INVALID_URL_SCHEME');
  return pathOfUrl(new FileUrl(href));
}

function pathToFileURL(file, options = undefined) {
  refuseWindows(options);
  const absolute = require('path').resolve(requireType('path', 'string', file));
  return new (require('web/url').URL)(
    urlOfPath(file.endsWith('/') && absolute !== '/' ? `${absolute}/` : absolute).href,
  );
}

const domainToASCII = (domain) => require('web/url').URL.parse(`ws://${domain}`)?.hostname ?? '';
const domainToUnicode = (domain) => native.convertDomain(domainToASCII(domain), false) ?? '';

function format(url, options = undefined) {
  const { URL } = require('web/url');
  if (!(url instanceof URL)) return require('legacy_url').format(url);
  const { auth = true, fragment = true, search = true, unicode = false } = options ?? {};
  const copy = new URL(url.href);
  if (!auth) copy.username = copy.password = '';
  if (!fragment) copy.hash = '';
  if (!search) copy.search = '';
  if (!unicode || !copy.hostname) return copy.href;
  const at = copy.href.indexOf(
    copy.hostname,
    copy.username || copy.password ? copy.href.indexOf('@') : copy.protocol.length,
  );
  return copy.href.slice(0, at) + domainToUnicode(copy.hostname) + copy.href.slice(at + copy.hostname.length);
}

function urlToHttpOptions(url) {
  const { protocol, hostname, hash, search, pathname, href, port, username, password } = url;
  const options = {
    __proto__: null,
    protocol,
    hostname: hostname.replace(/^\[(.*)\]$/, '$1'),
    hash,
    search,
    pathname,
    path: pathname + search,
    href,
  };
  if (port !== '') options.port = Number(port);
  if (username || password) options.auth = `${decodeURIComponent(username)}:${decodeURIComponent(password)}`;
  return options;
}

return withLazyExports(
  {
    domainToASCII,
    domainToUnicode,
    fileURLToPath,
    format,
    parse: (...values) => require('legacy_url').parse(...values),
    pathToFileURL,
    resolve: (from, to) => require('legacy_url').resolve(from, to),
    urlToHttpOptions,
  },
  {
    URL: () => require('web/url').URL,
    URLSearchParams: () => require('web/url').URLSearchParams,
    Url: () => require('legacy_url').Url,
  },
);
