// A look at the text, in place of a JSON.parse that mostly fails.
const cells = ['north', 'east', 'south', 'west', '[1]', 'up', 'down', 'here'];

exports.before = function () {
  let lists = 0;
  for (let i = 0; i < 3e5; i++) {
    try {
      lists += JSON.parse(cells[i % 8]).length; // cause
    } catch {
      continue;
    }
  }
  return lists;
};

exports.after = function () {
  let lists = 0;
  for (let i = 0; i < 3e5; i++) {
    if (cells[i % 8].startsWith('[')) lists += JSON.parse(cells[i % 8]).length;
  }
  return lists;
};
