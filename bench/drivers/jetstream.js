// Runs the scripts of one of JetStream's workloads, and reports its score once its own checks have passed.
// A name in `written` stands for that file, and any other for a file of the checkout at `root`.
function measureJetStream({ root, written, scripts, worstCount }) {
  // node has no shell functions.
  if (typeof load !== 'function') {
    const { readFileSync } = require('fs');
    const { runInThisContext } = require('vm');
    globalThis.print = console.log;
    globalThis.read = (path) => readFileSync(path, 'utf8');
    globalThis.load = (path) => runInThisContext(readFileSync(path, 'utf8'), path);
  }
  const say = print;
  for (const name of ['load', 'read']) {
    const original = globalThis[name];
    globalThis[name] = (path, ...rest) => original(written[path] ?? `${root}/${path}`, ...rest);
  }

  function report([first, ...later]) {
    const mean = (times) => times.reduce((sum, time) => sum + time) / times.length;
    const slowestFirst = later.length ? later.sort((a, b) => b - a) : [first];
    const times = { first, worst: mean(slowestFirst.slice(0, worstCount)), average: mean(slowestFirst) };
    // As in the suite, 5,000 points stand for a millisecond.
    for (const [name, time] of Object.entries(times)) say(`SUBSCORE ${name} ${5000 / time}`);
    say(`SPEED ${5000 / Math.cbrt(times.first * times.worst * times.average)} passed`);
  }

  function assert(holds, why) {
    if (!holds) throw new Error(why);
  }

  // Every engine looks like the same plain shell, so that the libraries take the same paths in all.
  globalThis.require = globalThis.module = globalThis.exports = globalThis.process = undefined;
  globalThis.console = { log: say, warn: say, error: say, debug: say, assert };
  globalThis.performance = { now: performance.now.bind(performance) };
  globalThis.self = globalThis;
  globalThis.top = { currentResolve: report, currentReject: (error) => say(String(error)) };
  RegExp.escape ??= (text) => text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
  for (const script of scripts) load(script);
}
