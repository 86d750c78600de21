// What the self-hosted builtins share. They reach a function here as %Helper('name').

// FlattenIntoArray. Returns the new count of `target`'s elements.
function flattenInto(target, count, source, length, depth) {
  for (let i = 0; i < length; i++) {
    if (!(i in source)) continue;
    const element = source[i];
    if (depth > 0 && %IsArray(element)) {
      count = %Helper('flattenInto')(target, count, element, %ToLength(element.length), depth - 1);
    } else {
      %CreateDataProperty(target, count++, element);
    }
  }
  return count;
}

// SortIndexedProperties: a new dense array, with the undefined elements last.
function sortedElements(object, length, compare, skipsHoles) {
  const items = %DenseElements(object, length) ?? [];
  let count = items.length;
  let undefinedCount = 0;
  for (let i = count; i < length; i++) {
    if (skipsHoles && !(i in object)) continue;
    const value = object[i];
    if (value === undefined) undefinedCount++;
    else %CreateDataProperty(items, count++, value);
  }
  const sorted = compare === undefined ? %SortAsStrings(items) : %Helper('mergeSort')(items, count, compare);
  while (undefinedCount-- > 0) %CreateDataProperty(sorted, count++, undefined);
  return sorted;
}

// A stable sort of an array or typed array that no program can see. Returns it or a copy, whichever ends up sorted.
// As in V8, `compare` gets the later element first and only a negative result moves it, which is what comparators
// that never return 0 rely on.
function mergeSort(items, length, compare) {
  const firstWidth = 6;
  for (let begin = 0; begin < length; begin += firstWidth) {
    for (let i = begin + 1; i < begin + firstWidth && i < length; i++) {
      const value = items[i];
      let k = i;
      for (; k > begin && +compare(value, items[k - 1]) < 0; k--) items[k] = items[k - 1];
      items[k] = value;
    }
  }
  if (length <= firstWidth) return items;

  let merged = %CopyElements(items);
  for (let width = firstWidth; width < length; width *= 2) {
    for (let out = 0; out < length; ) {
      const middle = out + width < length ? out + width : length;
      const end = middle + width < length ? middle + width : length;
      let left = out;
      let right = middle;
      if (middle < end && +compare(items[middle], items[middle - 1]) < 0) {
        while (left < middle && right < end) {
          merged[out++] = +compare(items[right], items[left]) < 0 ? items[right++] : items[left++];
        }
      }
      while (left < middle) merged[out++] = items[left++];
      while (right < end) merged[out++] = items[right++];
    }
    const spare = items;
    items = merged;
    merged = spare;
  }
  return items;
}
