// A lexer that tries sticky regular expressions in turn.
const rules = [
  ['space', /\s+/y],
  ['comment', /\/\/[^\n]*/y],
  ['number', /\d+(?:\.\d+)?(?:e[+-]?\d+)?/y],
  ['name', /[A-Za-z_$][\w$]*/y],
  ['string', /"(?:[^"\\]|\\.)*"/y],
  ['operator', /[=!<>]=|&&|\|\||[-+*/=<>(){},;.]/y],
];
const source = Array.from(
  { length: 3500 },
  (_, i) => `if (count_${i} >= ${i}.5e2 && ready) { log("item \\"${i}\\"", total / ${i % 97}); } // step ${i}`,
).join('\n');

function nextToken(text, at) {
  for (const [type, pattern] of rules) {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (match) return { type, text: match[0] };
  }
  throw new SyntaxError('unexpected character at ' + at);
}

function run() {
  let digest = 0,
    count = 0;
  for (let at = 0; at < source.length; count++) {
    const token = nextToken(source, at);
    at += token.text.length;
    digest = (digest * 31 + token.type.length * token.text.length) | 0;
  }
  return count + ':' + digest;
}
