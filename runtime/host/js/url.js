// Of node's `url`, the way between paths and file: URLs.

const { withCode } = require('errors');

function fileURLToPath(url) {
  const [, encoded] = /^file:\/\/(?:localhost)?(\/[^?#]*)/.exec(`${url}`) ?? [];
  if (!encoded) throw withCode(new TypeError('The URL must be of scheme file'), 'ERR_INVALID_URL_SCHEME');
  return decodeURIComponent(encoded);
}

function pathToFileURL(file) {
  const pathname = encodeURI(require('path').resolve(file)).replace(/[?#]/g, encodeURIComponent);
  const href = `file://${pathname}`;
  return { href, protocol: 'file:', pathname, toString: () => href };
}

return { fileURLToPath, pathToFileURL };
