// Caching the measurements of an immutable tree's nodes in a WeakMap, across edits that copy one path.
function build(depth, id) {
  return depth
    ? { left: build(depth - 1, id * 2), right: build(depth - 1, id * 2 + 1), width: 1 }
    : { left: null, right: null, width: id % 23 };
}
const original = build(12, 1);

function edit(node, path, width) {
  if (!node.left) return { left: null, right: null, width };
  return path & 1
    ? { left: node.left, right: edit(node.right, path >> 1, width), width: node.width }
    : { left: edit(node.left, path >> 1, width), right: node.right, width: node.width };
}

function measure(node, cache) {
  if (!node) return 0;
  if (cache.has(node)) return cache.get(node);
  const width = node.width + measure(node.left, cache) + measure(node.right, cache);
  cache.set(node, width);
  return width;
}

function run() {
  const cache = new WeakMap();
  let tree = original,
    total = 0;
  for (let i = 0; i < 3500; i++) {
    tree = edit(tree, i * 7919, i % 31);
    total += measure(tree, cache);
  }
  return total;
}
