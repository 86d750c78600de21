// Turning light markup into HTML with chained regular-expression replacements.
const entities = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };
const lines = Array.from(
  { length: 4000 },
  (_, i) =>
    `Note ${i}:  **bold ${i % 13}** and _soft_ text,   a < b & c, see [page ${i}](/docs/${i % 50}) by 2024-0${1 + (i % 9)}-1${i % 10}.`,
);

function render(line) {
  return line
    .replace(/[&<>]/g, (character) => entities[character])
    .replace(/\*\*(.+?)\*\*/g, '<b>$1</b>')
    .replace(/\b_([^_]+)_\b/g, '<i>$1</i>')
    .replace(/\[([^\]]+)\]\(([^)]+)\)/g, (_, label, target) => `<a href="${target}">${label}</a>`)
    .replace(/(\d{4})-(\d\d)-(\d\d)/, '$3/$2/$1')
    .replace(/\s{2,}/g, ' ');
}

function run() {
  let digest = 0;
  for (let i = 0; i < lines.length; i++) {
    const html = render(lines[i]);
    digest = (digest * 31 + html.length + html.charCodeAt(i % html.length)) | 0;
  }
  return digest;
}
