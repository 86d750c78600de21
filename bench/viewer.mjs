// Times the viewer in headless Chromium on large compilations. Usage: node bench/viewer.mjs
import { statSync } from 'node:fs';
import { launch, newPage, press, run, seafan, visit } from '../tests/viewer/browser.mjs';

/** A loop over so many branches, each with loads, arithmetic and a store. */
function program(branches) {
  const branch = (_, n) =>
    `    if ((i + ${n}) % 3) sum = (sum + list[(i + ${n}) & 7] * point.x) | 0; else point.y = sum ^ ${n};`;
  return `function large(list, point) {
  let sum = 0;
  for (let i = 0; i < 6; i++) {
${Array.from({ length: branches }, branch).join('\n')}
  }
  return sum;
}
const call = () => large([1, 2, 3, 4, 5, 6, 7, 8], { x: 1, y: 2 });
call();
call();
%OptimizeFunctionOnNextCall(large);
call();`;
}

async function timed(work) {
  const start = performance.now();
  const result = await work();
  return [Math.round(performance.now() - start), result];
}

const painted = (page) =>
  page.evaluate(() => new Promise((done) => globalThis.requestAnimationFrame(() => setTimeout(done))));

async function timeKeys(page, ...keys) {
  const [time] = await timed(() => press(page, ...keys).then(() => painted(page)));
  return time;
}

const browser = await launch();
const rows = [];
for (const branches of [70, 340]) {
  const flags = ['--allow-natives-syntax', '--html=out.html', '--no-use-osr', '--trace-turbo-filter=large'];
  const [path] = run(seafan, flags, program(branches));
  const page = await newPage(browser);
  const [first] = await timed(() => visit(page, path, 'view=compilation'));
  const counts = [];
  const steps = [];
  while ((await page.inputValue('#pass-slider')) !== '0') {
    counts.push(Number(/([\d,]+) nodes/.exec(await page.textContent('#pass-summary .muted'))[1].replaceAll(',', '')));
    steps.push(await timeKeys(page, '['));
  }
  steps.sort((a, b) => a - b);
  rows.push({
    'final nodes': counts[0],
    'most nodes': Math.max(...counts),
    'page kB': Math.round(statSync(path).size / 1000),
    'open ms': first,
    'median pass ms': steps[steps.length >> 1],
    'slowest pass ms': steps.at(-1),
    'select ms': await timeKeys(page, 'j'),
    'pan ms': await timeKeys(page, 'ArrowDown'),
    'sea ms': await timeKeys(page, 'g'),
  });
  await page.close();
}
await browser.close();
console.table(rows);
