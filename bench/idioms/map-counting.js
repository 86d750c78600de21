// Counting page views by page, by visitor and by pair of pages in Maps.
const pages = Array.from({ length: 300 }, (_, i) => '/articles/' + i.toString(36));
const views = [];
for (let i = 0, x = 3; i < 40000; i++) {
  x = (x * 75 + 74) % 65537;
  views.push({ visitor: (x * 7) % 9001, page: pages[(x % 300) % (1 + (i % 300))] });
}

function increment(counts, key) {
  counts.set(key, (counts.get(key) ?? 0) + 1);
}

function run() {
  const byPage = new Map(),
    byVisitor = new Map(),
    lastPage = new Map(),
    moves = new Map();
  for (const { visitor, page } of views) {
    increment(byPage, page);
    increment(byVisitor, visitor);
    const previous = lastPage.get(visitor);
    if (previous !== undefined) {
      if (!moves.has(previous)) moves.set(previous, new Map());
      increment(moves.get(previous), page);
    }
    lastPage.set(visitor, page);
  }
  return [byPage.get(pages[1]), byVisitor.get(7), moves.get(pages[0]).size, moves.get(pages[2]).get(pages[1])].join(
    ':',
  );
}
