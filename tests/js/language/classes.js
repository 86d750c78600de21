// Classes, private members, `super`, destructuring and spread.
function attempt(action) {
  try {
    console.log(JSON.stringify(action()));
  } catch (error) {
    console.log(`${error.name}: ${error.message}`);
  }
}

class Counter {
  static #made = 0;
  static { this.label = `counter ${Counter.#made}`; }
  #count = 0;
  ['step' + 1] = 1;
  constructor() { Counter.#made++; }
  get #next() { return this.#count + this.step1; }
  #advance() { this.#count = this.#next; }
  tick() { this.#advance(); return this.#count; }
  static owns(value) { return #count in value; }
}
class Double extends Counter {
  tick() { super.tick(); return super['tick'](); }
}
attempt(() => [new Double().tick(), Counter.label, Counter.owns(new Double()), Counter.owns({})]);
attempt(() => Counter());
attempt(() => new (class extends Counter { constructor() { this.x = 1; } })());
attempt(() => new (class extends Counter { constructor() { super(); super(); } })());
attempt(() => new (class extends Counter { constructor() { return 1; } })());
attempt(() => class extends 5 {});
attempt(() => { const s = Symbol('s'); const o = { [s]() {}, ['a' + 1]: () => {}, c: class {} }; return [o[s].name, o.a1.name, o.c.name]; });

attempt(() => { const { a, b: [c, , d = 4, ...e], ...rest } = { a: 1, b: [2, 3, undefined, 5, 6], x: 7, 8: 9 }; return [a, c, d, e, rest]; });
attempt(() => { let [a, b] = new Set('xyz'); [a, b] = [b, a]; return a + b; });
attempt(() => { const none = null; const { a } = none; });
attempt(() => { const five = 5; for (const x of five); });
attempt(() => ({ a: 0, ...{ b: 1, get c() { return 2; } }, ...'hi', ...null, ...{ a: 3 } }));
attempt(() => Math.max(...[1, 5], 3, ...new Set([9])));
attempt(() => { const o = null; return [o?.a.b, o?.[0], o?.(), o ?? 1]; });
attempt(() => ((strings, ...values) => [strings, strings.raw, values])`a${1}\n${2}`);
