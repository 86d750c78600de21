// A copy of what changes, in place of a round trip through JSON.
const start = { turn: 0, squares: Array.from({ length: 64 }, (_, at) => ({ at, piece: 'none' })) };

exports.before = function () {
  let board = start;
  for (let i = 0; i < 2e4; i++) {
    board = JSON.parse(JSON.stringify(board)); // cause
    board.turn++;
  }
  return board.turn;
};

exports.after = function () {
  let board = start;
  for (let i = 0; i < 2e4; i++) board = { turn: board.turn + 1, squares: board.squares };
  return board.turn;
};
