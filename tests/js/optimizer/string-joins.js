// flags: --allow-natives-syntax
// Chains of concatenations, which optimized code builds in one step.
function check(f, tame, ...surprises) {
  %PrepareFunctionForOptimization(f);
  for (const inputs of surprises) {
    for (let i = 0; i < 3; i++) f(...tame);
    %OptimizeFunctionOnNextCall(f);
    f(...tame);
    try {
      const text = f(...inputs);
      console.log(f.name, text.length, text === '', JSON.stringify(text.slice(0, 12)), JSON.stringify(text.slice(-12)));
    } catch (error) {
      console.log(f.name, error.name, calls);
    }
  }
}

let calls = 0;
function counted(text) {
  calls++;
  return text;
}
%NeverOptimizeFunction(counted);

const long = 'long'.repeat(30), huge = 'x'.repeat(2 ** 28);
check(function mixed(a, b, c) {
  return a + b + c + (b + a);
}, ['a', 'b', 'c'], ['', '', ''], ['', '', 'c'], ['é', '€', 'z'], [long, '€', long + 'rope'], ['a', 'b', 5]);

// The RangeError comes before the call that follows the part which is one too many.
check(function tooLong(a, b) {
  calls = 0;
  return '<' + a + counted(b) + counted('>');
}, ['a', 'b'], [huge, huge]);

// The exit comes when a part of the text has been put together.
check(function leavesMidway(a, n) {
  return `${a}:${a}:${n + 1}:${a}`;
}, ['a', 1], ['€', 0.5], [long, 'text']);

check(function manyParts(a, b) {
  return `${a}1${b}2${a}3${b}4${a}5${b}6${a}7${b}8${a}9${b}0${a}1${b}2${a}3${b}4${a}5${b}6${a}7${b}8`;
}, ['a', 'b'], ['c', '€'], [long, '']);

// The text so far is a part too.
check(function appends(count) {
  let text = '';
  for (let i = 0; i < count; i++) text = text + 'item ' + (i & 7) + ', ';
  return text;
}, [3], [20000]);
