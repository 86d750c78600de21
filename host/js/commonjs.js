// CommonJS: `require`, and the `module` that each file gets.

const { requireType, unsupported, wrongValue } = require('errors');
const { hostModuleName, isBuiltin, loadHostModule } = require('host_modules');

const cache = { __proto__: null };
const hostModules = new Map();
let main;
let scopeOfMain;

const folderOf = (file) => file.slice(0, file.lastIndexOf('/')) || '/';

// Those that a file in `folder` can see, from the nearest out.
function nodeModulesFolders(folder) {
  const steps = folder === '/' ? [''] : folder.split('/');
  const within = (step, index) =>
    step === 'node_modules' ? [] : `${steps.slice(0, index + 1).join('/')}/node_modules`;
  return steps.flatMap(within).reverse();
}

class Module {
  #parent;
  #files = new Map(); // by the specifiers that it has required

  constructor(id = '', parent = undefined, filename = id) {
    const path = folderOf(filename);
    Object.assign(this, {
      id,
      path,
      exports: {},
      filename,
      loaded: false,
      children: [],
      paths: nodeModulesFolders(path),
    });
    this.#parent = parent;
  }

  get parent() {
    return this.#parent;
  }

  _compile(text, filename) {
    const parameters = ['exports', 'require', 'module', '__filename', '__dirname'];
    return runBody(require('vm').compileFunction(text, parameters, { filename }), this);
  }

  require(specifier) {
    if (requireType('id', 'string', specifier) === '') throw wrongValue('id', 'must be a non-empty string', specifier);
    const known = this.#files.get(specifier);
    const name =
      hostModuleName(specifier) ?? (cache[known] ? known : require('resolve_require').resolveRequire(specifier, this));
    this.#files.set(specifier, name);
    return load(name, this);
  }
}

function makeRequire(module) {
  function resolve(specifier, options = undefined) {
    if (isBuiltin(requireType('request', 'string', specifier))) return specifier;
    return require('resolve_require').resolveRequire(specifier, module, options?.paths);
  }
  resolve.paths = (specifier) =>
    isBuiltin(requireType('request', 'string', specifier))
      ? null
      : require('resolve_require').lookupFolders(specifier, module);
  return Object.assign((specifier) => module.require(specifier), { resolve, main, cache, extensions });
}

function requireEsModule(filename) {
  const namespace = native.requireEsModule(filename);
  return 'module.exports' in namespace ? namespace['module.exports'] : namespace;
}

function runBody(body, module) {
  const { exports, filename, path } = module;
  return body.call(exports, exports, makeRequire(module), module, filename, path);
}

// `require.extensions`, by which a program loads other kinds of file, or transforms the usual ones.
const extensions = {
  __proto__: null,
  '.js'(module, filename) {
    if (native.isEsModule(filename)) module.exports = requireEsModule(filename);
    else if (module._compile === compileText) runBody(native.compileCommonJs(filename), module);
    else module._compile(require('fs').readFileSync(filename, 'utf8'), filename);
  },
  '.json'(module, filename) {
    module.exports = native.readJson(filename);
  },
  '.node'(module, filename) {
    throw unsupported(`native addons, such as ${filename}`);
  },
};
const compileText = Module.prototype._compile;

function run(module) {
  const extension = Object.keys(extensions).findLast((known) => module.filename.endsWith(known));
  extensions[extension ?? '.js'](module, module.filename);
  module.loaded = true;
}

// The exports of a resolved name. There is no `parent` for `import`.
function load(name, parent) {
  if (name.startsWith('node:')) {
    if (!hostModules.has(name)) hostModules.set(name, loadHostModule(name));
    return hostModules.get(name);
  }
  const isNew = !cache[name];
  const module = (cache[name] ??= new Module(name, parent));
  if (parent && (isNew || !parent.children.includes(module))) parent.children.push(module);
  if (!isNew) return module.exports;
  try {
    run(module);
  } finally {
    if (!module.loaded) {
      delete cache[name];
      if (parent) parent.children = parent.children.filter((child) => child !== module);
    }
  }
  return module.exports;
}

// What a module has as parameters, the main script has as globals.
function mainScope(filename) {
  main ??= cache[filename] = new Module('.', null, filename);
  scopeOfMain ??= {
    require: makeRequire(main),
    module: main,
    exports: main.exports,
    __filename: filename,
    __dirname: main.path,
  };
  return scopeOfMain;
}

function createRequire(file) {
  const isPath = typeof file === 'string' && file.startsWith('/');
  if (!isPath && !/^file:/i.test(file?.href ?? file)) {
    throw wrongValue('filename', 'must be a file URL object, file URL string, or absolute path string', file);
  }
  const path = require('path').normalize(isPath ? file : require('url').fileURLToPath(file));
  const filename = path.endsWith('/') ? `${path}noop.js` : path;
  return makeRequire(new Module(filename));
}

return { Module, cache, extensions, load, mainScope, createRequire, nodeModulesFolders };
