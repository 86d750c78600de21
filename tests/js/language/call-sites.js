// modes: default no-opt baseline no-ic always-opt stress-deopt stress-gc graph pass-off
// What Error.prepareStackTrace is told of each frame.
const original = Error.prepareStackTrace;
console.log(original(new TypeError('a'), ['b', 'c']), Object.keys(Error));

// A hook behind an accessor, which hands on to the default one.
let hook = (error, sites) => `chained ${original(error, sites.slice(0, 0))}`;
Object.defineProperty(Error, 'prepareStackTrace', { get: () => hook });
class Named extends Error {
  get name() { return 'FromGetter'; }
}
console.log(new Named('a').stack);
hook = undefined;
console.log(new Named('a').stack.split('\n')[0]);

hook = (error, sites) => sites;
function site(depth = 1) {
  return new Error().stack[depth];
}
function show(label, frame) {
  const names = [frame.getTypeName(), frame.getFunctionName(), frame.getMethodName()];
  const flags = ['isToplevel', 'isConstructor', 'isEval', 'isNative'].filter((flag) => frame[flag]());
  console.log(label, JSON.stringify(names), flags.join(), typeof frame.getThis(), typeof frame.getFunction(), frame.getLineNumber());
}

function sloppy() { return site(); }
function strict() { 'use strict'; return site(); }
class Circle {
  constructor() { this.site = site(); }
  area() { return site(); }
  get radius() { return site(); }
}
show('plain', sloppy());
show('strict', strict());
show('on a number', strict.call(5));
show('sloppy on a number', sloppy.call(5));
show('alias', { other: sloppy }.other());
show('two aliases', { one: sloppy, other: sloppy }.other());
show('proxy', sloppy.call(new Proxy({}, {})));
show('new', new Circle().site);
show('method', new Circle().area());
show('getter', new Circle().radius);
show('builtin', [1].map(() => site(2))[0]);
show('below strict code', (function below() { return [1].map(() => site(3))[0]; })());
show('Function', new Function('site', 'return site()')(site));
const evaluated = (function host() { return eval('site()'); })();
console.log(evaluated.isEval(), evaluated.getFileName(), evaluated.getEvalOrigin().replace(/\(.*:(\d+):\d+/, '($1'));
console.log(sloppy().getFileName() === __filename, sloppy().getEnclosingLineNumber(), sloppy().getEnclosingColumnNumber());
console.log(sloppy().constructor.name, Object.keys(sloppy()), sloppy().isPromiseAll(), sloppy().getPromiseIndex());

// A frame that is looked at keeps its receiver when its function and its loop get hot.
const holder = {
  once() { return site(); },
  loop() {
    let wrong = 0;
    for (let turn = 0; turn < 60; turn++) wrong += this.once().getThis() !== this || site().getThis() !== this;
    return wrong;
  },
};
console.log(holder.loop());
