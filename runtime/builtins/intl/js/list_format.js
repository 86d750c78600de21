// Intl.ListFormat.

const cached = require('cache');
const { defineClass } = require('classes');
const { canonicalLocales, resolveLocale } = require('locales');
const Options = require('options');
const { toParts } = require('parts');

// By UListFormatterType, UListFormatterWidth and UListFormatterField.
const TYPES = ['conjunction', 'disjunction', 'unit'];
const STYLES = ['long', 'short', 'narrow'];
const PARTS = [undefined, 'element'];

function initialize(locales, given) {
  const requested = canonicalLocales(locales);
  const options = new Options(given, 'Intl.ListFormat', false);
  options.localeMatcher();
  const type = options.choice('type', TYPES, 'conjunction');
  const style = options.choice('style', STYLES, 'long');
  const { locale } = resolveLocale(requested);
  const open = () => icu.openLists(locale, TYPES.indexOf(type), STYLES.indexOf(style));
  return { locale, type, style, formatter: cached(`lists ${locale} ${type} ${style}`, open) };
}

function format({ formatter }, iterable, wantsFields) {
  const items = [];
  for (const item of iterable === undefined ? [] : iterable) {
    if (typeof item !== 'string') throw new TypeError(`Iterable yielded a value of type ${typeof item}, not a string`);
    %CreateDataProperty(items, items.length, item);
  }
  return icu.formatList(formatter, items, wantsFields);
}

const makeMethods = (stateOf) => ({
  format(list) {
    return format(stateOf(this, 'format'), list, false);
  },

  formatToParts(list) {
    return toParts(format(stateOf(this, 'formatToParts'), list, true), ({ kind }) => PARTS[kind]);
  },

  resolvedOptions() {
    const { locale, type, style } = stateOf(this, 'resolvedOptions');
    return { locale, type, style };
  },
});

return defineClass({ name: 'ListFormat', needsNew: true, initialize, makeMethods });
