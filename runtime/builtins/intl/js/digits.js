// How NumberFormat and PluralRules round a number, and how it is handed to ICU.

const Options = require('options');

const INCREMENTS = [1, 2, 5, 10, 20, 25, 50, 100, 200, 250, 500, 1000, 2000, 2500, 5000];
// With ICU's names.
const ROUNDING_MODES = {
  ceil: 'ceiling',
  floor: 'floor',
  expand: 'up',
  trunc: 'down',
  halfCeil: 'half-ceiling',
  halfFloor: 'half-floor',
  halfExpand: 'half-up',
  halfTrunc: 'half-down',
  halfEven: 'half-even',
};
const MODE_NAMES = Object.keys(ROUNDING_MODES);
const NOTATIONS = ['standard', 'scientific', 'engineering', 'compact'];

function fractionDigits(rawLeast, rawMost, defaultLeast, defaultMost) {
  let least = Options.toInteger('minimumFractionDigits', rawLeast, 0, 100);
  let most = Options.toInteger('maximumFractionDigits', rawMost, 0, 100);
  least ??= Math.min(defaultLeast, most ?? defaultLeast);
  most ??= Math.max(defaultMost, least);
  if (least > most) throw new RangeError('maximumFractionDigits value is out of range.');
  return { least, most };
}

function significantDigits(rawLeast, rawMost) {
  const least = Options.toInteger('minimumSignificantDigits', rawLeast, 1, 21, 1);
  return { least, most: Options.toInteger('maximumSignificantDigits', rawMost, least, 21, 21) };
}

// SetNumberFormatDigitOptions. `fraction` and `significant` are each a range, or undefined if rounding ignores them.
function readDigits(options, defaultLeast, defaultMost, notation) {
  const integer = options.integer('minimumIntegerDigits', 1, 21, 1);
  const leastFraction = options.raw('minimumFractionDigits');
  const mostFraction = options.raw('maximumFractionDigits');
  const leastSignificant = options.raw('minimumSignificantDigits');
  const mostSignificant = options.raw('maximumSignificantDigits');
  const increment = options.integer('roundingIncrement', 1, 5000, 1);
  if (!INCREMENTS.includes(increment)) throw new RangeError('roundingIncrement value is out of range.');
  const mode = options.choice('roundingMode', MODE_NAMES, 'halfExpand');
  let priority = options.choice('roundingPriority', ['auto', 'morePrecision', 'lessPrecision'], 'auto');
  const trailingZeros = options.choice('trailingZeroDisplay', ['auto', 'stripIfInteger'], 'auto');

  const hasSignificant = leastSignificant !== undefined || mostSignificant !== undefined;
  const hasFraction = leastFraction !== undefined || mostFraction !== undefined;
  let significant, fraction;
  if (priority === 'auto' && notation === 'compact' && !hasSignificant && !hasFraction) {
    significant = { least: 1, most: 2 };
    fraction = { least: 0, most: 0 };
    priority = 'morePrecision';
  } else {
    if (priority !== 'auto' || hasSignificant) significant = significantDigits(leastSignificant, mostSignificant);
    if (priority !== 'auto' || !hasSignificant)
      fraction = fractionDigits(
        leastFraction,
        mostFraction,
        defaultLeast,
        increment === 1 ? defaultMost : defaultLeast,
      );
  }
  if (increment !== 1 && significant) throw new TypeError('roundingIncrement needs rounding by fraction digits');
  if (increment !== 1 && fraction.least !== fraction.most)
    throw new RangeError('maximumFractionDigits value is out of range.');
  return { integer, fraction, significant, increment, mode, priority, trailingZeros };
}

function precisionStem({ fraction, significant, increment, priority }) {
  const pattern = ({ least, most }, digit) => digit.repeat(least) + '#'.repeat(most - least);
  if (!fraction) return pattern(significant, '@');
  if (increment !== 1) {
    const digits = `${increment}`.padStart(fraction.most + 1, '0');
    const point = digits.length - fraction.most;
    return `precision-increment/${digits.slice(0, point)}.${digits.slice(point)}`;
  }
  const stem = `.${pattern(fraction, '0')}`;
  return significant ? `${stem}/${pattern(significant, '@')}${priority === 'morePrecision' ? 'r' : 's'}` : stem;
}

// Part of one of ICU's number skeletons.
function digitsSkeleton(digits, notation, compactDisplay) {
  const precision = precisionStem(digits) + (digits.trailingZeros === 'auto' ? '' : '/w');
  const notationStem = notation === 'compact' ? `compact-${compactDisplay}` : notation === 'standard' ? '' : notation;
  const width = `integer-width/*${'0'.repeat(digits.integer)}`;
  return `${precision} rounding-mode-${ROUNDING_MODES[digits.mode]} ${width} ${notationStem}`;
}

// These two are for resolvedOptions.
const digitOptions = ({ integer, fraction, significant }) => ({
  minimumIntegerDigits: integer,
  minimumFractionDigits: fraction?.least,
  maximumFractionDigits: fraction?.most,
  minimumSignificantDigits: significant?.least,
  maximumSignificantDigits: significant?.most,
});

const roundingOptions = ({ increment, mode, priority, trailingZeros }) => ({
  roundingIncrement: increment,
  roundingMode: mode,
  roundingPriority: priority,
  trailingZeroDisplay: trailingZeros,
});

// ToIntlMathematicalValue: a number, or a string for a value that a number might round.
function exactValue(value) {
  value = icu.toPrimitive(value);
  if (typeof value === 'bigint') return `${value}`;
  const number = +value;
  if (typeof value !== 'string' || !Number.isFinite(number) || number === 0) return number;
  const text = value.trim();
  return ['0b', '0o', '0x'].includes(text.slice(0, 2).toLowerCase()) ? `${BigInt(text)}` : text;
}

// The two ends as ICU takes them.
function rangeEnds(start, end) {
  if (start === undefined || end === undefined) throw new TypeError('A range needs both a start and an end');
  const ends = [exactValue(start), exactValue(end)];
  if (ends.includes(NaN)) throw new RangeError('A range cannot start or end with NaN');
  return ends.map((value) => (Object.is(value, -0) ? '-0' : `${value}`));
}

return { NOTATIONS, digitOptions, digitsSkeleton, exactValue, rangeEnds, readDigits, roundingOptions };
