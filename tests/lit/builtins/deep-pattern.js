// RUN: ulimit -s 8192 && seafan --stack-size=100000 %s | FileCheck %s
// With the whole stack given to JavaScript, a deep or long pattern at its end works or throws.
// UNSUPPORTED: sanitizer
const nest = (opening, closing, depth) => opening.repeat(depth) + 'a' + closing.repeat(depth);
const sources = [90, 990].flatMap((depth) => [
  nest('(', ')', depth),
  nest('(?:b|c?(', '))+', depth / 2),
  nest('(?=', ')', depth),
  nest('(b|c?', ')+?', depth),
  '(?:b|c?)'.repeat(depth) + 'a',
  `(?:(?:b|c?){${Math.ceil(depth / 30)}}){60}a`,
]);

// Tries at every 40th frame, from the deepest up.
function atTheLimit(action, depth = 0) {
  try {
    return atTheLimit(action, depth + 1);
  } catch (error) {
    if (depth % 40 !== 0) throw error;
    return action();
  }
}

const results = sources.flatMap((source) => {
  const early = new RegExp(source);
  return [atTheLimit(() => early.test('a')), atTheLimit(() => new RegExp(source, 'i').test('a'))];
});
results.push(atTheLimit(() => new RegExp(nest('[', ']', 990), 'v').test('a')));
console.log(results.length, results.every(Boolean));
// CHECK: 25 true
