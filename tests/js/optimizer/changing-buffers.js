// flags: --allow-natives-syntax
// A buffer shrinks, grows or is detached in the middle of optimized code, which must then agree with the interpreter.
const loops = {
  sum: 'let s = 0; for (let i = 0; i < 16; i++) { if (i === at) change(); s += a[i] ?? 100; } return s;',
  upToLength: 'let s = 0; for (let i = 0; i < a.length; i++) { s += a[i]; if (i === at) change(); } return s;',
  fill: 'const n = a.length; for (let i = 0; i < n; i++) { if (i === at) change(); a[i] = 7; } return n;',
  lengths: 'const before = a.length, first = a[12]; if (at >= 0) change(); return [before, first, a.length, a[12], 12 in a];',
};
const resizable = () => new ArrayBuffer(64, { maxByteLength: 128 });
let heir;
const scenes = {
  shrinks: [(View) => new View(resizable()), (buffer) => buffer.resize(40)],
  grows: [(View) => new View(resizable()), (buffer) => buffer.resize(80)],
  leavesBounds: [(View) => new View(resizable(), 0, 16), (buffer) => buffer.resize(60)],
  detaches: [(View) => new View(new ArrayBuffer(128), 64), (buffer) => (heir = buffer.transfer())],
};

// The variant says whether the compiler knows the very array, and so its length and address; and whether it may assume that
// no object leaves the array's shape, or must check the shape after each call.
function run(body, [make, change], variant, optimizes) {
  const [isConstant, isStable] = [variant & 1, variant & 2];
  class View extends Int32Array {}
  if (!isStable) new View(0).extra = 1;
  const array = make(View);
  let isArmed = false;
  const callback = () => isArmed && change(array.buffer);
  %NeverOptimizeFunction(callback);
  const source = `return function (at${isConstant ? '' : ', a'}) { ${body} }`;
  const loop = new Function('constant', 'change', `const a = constant; ${source}`)(array, callback);
  if (optimizes) %PrepareFunctionForOptimization(loop);
  else %NeverOptimizeFunction(loop);
  loop(5, array);
  loop(5, array);
  if (optimizes) %OptimizeFunctionOnNextCall(loop);
  loop(5, array);
  array.set(Array.from(array, (_, i) => i + 1));
  isArmed = true;
  heir = array.buffer;
  const during = loop(5, array);
  isArmed = false;
  const bytes = new Int32Array(heir).join('');
  if (optimizes) %OptimizeFunctionOnNextCall(loop);
  return `${during} then ${loop(5, array)}; ${bytes}`;
}

let variant = 0;
for (const [sceneName, scene] of Object.entries(scenes)) {
  for (const [name, body] of Object.entries(loops)) {
    const results = [false, true].map((optimizes) => run(body, scene, variant, optimizes));
    console.log(sceneName, name, results[0], results[0] === results[1] ? '' : `BUT OPTIMIZED ${results[1]}`);
    variant++;
  }
  variant++;
}
