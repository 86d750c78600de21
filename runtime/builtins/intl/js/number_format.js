// Intl.NumberFormat, and toLocaleString of numbers and BigInts.

const cached = require('cache');
const { defineClass, withoutUndefined } = require('classes');
const {
  NOTATIONS,
  digitOptions,
  digitsSkeleton,
  exactValue,
  rangeEnds,
  readDigits,
  roundingOptions,
} = require('digits');
const { canonicalLocales, resolveLocale } = require('locales');
const Options = require('options');
const { numberFieldType, toParts } = require('parts');

const UNITS = (
  'acre bit byte celsius centimeter day degree fahrenheit fluid-ounce foot gallon gigabit gigabyte gram hectare hour ' +
  'inch kilobit kilobyte kilogram kilometer liter megabit megabyte meter microsecond mile mile-scandinavian ' +
  'milliliter millimeter millisecond minute month nanosecond ounce percent petabyte pound second stone terabit ' +
  'terabyte week yard year'
).split(' ');

// The options' values, with ICU's names.
const CURRENCY_WIDTHS = { code: 'iso-code', symbol: 'short', narrowSymbol: 'narrow', name: 'full-name' };
const UNIT_WIDTHS = { short: 'short', narrow: 'narrow', long: 'full-name' };
const GROUPINGS = { min2: 'min2', auto: 'auto', always: 'on-aligned', false: 'off' };
const SIGNS = { auto: 'auto', never: 'never', always: 'always', exceptZero: 'except-zero', negative: 'negative' };

const isCurrency = (code) => cached(`currency ${code}`, () => /^[a-zA-Z]{3}$/.test(code));

function isUnit(unit) {
  const parts = unit.split('-per-');
  return parts.length <= 2 && parts.every((part) => UNITS.includes(part));
}

// SetNumberFormatUnitOptions.
function readStyle(options) {
  const style = options.choice('style', ['decimal', 'percent', 'currency', 'unit'], 'decimal');
  const currency = options.string('currency');
  if (currency === undefined && style === 'currency')
    throw new TypeError('Currency code is required with currency style.');
  if (currency !== undefined && !isCurrency(currency)) throw new RangeError(`Invalid currency code : ${currency}`);
  const currencyDisplay = options.choice('currencyDisplay', ['code', 'symbol', 'narrowSymbol', 'name'], 'symbol');
  const currencySign = options.choice('currencySign', ['standard', 'accounting'], 'standard');
  const unit = options.string('unit');
  if (unit === undefined && style === 'unit') throw new TypeError('Unit is required with unit style.');
  if (unit !== undefined && !isUnit(unit))
    throw new RangeError(`Invalid unit argument for Intl.NumberFormat() '${unit}'`);
  const unitDisplay = options.choice('unitDisplay', ['short', 'narrow', 'long'], 'short');
  if (style === 'currency')
    return { __proto__: null, style, currency: currency.toUpperCase(), currencyDisplay, currencySign };
  return style === 'unit' ? { __proto__: null, style, unit, unitDisplay } : { __proto__: null, style };
}

function readGrouping(options, fallback) {
  const value = options.raw('useGrouping');
  if (value === undefined) return fallback;
  if (value === true || !value) return value === true && 'always';
  const text = `${value}`;
  if (text === 'true' || text === 'false') return fallback;
  if (!Object.hasOwn(GROUPINGS, text)) throw options.outOfRange('useGrouping', text);
  return text;
}

function styleSkeleton({ style, currency, currencyDisplay, unit, unitDisplay }) {
  if (style === 'currency') return `currency/${currency} unit-width-${CURRENCY_WIDTHS[currencyDisplay]}`;
  if (style === 'unit') return `unit/${unit} unit-width-${UNIT_WIDTHS[unitDisplay]}`;
  return style === 'percent' ? 'percent scale/100' : '';
}

function signSkeleton(signDisplay, currencySign) {
  if (currencySign !== 'accounting' || signDisplay === 'never') return `sign-${SIGNS[signDisplay]}`;
  return signDisplay === 'auto' ? 'sign-accounting' : `sign-accounting-${SIGNS[signDisplay]}`;
}

function initialize(locales, given) {
  const requested = canonicalLocales(locales);
  const options = new Options(given, 'Intl.NumberFormat');
  options.localeMatcher();
  const resolved = resolveLocale(requested, { __proto__: null, nu: options.keyword('numberingSystem') });
  const style = readStyle(options);
  const notation = options.choice('notation', NOTATIONS, 'standard');
  const cents = style.currency && notation === 'standard' ? icu.currencyDigits(style.currency) : undefined;
  const digits = readDigits(options, cents ?? 0, cents ?? (style.style === 'percent' ? 0 : 3), notation);
  const compactDisplay = options.choice('compactDisplay', ['short', 'long'], 'short');
  const useGrouping = readGrouping(options, notation === 'compact' ? 'min2' : 'auto');
  const signDisplay = options.choice('signDisplay', ['auto', 'never', 'always', 'exceptZero', 'negative'], 'auto');

  const skeleton =
    `${styleSkeleton(style)} ${digitsSkeleton(digits, notation, compactDisplay)} ` +
    `group-${GROUPINGS[useGrouping]} ${signSkeleton(signDisplay, style.currencySign)}`;
  const formatter = cached(`numbers ${resolved.icuTag} ${skeleton}`, () => icu.openNumbers(resolved.icuTag, skeleton));
  const lazy = { format: undefined, ranges: undefined };
  return { resolved, style, notation, digits, compactDisplay, useGrouping, signDisplay, skeleton, formatter, lazy };
}

function formatRange({ resolved, skeleton, lazy }, start, end, wantsFields) {
  const ends = rangeEnds(start, end);
  lazy.ranges ??= icu.openNumberRanges(resolved.icuTag, skeleton);
  return icu.formatNumberRange(lazy.ranges, ends[0], ends[1], wantsFields);
}

const fieldTypeFor =
  ({ style }) =>
  (field, text) => {
    const type = numberFieldType(field, text);
    return type === 'percentSign' && style.unit ? 'unit' : type;
  };

const bindFormat = (formatter) => (value) => icu.formatNumber(formatter, exactValue(value), false);

const makeMethods = (stateOf) => ({
  get format() {
    const { lazy, formatter } = stateOf(this, 'format');
    return (lazy.format ??= bindFormat(formatter));
  },

  formatToParts(value) {
    const state = stateOf(this, 'formatToParts');
    return toParts(icu.formatNumber(state.formatter, exactValue(value), true), fieldTypeFor(state));
  },

  formatRange(start, end) {
    return formatRange(stateOf(this, 'formatRange'), start, end, false);
  },

  formatRangeToParts(start, end) {
    const state = stateOf(this, 'formatRangeToParts');
    const formatted = formatRange(state, start, end, true);
    const parts = toParts(formatted, fieldTypeFor(state), true);
    const isOneNumber = parts.some(({ type }) => type === 'approximatelySign');
    return isOneNumber ? parts.map((part) => ({ ...part, source: 'shared' })) : parts;
  },

  resolvedOptions() {
    const { resolved, style, digits, useGrouping, notation, compactDisplay, signDisplay } = stateOf(
      this,
      'resolvedOptions',
    );
    return withoutUndefined({
      locale: resolved.locale,
      numberingSystem: resolved.values.nu,
      ...style,
      ...digitOptions(digits),
      useGrouping,
      notation,
      compactDisplay: notation === 'compact' ? compactDisplay : undefined,
      signDisplay,
      ...roundingOptions(digits),
    });
  },
});

function toLocaleString(value, locales, options) {
  const isPlain = options === undefined && typeof locales === 'string';
  const { formatter } = isPlain
    ? cached(`NumberFormat ${locales}`, () => initialize(locales))
    : initialize(locales, options);
  return icu.formatNumber(formatter, exactValue(value), false);
}

return {
  NumberFormat: defineClass({ name: 'NumberFormat', needsNew: false, initialize, makeMethods }),
  toLocaleString,
};
