// Intl.PluralRules.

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

const CATEGORIES = ['zero', 'one', 'two', 'few', 'many', 'other'];

function initialize(locales, given) {
  const requested = canonicalLocales(locales);
  const options = new Options(given, 'Intl.PluralRules');
  options.localeMatcher();
  const type = options.choice('type', ['cardinal', 'ordinal'], 'cardinal');
  const notation = options.choice('notation', NOTATIONS, 'standard');
  const compactDisplay = options.choice('compactDisplay', ['short', 'long'], 'short');
  const digits = readDigits(options, 0, 3, notation);
  const { locale } = resolveLocale(requested);
  const skeleton = digitsSkeleton(digits, notation, compactDisplay);
  const rules = cached(`plurals ${locale} ${type}`, () => icu.openPlurals(locale, type === 'ordinal'));
  const formatter = cached(`numbers ${locale} ${skeleton}`, () => icu.openNumbers(locale, skeleton));
  return { locale, type, notation, compactDisplay, digits, skeleton, rules, formatter, ranges: undefined };
}

const makeMethods = (stateOf) => ({
  select(value) {
    const { rules, formatter } = stateOf(this, 'select');
    return icu.selectPlural(rules, formatter, exactValue(value));
  },

  selectRange(start, end) {
    const state = stateOf(this, 'selectRange');
    const ends = rangeEnds(start, end);
    state.ranges ??= icu.openNumberRanges(state.locale, state.skeleton);
    return icu.selectPluralForRange(state.rules, state.ranges, ends[0], ends[1]);
  },

  resolvedOptions() {
    const { locale, type, notation, compactDisplay, digits, rules } = stateOf(this, 'resolvedOptions');
    const used = icu.pluralCategories(rules);
    return withoutUndefined({
      locale,
      type,
      notation,
      compactDisplay: notation === 'compact' ? compactDisplay : undefined,
      ...digitOptions(digits),
      pluralCategories: CATEGORIES.filter((category) => used.includes(category)),
      ...roundingOptions(digits),
    });
  },
});

return defineClass({ name: 'PluralRules', needsNew: true, initialize, makeMethods });
