// An index in place of shift.
const makeJobs = () => Array.from({ length: 6e4 }, (_, i) => i % 10);

exports.before = function () {
  const jobs = makeJobs();
  let done = 0;
  while (jobs.length > 0) {
    done += jobs.shift();
  }
  return done;
};

exports.after = function () {
  const jobs = makeJobs();
  let done = 0;
  for (let next = 0; next < jobs.length; next++) done += jobs[next];
  return done;
};
