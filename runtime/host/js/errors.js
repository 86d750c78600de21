// Errors with node's codes.

function withCode(error, code) {
  error.code = code;
  return error;
}

function describe(value) {
  if (value === null || value === undefined) return String(value);
  if (typeof value === 'function') return `function ${value.name}`;
  if (typeof value === 'object') return `an instance of ${value.constructor?.name ?? 'Object'}`;
  return `type ${typeof value} (${require('inspect')(value)})`;
}

function wrongType(name, wanted, value) {
  const message = `The "${name}" argument must be ${wanted}. Received ${describe(value)}`;
  return withCode(new TypeError(message), 'ERR_INVALID_ARG_TYPE');
}

function requireType(name, type, value) {
  if (typeof value !== type) throw wrongType(name, `of type ${type}`, value);
  return value;
}

return { withCode, wrongType, requireType };
