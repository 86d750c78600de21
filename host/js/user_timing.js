// performance.mark, performance.measure and their entries.

const { DOMException, missingArguments, requireObject, requireType, withCode } = require('errors');

const cloneOf = (detail) => (detail === undefined || detail === null ? null : require('structured_clone')(detail));
const invalidOptions = (message) => withCode(new TypeError(message), 'ERR_PERFORMANCE_MEASURE_INVALID_OPTIONS');

class PerformanceEntry {
  constructor(name, entryType, startTime, duration, detail) {
    Object.assign(this, { name, entryType, startTime, duration, detail: cloneOf(detail) });
  }

  toJSON() {
    return { ...this };
  }
}
class PerformanceMark extends PerformanceEntry {}
class PerformanceMeasure extends PerformanceEntry {}

let entries = [];
// By name, the time of the latest mark.
const markTimes = new Map();

function checkedTime(time) {
  if (time < 0) throw withCode(new TypeError(`${time} is not a valid timestamp`), 'ERR_PERFORMANCE_INVALID_TIMESTAMP');
  return time;
}

function timeOf(mark) {
  if (mark === undefined || typeof mark === 'number') return checkedTime(mark);
  if (!markTimes.has(`${mark}`))
    throw new DOMException(`The "${mark}" performance mark has not been set`, 'SyntaxError');
  return markTimes.get(`${mark}`);
}

function mark(name, options = undefined) {
  if (arguments.length === 0) throw missingArguments('name');
  const { startTime, detail } = requireObject('options', options ?? {});
  const time = checkedTime(requireType('startTime', 'number', startTime ?? native.elapsed()));
  entries.push(new PerformanceMark(`${name}`, 'mark', time, 0, detail));
  markTimes.set(`${name}`, time);
  return entries.at(-1);
}

// (name, start, end), or (name, options) with two of `start`, `end` and `duration`.
function measure(name, from = undefined, to = undefined) {
  requireType('name', 'string', name);
  const options = typeof from === 'object' ? (from ?? {}) : {};
  const hasTimes = options.start !== undefined || options.end !== undefined;
  if (hasTimes && to !== undefined) throw invalidOptions('endMark must not be specified');
  const [start, end, duration] = hasTimes
    ? [options.start, options.end, options.duration].map(timeOf)
    : [typeof from === 'string' ? from : undefined, to].map(timeOf);
  if (![start, end, duration].includes(undefined)) {
    throw invalidOptions('Must not have options.start, options.end, and options.duration specified');
  }
  const endTime = end ?? (duration === undefined ? native.elapsed() : start + duration);
  const startTime = start ?? (duration === undefined ? 0 : end - duration);
  entries.push(new PerformanceMeasure(name, 'measure', startTime, endTime - startTime, options.detail));
  return entries.at(-1);
}

const matches = (entry, name, type) =>
  (name === undefined || entry.name === `${name}`) && (type === undefined || entry.entryType === `${type}`);
const select = (name, type) =>
  entries.filter((entry) => matches(entry, name, type)).sort((a, b) => a.startTime - b.startTime);

function clear(name, type) {
  entries = entries.filter((entry) => !matches(entry, name, type));
}

return {
  mark,
  measure,
  getEntries: () => select(),
  getEntriesByName: (name, type) => select(`${name}`, type),
  getEntriesByType: (type) => select(undefined, `${type}`),
  clearMarks(name) {
    clear(name, 'mark');
    if (name === undefined) markTimes.clear();
    else markTimes.delete(`${name}`);
  },
  clearMeasures: (name) => clear(name, 'measure'),
};
