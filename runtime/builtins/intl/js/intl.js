// The Intl object.

const { addMembers } = require('classes');
const { canonicalLocales } = require('locales');

return addMembers({}, 'Intl', {
  getCanonicalLocales(locales) {
    return canonicalLocales(locales);
  },
  Collator: require('collator').Collator,
  DateTimeFormat: require('date_time_format').DateTimeFormat,
  ListFormat: require('list_format'),
  NumberFormat: require('number_format').NumberFormat,
  PluralRules: require('plural_rules'),
  RelativeTimeFormat: require('relative_time_format'),
  Segmenter: require('segmenter'),
});
