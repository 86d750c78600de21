// Node's rules for the file that `require` names.

const path = require('path');
const { withCode, wrongValue } = require('errors');
const {
  PackageSearch,
  entryOf,
  isFile,
  isFolder,
  isGiven,
  packageAround,
  packageIn,
  withExtension,
} = require('packages');

const isRelative = (specifier) => /^\.($|[./])/.test(specifier);

function notFound(specifier, parent, hint = '') {
  const error = withCode(
    new Error(`Cannot find module '${specifier}'${hint}\nRequire stack:\n- ${parent}`),
    'MODULE_NOT_FOUND',
  );
  return Object.assign(error, { requireStack: [parent] });
}

// Where packages are looked for after every node_modules.
function globalFolders() {
  const { NODE_PATH = '', HOME } = require('process').env;
  const inHome = HOME ? ['.node_modules', '.node_libraries'].map((name) => path.resolve(HOME, name)) : [];
  return [...NODE_PATH.split(':').filter(Boolean), ...inHome];
}

// The folders in which a package is looked for: the module's own list, or those above each of `starts`.
function* packageFolders(module, starts) {
  const above = (start) => require('commonjs').nodeModulesFolders(path.resolve(start));
  for (const folders of starts?.map(above) ?? [module.paths]) {
    yield* folders;
    yield* globalFolders();
  }
}

const foldersFor = (specifier, module, starts) =>
  isRelative(specifier) ? (starts ?? [module.path]) : packageFolders(module, starts);

class RequireSearch extends PackageSearch {
  constructor(parent) {
    super(parent, 'require');
  }

  find(specifier, folders) {
    const own = packageAround(this.parent);
    if (specifier.startsWith('#') && isGiven(own?.imports)) return this.existing(this.findImportOrNothing(specifier));
    const isOwn = typeof own?.name === 'string' && (specifier === own.name || specifier.startsWith(`${own.name}/`));
    if (isOwn && isGiven(own.exports))
      return this.existing(this.findExport(own, `.${specifier.slice(own.name.length)}`));

    if (specifier.startsWith('/')) return this.atPath('/', specifier);
    for (const folder of folders) {
      if (!isRelative(specifier) && !isFolder(folder)) continue;
      const found = this.exportedFrom(folder, specifier) ?? this.atPath(folder, specifier);
      if (found) return found;
    }
    return undefined;
  }

  findImportOrNothing(specifier) {
    try {
      return this.findImport(specifier);
    } catch (error) {
      throw error.code === 'ERR_MODULE_NOT_FOUND' ? notFound(specifier, this.parent) : error;
    }
  }

  // Undefined unless `specifier` names a package in `folder` that has "exports".
  exportedFrom(folder, specifier) {
    const [, name, rest = ''] = /^((?:@[^/\\%]+\/)?[^./\\%][^/\\%]*)(\/.*)?$/.exec(specifier) ?? [];
    const pack = name && packageIn(path.resolve(folder, name));
    return isGiven(pack?.exports) ? this.existing(this.findExport(pack, `.${rest}`)) : undefined;
  }

  // A package's target is taken as it is written, and nothing else is tried.
  existing(url) {
    if (typeof url === 'string') return url;
    const file = this.pathOf(url);
    if (!isFile(file)) throw notFound(file, this.parent);
    return file;
  }

  atPath(folder, specifier) {
    const base = path.resolve(folder, specifier);
    const namesFolder = /(^|\/)\.{0,2}$/.test(specifier);
    const file = namesFolder ? undefined : ([base].find(isFile) ?? withExtension(base));
    if (file || !isFolder(base)) return file;
    const entry = entryOf(base);
    const main = packageIn(base)?.main;
    if (entry || !main) return entry;
    throw notFound(
      path.resolve(base, main),
      this.parent,
      '. Please verify that the package.json has a valid "main" entry',
    );
  }
}

// The real path, or the name of a host module to which "imports" leads. `paths` is the option of require.resolve.
function resolveRequire(specifier, module, paths) {
  if (paths !== undefined && !Array.isArray(paths)) throw wrongValue('options.paths', 'is invalid', paths);
  const found = new RequireSearch(module.filename).find(specifier, foldersFor(specifier, module, paths));
  if (!found) throw notFound(specifier, module.filename);
  return found.startsWith('/') ? native.realPath(found) : found;
}

return { lookupFolders: (specifier, module) => [...foldersFor(specifier, module)], resolveRequire };
