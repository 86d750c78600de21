// Classifying request lines with indexOf, lastIndexOf, includes, startsWith and endsWith.
const folders = ['api/v1/users', 'static/img', 'api/v2/orders', 'blog/2023/notes'];
const endings = ['.json', '.png', '.html', ''];
const requests = Array.from({ length: 4000 }, (_, i) =>
  [
    i % 5 ? 'GET' : 'POST',
    `/${folders[i & 3]}/item${i}${endings[(i >> 2) & 3]}`,
    'HTTP/1.1',
    i % 7 ? 'Mozilla/5.0 (X11; Linux) Gecko' : 'Examplebot/2.1 crawler',
  ].join(' '),
);

function occurrences(text, part) {
  let count = 0;
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + part.length)) count++;
  return count;
}

function classify(line) {
  const start = line.indexOf(' ') + 1;
  const path = line.slice(start, line.indexOf(' HTTP/', start));
  let score = occurrences(path, '/') + path.length - path.lastIndexOf('/');
  if (line.startsWith('POST')) score += 100;
  if (path.startsWith('/api/') && path.endsWith('.json')) score += 1000;
  return line.includes('crawler') ? -score : score;
}

function run() {
  let total = 0;
  for (let round = 0; round < 20; round++) {
    for (const line of requests) total += classify(line);
  }
  return total;
}
