// Intl.RelativeTimeFormat.

const cached = require('cache');
const { defineClass } = require('classes');
const { canonicalLocales, resolveLocale } = require('locales');
const Options = require('options');
const { numberFieldType, toParts } = require('parts');

// By UDateRelativeDateTimeFormatterStyle and URelativeDateTimeUnit.
const STYLES = ['long', 'short', 'narrow'];
const UNITS = ['year', 'quarter', 'month', 'week', 'day', 'hour', 'minute', 'second'];

function initialize(locales, given) {
  const requested = canonicalLocales(locales);
  const options = new Options(given, 'Intl.RelativeTimeFormat');
  options.localeMatcher();
  const { locale, values, icuTag } = resolveLocale(requested, {
    __proto__: null,
    nu: options.keyword('numberingSystem'),
  });
  const style = options.choice('style', STYLES, 'long');
  const numeric = options.choice('numeric', ['always', 'auto'], 'always');
  const formatter = cached(`relative ${icuTag} ${style}`, () => icu.openRelativeTimes(icuTag, STYLES.indexOf(style)));
  return { locale, style, numeric, numberingSystem: values.nu, formatter };
}

function format({ formatter, numeric }, value, unitName, wantsParts) {
  const amount = +value;
  const name = `${unitName}`;
  if (!Number.isFinite(amount)) throw new RangeError(`Invalid relative time: ${amount}`);
  const unit = name.endsWith('s') ? name.slice(0, -1) : name;
  if (!UNITS.includes(unit)) throw new RangeError(`Invalid unit argument for format() '${name}'`);
  const formatted = icu.formatRelativeTime(formatter, amount, UNITS.indexOf(unit), numeric === 'auto', wantsParts);
  if (!wantsParts) return formatted;
  return toParts(formatted, numberFieldType).map((part) => (part.type === 'literal' ? part : { ...part, unit }));
}

const makeMethods = (stateOf) => ({
  format(value, unit) {
    return format(stateOf(this, 'format'), value, unit, false);
  },

  formatToParts(value, unit) {
    return format(stateOf(this, 'formatToParts'), value, unit, true);
  },

  resolvedOptions() {
    const { locale, style, numeric, numberingSystem } = stateOf(this, 'resolvedOptions');
    return { locale, style, numeric, numberingSystem };
  },
});

return defineClass({ name: 'RelativeTimeFormat', needsNew: true, initialize, makeMethods });
