// util.parseArgs: a command line becomes tokens, which are then checked and gathered.

const { requireObject, requireType, withCode, wrongType, wrongValue } = require('errors');

const refusal = (code, message) => withCode(new TypeError(message), `ERR_PARSE_ARGS_${code}`);

function checkDeclaration(name, declaration) {
  const { type, short, multiple = false, default: usual } = requireObject(`options.${name}`, declaration);
  if (type !== 'string' && type !== 'boolean') throw wrongType(`options.${name}.type`, "('string|boolean')", type);
  if (short !== undefined && requireType(`options.${name}.short`, 'string', short).length !== 1) {
    throw wrongValue(`options.${name}.short`, 'must be a single character', short);
  }
  requireType(`options.${name}.multiple`, 'boolean', multiple);
  if (usual === undefined) return;
  if (multiple && !Array.isArray(usual)) throw wrongType(`options.${name}.default`, 'an instance of Array', usual);
  for (const value of multiple ? usual : [usual]) requireType(`options.${name}.default`, type, value);
}

function tokenize(words, declared) {
  const tokens = [];
  const longName = (letter) => [...declared.keys()].find((name) => declared.get(name).short === letter) ?? letter;
  const takesValue = (name) => declared.get(name)?.type === 'string';
  for (let next = 0; next < words.length; ) {
    const index = next++;
    const word = words[index];
    const addOption = (name, rawName, inline) => {
      const value = inline ?? (takesValue(name) && next < words.length ? words[next++] : undefined);
      tokens.push({
        kind: 'option',
        name,
        rawName,
        index,
        value,
        inlineValue: value === undefined ? undefined : inline !== undefined,
      });
    };
    if (word === '--') {
      const rest = words.slice(next).map((value, at) => ({ kind: 'positional', index: next + at, value }));
      return [...tokens, { kind: 'option-terminator', index }, ...rest];
    }
    if (word.startsWith('--')) {
      const [, name, inline] = /^--(.[^=]*)(?:=(.*))?$/s.exec(word);
      addOption(name, `--${name}`, inline);
    } else if (word.startsWith('-') && word !== '-') {
      // Within a group of letters, the first that takes a value takes the rest.
      for (let at = 1; at < word.length; at++) {
        const name = longName(word[at]);
        addOption(name, `-${word[at]}`, (takesValue(name) && word.slice(at + 1)) || undefined);
        if (takesValue(name)) break;
      }
    } else {
      tokens.push({ kind: 'positional', index, value: word });
    }
  }
  return tokens;
}

function checkUse({ name, rawName, value, inlineValue }, declaration, allowPositionals) {
  if (!declaration) {
    const hint = `. To specify a positional argument starting with a '-', place it at the end of the command after '--', as in '-- ${JSON.stringify(rawName)}`;
    throw refusal('UNKNOWN_OPTION', `Unknown option '${rawName}'${allowPositionals ? hint : ''}`);
  }
  const spellings = `${declaration.short ? `-${declaration.short}, ` : ''}--${name}`;
  if (declaration.type === 'boolean') {
    if (value !== undefined) throw refusal('INVALID_OPTION_VALUE', `Option '${spellings}' does not take an argument`);
  } else if (value === undefined) {
    throw refusal('INVALID_OPTION_VALUE', `Option '${spellings} <value>' argument missing`);
  } else if (!inlineValue && /^-./s.test(value)) {
    throw refusal(
      'INVALID_OPTION_VALUE',
      `Option '${rawName}' argument is ambiguous. For a value that starts with a dash, write '--${name}=${value}'`,
    );
  }
}

function commandLine() {
  const { argv, execArgv } = require('process');
  return argv.slice(execArgv.some((word) => /^(-e|-p|--eval|--print)(=|$)/.test(word)) ? 1 : 2);
}

return function parseArgs(config = {}) {
  const {
    args = commandLine(),
    options = {},
    strict = true,
    allowPositionals = !strict,
    allowNegative = false,
  } = config;
  if (!Array.isArray(args)) throw wrongType('args', 'an instance of Array', args);
  const declared = new Map(Object.entries(requireObject('options', options)));
  for (const [name, declaration] of declared) checkDeclaration(name, declaration);

  const tokens = tokenize(args, declared);
  const values = { __proto__: null };
  const positionals = [];
  for (const token of tokens) {
    if (token.kind === 'positional') {
      if (!allowPositionals)
        throw refusal(
          'UNEXPECTED_POSITIONAL',
          `Unexpected argument '${token.value}'. This command does not take positional arguments`,
        );
      positionals.push(token.value);
    } else if (token.kind === 'option') {
      const negated = allowNegative && token.value === undefined && /^no-(.*)/s.exec(token.name)?.[1];
      const isNegative = Boolean(negated) && (!strict || declared.get(negated)?.type === 'boolean');
      if (isNegative) token.name = negated;
      if (strict) checkUse(token, declared.get(token.name), allowPositionals);
      const value = token.value ?? !isNegative;
      if (declared.get(token.name)?.multiple) (values[token.name] ??= []).push(value);
      else if (token.name !== '__proto__') values[token.name] = value;
    }
  }
  for (const [name, { default: usual }] of declared) if (usual !== undefined) values[name] ??= usual;
  return config.tokens ? { values, positionals, tokens } : { values, positionals };
};
