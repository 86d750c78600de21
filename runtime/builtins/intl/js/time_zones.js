// The names of time zones.

const cached = require('cache');

// Beside these, ICU has three-letter names of its own, which are not in the IANA database.
const SHORT_NAMES = 'CET EET EST GMT HST MET MST PRC ROC ROK UCT UTC WET'.split(' ');

let byUpperCase;

// Undefined if there is no such zone.
function canonicalZone(name) {
  if (name === 'UTC') return name;
  const offset = /^([-+])([01]\d|2[0-3])(?::?([0-5]\d))?$/.exec(name);
  if (offset) return `${offset[1]}${offset[2]}:${offset[3] ?? '00'}`.replace('-00:00', '+00:00');
  byUpperCase ??= new Map(icu.allZones().map((zone) => [zone.toUpperCase(), zone]));
  const zone = /^[ -~]*$/.test(name) ? byUpperCase.get(name.toUpperCase()) : undefined;
  if (zone === undefined || (zone.length === 3 && !SHORT_NAMES.includes(zone))) return undefined;
  const canonical = icu.canonicalZone(zone);
  return canonical === 'Etc/UTC' || canonical === 'Etc/GMT' ? 'UTC' : canonical;
}

// For a TZ that is a rule and no name.
function presentOffset() {
  const minutes = -Math.round(new Date().getTimezoneOffset());
  const twoDigits = (number) => `${Math.floor(number)}`.padStart(2, '0');
  return `${minutes < 0 ? '-' : '+'}${twoDigits(Math.abs(minutes) / 60)}:${twoDigits(Math.abs(minutes) % 60)}`;
}

// The local zone if `option` is undefined.
function resolveTimeZone(option) {
  const name = option ?? icu.localZone();
  const zone = cached(`zone ${name}`, () => canonicalZone(name));
  if (zone === undefined && option !== undefined) throw new RangeError(`Invalid time zone specified: ${option}`);
  return zone ?? presentOffset();
}

const icuZoneName = (zone) => (zone[0] === '+' || zone[0] === '-' ? `GMT${zone}` : zone);

return { icuZoneName, resolveTimeZone };
