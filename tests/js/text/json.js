// JSON: values, replacers, revivers and error messages.
function show(...actions) {
  const outcome = (action) => {
    try {
      return action();
    } catch (error) {
      return `${error.name}: ${error.message}`;
    }
  };
  for (const action of actions) console.log(JSON.stringify(outcome(action)));
}

const cycle = { a: { b: [{ c: { d: {} } }] } };
cycle.a.b[0].c.d.e = cycle.a;
const table = Object.fromEntries(Array.from({ length: 300 }, (_, i) => ['k' + i, i]));

show(
  () => JSON.parse(' {"a":[1,-0.5e1,1e400,12345678901234567890],"__proto__":1,"1":"\\u00e9\\n\\/한","a":[true,null]} '),
  () => [Object.is(JSON.parse('-0'), -0), JSON.parse('[1,2.5,12345678901234567890]')],
  () => JSON.parse('{"a":[1,2],"b":3}', (key, value) => (value === 1 ? undefined : key === 'b' ? [key] : value)),
  () => [JSON.stringify(JSON.parse(JSON.stringify(table))) === JSON.stringify(table), 'toString' in JSON.parse(JSON.stringify(table))],
  () => ['\ud800😀\udc00"\0\x7f', NaN, -0, 1e21, undefined, () => {}, Symbol(), new Date(0), new Number(1), Object('s')],
  () => JSON.stringify({ a: [], b: {}, c: [1, { d: undefined }], e() {} }, null, 2),
  () => JSON.stringify({ a: 1, b: { a: 2, c: 3 }, 1: 4 }, ['b', 'a', 1, 'a'], '--'),
  () => JSON.stringify({ a: { toJSON: (key) => key + '!' } }, (key, value) => (key ? [typeof value].join() : value)),
  () => JSON.stringify(cycle),
  () => JSON.stringify(1n),
);
const broken = ['', '{', '[1,]', '[1 2]', '{"a" 1}', '{"a":1,}', '"a', '"\\x"', '"\n"', '-', '1.', '01', '1 2', 'trux', 'undefined'];
show(...[...broken, `[${'1,'.repeat(30)}x${',1'.repeat(30)}]`].map((text) => () => JSON.parse(text)));
