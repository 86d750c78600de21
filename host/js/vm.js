// Of node's `vm`, what needs no second realm.

const { requireInteger, requireType, unsupported, withCode } = require('errors');
const { refusals } = require('exports');

const { checkScript, compileFunction: compileBody, runScript } = native.vm();

// A string stands for the option `filename`.
function optionsOf(given) {
  const options = typeof given === 'string' ? { filename: given } : (given ?? {});
  for (const name of ['timeout', 'parsingContext'])
    if (options[name] !== undefined) throw unsupported(`the option \`${name}\` of node:vm`);
  if (options.contextExtensions?.length > 0) throw unsupported('the option `contextExtensions` of node:vm');
  return options;
}

// [text, name]. The text is moved to where the options say that it starts.
function sourceOf(code, given, usualName) {
  const { filename = usualName, lineOffset = 0, columnOffset = 0 } = optionsOf(given);
  const run = (name, unit, count) =>
    unit.repeat(Math.max(requireInteger(`options.${name}`, count, -(2 ** 31), 2 ** 31 - 1), 0));
  const text = run('lineOffset', '\n', lineOffset) + run('columnOffset', ' ', columnOffset) + code.replace(/^#!/, '//');
  return [text, requireType('options.filename', 'string', filename)];
}

class Script {
  #source;

  constructor(code, options = undefined) {
    this.#source = sourceOf(`${code}`, options, 'evalmachine.<anonymous>');
    checkScript(...this.#source);
  }

  runInThisContext(options = undefined) {
    optionsOf(options);
    return runScript(...this.#source);
  }
}
Object.assign(Script.prototype, refusals('node:vm.Script', 'createCachedData runInContext runInNewContext'));

function compileFunction(code, parameters = [], options = undefined) {
  const bad = parameters.find(
    (name, index) => !/^[\p{ID_Start}$_][\p{ID_Continue}$]*$/u.test(requireType(`params[${index}]`, 'string', name)),
  );
  if (bad !== undefined)
    throw withCode(new SyntaxError(`'${bad}' is no name for a parameter`), 'ERR_INVALID_ARG_VALUE');
  return compileBody(...sourceOf(requireType('code', 'string', code), options, ''), ...parameters);
}

return {
  Script,
  compileFunction,
  constants: {},
  createScript: (code, options) => new Script(code, options),
  isContext: () => false,
  runInThisContext: (code, options) => runScript(...sourceOf(`${code}`, options, 'evalmachine.<anonymous>')),
  ...refusals('node:vm', 'createContext measureMemory runInContext runInNewContext'),
};
