// Each pattern made once.
const tags = ['urgent', 'later', 'done'].map((word) => `^#${word}(?:-[a-z]+|/[0-9]{2,4})*(?:, *#[a-z]+)*$`);
const notes = Array.from({ length: 8e5 }, (_, i) => (i % 50 ? 'call back' : '#done'));

exports.before = function () {
  let found = 0;
  for (const note of notes) {
    for (const tag of tags) found += new RegExp(tag, 'i').test(note); // cause
  }
  return found;
};

exports.after = function () {
  const patterns = tags.map((tag) => new RegExp(tag, 'i'));
  let found = 0;
  for (const note of notes) {
    for (const pattern of patterns) found += pattern.test(note);
  }
  return found;
};
