// How `process` hears of errors, signals and the end of the program.
process.on('uncaughtExceptionMonitor', (error, origin) => console.log('monitor', origin));
process.on('uncaughtException', (error, origin) => console.log('uncaught', error.code ?? error.message, origin));
process.on('rejectionHandled', () => console.log('handled late'));

const fail = (message) => () => {
  throw new Error(message);
};

const steps = [
  () => {
    queueMicrotask(() => process.nextTick(() => console.log('tick after the jobs')));
    queueMicrotask(fail('in a job'));
    queueMicrotask(() => console.log('next job'));
  },
  () => process.nextTick(fail('in a tick')),
  () => Promise.reject(new Error('rejected')),
  () => Promise.reject('no error'),
  () => {
    process.once('unhandledRejection', (reason, promise) => {
      console.log('unhandled', reason);
      setImmediate(() => promise.catch(() => {}));
    });
    Promise.reject('heard');
  },
  () => {
    const waiting = setTimeout(() => console.log('no signal came'), 1e6);
    process.once('SIGUSR2', (...values) => (console.log(values), process.kill(process.pid)));
    process.once('SIGTERM', (...values) => (console.log(values), clearTimeout(waiting)));
    console.log(process.kill(process.pid, 'SIGUSR2'), 'before the listener');
  },
  () => process.on('SIGINT', () => console.log('a listener does not keep the loop alive')),
];

process.on('beforeExit', (code) => {
  console.log('-- beforeExit', code);
  if (steps.length > 0) setImmediate(steps.shift());
  else process.nextTick(() => console.log('a tick does not bring another round'));
});
process.on('exit', (code) => {
  console.log('exit', code, process.exitCode);
  setTimeout(() => console.log('too late for a timer'));
  process.nextTick(() => console.log('too late for a tick'));
  Promise.resolve().then(() => console.log('but not for a job'));
});
