// file: URLs, by the URL standard. Modules are found by these rules, in which "%20", "?" and "\" are not what they are
// in a path. The general parser of web/url.js is too slow for the several URLs of each import.

const { withCode } = require('errors');

const percentEncode = (text, unsafe) =>
  text.replace(unsafe, (character) => Array.from(native.encodeUtf8(character), percentByte).join(''));
const percentByte = (byte) => `%${byte.toString(16).toUpperCase().padStart(2, '0')}`;

function withoutDotSegments(pathname) {
  const segments = [];
  pathname
    .slice(1)
    .split('/')
    .forEach((segment, index, { length }) => {
      const dots = segment.replace(/%2e/gi, '.');
      if (dots === '..') segments.pop();
      if (dots !== '.' && dots !== '..') segments.push(segment);
      else if (index === length - 1) segments.push('');
    });
  return `/${segments.join('/')}`;
}

const trimmed = (reference) => reference.replace(/^[\0- ]+|(?<![\0- ])[\0- ]+$|[\t\n\r]/g, '');

// Such as "file:"; undefined if `reference` is not a whole URL.
const schemeOf = (reference) => /^[a-z][a-z\d+.-]*:/i.exec(trimmed(reference))?.[0].toLowerCase();

class FileUrl {
  // `reference` is a file: URL, or is relative to the URL `base`.
  constructor(reference, base) {
    const [, written, search = '', hash = ''] = /^(?:file:)?([^?#]*)(\?[^#]*)?(#.*)?$/is.exec(trimmed(reference));
    const [, host = '', path] = /^(?:\/\/([^/]*))?(.*)$/s.exec(written.replaceAll('\\', '/'));
    const folder = path.startsWith('/') ? '' : (base?.pathname.slice(0, base.pathname.lastIndexOf('/') + 1) ?? '/');
    this.protocol = 'file:';
    this.host = this.hostname = host.toLowerCase().replace(/^localhost$/, '');
    this.pathname = withoutDotSegments(folder + percentEncode(path, /[^!-~]|["<>`{}]/gu));
    this.search = search.length > 1 ? percentEncode(search, /[^!-~]|["<>']/gu) : '';
    this.hash = hash.length > 1 ? percentEncode(hash, /[^!-~]|["<>`]/gu) : '';
    this.href = `file://${this.host}${this.pathname}${this.search}${this.hash}`;
  }

  toString() {
    return this.href;
  }
}

// For an absolute path.
const urlOfPath = (path) => new FileUrl(`file://${percentEncode(path, /[\0- %\\?#[\]^|~]/g)}`);

function pathOfUrl({ host, pathname }) {
  if (host)
    throw withCode(new TypeError('File URL host must be "localhost" or empty on linux'), 'ERR_INVALID_FILE_URL_HOST');
  if (/%2f/i.test(pathname))
    throw withCode(new TypeError('File URL path must not include encoded / characters'), 'ERR_INVALID_FILE_URL_PATH');
  return decodeURIComponent(pathname);
}

return { FileUrl, pathOfUrl, schemeOf, urlOfPath };
