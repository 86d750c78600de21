// A run of a real library: acorn parses its own source.
import { createRequire } from 'node:module';
import { hasNativeCode, reportOf, run, seafan } from './browser.mjs';

export const acornPath = createRequire(import.meta.url).resolve('acorn');

export const parsingWith = (library) => `const acorn = require(${JSON.stringify(library)});
const text = require('fs').readFileSync(${JSON.stringify(acornPath)}, 'utf8');
for (let round = 0; round < 2; round++) acorn.parse(text, { ecmaVersion: 2022 });
`;

/** `compilationsOf` gives the ids of those of one function, by the last part of its name. */
export function makePage(program, ...flags) {
  const [path] = run(seafan, ['--predictable', '--backend=llvm', '--html=out.html', ...flags], program);
  const report = reportOf(path);
  const compilationsOf = (name) =>
    report.compilations.filter((one) => one.name.split('.').pop() === name).map((one) => one.id);
  return { path, report, compilationsOf };
}

export const listings = hasNativeCode ? ['llvm', 'assembly'] : [];
