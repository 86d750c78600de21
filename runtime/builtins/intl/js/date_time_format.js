// Intl.DateTimeFormat, and the toLocale methods of Date.

const cached = require('cache');
const { defineClass, withoutUndefined } = require('classes');
const patterns = require('date_patterns');
const { canonicalLocales, resolveLocale } = require('locales');
const Options = require('options');
const { fieldsOf, toParts } = require('parts');
const { icuZoneName, resolveTimeZone } = require('time_zones');

const { now } = Date;
const LATEST_TIME = 8.64e15;
const DATE_COMPONENTS = ['weekday', 'year', 'month', 'day'];
const TIME_COMPONENTS = ['dayPeriod', 'hour', 'minute', 'second', 'fractionalSecondDigits'];

function readComponents(options) {
  const chosen = { __proto__: null };
  for (const { name, styles } of patterns.COMPONENTS) {
    const style = name === 'fractionalSecondDigits' ? options.integer(name, 1, 3) : options.choice(name, styles);
    if (style !== undefined) chosen[name] = style;
  }
  return chosen;
}

// `required` says which components, when none of them is asked for, bring in the `defaults`.
function addDefaults(chosen, { required, defaults }) {
  const hasAny = (names) => names.some((name) => name in chosen);
  if ((required !== 'time' && hasAny(DATE_COMPONENTS)) || (required !== 'date' && hasAny(TIME_COMPONENTS))) return;
  if (defaults !== 'time') chosen.year = chosen.month = chosen.day = 'numeric';
  if (defaults !== 'date') chosen.hour = chosen.minute = chosen.second = 'numeric';
}

function checkStyles(chosen, dateStyle, timeStyle, { required }) {
  const [component] = Object.keys(chosen);
  if (component)
    throw new TypeError(`Can't set option ${component} when ${dateStyle ? 'dateStyle' : 'timeStyle'} is used`);
  if (required === 'date' && timeStyle) throw new TypeError('Invalid option : timeStyle');
  if (required === 'time' && dateStyle) throw new TypeError('Invalid option : dateStyle');
}

// Japan counts twelve hours from 0.
const cycleFor = (hour12, base) => (!hour12 ? 'h23' : base.split('-')[0] === 'ja' ? 'h11' : 'h12');

function initialize(locales, given, purpose = { required: 'any', defaults: 'date' }) {
  const requested = canonicalLocales(locales);
  const options = new Options(given, 'Intl.DateTimeFormat');
  options.localeMatcher();
  const ca = options.keyword('calendar');
  const nu = options.keyword('numberingSystem');
  const hour12 = options.boolean('hour12');
  const hc = options.choice('hourCycle', ['h11', 'h12', 'h23', 'h24']);
  const resolved = resolveLocale(requested, { __proto__: null, ca, hc: hour12 === undefined ? hc : null, nu });
  const timeZone = resolveTimeZone(options.string('timeZone'));
  const chosen = readComponents(options);
  options.choice('formatMatcher', ['basic', 'best fit']);
  const dateStyle = options.choice('dateStyle', patterns.STYLES);
  const timeStyle = options.choice('timeStyle', patterns.STYLES);

  const cycle = hour12 === undefined ? resolved.values.hc : cycleFor(hour12, resolved.base);
  const tag = resolved.icuTag;
  const hasStyle = dateStyle || timeStyle;
  if (hasStyle) checkStyles(chosen, dateStyle, timeStyle, purpose);
  else addDefaults(chosen, purpose);
  let key = `dates ${tag} ${timeZone} ${cycle} ${dateStyle} ${timeStyle}`;
  for (const name in chosen) key += ` ${name}=${chosen[name]}`;
  const { pattern, hourCycle, components, formatter } = cached(key, () => {
    const pattern = hasStyle
      ? patterns.patternForStyles(tag, dateStyle, timeStyle, cycle)
      : patterns.patternForComponents(tag, chosen, cycle);
    const components = hasStyle ? { dateStyle, timeStyle } : patterns.componentsOf(pattern);
    const formatter = icu.openDates(tag, pattern, icuZoneName(timeZone));
    return { pattern, hourCycle: patterns.hourCycleOf(pattern), components, formatter };
  });
  return { resolved, timeZone, pattern, hourCycle, components, formatter, format: undefined, ranges: undefined };
}

function clipped(time) {
  if (!(Math.abs(time) <= LATEST_TIME)) throw new RangeError('Invalid time value');
  return Math.trunc(time);
}

const timeOf = (date) => (date === undefined ? now() : clipped(+date));

// ICU puts a narrow space before "AM". Programs parse this text, so V8 makes it a plain one.
const formatTime = (formatter, time) => icu.formatDate(formatter, time, false).replaceAll('\u202f', ' ');
const bindFormat = (formatter) => (date) => formatTime(formatter, timeOf(date));

function formatRange(state, start, end, wantsParts) {
  if (start === undefined || end === undefined) throw new TypeError('A range needs both a start and an end');
  const times = [+start, +end].map(clipped);
  state.ranges ??= icu.openDateRanges(
    state.resolved.icuTag,
    icu.skeletonOf(state.pattern),
    icuZoneName(state.timeZone),
  );
  const range = icu.formatDateRange(state.ranges, state.formatter, times[0], times[1]);
  const doEndsDiffer = fieldsOf(range).some(({ isSpan }) => isSpan);
  if (!wantsParts) return doEndsDiffer ? range[0] : formatTime(state.formatter, times[0]);
  return toParts(doEndsDiffer ? range : icu.formatDate(state.formatter, times[0], true), patterns.dateFieldType, true);
}

const makeMethods = (stateOf) => ({
  get format() {
    const state = stateOf(this, 'format');
    return (state.format ??= bindFormat(state.formatter));
  },

  formatToParts(date) {
    const { formatter } = stateOf(this, 'formatToParts');
    return toParts(icu.formatDate(formatter, timeOf(date), true), patterns.dateFieldType);
  },

  formatRange(start, end) {
    return formatRange(stateOf(this, 'formatRange'), start, end, false);
  },

  formatRangeToParts(start, end) {
    return formatRange(stateOf(this, 'formatRangeToParts'), start, end, true);
  },

  resolvedOptions() {
    const { resolved, timeZone, hourCycle, components } = stateOf(this, 'resolvedOptions');
    return withoutUndefined({
      locale: resolved.locale,
      calendar: resolved.values.ca,
      numberingSystem: resolved.values.nu,
      timeZone,
      hourCycle,
      hour12: hourCycle && patterns.is12Hour(hourCycle),
      ...components,
    });
  },
});

function toLocaleString(time, locales, options, wantsDate, wantsTime) {
  const only = wantsDate ? 'date' : 'time';
  const purpose = wantsDate && wantsTime ? { required: 'any', defaults: 'all' } : { required: only, defaults: only };
  return formatTime(initialize(locales, options, purpose).formatter, time);
}

return {
  DateTimeFormat: defineClass({ name: 'DateTimeFormat', needsNew: false, initialize, makeMethods }),
  toLocaleString,
};
