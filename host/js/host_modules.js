// The names of the modules that come with Node, and the script behind each.

const { withCode } = require('errors');

// Each is the script of its own name.
const SCRIPTS = `assert async_hooks buffer crypto diagnostics_channel events fs fs/promises module os path perf_hooks
  process querystring readline stream stream/consumers string_decoder timers/promises tty url util vm`.split(/\s+/);
const OTHERS = {
  __proto__: null,
  'assert/strict': () => require('assert').strict,
  console: () => Object.assign(native.console(), require('exports').refusals('node:console', 'Console')),
  constants: () => ({
    ...require('os').constants.errno,
    ...require('os').constants.signals,
    ...require('fs/constants'),
  }),
  'path/posix': () => require('path'),
  'path/win32': () => require('windows_path'),
  'readline/promises': () => require('readline').promises,
  'stream/promises': () => require('stream').promises,
  sys: () => require('util'),
  timers: () => ({ ...require('timers'), promises: require('timers/promises') }),
  'util/types': () => require('types'),
};
// See absent_modules.js.
const ABSENT = `child_process cluster dgram dns dns/promises domain http http2 https inspector inspector/promises net
  punycode repl stream/web tls trace_events v8 wasi worker_threads zlib`.split(/\s+/);
const ABSENT_WITH_PREFIX = ['node:sea', 'node:test', 'node:test/reporters'];
const NAMES = new Set([...SCRIPTS, ...Object.keys(OTHERS), ...ABSENT].sort());

// Whether node has it, so that no package can take its name.
const isBuiltin = (specifier) =>
  typeof specifier === 'string' &&
  (NAMES.has(specifier.replace(/^node:/, '')) || ABSENT_WITH_PREFIX.includes(specifier));

// "node:NAME", or undefined if the specifier may name a file.
function hostModuleName(specifier) {
  if (specifier.startsWith('node:')) return specifier;
  return NAMES.has(specifier) ? `node:${specifier}` : undefined;
}

function loadHostModule(specifier) {
  if (!isBuiltin(specifier))
    throw withCode(new Error(`No such built-in module: ${specifier}`), 'ERR_UNKNOWN_BUILTIN_MODULE');
  const name = specifier.slice('node:'.length);
  if (SCRIPTS.includes(name)) return require(name);
  return OTHERS[name] ? OTHERS[name]() : require('absent_modules').loadAbsentModule(name);
}

return { NAMES, hostModuleName, isBuiltin, loadHostModule };
