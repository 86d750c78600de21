// Of node's `url`, the way between paths and file: URLs.

const { requireType, unsupported, withCode, wrongType } = require('errors');
const { URL, pathOfUrl, schemeOf, urlOfPath } = require('file_url');

function refuseWindows(options) {
  if (options?.windows) throw unsupported('Windows paths');
}

function fileURLToPath(url, options = undefined) {
  refuseWindows(options);
  const href = typeof url === 'string' ? url : url?.protocol && url.href;
  if (typeof href !== 'string') throw wrongType('path', 'of type string or an instance of URL', url);
  const scheme = schemeOf(href);
  if (scheme === undefined) throw withCode(new TypeError('Invalid URL'), 'ERR_INVALID_URL');
  if (scheme !== 'file:') throw withCode(new TypeError('The URL must be of scheme file'), 'ERR_INVALID_URL_SCHEME');
  return pathOfUrl(new URL(href));
}

function pathToFileURL(file, options = undefined) {
  refuseWindows(options);
  const absolute = require('path').resolve(requireType('path', 'string', file));
  return urlOfPath(file.endsWith('/') && absolute !== '/' ? `${absolute}/` : absolute);
}

return { fileURLToPath, pathToFileURL };
