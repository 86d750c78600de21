// Small helpers for maps and graphs.

export function append<Key, Item>(map: Map<Key, Item[]>, key: Key, item: Item): void {
  const items = map.get(key);
  if (items) items.push(item);
  else map.set(key, [item]);
}

/** Computes the result once for each object. */
export function memoize<Key extends object, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  const results = new WeakMap<Key, Result>();
  return (key) => {
    if (!results.has(key)) results.set(key, compute(key));
    return results.get(key)!;
  };
}

export function increase<Key>(map: Map<Key, number>, key: Key, amount = 1): void {
  map.set(key, (map.get(key) ?? 0) + amount);
}

export const sum = (numbers: Iterable<number>): number => [...numbers].reduce((a, b) => a + b, 0);

/** These items, and all that `next` reaches from them, the nearest first. */
export function closure<Item>(items: Iterable<Item>, next: (item: Item) => Iterable<Item>): Set<Item> {
  const reached = new Set(items);
  for (const item of reached) for (const other of next(item)) reached.add(other);
  return reached;
}

/** Appends what `next` reaches from the root, each after all that it reaches. Graphs are too deep for recursion. */
export function postOrder<Item>(root: Item, next: (item: Item) => Item[], seen: Set<Item>, order: Item[]): Item[] {
  if (seen.has(root)) return order;
  seen.add(root);
  const path = [{ item: root, pending: next(root).reverse() }];
  for (let top = path[0]; top; top = path.at(-1)) {
    const item = top.pending.pop();
    if (item === undefined) {
      order.push(path.pop()!.item);
    } else if (!seen.has(item)) {
      seen.add(item);
      path.push({ item, pending: next(item).reverse() });
    }
  }
  return order;
}

/** Of all that `next` reaches from the roots, those that it leads back to. This is Kosaraju's algorithm. */
export function onCycles<Item>(roots: Item[], next: (item: Item) => Item[]): Set<Item> {
  const [seen, order] = [new Set<Item>(), [] as Item[]];
  for (const root of roots) postOrder(root, next, seen, order);
  const previous = new Map<Item, Item[]>();
  for (const item of order) for (const other of next(item)) append(previous, other, item);
  seen.clear();
  const groups = order.reverse().map((item) => postOrder(item, (one) => [...(previous.get(one) ?? [])], seen, []));
  return new Set(groups.filter((group) => group.length > 1).flat());
}
