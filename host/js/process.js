// The `process` object.

const { withCode, requireType, requireObject, requireInteger, wrongType, outOfRange } = require('errors');
const { EventEmitter, HEAR } = require('emitter');

// The release of node whose behaviour the host follows. Libraries choose their paths by it.
const NODE_VERSION = '20.19.0';

const nanoseconds = () => Math.round(native.elapsed() * 1e6);

function hrtime(time = [0, 0]) {
  if (!Array.isArray(time)) throw wrongType('time', 'an instance of Array', time);
  if (time.length !== 2) throw outOfRange('time', '2', time.length);
  const passed = nanoseconds() - time[0] * 1e9 - time[1];
  const seconds = Math.floor(passed / 1e9);
  return [seconds, passed - seconds * 1e9];
}
hrtime.bigint = () => BigInt(nanoseconds());

function cpuUsage(earlier) {
  const [user, system] = native.cpuUsage();
  if (!earlier) return { user, system };
  const read = (name) => requireType(`prevValue.${name}`, 'number', requireObject('prevValue', earlier)[name]);
  return { user: user - read('user'), system: system - read('system') };
}

const memoryUsage = () => native.memoryUsage();
memoryUsage.rss = () => native.memoryUsage().rss;

function chdir(directory) {
  const errno = native.changeDirectory(requireType('directory', 'string', directory));
  if (!errno) return;
  const path = native.workingDirectory();
  throw require('system_error').fileError(errno, 'chdir', path, directory);
}

function setExitCode(code) {
  const isNumeral = typeof code === 'string' && code !== '' && !Number.isNaN(Number(code));
  if (code === undefined || code === null) native.setExitCode(undefined);
  else
    native.setExitCode(
      requireInteger('code', isNumeral ? Number(code) : code, Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER),
    );
}

function umask(mask) {
  const { exchangeUmask } = native.system();
  const former = exchangeUmask(mask === undefined ? 0o777 : require('fs/arguments').modeOf(mask));
  if (mask === undefined) exchangeUmask(former);
  return former;
}

function getBuiltinModule(id) {
  const { hostModuleName, isBuiltin } = require('host_modules');
  return isBuiltin(requireType('id', 'string', id)) ? require('commonjs').load(hostModuleName(id)) : undefined;
}

function hearOf(event, isHeard) {
  if (typeof event === 'string' && event.startsWith('SIG')) require('signals').setWatched(event, isHeard);
}

const execPath = native.executablePath();
const [argv0 = execPath, ...scriptArguments] = native.commandLine();

const process = Object.assign(new (class process extends EventEmitter {})(), {
  title: 'seafan',
  argv: [execPath, ...scriptArguments],
  argv0,
  execPath,
  execArgv: native.engineArguments(),
  pid: native.processId(),
  ppid: native.parentProcessId(),
  platform: 'linux',
  arch: native.architecture(),
  version: `v${NODE_VERSION}`,
  versions: { node: NODE_VERSION, seafan: native.version() },
  release: { name: 'node' },
  features: { inspector: false, require_module: true },
  getuid: () => native.system().getuid(),
  geteuid: () => native.system().geteuid(),
  getgid: () => native.system().getgid(),
  getegid: () => native.system().getegid(),
  umask,
  getBuiltinModule,
  hrtime,
  cpuUsage,
  memoryUsage,
  uptime: () => native.elapsed() / 1000,
  cwd: native.workingDirectory,
  chdir,
  abort: native.abort,
  kill: (pid, signal) => require('signals').kill(pid, signal),
  emitWarning: (...values) => require('warnings').emitWarning(...values),
  exit(code) {
    if (code !== undefined) setExitCode(code);
    native.exit();
  },
  nextTick(callback, ...values) {
    requireType('callback', 'function', callback);
    native.nextTick(values.length === 0 ? callback : () => Reflect.apply(callback, undefined, values));
  },
});

function defineAccessor(name, get, set) {
  Object.defineProperty(process, name, { get, set, enumerable: true, configurable: true });
}

function setEnvironment(value) {
  Object.defineProperty(process, 'env', { value, writable: true });
  return value;
}

defineAccessor('exitCode', native.exitCode, setExitCode);
defineAccessor('env', () => setEnvironment(require('environment')), setEnvironment);
defineAccessor('stdin', () => require('standard_input'));
for (const name of ['stdout', 'stderr']) defineAccessor(name, () => require('streams')[name]);
Object.defineProperty(process, HEAR, { value: hearOf });
Object.defineProperty(process, Symbol.toStringTag, { value: 'process', writable: true });
process.on('warning', (warning) => require('warnings').printWarning(warning));

// What the listeners of `uncaughtException` are given for a rejection that has none of its own.
function asError(reason) {
  if (Object(reason) === reason && Object.hasOwn(reason, 'stack')) return reason;
  const text = typeof reason === 'string' ? reason : require('inspect')(reason);
  const error = new Error(
    `A promise was rejected and nothing handled it. The promise rejected with the reason "${text}".`,
  );
  return withCode(Object.assign(error, { name: 'UnhandledPromiseRejection' }), 'ERR_UNHANDLED_REJECTION');
}

// For the event loop. Programs replace process.emit to see every event, so it is looked up each time.
function emit(event, ...values) {
  if (event === 'uncaughtException') {
    if (values[1] === 'unhandledRejection') values[0] = asError(values[0]);
    process.emit('uncaughtExceptionMonitor', ...values);
  }
  return Boolean(process.emit(event, ...values));
}
native.setEventEmitter(emit);

return process;
