// The modules that come with Node: those that Seafan has too, and a clear error for the others.

const { withCode } = require('errors');

const PROVIDED = {
  __proto__: null,
  assert: () => require('assert'),
  'assert/strict': () => require('assert').strict,
  buffer: () => require('buffer'),
  console: () => native.console(),
  fs: () => require('fs'),
  module: () => ({ createRequire: require('commonjs').createRequire, builtinModules: [...NAMES], isBuiltin }),
  os: () => require('os'),
  path: () => require('path'),
  'path/posix': () => require('path'),
  perf_hooks: () => ({ performance: native.performance() }),
  process: () => require('process'),
  timers: () => require('timers'),
  url: () => require('url'),
  util: () => require('util'),
  'util/types': () => require('types'),
};

const ONLY_IN_NODE = `_http_agent _http_client _http_common _http_incoming _http_outgoing _http_server _stream_duplex
  _stream_passthrough _stream_readable _stream_transform _stream_wrap _stream_writable _tls_common _tls_wrap async_hooks
  child_process cluster constants crypto dgram diagnostics_channel dns dns/promises domain events fs/promises http http2
  https inspector inspector/promises net path/win32 punycode querystring readline readline/promises repl stream
  stream/consumers stream/promises stream/web string_decoder sys timers/promises tls trace_events tty v8 vm wasi
  worker_threads zlib`.split(/\s+/);
const ONLY_WITH_PREFIX = ['node:sea', 'node:test', 'node:test/reporters'];
const NAMES = new Set([...Object.keys(PROVIDED), ...ONLY_IN_NODE].sort());

// Whether node has it, so that no package can take its name.
const isBuiltin = (specifier) =>
  typeof specifier === 'string' && (NAMES.has(specifier.replace(/^node:/, '')) || ONLY_WITH_PREFIX.includes(specifier));

// "node:NAME", or undefined if the specifier may name a file.
function hostModuleName(specifier) {
  if (specifier.startsWith('node:')) return specifier;
  return NAMES.has(specifier) ? `node:${specifier}` : undefined;
}

function loadHostModule(name) {
  const load = PROVIDED[name.slice('node:'.length)];
  if (load) return load();
  const message = `Seafan does not provide the Node module '${name}'. It has ${Object.keys(PROVIDED).join(', ')}`;
  throw withCode(new Error(message), 'ERR_UNKNOWN_BUILTIN_MODULE');
}

return { hostModuleName, isBuiltin, loadHostModule };
