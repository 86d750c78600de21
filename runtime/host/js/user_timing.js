// performance.mark, performance.measure and their entries.

let entries = [];

function record(name, entryType, startTime, duration) {
  entries.push({ name: `${name}`, entryType, startTime, duration });
  return entries.at(-1);
}

function timeOf(mark) {
  if (typeof mark === 'number') return mark;
  const entry = entries.findLast(({ name, entryType }) => entryType === 'mark' && name === mark);
  if (!entry) throw new SyntaxError(`The "${mark}" performance mark has not been set`);
  return entry.startTime;
}

const clearer = (type) => (name) => {
  entries = entries.filter((entry) => entry.entryType !== type || (name !== undefined && entry.name !== name));
};

return {
  mark: (name) => record(name, 'mark', native.elapsed(), 0),
  measure(name, from, to) {
    const { start = 0, end = native.elapsed() } = typeof from === 'object' ? from : { start: from, end: to };
    return record(name, 'measure', timeOf(start), timeOf(end) - timeOf(start));
  },
  getEntries: () => [...entries],
  getEntriesByName: (name) => entries.filter((entry) => entry.name === name),
  getEntriesByType: (type) => entries.filter((entry) => entry.entryType === type),
  clearMarks: clearer('mark'),
  clearMeasures: clearer('measure'),
};
