// The console's methods. Lines of plain primitives are printed natively, and never load this.

const STDOUT = 1;
const STDERR = 2;

const counts = new Map();
const startTimes = new Map();

const format = (...values) => require('format')(...values);
const inspect = (value, options) => require('inspect')(value, options);
const log = (...values) => native.writeLine(STDOUT, format(...values));
const error = (...values) => native.writeLine(STDERR, format(...values));

function formatDuration(milliseconds) {
  if (milliseconds < 1000) return `${Number(milliseconds.toFixed(3))}ms`;
  if (milliseconds < 60_000) return `${(milliseconds / 1000).toFixed(3)}s`;
  const minutes = Math.floor(milliseconds / 60_000);
  const seconds = ((milliseconds % 60_000) / 1000).toFixed(3).padStart(6, '0');
  if (minutes < 60) return `${minutes}:${seconds} (m:ss.mmm)`;
  return `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, '0')}:${seconds} (h:mm:ss.mmm)`;
}

function reportTime(method, label, values) {
  const now = native.elapsed();
  if (!startTimes.has(label)) return error(`Warning: No such label '${label}' for console.${method}()`);
  log('%s: %s', label, formatDuration(now - startTimes.get(label)), ...values);
}

function cell(value) {
  const isWide = typeof value === 'object' && value !== null && !Array.isArray(value) && Object.keys(value).length > 2;
  return inspect(value, { depth: isWide ? -1 : 0, maxArrayLength: 3, breakLength: Infinity });
}

function recordRows(data, chosenColumns) {
  const isRecord = (item) => Object(item) === item;
  const entries = Object.entries(data);
  const merged = {};
  for (const [, item] of entries) if (isRecord(item)) Object.assign(merged, item);
  const columns = chosenColumns ?? Object.keys(merged);
  const hasValues = !chosenColumns && entries.some(([, item]) => !isRecord(item));
  const rows = entries.map(([index, item]) => [
    index,
    ...columns.map((column) => (isRecord(item) && Object.hasOwn(item, column) ? cell(item[column]) : '')),
    ...(hasValues ? [isRecord(item) ? '' : cell(item)] : []),
  ]);
  return [['(index)', ...columns, ...(hasValues ? ['Values'] : [])], ...rows];
}

function table(data, columns) {
  if (typeof data !== 'object' || data === null) return log(data);
  const kind = native.kindOf(data);
  if (kind !== 'Map' && kind !== 'Set') return log(require('layout').drawTable(recordRows(data, columns)));
  const rows = [...data].map((item, index) => [`${index}`, ...(kind === 'Map' ? item : [item]).map(cell)]);
  log(require('layout').drawTable([['(iteration index)', ...(kind === 'Map' ? ['Key'] : []), 'Values'], ...rows]));
}

return {
  log,
  error,
  table,
  dir: (value, options) => log(inspect(value, { customInspect: false, ...options })),
  trace(...values) {
    const frames = String(new Error().stack).replace(/^.*/, '');
    error(`Trace${values.length > 0 ? ': ' : ''}${format(...values)}${frames}`);
  },
  assert(condition, ...values) {
    if (condition) return;
    if (typeof values[0] === 'string') error(`Assertion failed: ${values.shift()}`, ...values);
    else error('Assertion failed', ...values);
  },
  count(label = 'default') {
    counts.set(`${label}`, (counts.get(`${label}`) ?? 0) + 1);
    log(`${label}: ${counts.get(`${label}`)}`);
  },
  countReset: (label = 'default') => void counts.delete(`${label}`),
  group(...values) {
    if (values.length > 0) log(...values);
    native.indentConsole(2);
  },
  groupEnd: () => native.indentConsole(-2),
  time(label = 'default') {
    if (startTimes.has(`${label}`)) return error(`Warning: Label '${label}' already exists for console.time()`);
    startTimes.set(`${label}`, native.elapsed());
  },
  timeLog: (label = 'default', ...values) => reportTime('timeLog', `${label}`, values),
  timeEnd(label = 'default') {
    reportTime('timeEnd', `${label}`, []);
    startTimes.delete(`${label}`);
  },
};
