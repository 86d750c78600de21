// Remembers what is slow to ask of ICU, such as a formatter, so that a loop may call toLocaleString or a constructor.
// The scripts use regular expressions only within `make`, where a program cannot notice.

const MOST_ENTRIES = 256;

const entries = new Map();

return function cached(key, make) {
  let value = entries.get(key);
  if (value === undefined) {
    if (entries.size >= MOST_ENTRIES) entries.delete(entries.keys().next().value);
    entries.set(key, (value = icu.keepingLastMatch(make)));
  }
  return value;
};
