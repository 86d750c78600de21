// performance.mark, performance.measure, performance.timerify, their entries, and PerformanceObserver.

const { missingArguments, requireObject, requireType, webError, withCode } = require('errors');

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

// Each is a function that takes an entry.
const observers = new Set();

function record(entry) {
  if (entry.entryType !== 'function') entries.push(entry);
  for (const offer of observers) offer(entry);
  return entry;
}

function checkedTime(time) {
  if (time < 0) throw withCode(new TypeError(`${time} is not a valid timestamp`), 'ERR_PERFORMANCE_INVALID_TIMESTAMP');
  return time;
}

function timeOf(mark) {
  if (mark === undefined || typeof mark === 'number') return checkedTime(mark);
  if (!markTimes.has(`${mark}`)) throw webError(`The "${mark}" performance mark has not been set`, 'SyntaxError');
  return markTimes.get(`${mark}`);
}

function mark(name, options = undefined) {
  if (arguments.length === 0) throw missingArguments('name');
  const { startTime, detail } = requireObject('options', options ?? {});
  const time = checkedTime(requireType('startTime', 'number', startTime ?? native.elapsed()));
  markTimes.set(`${name}`, time);
  return record(new PerformanceMark(`${name}`, 'mark', time, 0, detail));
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
  return record(new PerformanceMeasure(name, 'measure', startTime, endTime - startTime, options.detail));
}

const matches = (entry, name, type) =>
  (name === undefined || entry.name === `${name}`) && (type === undefined || entry.entryType === `${type}`);
// The three ways to ask for entries, of those that `list` gives.
function queriesOf(list) {
  const select = (name, type) =>
    list()
      .filter((entry) => matches(entry, name, type))
      .sort((a, b) => a.startTime - b.startTime);
  return {
    getEntries: () => select(),
    getEntriesByName: (name, type) => select(`${name}`, type),
    getEntriesByType: (type) => select(undefined, `${type}`),
  };
}

function timerify(work, options = undefined) {
  requireType('fn', 'function', work);
  if (options?.histogram) throw require('errors').unsupported('the option `histogram` of timerify');
  function timerified(...values) {
    const start = native.elapsed();
    const stop = () =>
      record(
        Object.assign(new PerformanceEntry(work.name, 'function', start, native.elapsed() - start), { detail: values }),
      );
    const result = new.target ? Reflect.construct(work, values) : Reflect.apply(work, this, values);
    if (!new.target && typeof result?.finally === 'function') return result.finally(stop);
    stop();
    return result;
  }
  return Object.defineProperties(timerified, {
    name: { value: `timerified ${work.name}` },
    length: { value: work.length },
  });
}

class PerformanceObserver {
  static supportedEntryTypes = Object.freeze(['function', 'mark', 'measure']);

  #callback;
  #types = new Set();
  #unseen = [];
  #offer = (entry) => {
    if (this.#types.has(entry.entryType) && this.#unseen.push(entry) === 1)
      require('timers').setImmediate(() => this.#deliver());
  };

  constructor(callback) {
    this.#callback = requireType('callback', 'function', callback);
  }

  #deliver() {
    const records = this.takeRecords();
    if (records.length > 0)
      this.#callback(
        queriesOf(() => records),
        this,
      );
  }

  observe(options = {}) {
    const { type, entryTypes, buffered } = requireObject('options', options);
    if (type === undefined && entryTypes === undefined) throw missingArguments('options.entryTypes', 'options.type');
    this.#types = new Set(entryTypes ?? [...this.#types, type]);
    observers.add(this.#offer);
    if (buffered) entries.filter((entry) => entry.entryType === type).forEach(this.#offer);
  }

  disconnect() {
    observers.delete(this.#offer);
    this.#types.clear();
    this.#unseen = [];
  }

  takeRecords() {
    return this.#unseen.splice(0);
  }
}

function clear(name, type) {
  entries = entries.filter((entry) => !matches(entry, name, type));
}

return {
  mark,
  measure,
  timerify,
  PerformanceEntry,
  PerformanceMark,
  PerformanceMeasure,
  PerformanceObserver,
  ...queriesOf(() => entries),
  clearMarks(name) {
    clear(name, 'mark');
    if (name === undefined) markTimes.clear();
    else markTimes.delete(`${name}`);
  },
  clearMeasures: (name) => clear(name, 'measure'),
};
