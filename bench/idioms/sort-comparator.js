// Ranking players with Array.prototype.sort and comparators on numbers, strings and several keys.
const players = [];
for (let i = 0, x = 11; i < 12000; i++) {
  x = (x * 75 + 74) % 65537;
  players.push({ id: i, name: 'p' + x.toString(36), team: x % 40, score: (x * 13) % 2000, time: x / 64 });
}

const byName = (a, b) => (a.name < b.name ? -1 : a.name > b.name ? 1 : 0);
const byStanding = (a, b) => a.team - b.team || b.score - a.score || a.time - b.time;
const digestOf = (values) => values.reduce((digest, value) => (digest * 31 + value) | 0, 0);

function run() {
  const alphabetical = [...players].sort(byName);
  const standings = players.slice().sort(byStanding);
  const scores = players.map((player) => player.score).sort((a, b) => a - b);
  return [alphabetical.map((player) => player.id), standings.map((player) => player.id), scores]
    .map(digestOf)
    .join(':');
}
