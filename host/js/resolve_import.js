// Node's rules for the file that `import` names, and for the attributes that go with it.

const path = require('path');
const { withCode } = require('errors');
const { FileUrl, schemeOf, urlOfPath } = require('file_url');
const { PackageSearch, entryOf, isFile, isFolder, withExtension } = require('packages');

const LOADABLE_EXTENSIONS = ['', '.js', '.mjs', '.cjs', '.ts', '.mts', '.cts', '.json'];

const isRelative = (specifier) => /^(\/|\.\.?(\/|$))/.test(specifier);
const isObject = (value) => Object(value) === value;
const typeError = (code, message) => withCode(new TypeError(message), code);

// A file: URL, at which there may be no file, or the text of a URL of another scheme.
function locate(specifier, search) {
  if (isRelative(specifier)) return new FileUrl(specifier, urlOfPath(search.parent));
  if (specifier.startsWith('#')) return search.findImport(specifier);
  const scheme = schemeOf(specifier);
  if (scheme === undefined) return search.findBare(specifier);
  return scheme === 'file:' ? new FileUrl(specifier) : specifier;
}

// Only `require` guesses extensions and index files.
function missingFile(file, parent) {
  const isDirectory = file.endsWith('/') || isFolder(file);
  const guess = isDirectory ? entryOf(file) : withExtension(file);
  const problem = isDirectory
    ? `Directory import '${file}' is not supported resolving ES modules`
    : `Cannot find module '${file}'`;
  const message = `${problem} imported from ${parent}${guess ? `\nDid you mean to import "${guess}"?` : ''}`;
  return withCode(new Error(message), isDirectory ? 'ERR_UNSUPPORTED_DIR_IMPORT' : 'ERR_MODULE_NOT_FOUND');
}

// JSON is loaded if, and only if, the importer asked for it.
function checkAttributes(file, attributes) {
  const unsupported = ([key, value]) => `Import attribute "${key}" with value "${value}" is not supported`;
  const unknown = attributes.find(([key]) => key !== 'type');
  if (unknown) throw typeError('ERR_IMPORT_ATTRIBUTE_UNSUPPORTED', unsupported(unknown));
  const type = attributes[0]?.[1];
  if (type !== undefined && type !== 'json')
    throw typeError('ERR_IMPORT_ASSERTION_TYPE_UNSUPPORTED', unsupported(attributes[0]));
  if (file.endsWith('.json') === (type === 'json')) return;
  if (type === 'json') throw typeError('ERR_IMPORT_ASSERTION_TYPE_FAILED', `Module "${file}" is not of type "json"`);
  throw typeError(
    'ERR_IMPORT_ASSERTION_TYPE_MISSING',
    `Module "${file}" needs an import attribute of type "json": add with { type: 'json' }`,
  );
}

function findFile(specifier, search) {
  const url = locate(specifier, search);
  if (typeof url === 'string') {
    if (url.startsWith('node:')) return { file: url, suffix: '' };
    const message = `Only URLs with the scheme file or node can be imported. Received protocol '${schemeOf(url)}'`;
    throw withCode(new Error(message), 'ERR_UNSUPPORTED_ESM_URL_SCHEME');
  }
  const named = search.pathOf(url);
  if (!isFile(named)) throw missingFile(named, search.parent);
  const file = native.realPath(named);
  const extension = path.extname(file);
  if (!LOADABLE_EXTENSIONS.includes(extension))
    throw typeError('ERR_UNKNOWN_FILE_EXTENSION', `Unknown file extension "${extension}" for ${file}`);
  return { file, suffix: url.search + url.hash };
}

// The real path or the host module's name as `file`, and the URL's query and fragment as `suffix`.
function resolveImport(specifier, importer, attributes) {
  const parent = isFile(importer) ? native.realPath(importer) : path.resolve(importer);
  const found = findFile(specifier, new PackageSearch(parent, 'import'));
  checkAttributes(found.file, attributes);
  return found;
}

// The [key, value] pairs in the second argument of import().
function attributesOf(options) {
  if (options === undefined) return [];
  if (!isObject(options)) throw new TypeError('The second argument of import() must be an object');
  let attributes = options.with;
  if (attributes === undefined) attributes = options.assert;
  if (attributes === undefined) return [];
  if (!isObject(attributes)) throw new TypeError("The 'with' option of import() must be an object");
  const pairs = Object.entries(attributes);
  if (pairs.some(([, value]) => typeof value !== 'string'))
    throw new TypeError('Import attribute values must be strings');
  return pairs;
}

const makeImportMeta = (filename, suffix) => ({
  __proto__: null,
  dirname: path.dirname(filename),
  filename,
  resolve(specifier) {
    const search = new PackageSearch(filename, 'import');
    const url = locate(`${specifier}`, search);
    if (typeof url === 'string') return url;
    const file = search.pathOf(url);
    return isFile(file) ? urlOfPath(native.realPath(file)).href + url.search + url.hash : url.href;
  },
  url: urlOfPath(filename).href + suffix,
});

return { attributesOf, makeImportMeta, resolveImport };
