// Reordering the columns of a CSV text with split, trim and join.
const cities = ['Oslo', 'Lima', 'Cairo', 'Perth', 'Quito'];
const csv = Array.from(
  { length: 5000 },
  (_, i) => `${i}, first${i % 100} last${i % 37} ,${cities[i % 5]},${(i * 13) % 1000},red|green|tone${i % 9}`,
).join('\n');

function convert(line) {
  const [id, name, city, amount, tags] = line.split(',').map((field) => field.trim());
  return [city.toUpperCase(), name.split(' ').reverse().join(', '), tags.split('|').join('+'), amount, id].join('\t');
}

function run() {
  let digest = 0;
  for (let round = 0; round < 3; round++) {
    const table = csv.split('\n').slice(round).map(convert).join('\n');
    for (let i = 0; i < table.length; i += 13) digest = (digest * 31 + table.charCodeAt(i)) | 0;
  }
  return digest;
}
