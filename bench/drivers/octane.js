// Precedes one of Octane's programs. Reports its score, once its own checks have passed.
/* global BenchmarkSuite */

// Without `require`, the programs that Emscripten made take every engine for a plain shell.
globalThis.require = globalThis.module = undefined;
globalThis.print ??= console.log;
globalThis.read ??= () => {};

function measureOctane(isFixedWork) {
  const say = print;
  if (isFixedWork) BenchmarkSuite.config.doDeterministic = true;
  BenchmarkSuite.RunSuites({
    NotifyResult(name, score) {
      if (!name.endsWith('Latency')) say(`SPEED ${score} passed`);
    },
    NotifyError(name, error) {
      throw error;
    },
  });
}
