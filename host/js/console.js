// The console's methods. Lines of plain primitives are printed natively, and never load this.

const STDOUT = 1;
const STDERR = 2;

const counts = new Map();
const startTimes = new Map();

const format = (...values) => require('format')(undefined, ...values);
const inspect = (value, options) => require('inspect')(value, options);
const warn = (message) => require('warnings').emitWarning(message);
// As in node, the other methods print through `log`, `warn` and `error`, which a program may have replaced.
const console = native.console();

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
  if (!startTimes.has(label)) return warn(`No such label '${label}' for console.${method}()`);
  console.log('%s: %s', label, formatDuration(now - startTimes.get(label)), ...values);
}

function cell(value) {
  const isWide = typeof value === 'object' && value !== null && !Array.isArray(value) && Object.keys(value).length > 2;
  return inspect(value, { depth: isWide ? -1 : 0, maxArrayLength: 3, breakLength: Infinity });
}

function recordRows(data, chosenColumns) {
  const isRecord = (item) => Object(item) === item;
  const entries = Object.entries(data);
  const merged = { __proto__: null };
  for (const [, item] of entries) {
    for (const column of chosenColumns ?? (isRecord(item) ? Object.keys(item) : [])) merged[column] = true;
  }
  const columns = Object.keys(merged);
  const hasValues = !chosenColumns && entries.some(([, item]) => !isRecord(item));
  const rows = entries.map(([index, item]) => [
    index,
    ...columns.map((column) => (isRecord(item) && Object.hasOwn(item, column) ? cell(item[column]) : '')),
    ...(hasValues ? [isRecord(item) ? '' : cell(item)] : []),
  ]);
  return [['(index)', ...columns, ...(hasValues ? ['Values'] : [])], ...rows];
}

function collectionRows(items, hasKeys) {
  const rows = items.map((item, index) => [`${index}`, ...(hasKeys ? item : [item]).map(cell)]);
  return [['(iteration index)', ...(hasKeys ? ['Key'] : []), 'Values'], ...rows];
}

function rowsOf(data, columns) {
  const kind = native.kindOf(data);
  if (kind === 'Map' || kind === 'Set') return collectionRows([...data], kind === 'Map');
  if (kind !== 'MapIterator' && kind !== 'SetIterator') return recordRows(data, columns);
  const { items, hasPairs } = native.remainingItems(data);
  return collectionRows(items, hasPairs && kind === 'MapIterator');
}

function table(data, columns) {
  if (columns !== undefined && !Array.isArray(columns))
    throw require('errors').wrongType('properties', 'an instance of Array', columns);
  if (typeof data !== 'object' || data === null) return void console.log(data);
  console.log(require('layout').drawTable(rowsOf(data, columns)));
}

function group(...values) {
  if (values.length > 0) console.log(...values);
  native.indentConsole(2);
}

return {
  log: (...values) => native.writeLine(STDOUT, format(...values)),
  error: (...values) => native.writeLine(STDERR, format(...values)),
  table,
  dir: (value, options) => native.writeLine(STDOUT, inspect(value, { customInspect: false, ...options })),
  clear() {
    if (native.isTerminal(STDOUT) && require('process').env.TERM !== 'dumb')
      native.writeText(STDOUT, '\x1b[1;1H\x1b[0J');
  },
  trace(...values) {
    const trace = { name: 'Trace', message: format(...values) };
    Error.captureStackTrace(trace, console.trace);
    console.error(trace.stack);
  },
  assert(condition, ...values) {
    if (condition) return;
    console.warn(values.length > 0 ? `Assertion failed: ${values.shift()}` : 'Assertion failed', ...values);
  },
  count(label = 'default') {
    counts.set(`${label}`, (counts.get(`${label}`) ?? 0) + 1);
    console.log(`${label}: ${counts.get(`${label}`)}`);
  },
  countReset(label = 'default') {
    if (!counts.delete(`${label}`)) warn(`Count for '${label}' does not exist`);
  },
  group,
  groupCollapsed: group,
  groupEnd: () => native.indentConsole(-2),
  time(label = 'default') {
    if (startTimes.has(`${label}`)) return warn(`Label '${label}' already exists for console.time()`);
    startTimes.set(`${label}`, native.elapsed());
  },
  timeLog: (label = 'default', ...values) => reportTime('timeLog', `${label}`, values),
  timeEnd(label = 'default') {
    reportTime('timeEnd', `${label}`, []);
    startTimes.delete(`${label}`);
  },
};
