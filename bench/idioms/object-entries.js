// Scaling and totalling recipes with Object.keys, values, entries and fromEntries.
const recipes = Array.from({ length: 1500 }, (_, i) =>
  i % 2
    ? { flour: 200 + i, sugar: i % 90, butter: 50, eggs: i % 4, milk: 120 }
    : { rice: 150 + i, water: 300, salt: i % 3, oil: i % 20 },
);

function scale(recipe, factor) {
  return Object.fromEntries(
    Object.entries(recipe)
      .filter(([, amount]) => amount > 0)
      .map(([name, amount]) => [name, amount * factor]),
  );
}

function run() {
  const pantry = {};
  let weight = 0;
  for (let factor = 1; factor <= 10; factor++) {
    for (const recipe of recipes) {
      const scaled = scale(recipe, factor);
      weight += Object.values(scaled).reduce((a, b) => a + b, 0);
      for (const name of Object.keys(scaled)) pantry[name] = (pantry[name] ?? 0) + scaled[name];
    }
  }
  return weight + ':' + Object.keys(pantry).length + ':' + pantry.sugar;
}
