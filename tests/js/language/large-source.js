// Generated code: long chains run, and nesting too deep for the stack is an error that can be caught.
const run = (text) => Function(`return ${text}`)();
const LONG = 30000;
console.log(run('1' + '+1'.repeat(LONG)), run('0||'.repeat(LONG) + 2), run('0?0:'.repeat(LONG) + 3));
console.log(run(`[${'Math.abs(-1),'.repeat(LONG)}]`).length, eval('if(0);else '.repeat(LONG) + 4));

const DEEP = 200000;
for (const [open, middle, close] of [
  ['(', '1', ')'], ['[', '', ']'], ['{', '', '}'], ['!', '1', ''], ['a=', '1', ''], ['a=>', '1', ''], ['new ', 'a', ''],
  ['function f(){', '', '}'], ['`${', '1', '}`'], ['if(1)', ';', ''], ['({a:', '1', '})'], ['class A{static{', '', '}}'],
  ['', 'a', '.b'], ['', 'a', '()'], ['2**', '1', ''],
]) {
  try {
    eval(open.repeat(DEEP) + middle + close.repeat(DEEP));
  } catch (error) {
    console.log(open + middle + close, String(error));
  }
}
