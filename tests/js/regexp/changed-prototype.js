// Fast paths give way as soon as a program changes what they skip.
const run = () => ['aXa'.replace(/a/g, '-'), /a/.test('a'), 'aXa'.split(/X/).length].join(' ');
const builtInExec = RegExp.prototype.exec;

console.log(run());
RegExp.prototype.harmless = () => {};
console.log(run());
RegExp.prototype.exec = () => null;
console.log(run());
RegExp.prototype.exec = builtInExec;
console.log(run());
RegExp.prototype.exec = () => null;
console.log(run());
RegExp.prototype.exec = builtInExec;
Object.defineProperty(RegExp.prototype, 'global', { get: () => false });
console.log(run());

const own = /a/;
own.exec = () => ({ 0: 'b', index: 1, length: 1 });
console.log('abc'.replace(own, '[$&]'));

const result = /(a)/.exec('a');
result.index = 0.5;
result.groups = 'changed';
console.log(result, /(b)/.exec('ab'));
