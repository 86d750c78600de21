// Node's rules for finding the file that `import` or `require` names.

const path = require('path');
const { withCode } = require('errors');
const { hostModuleName } = require('host_modules');
const { fileURLToPath, pathToFileURL } = require('url');

const EXTENSIONS = ['.js', '.json'];
const manifests = new Map();

const isFile = (file) => native.fileKind(file) === 'file';
const isRelative = (specifier) => /^(\/|\.\.?(\/|$))/.test(specifier);

function manifestOf(folder) {
  const file = path.join(folder, 'package.json');
  if (!manifests.has(file) && isFile(file)) manifests.set(file, native.readJson(file));
  return manifests.get(file);
}

function foldersUpFrom(folder) {
  const folders = [folder];
  while (folder !== '/') folders.push((folder = path.dirname(folder)));
  return folders;
}

const findFile = (base) => ['', ...EXTENSIONS].map((extension) => base + extension).find(isFile);

function findInFolder(folder) {
  const main = manifestOf(folder)?.main;
  const starts = typeof main === 'string' ? [main, `${main}/index`, 'index'] : ['index'];
  return starts.map((start) => findFile(path.join(folder, start))).find(Boolean);
}

// One lookup, from the file `parent`, under the condition "import" or "require".
class Search {
  constructor(parent, condition) {
    this.parent = parent;
    this.folder = path.dirname(parent);
    this.condition = condition;
  }

  find(specifier) {
    if (isRelative(specifier)) return this.atPath(this.folder, specifier);
    const scope = foldersUpFrom(this.folder).find(manifestOf);
    const own = (scope && manifestOf(scope)) ?? {};
    if (specifier.startsWith('#')) return this.inMap(scope, own.imports ?? {}, specifier);

    const [, name = specifier, rest = ''] = /^((?:@[^/]+\/)?[^/]+)(.*)$/s.exec(specifier) ?? [];
    if (own.name === name && own.exports) return this.inPackage(scope, rest);
    for (const folder of foldersUpFrom(this.folder)) {
      const found = this.inPackage(path.join(folder, 'node_modules', name), rest);
      if (found) return found;
    }
    return undefined;
  }

  // Only `require` guesses extensions and index files.
  atPath(folder, relative) {
    if (this.condition === 'import') return [path.resolve(folder, decodeURIComponent(relative))].find(isFile);
    const base = path.resolve(folder, relative);
    return (/(^|\/)\.{0,2}$/.test(relative) ? undefined : findFile(base)) ?? findInFolder(base);
  }

  inPackage(folder, rest) {
    const exported = manifestOf(folder)?.exports;
    if (exported === undefined || exported === null) {
      return rest ? this.atPath(folder, `.${rest}`) : (findFile(folder) ?? findInFolder(folder));
    }
    const listsPaths = Object.keys(exported).some((key) => key.startsWith('.'));
    return this.inMap(folder, listsPaths ? exported : { '.': exported }, `.${rest}`);
  }

  // In "exports" or "imports". Of the patterns that match, the one with the longest start wins.
  inMap(folder, map, key) {
    let target = Object.hasOwn(map, key) ? this.choose(map[key]) : undefined;
    const patterns = Object.hasOwn(map, key) ? [] : Object.keys(map).filter((pattern) => pattern.includes('*'));
    for (const pattern of patterns.sort((a, b) => b.indexOf('*') - a.indexOf('*') || b.length - a.length)) {
      const [start, end] = pattern.split('*');
      if (key.length < pattern.length || !key.startsWith(start) || !key.endsWith(end)) continue;
      target = this.choose(map[pattern])?.replaceAll('*', () => key.slice(start.length, key.length - end.length));
      break;
    }
    if (target?.startsWith('./')) return [path.join(folder, target)].find(isFile);
    if (target && key.startsWith('#') && !/^[#./]/.test(target)) return hostModuleName(target) ?? this.find(target);
    const manifest = path.join(folder ?? this.folder, 'package.json');
    if (key.startsWith('#')) {
      const message = `Package import specifier "${key}" is not defined in package ${manifest} imported from ${this.parent}`;
      throw withCode(new TypeError(message), 'ERR_PACKAGE_IMPORT_NOT_DEFINED');
    }
    const message = `Package subpath '${key}' is not defined by "exports" in ${manifest} imported from ${this.parent}`;
    throw withCode(new Error(message), 'ERR_PACKAGE_PATH_NOT_EXPORTED');
  }

  // The first target whose conditions hold. Null if the package hides the path.
  choose(target) {
    if (typeof target !== 'object' || target === null) return typeof target === 'string' ? target : null;
    const holds = (key) => Array.isArray(target) || ['node', 'default', this.condition].includes(key);
    const choices = Object.keys(target).filter(holds);
    return choices.map((key) => this.choose(target[key])).find((choice) => choice !== undefined);
  }
}

// An absolute path, "node:NAME" for a module of the host, or undefined.
function resolve(specifier, parent, condition) {
  const found = hostModuleName(specifier) ?? new Search(parent, condition).find(specifier);
  return found?.startsWith('/') ? native.realPath(found) : found;
}

function resolveImport(specifier, importer) {
  const parent = native.fileKind(importer) ? native.realPath(importer) : path.resolve(importer);
  const wanted = specifier.startsWith('file:') ? encodeURI(fileURLToPath(specifier)) : specifier;
  const found = resolve(wanted, parent, 'import');
  if (found) return found;
  const guess = isRelative(wanted) && resolve(wanted, parent, 'require');
  const what = isRelative(wanted) ? `module '${path.resolve(path.dirname(parent), wanted)}'` : `package '${wanted}'`;
  const hint = guess ? `\nDid you mean to import "${guess}"?` : '';
  throw withCode(new Error(`Cannot find ${what} imported from ${parent}${hint}`), 'ERR_MODULE_NOT_FOUND');
}

function resolveRequire(specifier, parent) {
  const found = resolve(specifier, parent, 'require');
  if (found) return found;
  throw withCode(new Error(`Cannot find module '${specifier}'\nRequire stack:\n- ${parent}`), 'MODULE_NOT_FOUND');
}

const makeImportMeta = (filename) => ({
  __proto__: null,
  dirname: path.dirname(filename),
  filename,
  resolve(specifier) {
    const found = isRelative(specifier) ? path.resolve(filename, '..', specifier) : resolveImport(specifier, filename);
    return found.startsWith('/') ? pathToFileURL(found).href : found;
  },
  url: pathToFileURL(filename).href,
});

return { resolveImport, resolveRequire, makeImportMeta };
