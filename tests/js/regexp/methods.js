// Each method gives the same on its fast path, through a subclass, and on UTF-16 subjects.
class Slow extends RegExp {}

function exercise(Type, text) {
  const sticky = new Type('\\w', 'y');
  sticky.lastIndex = 1;
  return JSON.stringify([
    text.match(new Type('\\d+', 'g')),
    text.match(new Type('x*', 'gu')).length,
    { ...new Type('(?<word>[a-z]+)(!)?', 'd').exec(text) },
    [...text.matchAll(new Type('(\\d)(\\d)?', 'g'))].map((match) => [match.index, ...match]),
    text.search(new Type(',')),
    text.replace(new Type('(?<n>\\d)(x)?', 'g'), "[$1|$2|$3|$01|$10|$<n>|$<m>|$$|$&|$`|$'|$]"),
    text.replace(new Type('(?<n>\\d)(x)?', 'g'), (...values) => JSON.stringify(values)),
    text.replace(new Type('', 'gu'), '-'),
    text.replace(new Type('^ab'), ''),
    text.replace(sticky, '_'),
    sticky.lastIndex,
    text.split(new Type('(,)|\\s')),
    text.split(new Type('', 'u'), 20),
    text.split(new Type('\\d*?'), 3),
    ''.split(new Type('')),
    ''.split(new Type('a')),
  ]);
}

for (const text of ['ab 12,é3', 'ab 12,😀3']) {
  console.log(exercise(RegExp, text), exercise(RegExp, text) === exercise(Slow, text));
}

/(b)(c)?/.test('abd');
/nothing/.test('keeps the last match');
console.log([RegExp.$1, RegExp.$2, RegExp.$9, RegExp.lastMatch, RegExp.leftContext, RegExp.rightContext, RegExp.input]);
console.log(String(new RegExp('/\n[/]\\/', 'ymg')), String(new RegExp('')), /a/.compile('b', 'i').test('B'));

const reentrant = /\d/g;
console.log('123'.replace(reentrant, (digit) => (reentrant.compile('x'), `${digit}x`.replace(reentrant, '!'))));
console.log(Object.freeze(/a/).test('a'));
try {
  Object.freeze(/a/g).test('a');
} catch (error) {
  console.log(error.name);
}
