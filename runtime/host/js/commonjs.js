// CommonJS: `require`, and the `module` that each file gets.

const { requireType } = require('errors');
const { hostModuleName, loadHostModule } = require('host_modules');

const cache = { __proto__: null };
const hostModules = new Map();
let main;
let scopeOfMain;

const folderOf = (file) => file.slice(0, file.lastIndexOf('/')) || '/';

function makeRequire(parent) {
  const find = (specifier) =>
    hostModuleName(requireType('id', 'string', specifier)) ?? require('resolve').resolveRequire(specifier, parent);
  const resolve = (specifier) => (hostModuleName(specifier) ? specifier : find(specifier));
  return Object.assign((specifier) => load(find(specifier)), { resolve, main, cache });
}

class Module {
  constructor(id, filename) {
    Object.assign(this, { id, path: folderOf(filename), exports: {}, filename, loaded: false });
    cache[filename] = this;
  }

  require(specifier) {
    return makeRequire(this.filename)(specifier);
  }
}

function run(module) {
  const { exports, filename } = module;
  if (filename.endsWith('.json')) module.exports = native.readJson(filename);
  else if (native.isEsModule(filename)) module.exports = native.requireEsModule(filename);
  else native.compileCommonJs(filename).call(exports, exports, makeRequire(filename), module, filename, module.path);
  module.loaded = true;
}

// The exports of a resolved name.
function load(name) {
  if (name.startsWith('node:')) {
    if (!hostModules.has(name)) hostModules.set(name, loadHostModule(name));
    return hostModules.get(name);
  }
  if (cache[name]) return cache[name].exports;
  const module = new Module(name, name);
  try {
    run(module);
  } finally {
    if (!module.loaded) delete cache[name];
  }
  return module.exports;
}

// What a module has as parameters, the main script has as globals.
function mainScope(filename) {
  main ??= new Module('.', filename);
  scopeOfMain ??= { require: makeRequire(filename), module: main, exports: main.exports, __filename: filename, __dirname: main.path };
  return scopeOfMain;
}

const createRequire = (file) => makeRequire(`${file}`.startsWith('/') ? file : require('url').fileURLToPath(file));

return { load, mainScope, createRequire };
