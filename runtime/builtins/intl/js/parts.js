// Cuts a formatted text into the parts that the formatToParts methods give.

const cached = require('cache');

// ICU's categories of field. Those from SPAN up say which end of a range a stretch of the text is about.
const NUMBER = 2;
const SPAN = 0x1000;

// By UNumberFormatFields.
const NUMBER_TYPES = [
  'integer',
  'fraction',
  'decimal',
  'exponentSeparator',
  'exponentMinusSign',
  'exponentInteger',
  'group',
  'currency',
  'percentSign',
  'unknown',
  'minusSign',
  'unit',
  'compact',
  'approximatelySign',
];
const isDigit = (character) => cached(`digit ${character}`, () => /[\p{Nd}〇一二三四五六七八九]/u.test(character));

// [text, category, kind, start, end, category, ...] as a list of fields.
function fieldsOf(formatted) {
  const fields = [];
  for (let i = 1; i < formatted.length; i += 4) {
    const [category, kind, start, end] = formatted.slice(i, i + 4);
    fields.push({ category, kind, start, end, isSpan: category >= SPAN });
  }
  return fields;
}

// `typeOf(field, its text)` names a field, or gives undefined for one to ignore. Where fields nest, the inner one
// counts.
function toParts(formatted, typeOf, isRange = false) {
  const text = formatted[0];
  const fields = fieldsOf(formatted).sort((a, b) => b.end - b.start - (a.end - a.start));
  const owners = new Array(text.length).fill(undefined);
  const sources = new Array(text.length).fill('shared');
  for (const field of fields) {
    const { start, end, kind, isSpan } = field;
    const type = isSpan ? undefined : typeOf(field, text.slice(start, end));
    if (type) owners.fill({ type }, start, end);
    if (isSpan && isRange) sources.fill(kind === 0 ? 'startRange' : 'endRange', start, end);
  }
  const parts = [];
  for (let start = 0, end = 1; start < text.length; end++) {
    if (end < text.length && owners[end] === owners[start] && sources[end] === sources[start]) continue;
    const part = { type: owners[start]?.type ?? 'literal', value: text.slice(start, end) };
    parts.push(isRange ? { ...part, source: sources[start] } : part);
    start = end;
  }
  return parts;
}

function numberFieldType({ category, kind }, text) {
  const type = category === NUMBER ? NUMBER_TYPES[kind] : undefined;
  if (type === 'minusSign' && text.includes('+')) return 'plusSign';
  if (type === 'integer' && ![...text].some(isDigit)) return text.includes('∞') ? 'infinity' : 'nan';
  return type;
}

return { fieldsOf, numberFieldType, toParts };
