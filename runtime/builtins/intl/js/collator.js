// Intl.Collator, and localeCompare with a locale or options.

const cached = require('cache');
const { defineClass } = require('classes');
const { canonicalLocales, resolveLocale, withKeywords } = require('locales');
const Options = require('options');

function initialize(locales, given, owner = 'Intl.Collator') {
  const requested = canonicalLocales(locales);
  const options = new Options(given, owner);
  const usage = options.choice('usage', ['sort', 'search'], 'sort');
  options.localeMatcher();
  const collation = options.keyword('collation');
  const numeric = options.boolean('numeric');
  const caseFirst = options.choice('caseFirst', ['upper', 'lower', 'false']);
  const sensitivity = options.choice('sensitivity', ['base', 'accent', 'case', 'variant'], 'variant');
  const ignoresPunctuation = options.boolean('ignorePunctuation');
  const resolved = resolveLocale(requested, {
    __proto__: null,
    co: usage === 'search' ? null : collation,
    kf: caseFirst,
    kn: numeric === undefined ? undefined : `${numeric}`,
  });
  const collator = cached(`collator ${resolved.icuTag} ${usage} ${sensitivity} ${ignoresPunctuation}`, () => {
    const tag =
      usage === 'search'
        ? withKeywords(resolved.base, { __proto__: null, ...resolved.values, co: 'search' })
        : resolved.icuTag;
    return icu.openCollator(tag, sensitivity, ignoresPunctuation);
  });
  return { resolved, usage, sensitivity, collator, compare: undefined };
}

const bindCompare = (collator) => (left, right) => icu.compare(collator, `${left}`, `${right}`);

const makeMethods = (stateOf) => ({
  get compare() {
    const state = stateOf(this, 'compare');
    return (state.compare ??= bindCompare(state.collator));
  },

  resolvedOptions() {
    const { resolved, usage, sensitivity, collator } = stateOf(this, 'resolvedOptions');
    const [ignorePunctuation, caseFirst] = icu.describeCollator(collator);
    const { co: collation = 'default', kn } = resolved.values;
    return {
      locale: resolved.locale,
      usage,
      sensitivity,
      ignorePunctuation,
      collation,
      numeric: kn === 'true',
      caseFirst,
    };
  },
});

function localeCompare(left, right, locales, options) {
  const isPlain = options === undefined && typeof locales === 'string';
  const { collator } = isPlain
    ? cached(`Collator ${locales}`, () => initialize(locales))
    : initialize(locales, options, 'String.prototype.localeCompare');
  return icu.compare(collator, left, right);
}

return { Collator: defineClass({ name: 'Collator', needsNew: false, initialize, makeMethods }), localeCompare };
