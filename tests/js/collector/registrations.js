// flags: --expose-gc
// modes: default no-opt
// Registrations that share tokens are unregistered before their targets die, after, and from a callback.
const TOKENS = 50;
const tokens = Array.from({ length: TOKENS }, () => ({}));
const survivor = {};
const called = [];
const registry = new FinalizationRegistry((token) => {
  called.push(token);
  if (token % 5 === 1) registry.unregister(tokens[token]);
});
(function register() {
  for (let i = 0; i < 10 * TOKENS; i++) registry.register(i % 20 === 2 ? survivor : {}, i % TOKENS, tokens[i % TOKENS]);
})();
console.log(tokens.every((token, i) => i % 5 !== 0 || (registry.unregister(token) && !registry.unregister(token))));

const callsFor = (rest) => called.filter((token) => token % 5 === rest).length;
setTimeout(() => {
  gc();
  setTimeout(() => {
    // A stale word on the stack may keep a few targets.
    console.log(callsFor(0), callsFor(1), callsFor(3) > 90);
    console.log(registry.unregister(tokens[1]), registry.unregister(tokens[2]), registry.unregister(tokens[2]), !!survivor);
  }, 10);
});
