// A lazy pipeline of generators over a range and over a tree walked with yield*.
function* range(start, end) {
  for (let i = start; i < end; i++) yield i;
}
function* map(items, f) {
  for (const item of items) yield f(item);
}
function* filter(items, keep) {
  for (const item of items) if (keep(item)) yield item;
}
function* take(items, count) {
  for (const item of items) {
    if (count-- <= 0) return;
    yield item;
  }
}
function* inOrder(node) {
  if (node.left) yield* inOrder(node.left);
  yield node.value;
  if (node.right) yield* inOrder(node.right);
}
function balanced(low, high) {
  const value = (low + high) >> 1;
  return low > high ? null : { value, left: balanced(low, value - 1), right: balanced(value + 1, high) };
}
const tree = balanced(1, 16000);

function run() {
  let digest = 0;
  for (const n of take(
    filter(
      map(range(0, 1e9), (i) => (i * 7) % 1001),
      (n) => n % 3 === 1,
    ),
    60000,
  ))
    digest = (digest * 31 + n) | 0;
  for (const value of inOrder(tree)) digest = (digest * 31 + value) | 0;
  return digest;
}
