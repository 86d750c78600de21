// package.json, and its "exports" and "imports", by the algorithm in node's documentation of ES modules.

const path = require('path');
const { withCode } = require('errors');
const { FileUrl, pathOfUrl, schemeOf, urlOfPath } = require('file_url');
const { hostModuleName } = require('host_modules');

const SHARED_CONDITIONS = ['node', 'node-addons', 'module-sync', 'default'];
const packages = new Map();

const isFile = (file) => !file.includes('\0') && native.fileKind(file) === 'file';
const isFolder = (file) => !file.includes('\0') && native.fileKind(file) === 'directory';
const isGiven = (value) => value !== undefined && value !== null;

function readManifest(file) {
  try {
    return native.readJson(file) ?? {};
  } catch (error) {
    throw error instanceof SyntaxError ? withCode(error, 'ERR_INVALID_PACKAGE_CONFIG') : error;
  }
}

// Undefined if the folder has no package.json.
function packageIn(folder) {
  const file = path.join(folder, 'package.json');
  if (!packages.has(file) && isFile(file)) {
    const { name, main, exports, imports } = readManifest(file);
    packages.set(file, {
      file,
      url: urlOfPath(file),
      name,
      main: typeof main === 'string' ? main : '',
      exports,
      imports,
    });
  }
  return packages.get(file);
}

function foldersUpFrom(folder) {
  const folders = [folder];
  while (folder !== '/') folders.push((folder = path.dirname(folder)));
  return folders;
}

// The package to which a file belongs, if any.
function packageAround(file) {
  for (const folder of foldersUpFrom(path.dirname(file))) {
    if (path.basename(folder) === 'node_modules') break;
    if (packageIn(folder)) return packageIn(folder);
  }
  return undefined;
}

const withExtension = (base) =>
  Object.keys(require('commonjs').extensions)
    .map((extension) => base + extension)
    .find(isFile);

// The file that a folder stands for, where "exports" does not say.
function entryOf(folder) {
  const main = packageIn(folder)?.main;
  const base = main && path.resolve(folder, main);
  const named = base && ([base].find(isFile) ?? withExtension(base) ?? withExtension(`${base}/index`));
  return named || withExtension(path.join(folder, 'index'));
}

// ".", ".." and "node_modules" would let a target leave what its package offers.
function hasForbiddenSegment(text) {
  const decoded = (segment) =>
    segment.replace(/%([\da-f]{2})/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));
  return text.split(/[/\\]/).some((segment) => ['.', '..', 'node_modules'].includes(decoded(segment).toLowerCase()));
}

// Of an "exports" or "imports" object: the key that serves `request`, and what its "*" stands for. Of the patterns that
// match, the one with the longest start wins.
function matchKey(map, request) {
  if (Object.hasOwn(map, request) && !request.includes('*') && !request.endsWith('/')) return { key: request };
  const patterns = Object.keys(map).filter((key) => key.split('*').length === 2);
  for (const key of patterns.sort((a, b) => b.indexOf('*') - a.indexOf('*') || b.length - a.length)) {
    const [start, end] = key.split('*');
    if (request.length < key.length || !request.startsWith(start) || !request.endsWith(end)) continue;
    return { key, star: request.slice(start.length, request.length - end.length) };
  }
  return undefined;
}

// One lookup, from the file `parent`, under the condition "import" or "require". Each method finds a URL, at which
// there may be no file, or else the name of a module of the host.
class PackageSearch {
  constructor(parent, condition) {
    this.parent = parent;
    this.conditions = [condition, ...SHARED_CONDITIONS];
  }

  error(Class, code, message) {
    return withCode(new Class(`${message} imported from ${this.parent}`), code);
  }

  invalidSpecifier(specifier, reason) {
    return this.error(TypeError, 'ERR_INVALID_MODULE_SPECIFIER', `Invalid module "${specifier}" ${reason}`);
  }

  invalidManifest(pack, reason) {
    return withCode(new Error(`Invalid package config ${pack.file}. ${reason}`), 'ERR_INVALID_PACKAGE_CONFIG');
  }

  // "name" or "name/subpath", as the file `from` sees it.
  findBare(specifier, from = this.parent) {
    if (hostModuleName(specifier)) return hostModuleName(specifier);
    const [, name, rest] = /^((?:@[^/]*\/)?[^/]*)(.*)$/s.exec(specifier);
    if (/^\.|[%\\]|^@[^/]*$/.test(name)) throw this.invalidSpecifier(specifier, 'is not a valid package name');
    const own = packageAround(from);
    if (own?.name === name && isGiven(own.exports)) return this.findExport(own, `.${rest}`);

    const folder = foldersUpFrom(path.dirname(from))
      .map((above) => path.join(above, 'node_modules', name))
      .find(isFolder);
    if (!folder) throw this.error(Error, 'ERR_MODULE_NOT_FOUND', `Cannot find package '${name}'`);
    if (isGiven(packageIn(folder)?.exports)) return this.findExport(packageIn(folder), `.${rest}`);
    if (rest) return new FileUrl(`.${rest}`, urlOfPath(`${folder}/`));
    const entry = entryOf(folder);
    if (!entry) throw this.error(Error, 'ERR_MODULE_NOT_FOUND', `Cannot find the main file of package '${folder}'`);
    return urlOfPath(entry);
  }

  // `subpath` is "." or starts with "./".
  findExport(pack, subpath) {
    const { exports } = pack;
    const arePaths = typeof exports === 'object' ? Object.keys(exports).map((key) => key.startsWith('.')) : [];
    if (arePaths.includes(true) && arePaths.includes(false)) {
      throw this.invalidManifest(pack, `"exports" cannot contain some keys starting with '.' and some not.`);
    }
    const isMainOnly = typeof exports === 'string' || Array.isArray(exports) || arePaths.includes(false);
    const found = this.inMap(pack, isMainOnly ? { '.': exports } : exports, subpath);
    if (found) return found;
    const problem =
      subpath === '.' ? 'No "exports" main defined' : `Package subpath '${subpath}' is not defined by "exports"`;
    throw this.error(Error, 'ERR_PACKAGE_PATH_NOT_EXPORTED', `${problem} in ${pack.file}`);
  }

  // `specifier` starts with "#".
  findImport(specifier) {
    if (/^#(\/|$)|\/$/.test(specifier))
      throw this.invalidSpecifier(specifier, 'is not a valid internal imports specifier name');
    const pack = packageAround(this.parent);
    const found = pack?.imports && this.inMap(pack, pack.imports, specifier);
    if (found) return found;
    const message = `Package import specifier "${specifier}" is not defined${pack ? ` in package ${pack.file}` : ''}`;
    throw this.error(TypeError, 'ERR_PACKAGE_IMPORT_NOT_DEFINED', message);
  }

  inMap(pack, map, request) {
    const match = matchKey(map, request);
    return match && this.follow(map[match.key], { pack, request, ...match });
  }

  // Null if the package hides the path, and undefined if none of the target's conditions holds.
  follow(target, entry) {
    if (typeof target === 'string') return this.followText(target, entry);
    if (target === null) return null;
    if (Array.isArray(target)) return this.followFirstValid(target, entry);
    if (typeof target !== 'object') throw this.invalidTarget(target, entry);
    if (Object.keys(target).some((key) => /^(0|[1-9]\d*)$/.test(key))) {
      throw this.invalidManifest(entry.pack, '"exports" cannot contain numeric property keys.');
    }
    for (const condition of Object.keys(target).filter((key) => this.conditions.includes(key))) {
      const found = this.follow(target[condition], entry);
      if (found !== undefined) return found;
    }
    return undefined;
  }

  followFirstValid(targets, entry) {
    let lastFailure = targets.length === 0 ? null : undefined;
    for (const target of targets) {
      try {
        const found = this.follow(target, entry);
        if (found) return found;
        if (found === null) lastFailure = null;
      } catch (error) {
        if (error.code !== 'ERR_INVALID_PACKAGE_TARGET') throw error;
        lastFailure = error;
      }
    }
    if (lastFailure) throw lastFailure;
    return lastFailure;
  }

  followText(target, entry) {
    const { pack, key, request, star } = entry;
    const expanded = star === undefined ? target : target.replaceAll('*', () => star);
    if (!target.startsWith('./')) {
      if (!key.startsWith('#') || /^(\.\.)?\//.test(target) || schemeOf(target))
        throw this.invalidTarget(target, entry);
      return this.findBare(expanded, pack.file);
    }
    if (hasForbiddenSegment(target.slice('./'.length))) throw this.invalidTarget(target, entry);
    if (star !== undefined && hasForbiddenSegment(star)) {
      throw this.invalidSpecifier(request, `is not a valid match in pattern "${key}" of ${pack.file}`);
    }
    return new FileUrl(expanded, pack.url);
  }

  invalidTarget(target, { pack, key }) {
    const field = key.startsWith('#') ? 'imports' : 'exports';
    const message = `Invalid "${field}" target ${JSON.stringify(target)} defined for '${key}' in the package config ${pack.file}`;
    return this.error(Error, 'ERR_INVALID_PACKAGE_TARGET', message);
  }

  pathOf(url) {
    if (/%2f|%5c/i.test(url.pathname))
      throw this.invalidSpecifier(url.pathname, 'must not include encoded "/" or "\\" characters');
    return pathOfUrl(url);
  }
}

return { PackageSearch, entryOf, isFile, isFolder, isGiven, packageAround, packageIn, withExtension };
