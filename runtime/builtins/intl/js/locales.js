// Checks language tags, and chooses the locale to use.

const cached = require('cache');
const Options = require('options');

const DEFAULT_LOCALE = 'en-US';

// A Unicode locale identifier, in lower case.
const LANGUAGE = '(?:[a-z]{2,3}|[a-z]{5,8})(?:-[a-z]{4})?(?:-[a-z]{2}|-\\d{3})?((?:-[a-z\\d]{5,8}|-\\d[a-z\\d]{3})*)';
const WORD = '-[a-z\\d]{3,8}';
const UNICODE = `u(?:${WORD}|-[a-z\\d][a-z])+`;
const TRANSFORMED = `t(?=-[a-z\\d]{2})(?:-${LANGUAGE})?(?:-[a-z]\\d(?:${WORD})+)*`;
const OTHER = '[a-svwyz\\d](?:-[a-z\\d]{2,8})+';
const TAG = new RegExp(`^${LANGUAGE}(?:-(?:${UNICODE}|${TRANSFORMED}|${OTHER}))*(?:-x(?:-[a-z\\d]{1,8})+)?$`);
const LONGEST_TAG = 1000;

const hasRepeats = (items) => new Set(items).size < items.length;
const publicSubtags = (tag) => tag.split('-x-')[0].split('-');

function isWellFormed(tag) {
  if (tag.length > LONGEST_TAG || /[^-a-zA-Z\d]/.test(tag)) return false;
  const match = TAG.exec((tag = tag.toLowerCase()));
  if (!match || [match[1], match[2] ?? ''].some((variants) => hasRepeats(variants.split('-')))) return false;
  return !hasRepeats(publicSubtags(tag).filter((subtag) => subtag.length === 1));
}

function canonicalTag(tag) {
  return cached(`tag ${tag}`, () => {
    const canonical = isWellFormed(tag) ? icu.canonicalize(tag) : undefined;
    if (canonical === undefined) throw new RangeError('Incorrect locale information provided');
    return canonical;
  });
}

// CanonicalizeLocaleList.
function canonicalLocales(locales) {
  if (locales === undefined) return [];
  if (typeof locales === 'string') return [canonicalTag(locales)];
  const list = %ToObject(locales);
  const tags = new Set();
  for (let i = 0, length = %ToLength(list.length); i < length; i++) {
    if (!(i in list)) continue;
    const tag = list[i];
    if (typeof tag !== 'string' && !%IsObject(tag)) throw new TypeError('Language ID should be string or object.');
    tags.add(canonicalTag(`${tag}`));
  }
  return [...tags];
}

let available;

// The longest start of a tag that ICU has data for, if any.
function availablePart(tag) {
  available ??= new Set(icu.availableLocales());
  const subtags = tag.split('-');
  while (subtags.length > 0 && !available.has(subtags.join('_'))) subtags.pop();
  return subtags.join('-') || undefined;
}

function supportedLocales(locales, options) {
  const requested = canonicalLocales(locales);
  new Options(options, 'supportedLocalesOf').localeMatcher();
  return requested.filter(availablePart);
}

// The value of a key in the tag's `-u-` extension, if it is there.
function keywordIn(tag, key) {
  const extension = /-u(-[a-z\d]{2,8})+/.exec(tag.split('-x-')[0])?.[0] ?? '';
  const found = new RegExp(`-${key}((?:${WORD})*)(?=-|$)`).exec(extension);
  return found ? found[1].slice(1) || 'true' : undefined;
}

const IS_SUPPORTED = {
  ca: (value, base) => icu.calendars(base).includes(value),
  co: (value, base) => value !== 'standard' && value !== 'search' && icu.collations(base).includes(value),
  hc: (value) => ['h11', 'h12', 'h23', 'h24'].includes(value),
  kf: (value) => ['upper', 'lower', 'false'].includes(value),
  kn: (value) => value === 'true' || value === 'false',
  nu: (value) => icu.isNumberingSystem(value),
};
const DEFAULTS = {
  __proto__: null,
  ca: (base) => icu.calendars(base)[0],
  nu: (base) => icu.defaultNumberingSystem(base),
};

function withKeywords(base, keywords) {
  let extension = '';
  for (const key in keywords) {
    const value = keywords[key];
    if (value !== undefined) extension += value === 'true' ? `-${key}` : `-${key}-${value}`;
  }
  return extension ? `${base}-u${extension}` : base;
}

// ResolveLocale. `options` has each key that matters, in alphabetical order, with the option that overrides the tag;
// null only drops the tag's value. Gives the tag to report, the value of each key, and a tag with all of those for ICU.
function resolveLocale(requested, options = { __proto__: null }) {
  let cacheKey = `locale ${requested.length === 1 ? requested[0] : requested.join()}`;
  for (const key in options) cacheKey += ` ${key}${options[key] === undefined ? '' : `=${options[key]}`}`;
  return cached(cacheKey, () => {
    const tag = requested.find(availablePart);
    const base = tag ? availablePart(tag) : DEFAULT_LOCALE;
    const kept = { __proto__: null };
    const values = { __proto__: null };
    for (const key in options) {
      const ifSupported = (value) => (value && IS_SUPPORTED[key](value, base) ? value : undefined);
      const own = options[key] === null ? undefined : ifSupported(tag && keywordIn(tag, key));
      const option = options[key] && keywordIn(icu.canonicalize(`und-u-${key}-${options[key]}`) ?? '', key);
      values[key] = ifSupported(option) ?? own ?? DEFAULTS[key]?.(base);
      if (values[key] === own) kept[key] = own;
    }
    return { locale: withKeywords(base, kept), base, values, icuTag: withKeywords(base, values) };
  });
}

// For toLocaleUpperCase and toLocaleLowerCase: empty unless the language has rules of its own.
function languageForCase(locales) {
  const language = canonicalLocales(locales)[0]?.split('-')[0];
  return ['az', 'el', 'lt', 'tr'].includes(language) ? language : '';
}

return { canonicalLocales, languageForCase, resolveLocale, supportedLocales, withKeywords };
