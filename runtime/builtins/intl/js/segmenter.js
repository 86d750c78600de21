// Intl.Segmenter, the segments of a string, and their iterators.

const cached = require('cache');
const { addMembers, defineClass, makeBrand } = require('classes');
const { canonicalLocales, resolveLocale } = require('locales');
const Options = require('options');

const iteratorRoot = Object.getPrototypeOf(Object.getPrototypeOf([].values()));
const segmentsBrand = makeBrand('Segments');
const iteratorBrand = makeBrand('Segmenter String Iterator');

function segmentFrom({ text, input, granularity }, index) {
  const segment = input.slice(index, icu.segmentEnd(text, index));
  return granularity === 'word'
    ? { segment, index, input, isWordLike: icu.isWordLike(text) }
    : { segment, index, input };
}

const iteratorPrototype = addMembers({ __proto__: iteratorRoot }, 'Segmenter String Iterator', {
  next() {
    const state = iteratorBrand.stateOf(this, 'next');
    if (state.index >= state.segments.input.length) return { value: undefined, done: true };
    const value = segmentFrom(state.segments, state.index);
    state.index += value.segment.length;
    return { value, done: false };
  },
});

const segmentsPrototype = addMembers({}, undefined, {
  containing(index) {
    const segments = segmentsBrand.stateOf(this, 'containing');
    index = Math.trunc(+index) || 0;
    if (index < 0 || index >= segments.input.length) return undefined;
    return segmentFrom(segments, icu.segmentStart(segments.text, index));
  },

  [Symbol.iterator]() {
    const segments = segmentsBrand.stateOf(this, '[Symbol.iterator]');
    return iteratorBrand.attach(Object.create(iteratorPrototype), { segments, index: 0 });
  },
});

function initialize(locales, given) {
  const requested = canonicalLocales(locales);
  const options = new Options(given, 'Intl.Segmenter', false);
  options.localeMatcher();
  const granularity = options.choice('granularity', ['grapheme', 'word', 'sentence'], 'grapheme');
  return { locale: resolveLocale(requested).locale, granularity, breaker: undefined };
}

const makeMethods = (stateOf) => ({
  segment(string) {
    const state = stateOf(this, 'segment');
    const { locale, granularity } = state;
    const input = `${string}`;
    // Libraries make a Segmenter as they load, and may never use it.
    state.breaker ??= cached(`breaker ${locale} ${granularity}`, () => icu.openBreaker(locale, granularity));
    return segmentsBrand.attach(Object.create(segmentsPrototype), {
      text: icu.openText(state.breaker, input),
      input,
      granularity,
    });
  },

  resolvedOptions() {
    const { locale, granularity } = stateOf(this, 'resolvedOptions');
    return { locale, granularity };
  },
});

return defineClass({ name: 'Segmenter', needsNew: true, initialize, makeMethods });
