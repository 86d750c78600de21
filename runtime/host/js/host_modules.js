// The modules that come with Node: those that Seafan has too, and a clear error for the others.

const { withCode } = require('errors');

const PROVIDED = {
  __proto__: null,
  assert: () => require('assert'),
  'assert/strict': () => require('assert').strict,
  console: () => console,
  fs: () => require('fs'),
  module: () => ({ createRequire: require('commonjs').createRequire }),
  path: () => require('path'),
  'path/posix': () => require('path'),
  perf_hooks: () => ({ performance: native.performance() }),
  process: () => require('process'),
  timers: () => require('timers'),
  url: () => require('url'),
  util: () => require('util'),
  'util/types': () => require('util').types,
};

const ONLY_IN_NODE = `async_hooks buffer child_process cluster constants crypto dgram diagnostics_channel dns dns/promises
  domain events fs/promises http http2 https inspector net os path/win32 punycode querystring readline readline/promises
  repl stream stream/consumers stream/promises stream/web string_decoder sys timers/promises tls trace_events tty v8 vm
  wasi worker_threads zlib`.split(/\s+/);

// "node:NAME", or undefined if Node has no such module.
function hostModuleName(specifier) {
  if (specifier.startsWith('node:')) return specifier;
  return specifier in PROVIDED || ONLY_IN_NODE.includes(specifier) ? `node:${specifier}` : undefined;
}

function loadHostModule(name) {
  const load = PROVIDED[name.slice('node:'.length)];
  if (load) return load();
  const message = `Seafan does not provide the Node module '${name}'. It has ${Object.keys(PROVIDED).join(', ')}`;
  throw withCode(new Error(message), 'ERR_UNKNOWN_BUILTIN_MODULE');
}

return { hostModuleName, loadHostModule };
