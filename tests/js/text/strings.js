// String methods on both widths, and the URI functions.
function show(...actions) {
  const outcome = (action) => {
    try {
      return action();
    } catch (error) {
      return `${error.name}: ${error.message}`;
    }
  };
  for (const action of actions) console.log(JSON.stringify(outcome(action)));
}

const wide = '한abcabc'.slice(1);
show(
  () => ['abcabc', wide].map((s) => [s.indexOf('ca'), s.indexOf('a', 1), s.lastIndexOf('bc', 3), s.indexOf('', 9), s.includes(wide), s.endsWith('ca', 4)]),
  () => ['\u0100\u6101\u0162'.indexOf('\u0101\u6261'), '\u6100a'.indexOf('a'), 'aš'.indexOf('š'), 'a'.indexOf('š')],
  () => ['abcdef'.slice(-4, -1), 'abcdef'.substring(4, 1), 'abcdef'.substr(-2), 'abc'.at(-1), 'abc'.charAt(3), '😀'.codePointAt(0)],
  () => ['ab'.repeat(3), 'a'.padStart(6, 'xy'), 'a'.padEnd(2), '\ufeff a\u00a0'.trim(), [...'a😀\ud800']],
  () => ['Aß'.toUpperCase(), 'ΑΣ'.toLowerCase(), 'ÿ'.toUpperCase(), wide.toUpperCase(), 'é'.normalize('NFD').length],
  () => ['b', 'a', 'B', 'é', 'f', 'a10', 'a9'].sort((a, b) => a.localeCompare(b)),
  () => ['a10'.localeCompare('a9', 'en', { numeric: true }), 'a'.localeCompare('Á', 'en', { sensitivity: 'base' })],
  () => ['a,b,'.split(','), 'abc'.split('', 2), ''.split(','), ''.split(''), 'a b'.split()],
  () => ['aXa'.replace('a', "$'$&"), 'aXa'.replaceAll('a', (match, at) => at), 'ab'.replaceAll('', '-'), 'x'.link('"')],
  () => [encodeURIComponent('a b/é😀'), encodeURI('/?é#'), decodeURI('%2f%C3%A9'), escape('é한+'), unescape('%u0041%4%41')],
  () => decodeURIComponent('%C0%80'),
  () => 'a'.repeat(2 ** 30),
  () => String.fromCodePoint(-1),
  () => String.prototype.trim.call(null),
);
