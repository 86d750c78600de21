// The `process` object.

const { requireType } = require('errors');

const listeners = new Map();
const environment = {};
for (const variable of native.environment()) {
  const equals = variable.indexOf('=');
  environment[variable.slice(0, equals)] = variable.slice(equals + 1);
}

function makeStream(fd) {
  return {
    fd,
    isTTY: native.isTerminal(fd) || undefined,
    write(chunk, encoding, done = encoding) {
      if (typeof chunk !== 'string' && !(chunk instanceof Uint8Array)) requireType('chunk', 'string', chunk);
      native.write(fd, chunk);
      if (typeof done === 'function') native.nextTick(done);
      return true;
    },
  };
}

const nanoseconds = () => Math.round(native.elapsed() * 1e6);

function hrtime([seconds, rest] = [0, 0]) {
  const passed = nanoseconds() - seconds * 1e9 - rest;
  return [Math.floor(passed / 1e9), passed % 1e9];
}
hrtime.bigint = () => BigInt(nanoseconds());

const argv = native.commandLine();

const process = {
  title: 'seafan',
  argv,
  execPath: argv[0],
  execArgv: [],
  env: environment,
  platform: 'linux',
  // Libraries read `versions.node` to learn whether Node's modules are there, so it is absent.
  versions: {},
  // Others, such as TypeScript, ask this instead.
  browser: true,
  stdin: { fd: 0, isTTY: native.isTerminal(0) || undefined },
  stdout: makeStream(1),
  stderr: makeStream(2),
  hrtime,
  cwd: native.workingDirectory,
  memoryUsage: native.memoryUsage,
  uptime: () => native.elapsed() / 1000,
  get exitCode() {
    return native.exitCode() || undefined;
  },
  set exitCode(code) {
    native.setExitCode(code);
  },
  exit: native.exit,
  nextTick(callback, ...values) {
    requireType('callback', 'function', callback);
    native.nextTick(() => callback(...values));
  },
  on(event, listener) {
    listeners.set(event, [...(listeners.get(event) ?? []), requireType('listener', 'function', listener)]);
    return process;
  },
  once(event, listener) {
    return process.on(event, function onlyOnce(...values) {
      process.off(event, onlyOnce);
      listener.apply(process, values);
    });
  },
  off(event, listener) {
    listeners.set(event, listeners.get(event)?.filter((other) => other !== listener));
    return process;
  },
  emit(event, ...values) {
    const called = listeners.get(event) ?? [];
    for (const listener of called) listener.apply(process, values);
    return called.length > 0;
  },
};
Object.defineProperty(process, Symbol.toStringTag, { value: 'process', writable: true });
native.setEventEmitter(process.emit);

return process;
