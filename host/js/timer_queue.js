// The timers that are waiting. As in node, those of one delay form a list, in which they become due in turn, and only
// the lists need sorting. A timer is any object with `delay` and `order`; it is given `list`, `previous` and `next`.

const listsByDelay = new Map();
// A binary heap, by the `order` of each list's first timer. Each list knows its `place` in it.
const heap = [];
let addedCount = 0;

const precedes = (a, b) => (a.first.order - b.first.order || a.first.sequence - b.first.sequence) < 0;
const parentOf = (place) => (place - 1) >> 1;

function put(list, place) {
  heap[place] = list;
  list.place = place;
}

// Moves a list to where it belongs, from a place that is free for it.
function settle(list, place) {
  for (; place > 0 && precedes(list, heap[parentOf(place)]); place = parentOf(place)) put(heap[parentOf(place)], place);
  for (let child = 2 * place + 1; child < heap.length; child = 2 * place + 1) {
    if (child + 1 < heap.length && precedes(heap[child + 1], heap[child])) child++;
    if (!precedes(heap[child], list)) break;
    put(heap[child], place);
    place = child;
  }
  put(list, place);
}

function add(timer) {
  timer.sequence = ++addedCount;
  const list = listsByDelay.get(timer.delay);
  if (list) {
    timer.list = list;
    timer.previous = list.last;
    list.last = list.last.next = timer;
    return;
  }
  timer.list = { first: timer, last: timer, place: 0 };
  listsByDelay.set(timer.delay, timer.list);
  settle(timer.list, heap.length);
}

function remove(timer) {
  const { list, previous, next } = timer;
  timer.list = timer.previous = timer.next = null;
  if (next) next.previous = previous;
  else list.last = previous;
  if (previous) previous.next = next;
  else list.first = next;

  if (list.first) return settle(list, list.place);
  listsByDelay.delete(timer.delay);
  const last = heap.pop();
  if (last !== list) settle(last, list.place);
}

return { add, remove, earliest: () => heap[0]?.first, firstWithDelay: (delay) => listsByDelay.get(delay)?.first };
