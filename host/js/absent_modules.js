// Node's modules that Seafan lacks. Each can be imported and has node's names, but its functions throw when called.

const { refusals } = require('exports');

const RESOLVERS = `Resolver getDefaultResultOrder getServers lookup lookupService resolve resolve4 resolve6 resolveAny
  resolveCaa resolveCname resolveMx resolveNaptr resolveNs resolvePtr resolveSoa resolveSrv resolveTxt reverse
  setDefaultResultOrder setServers`;
const CODECS = 'BrotliCompress BrotliDecompress Deflate DeflateRaw Gunzip Gzip Inflate InflateRaw Unzip'.split(' ');
const uncapitalized = (name) => name[0].toLowerCase() + name.slice(1);

const FUNCTIONS = {
  __proto__: null,
  child_process: 'ChildProcess exec execFile execFileSync execSync fork spawn spawnSync',
  cluster: 'Worker disconnect fork on once setupMaster setupPrimary',
  dgram: 'Socket createSocket',
  dns: RESOLVERS,
  'dns/promises': RESOLVERS,
  domain: 'Domain create createDomain',
  http: `Agent ClientRequest IncomingMessage OutgoingMessage Server ServerResponse createServer get request
    setMaxIdleHTTPParsers validateHeaderName validateHeaderValue`,
  http2: `Http2ServerRequest Http2ServerResponse connect createSecureServer createServer getDefaultSettings
    getPackedSettings getUnpackedSettings performServerHandshake`,
  https: 'Agent Server createServer get request',
  inspector: 'Session close open url waitForDebugger',
  'inspector/promises': 'Session close open url waitForDebugger',
  net: `BlockList Server Socket SocketAddress Stream connect createConnection createServer getDefaultAutoSelectFamily
    isIP isIPv4 isIPv6 setDefaultAutoSelectFamily getDefaultAutoSelectFamilyAttemptTimeout
    setDefaultAutoSelectFamilyAttemptTimeout`,
  punycode: 'decode encode toASCII toUnicode',
  repl: 'REPLServer Recoverable start',
  sea: 'getAsset getAssetAsBlob getRawAsset',
  'stream/web': `ByteLengthQueuingStrategy CompressionStream CountQueuingStrategy DecompressionStream
    ReadableByteStreamController ReadableStream ReadableStreamBYOBReader ReadableStreamBYOBRequest
    ReadableStreamDefaultController ReadableStreamDefaultReader TextDecoderStream TextEncoderStream TransformStream
    TransformStreamDefaultController WritableStream WritableStreamDefaultController WritableStreamDefaultWriter`,
  test: 'after afterEach before beforeEach describe it only run skip suite test todo',
  'test/reporters': 'dot junit lcov spec tap',
  tls: 'SecureContext Server TLSSocket checkServerIdentity connect createSecureContext createServer getCiphers',
  trace_events: 'createTracing getEnabledCategories',
  v8: `DefaultDeserializer DefaultSerializer Deserializer GCProfiler Serializer cachedDataVersionTag deserialize
    getHeapCodeStatistics getHeapSnapshot getHeapSpaceStatistics getHeapStatistics serialize setFlagsFromString
    stopCoverage takeCoverage writeHeapSnapshot queryObjects setHeapSnapshotNearHeapLimit`,
  wasi: 'WASI',
  worker_threads: `BroadcastChannel MessageChannel MessagePort Worker getEnvironmentData markAsUntransferable
    moveMessagePortToContext receiveMessageOnPort setEnvironmentData postMessageToThread`,
  zlib: `crc32 ${CODECS.map((name) => `${name} create${name} ${uncapitalized(name)} ${uncapitalized(name)}Sync`).join(' ')}`,
};

// What libraries read as they load.
const VALUES = {
  __proto__: null,
  cluster: () => ({ isMaster: true, isPrimary: true, isWorker: false, workers: {} }),
  dns: () => ({ promises: loadAbsentModule('dns/promises') }),
  domain: () => ({ active: null }),
  http: () => ({
    METHODS: `ACL BIND CHECKOUT CONNECT COPY DELETE GET HEAD LINK LOCK M-SEARCH MERGE MKACTIVITY MKCALENDAR MKCOL MOVE
      NOTIFY OPTIONS PATCH POST PROPFIND PROPPATCH PURGE PUT QUERY REBIND REPORT SEARCH SOURCE SUBSCRIBE TRACE UNBIND
      UNLINK UNLOCK UNSUBSCRIBE`.split(/\s+/),
    STATUS_CODES: {},
    globalAgent: {},
    maxHeaderSize: 16384,
  }),
  http2: () => ({ constants: {} }),
  https: () => ({ globalAgent: {} }),
  sea: () => ({ isSea: () => false }),
  worker_threads: () => ({ isMainThread: true, parentPort: null, resourceLimits: {}, threadId: 0, workerData: null }),
  zlib: () => ({ constants: {} }),
};

const loaded = { __proto__: null };

function loadAbsentModule(name) {
  if (loaded[name]) return loaded[name];
  const exported = { ...refusals(`node:${name}`, FUNCTIONS[name]), ...VALUES[name]?.() };
  // node:test is itself its function `test`.
  return (loaded[name] = name === 'test' ? Object.assign(exported.test, exported) : exported);
}

return { loadAbsentModule };
