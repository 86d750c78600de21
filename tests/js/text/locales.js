// modes: default baseline no-ic graph
// Intl and the locale-sensitive methods. Only what has been the same in many releases of ICU is shown.
const noon = new Date(2021, 5, 15, 12);
const moment = Date.UTC(2021, 0, 5, 15, 4, 5, 678);
const number = (locale, options, value) => new Intl.NumberFormat(locale, options).format(value);
const date = (locale, options, time = moment) => new Intl.DateTimeFormat(locale, { timeZone: 'UTC', ...options }).format(time);
const parts = (list) => list.map((part) => Object.values(part).join(':')).join('|');
const segments = (granularity, text) => [...new Intl.Segmenter('en', { granularity }).segment(text)];
const cases = [
  () => [(1234.5).toLocaleString(), (-0).toLocaleString('EN-us'), 1234n.toLocaleString(['en', 'de'], {}), noon.toLocaleString([])],
  () => [new Date(-1, 0).toLocaleDateString(), noon.toLocaleTimeString('default'), new Date(NaN).toLocaleString('de')],
  () => [[1234.5, null, 2].toLocaleString('de', { minimumFractionDigits: 2 }), new Int16Array([1000]).toLocaleString('en', { useGrouping: false })],
  () => [1234567.8915, -0.0004, 999.9996, NaN, -Infinity, 1e21, 10n ** 22n].every((x) => x.toLocaleString() === x.toLocaleString('en')),
  () => [noon, new Date(-1, 0), new Date(1500, 1, 28, 0, 5)].every((x) => x.toLocaleString() === x.toLocaleString('en')),
  () => [number('de-DE', { style: 'currency', currency: 'eur' }, 1234.5), number('en', { style: 'currency', currency: 'JPY' }, 1234.5)],
  () => [number('en', { style: 'currency', currency: 'USD', currencySign: 'accounting' }, -3), number('en', { style: 'percent', signDisplay: 'always' }, 0.256)],
  () => [number('en', { style: 'unit', unit: 'kilometer-per-hour', unitDisplay: 'long' }, 50), number('en-IN', {}, 12345678), number('en-u-nu-arab', {}, 12)],
  () => [number('en', { notation: 'compact' }, 1250000), number('en', { notation: 'engineering' }, 0.01234), number('en', { maximumSignificantDigits: 2 }, 1250)],
  () => [number('en', { maximumFractionDigits: 2, minimumFractionDigits: 2, roundingIncrement: 5 }, 1.03), number('en', { maximumFractionDigits: 0, roundingMode: 'halfEven' }, 2.5)],
  () => [number('en', { maximumFractionDigits: 20 }, ' 12345678901234567890.25 '), number('en', { minimumIntegerDigits: 2 }, '0xa'), number('en', {}, 'x')],
  () => parts(new Intl.NumberFormat('en', { style: 'currency', currency: 'USD' }).formatToParts(-1234.5)),
  () => [parts(new Intl.NumberFormat('en').formatRangeToParts(3, 5)), new Intl.NumberFormat('en').formatRange(3, 3)],
  () => new Intl.NumberFormat(['xx', 'de-XY-u-nu-thai-ca-roc'], { style: 'percent' }).resolvedOptions(),
  () => [date('en-GB'), date('de', { dateStyle: 'full' }), date('en', { month: 'long', day: 'numeric' }), date('ja', { dateStyle: 'long' })],
  () => [date('en', { timeStyle: 'short' }), date('en', { timeStyle: 'medium', hour12: false }), date('en', { second: 'numeric', fractionalSecondDigits: 2 })],
  () => date('en', { timeZone: 'america/new_york', hour: 'numeric', timeZoneName: 'long' }),
  () => [date('en', { era: 'short' }, -1e14), date('en-u-ca-buddhist', { year: 'numeric' })],
  () => parts(new Intl.DateTimeFormat('de', { timeZone: 'Asia/Tokyo', weekday: 'long', hour: '2-digit', minute: '2-digit' }).formatToParts(moment)),
  () => new Intl.DateTimeFormat('en', { timeZone: 'UTC', month: 'short', day: 'numeric' }).formatRange(moment, moment + 2e8).replace(/\s/g, ''),
  () => new Intl.DateTimeFormat('en', { timeZone: 'Etc/GMT', hour: '2-digit', month: 'short', hourCycle: 'h23' }).resolvedOptions(),
  () => [noon.toLocaleDateString('en-US', { month: 'long' }), noon.toLocaleTimeString('de'), noon.toLocaleDateString('fr')],
  () => ['a2'.localeCompare('a10', undefined, { numeric: true }), 'a'.localeCompare('Á', 'en', { sensitivity: 'base' })],
  () => ['ä'.localeCompare('z', 'sv'), 'ä'.localeCompare('z', 'de'), 'ch'.localeCompare('ci', 'cs'), 'a'.localeCompare('A', 'en', { caseFirst: 'upper' })],
  () => ['b-', 'a10', 'a 9', 'A'].sort(new Intl.Collator('en-u-kn', { ignorePunctuation: true }).compare),
  () => new Intl.Collator('de-u-co-phonebk').resolvedOptions(),
  () => ['i'.toLocaleUpperCase('tr'), 'I'.toLocaleLowerCase('tr'), 'i'.toLocaleUpperCase('en')],
  () => [1, 2, 3, 11, 1.5].map((n) => new Intl.PluralRules('en', { type: 'ordinal' }).select(n) + new Intl.PluralRules('ru').select(n)),
  () => [new Intl.PluralRules('en', { minimumFractionDigits: 1 }).select(1), new Intl.PluralRules('en').selectRange(0, 1)],
  () => [segments('grapheme', 'e\u0301👨‍👩‍👧🇫🇷').map(({ index }) => index), segments('sentence', 'Go. Now!').map(({ segment }) => segment)],
  () => segments('word', "It's 3.5, so").filter(({ isWordLike }) => isWordLike).map(({ segment }) => segment),
  () => [0, 2, 3, 4].map((index) => new Intl.Segmenter().segment('a😀b').containing(index)?.segment),
  () => [new Intl.ListFormat('en').format(new Set('abc')), parts(new Intl.ListFormat('de', { type: 'disjunction' }).formatToParts(['a', 'b']))],
  () => [new Intl.RelativeTimeFormat('en', { numeric: 'auto' }).format(-1, 'day'), parts(new Intl.RelativeTimeFormat('en').formatToParts(1000, 'hours'))],
  () => [Intl.getCanonicalLocales(['EN-us', 'iw', 'en-US']), Intl.Collator.supportedLocalesOf(['xx', 'zh-TW', 'de-u-kn'])],
  () => [(10n ** 40n + 1n).toLocaleString('de'), date('en', { hour: 'numeric', dayPeriod: 'long' }).replace(/\s/g, ' ')],
  () => (/(k)ept/.test('kept'), date('nl-u-hc-h12', { hour: 'numeric', calendar: 'roc' }), RegExp.$1),
  () => number('en_US'),
  () => number('en', { style: 'currency' }),
  () => number('en', { minimumFractionDigits: 2, maximumFractionDigits: 1 }),
  () => date('en', { timeZone: 'Mars/Olympus' }),
  () => date('en', { dateStyle: 'full', hour: 'numeric' }),
  () => date('en', {}, NaN),
  () => 'a'.localeCompare('A', 'en', { sensitivity: 'some' }),
  () => Intl.NumberFormat.prototype.resolvedOptions.call(new Intl.Collator()),
];
for (const compute of cases) {
  try {
    console.log(JSON.stringify(compute()));
  } catch (error) {
    console.log(String(error));
  }
}
