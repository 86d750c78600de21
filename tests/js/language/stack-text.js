// `stack` is put into words when it is first read.
class Refusal extends Error {
  name = 'Refusal';
}
const error = new Refusal('no');
console.log(error.stack.split('\n')[0]);
error.message = 'too late';
console.log(error.stack.split('\n')[0]);

Error.prepareStackTrace = (thrown, sites) => [
  thrown.message,
  typeof new Error('inner').stack,
  sites.slice(0, 2).map((site) => [site.getFunctionName(), site.getLineNumber(), site.getColumnNumber(), site.isConstructor()]),
  sites[0].getFileName().endsWith('stack-text.js'),
];
function Maker() {
  this.stack = new Error('made').stack;
}
const make = () => new Maker();
console.log(JSON.stringify(make().stack));
