// Each pattern made once.
const tags = Array.from({ length: 3000 }, (_, i) => `^(?:see|read|ask) tag${i}(?:[,.;] [a-z]+ [0-9]{2,4})*$`);
const notes = Array.from({ length: 20 }, (_, i) => `see tag${i * 7}`);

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
