// chess.js supplies the rules to an alpha-beta search that plays on from random openings; each game goes to PGN and back.
const { Chess } = require('chess.js');
const { pick, record, checksum } = require('./common.cjs');

const worth = { p: 100, n: 320, b: 330, r: 500, q: 900, k: 0 };
function evaluate(game) {
  let score = 0;
  game.board().forEach((rank, y) =>
    rank.forEach((piece, x) => {
      if (!piece) return;
      const centrality = piece.type === 'k' ? 0 : 14 - Math.abs(2 * x - 7) - Math.abs(2 * y - 7);
      score += (piece.color === game.turn() ? 1 : -1) * (worth[piece.type] + 2 * centrality);
    }),
  );
  return score;
}

let positions = 0;
const urgency = (move) => 2 * move.includes('x') + move.includes('+');
function search(game, depth, alpha, beta) {
  positions++;
  if (depth === 0) return { score: evaluate(game) };
  const moves = game.moves().sort((a, b) => urgency(b) - urgency(a));
  if (moves.length === 0) return { score: game.inCheck() ? -30000 - depth : 0 };
  let best;
  for (const move of moves) {
    game.move(move);
    const score = -search(game, depth - 1, -beta, -alpha).score;
    game.undo();
    if (score > alpha) [alpha, best] = [score, move];
    if (alpha >= beta) break;
  }
  return { score: alpha, move: best };
}

let plies = 0;
for (let round = 0; round < 7; round++) {
  const game = new Chess();
  for (let ply = 0; ply < 6 + 10 * round && !game.isGameOver(); ply++) game.move(pick(game.moves()));
  for (let ply = 0; ply < 12 && !game.isGameOver(); ply++) {
    const { score, move } = search(game, 2, -99999, 99999);
    record([game.move(move).lan, score]);
  }
  const replay = new Chess();
  replay.loadPgn(game.pgn());
  record(replay.fen());
  plies += replay.history().length;
}
console.log(plies, 'plies played,', positions, 'positions searched');
console.log('checksum', checksum());
