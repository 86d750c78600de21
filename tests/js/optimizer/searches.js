// Searching strings, and reading code points, as ops.
const search = (text, part, at) =>
  [text.indexOf(part), text.indexOf(part, at), text.includes(part, at), text.startsWith(part), text.startsWith(part, at),
    text.endsWith(part), text.endsWith(part, at), text.lastIndexOf(part), text.lastIndexOf(part, at)].map(Number).join();
const texts = ['', 'abcabc', 'ab'.repeat(9) + 'c'.repeat(9), 'a€bc€'];
for (const text of texts) {
  for (const part of ['', 'a', 'bc', '€', 'abababababc', 'abcabcd'])
    console.log([-1, 0, 1, 3, 6, 99].map((at) => search(text, part, at)).join(' '));
}
console.log(search('a1null', 1, undefined), search('a1null', null, 1.5));

const read = (text, at) => `${text.codePointAt(at)}/${text.charAt(at).length}`;
for (const text of ['ab', '😀a', 'a\ud83d', '\ud83da\ude00', ''])
  console.log([0, 1, 0, 1].map((at) => read(text, at)).join());
console.log([-1, 5, 0.5, NaN].map((at) => read('😀', at)).join());
