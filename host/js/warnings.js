// process.emitWarning.

const { requireType, wrongType } = require('errors');

function makeWarning(message, { type, code, detail }) {
  const warning = new Error(message);
  warning.name = type || 'Warning';
  if (code !== undefined) warning.code = code;
  if (typeof detail === 'string') warning.detail = detail;
  return warning;
}

// (warning, options) or (warning, type, code), each of which may end in a function for the stack trace to start at.
function emitWarning(given, ...rest) {
  const [type, code] = rest.map((value) => (typeof value === 'function' ? undefined : value));
  const options = typeof type === 'object' && type !== null && !Array.isArray(type) ? type : { type, code };
  for (const name of ['type', 'code']) if (options[name] !== undefined) requireType(name, 'string', options[name]);
  const warning = typeof given === 'string' ? makeWarning(given, options) : given;
  if (!(warning instanceof Error)) throw wrongType('warning', 'of type string or an instance of Error', given);

  const process = require('process');
  const isDeprecation = warning.name === 'DeprecationWarning';
  if (isDeprecation && process.noDeprecation) return;
  native.nextTick(() => {
    if (isDeprecation && process.throwDeprecation) throw warning;
    process.emit('warning', warning);
  });
}

function printWarning(warning) {
  if (!(warning instanceof Error)) return;
  const code = warning.code ? `[${warning.code}] ` : '';
  const detail = typeof warning.detail === 'string' ? `\n${warning.detail}` : '';
  native.writeLine(2, `(seafan:${native.processId()}) ${code}${warning}${detail}`);
}

return { emitWarning, printWarning };
