// Gathers the text of each rewrite rule and the meaning of each pass, for the viewer to quote.
// Usage: node collect_rules.mjs OUTPUT ROOT SOURCE...
import { readFileSync, writeFileSync } from 'node:fs';
import { relative } from 'node:path';

const CONTEXT_LINES = 30;
// In C++, a rule's name is a literal such as "known-shape", or a single word that is handed straight to the editor.
// The lowering of an op has the op's name.
const NAME_IN_CODE = /"([a-z\d]+(?:-[a-z\d]+)+)"|\b(?:rewrite|replace|remove)\([^"]*"([a-z\d]+)"|^LOWER\((\w+)\)/g;

/** The paragraph around a line, which is most often a function with its comment. */
function paragraphAround(lines, index) {
  let [first, last] = [index, index];
  while (lines[first - 1] && index - first < CONTEXT_LINES) first--;
  while (lines[last + 1] && last - index < CONTEXT_LINES) last++;
  return { line: first + 1, text: lines.slice(first, last + 1).join('\n') };
}

function rulesIn(file, lines) {
  return lines.flatMap((text, index) => {
    if (file.endsWith('.rules')) {
      const name = /^rule ([^:\s]+)/.exec(text)?.[1];
      return name ? [{ name, file, line: index + 1, text }] : [];
    }
    const names = [...text.matchAll(NAME_IN_CODE)].map((match) => match.slice(1).find(Boolean));
    return names.map((name) => ({ name, file, ...paragraphAround(lines, index) }));
  });
}

const [output, root, ...paths] = process.argv.slice(2);
const files = paths.map((path) => ({ file: relative(root, path), text: readFileSync(path, 'utf8') }));
const rows = files.flatMap(({ text }) => [...text.matchAll(/^PASS\(\w+,\s*"(.*?)",\s*"(.*)"\)/gm)]);
const passes = Object.fromEntries(rows.map(([, name, meaning]) => [name, meaning]));
const found = files
  .filter(({ file }) => !/(passes\.def|pipeline\.cpp)$/.test(file))
  .flatMap(({ file, text }) => rulesIn(file, text.split('\n')));
const rules = [...new Map(found.map((rule) => [`${rule.name} ${rule.file} ${rule.line}`, rule])).values()];
// The JSON goes into a script element.
writeFileSync(output, JSON.stringify({ passes, rules }).replaceAll('<', '\\u003c'));
