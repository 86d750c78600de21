// Signals by name: process.kill, and the events such as process.on('SIGINT').

const { withCode, wrongType } = require('errors');

// In the order of Linux's numbers, from 1.
const NAMES =
  `HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM STKFLT CHLD CONT STOP TSTP TTIN TTOU URG XCPU XFSZ
  VTALRM PROF WINCH IO PWR SYS`.split(/\s+/);
const NUMBERS = new Map(NAMES.map((name, index) => [`SIG${name}`, index + 1]));
NUMBERS.set('SIGIOT', NUMBERS.get('SIGABRT')).set('SIGPOLL', NUMBERS.get('SIGIO'));

const watched = new Set();
const watchedNamesOf = (number) => [...watched].filter((name) => NUMBERS.get(name) === number);

function check(errno, syscall) {
  if (errno) throw require('system_error').systemError(errno, syscall);
}

function setWatched(name, isWatched) {
  const number = NUMBERS.get(name);
  if (!number) return;
  if (isWatched) {
    check(native.watchSignal(number), 'uv_signal_start');
    watched.add(name);
  } else {
    watched.delete(name);
    if (watchedNamesOf(number).length === 0) native.stopWatchingSignal(number);
  }
}

function deliver(number) {
  for (const name of watchedNamesOf(number)) require('process').emit(name, name, number);
}

function kill(pid, signal) {
  if (pid != (pid | 0)) throw wrongType('pid', 'of type number', pid);
  const number = signal === (signal | 0) ? signal : NUMBERS.get(signal || 'SIGTERM');
  if (number === undefined) throw withCode(new TypeError(`Unknown signal: ${signal}`), 'ERR_UNKNOWN_SIGNAL');
  check(native.sendSignal(pid, number), 'kill');
  return true;
}

return { NUMBERS, setWatched, deliver, kill };
