// Arranges an inspected object's entries on one line, in columns, or one to a line, as node does.

const COLOR_CODE = /\x1b\[\d\d?m/g;

const visibleWidth = (text) => native.displayWidth(text.replace(COLOR_CODE, ''));
const isMultiline = (text) => text.includes('\n');
const padStart = (text, width) => ' '.repeat(Math.max(width - visibleWidth(text), 0)) + text;
const padEnd = (text, width) => text + ' '.repeat(Math.max(width - visibleWidth(text), 0));

// How many columns make short entries a roughly square block; 1 if they are too long or too uneven.
function countColumns(widths, entryCount, options, indent) {
  const total = widths.reduce((sum, width) => sum + width + 2, 0);
  const cell = widths.reduce((most, width) => Math.max(most, width), 0) + 2;
  const fitsThree = cell * 3 + indent < options.breakLength;
  if (!fitsThree || (total / cell <= 5 && cell > 8)) return 1;
  const unevenness = Math.sqrt(cell - total / entryCount);
  const typicalCell = Math.max(cell - 3 - unevenness, 1);
  const characterAspect = 2.5;
  const square = Math.round(Math.sqrt(characterAspect * typicalCell * widths.length) / typicalCell);
  return Math.min(square, Math.floor((options.breakLength - indent) / cell), options.compact * 4, 15);
}

function intoRows(entries, { list, isCut }, options, indent) {
  const cells = isCut ? entries.slice(0, -1) : entries;
  const widths = cells.map(visibleWidth);
  const columns = countColumns(widths, entries.length, options, indent);
  if (columns <= 1) return entries;

  const columnWidths = new Array(columns).fill(0);
  widths.forEach((width, index) => (columnWidths[index % columns] = Math.max(columnWidths[index % columns], width)));
  const isNumeric = entries.every((_, index) => typeof list[index] === 'number' || typeof list[index] === 'bigint');
  const rows = [];
  for (let start = 0; start < cells.length; start += columns) {
    const row = cells.slice(start, start + columns).map((cell, column, { length }) => {
      const separator = column + 1 < length ? ', ' : '';
      if (isNumeric) return padStart(cell, columnWidths[column]) + separator;
      return separator ? padEnd(cell + separator, columnWidths[column] + 2) : cell;
    });
    rows.push(row.join(''));
  }
  return isCut ? [...rows, entries.at(-1)] : rows;
}

function fitsOneLine(entries, taken, options) {
  const lengthOf = (entry) => (options.colors ? entry.replace(COLOR_CODE, '') : entry).length;
  return entries.reduce((sum, entry) => sum + lengthOf(entry) + 1, taken) <= options.breakLength;
}

// For `compact: true`: the base text goes inside the brackets, which get no lines of their own.
function arrangeTightly(entries, { base, open, close }, options, indent) {
  const opening = base ? `${open} ${base}` : open;
  if (!isMultiline(base) && fitsOneLine(entries, 0, options)) return `${opening} ${entries.join(', ')} ${close}`;
  const newline = '\n' + ' '.repeat(indent + 2);
  return `${opening}${opening.length === 1 ? ' ' : newline}${entries.join(`,${newline}`)} ${close}`;
}

// `form` has the `base` text and the `open` and `close` brackets; for arrays also the `list`, and whether it `isCut`.
// `height` is how many levels deep the last nested object lay.
function arrange(entries, form, height, options, indent) {
  if (options.compact === true) return arrangeTightly(entries, form, options, indent);
  const opening = form.base ? `${form.base} ${form.open}` : form.open;
  let lines = entries;
  if (options.compact >= 1) {
    if (form.list && entries.length > 6) lines = intoRows(entries, form, options, indent);
    const taken = entries.length + indent + form.open.length + form.base.length + 10;
    if (lines === entries && height < options.compact && fitsOneLine(entries, taken, options)) {
      if (!isMultiline(form.base) && !entries.some(isMultiline))
        return `${opening} ${entries.join(', ')} ${form.close}`;
    }
  }
  const newline = '\n' + ' '.repeat(indent);
  return `${opening}${newline}  ${lines.join(`,${newline}  `)}${newline}${form.close}`;
}

// For console.table: `rows[0]` is the heading.
function drawTable(rows) {
  const widths = rows[0].map((_, column) => rows.reduce((most, row) => Math.max(most, visibleWidth(row[column])), 0));
  const rule = (left, middle, right) => left + widths.map((width) => '─'.repeat(width + 2)).join(middle) + right;
  const [heading, ...body] = rows.map((row) => `│ ${row.map((cell, at) => padEnd(cell, widths[at])).join(' │ ')} │`);
  return [rule('┌', '┬', '┐'), heading, rule('├', '┼', '┤'), ...body, rule('└', '┴', '┘')].join('\n');
}

return { arrange, drawTable, visibleWidth };
