// Node's `module`: the class of CommonJS modules, with the loader's functions on it.

const { Module, cache, createRequire, extensions, nodeModulesFolders } = require('commonjs');
const { refusals } = require('exports');
const { NAMES, isBuiltin } = require('host_modules');

return Object.assign(Module, {
  Module,
  builtinModules: [...NAMES],
  createRequire,
  isBuiltin,
  _cache: cache,
  _extensions: extensions,
  _nodeModulePaths: nodeModulesFolders,
  wrap: (text) => `(function (exports, require, module, __filename, __dirname) { ${text}\n});`,
  ...refusals('node:module', 'SourceMap findSourceMap register runMain syncBuiltinESMExports'),
});
