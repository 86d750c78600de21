// Runs `before` or `after` of one program of bench/advice/, and prints its CPU time in microseconds and its result.
const [file, variant] = process.argv.slice(2);
const run = require(require('path').resolve(file))[variant];
const start = process.cpuUsage();
Promise.resolve(run()).then((result) => {
  const { user, system } = process.cpuUsage(start);
  console.log(user + system, result);
});
