// A terminal's colours: util.inspect.colors, util.inspect.styles, util.styleText and util.stripVTControlCharacters.

const { requireType, wrongValue } = require('errors');

// By name, the codes that switch it on and off.
// prettier-ignore
const colors = {
  __proto__: null,
  reset: [0, 0], bold: [1, 22], dim: [2, 22], italic: [3, 23], underline: [4, 24], blink: [5, 25], inverse: [7, 27],
  hidden: [8, 28], strikethrough: [9, 29], doubleunderline: [21, 24], framed: [51, 54], overlined: [53, 55],
};
'black red green yellow blue magenta cyan white'.split(' ').forEach((name, index) => {
  const bright = index === 0 ? 'gray' : `${name}Bright`;
  const background = (color) => `bg${color[0].toUpperCase()}${color.slice(1)}`;
  Object.assign(colors, {
    [name]: [30 + index, 39],
    [background(name)]: [40 + index, 49],
    [bright]: [90 + index, 39],
    [background(bright)]: [100 + index, 49],
  });
});
const ALIASES = {
  grey: 'gray',
  blackBright: 'gray',
  bgGrey: 'bgGray',
  bgBlackBright: 'bgGray',
  faint: 'dim',
  conceal: 'hidden',
  crossedout: 'strikethrough',
};
for (const [alias, name] of Object.entries(ALIASES))
  Object.defineProperty(colors, alias, { value: colors[name], writable: true });

// The colour of each kind of value.
// prettier-ignore
const styles = {
  __proto__: null,
  special: 'cyan', number: 'yellow', bigint: 'yellow', boolean: 'yellow', undefined: 'grey', null: 'bold',
  string: 'green', symbol: 'green', date: 'magenta', regexp: 'red', module: 'underline',
};

const paint = (text, color) => (colors[color] ? `\x1b[${colors[color][0]}m${text}\x1b[${colors[color][1]}m` : text);

function showsColors(stream) {
  const { env } = require('process');
  return (stream.isTTY || env.FORCE_COLOR !== undefined) && require('terminal').methods.getColorDepth(env) > 2;
}

function styleText(format, text, { validateStream = true, stream = require('process').stdout } = {}) {
  requireType('text', 'string', text);
  const names = [format].flat();
  const unknown = names.findIndex((name) => !colors[name]);
  if (unknown >= 0) throw wrongValue('format', `must be one of: ${Object.keys(colors).join(', ')}`, names[unknown]);
  return !validateStream || showsColors(stream) ? names.reduceRight(paint, text) : text;
}

// ECMA-48's operating system commands, control sequences and other escapes.
const ESCAPES = /\x1b\][^\x07\x1b\x9c]*(?:\x07|\x1b\\|\x9c)|(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b[ -/]*[0-Z^-~]/g;

return {
  colors,
  paint,
  styleText,
  styles,
  stripVTControlCharacters: (text) => requireType('str', 'string', text).replace(ESCAPES, ''),
};
