// The page of a whole run: the overview, a deoptimization, the shapes, and a program full of markup.
import assert from 'node:assert/strict';
import { back, click, find, hasNativeCode, press, run, savedPicture, seafan, texts } from './browser.mjs';
import { suite } from './suite.mjs';

const FLAGS = ['--allow-natives-syntax', '--html=out.html'];

const [deoptPage] = run(
  seafan,
  FLAGS,
  `function Point(x, y) { this.x = x; this.y = y; }
function getY(point) {
  return point.y;
}
getY(new Point(1, 2));
%OptimizeFunctionOnNextCall(getY);
getY(new Point(1, 2));
getY({ y: 1 });
%OptimizeFunctionOnNextCall(getY);
getY({ y: 1 });
`,
);

const MARKUP = `</script><b id=x>"'&amp;<!--`;
const LINE = `  return item[${JSON.stringify(MARKUP)}] + "</style><i>"; // ${MARKUP}`;
const [markupPage] = run(
  seafan,
  FLAGS,
  `const key = ${JSON.stringify(MARKUP)};
const [get] = Object.values({ ${JSON.stringify(MARKUP)}(item) {
${LINE}
} });
get({ [key]: 'a' });
%OptimizeFunctionOnNextCall(get);
get({ [key]: 'a' });
get({ other: 1, [key]: key });
`,
  '<b id=x>.js',
);

const [hotPage] = run(
  seafan,
  ['--predictable', '--html=out.html'],
  `function divide(x) {
  for (let i = 0; i < 1000; i++) x = Math.sqrt(x + 3);
  return x;
}
function drive(x) { return divide(x); }
for (let round = 0; round < 5e4; round++) globalThis.kept = drive(round + 0.5);
`,
);

const [emptyRunPage] = run(seafan, ['--html=out.html'], '');

suite('run', (test) => {
  const nativeTest = hasNativeCode ? test : () => {};

  nativeTest('samples lead to the hottest function, and to its hottest node', hotPage, async (page) => {
    assert.match(await page.textContent('#activities .keys'), /optimized code \d/);
    const row = page.locator('#timeline tbody tr').first();
    assert.equal(await row.locator('.name').textContent(), 'divide');
    assert.equal(await row.locator('.stretch.baseline').count(), 1);
    await press(page, 'C');
    assert.match(await page.textContent('#compilations option:checked'), /, \d\d%$/);
    await click(page, '[aria-label="Hottest nodes"] button');
    assert.equal(await page.locator('.picture .selected .heat').count(), 1);
    assert.match(await page.textContent('#source .line:has(.selected)'), /^2 /);
  });

  test('says that nothing was compiled, and has every view all the same', emptyRunPage, async (page) => {
    assert.match((await texts(page, '.run-note')).join(), /Nothing was (compiled|optimized)/);
    await press(page, 'F', 'P', 'S', 'V', 'C');
    assert.match(await page.textContent('.placeholder'), /^Nothing was compiled/);
  });

  test('the timeline leads from a deoptimization to its check', deoptPage, async (page) => {
    const row = page.locator('#timeline tbody tr', { hasText: 'getY' });
    const states = await row.locator('.stretch').evaluateAll((all) => all.map((one) => one.classList[1]));
    assert.equal(states.join(' '), 'interpreter compiling optimized interpreter compiling optimized');
    await row.locator('.exit.deoptimized').press('Enter');
    await page.waitForSelector('.picture .node.selected');
    assert.deepEqual(await texts(page, '.picture .node.selected.deopted .op'), ['CheckShape']);
    assert.deepEqual(await texts(page, '#source .mark.selected'), ['y']);
    assert.match(await page.textContent('#inspector'), /Deoptimized here once: wrong map/);
    assert.deepEqual(await texts(page, '[aria-label=Shapes] li'), ['@Point is Point {x, y}']);
    await back(page);
    assert.ok(await page.isVisible('#timeline'));
  });

  test('the overview has findings on the source, and the compile time', deoptPage, async (page) => {
    assert.equal(await page.textContent('.finding.deopt .excerpt'), 'return point.y;');
    assert.match(await page.textContent('.finding.deopt'), /expectedPoint \{x, y\}.*arrivedObject \{y\}/);
    const bars = await texts(page, '#compile-time th');
    assert.ok(bars.includes('LLVM') && bars.includes('fold'));
    await click(page, '.finding.deopt .to-node');
    assert.deepEqual(await texts(page, '.picture .node.selected .op'), ['CheckShape']);
  });

  test('a shape lists where it was made and seen', deoptPage, async (page) => {
    await press(page, 'S');
    await click(page, '.picture .node', 'Point {x, y}');
    assert.match(await page.textContent('[aria-label="Made at"]'), /program\.js:1:/);
    assert.match(await page.textContent('[aria-label="Seen at"]'), /program\.js:3:.*point\.y/);
  });

  test('markup in the program stays text', markupPage, async (page) => {
    const assertShows = async (selector, text) => {
      assert.ok((await texts(page, selector)).join().includes(text), selector);
      assert.equal(await page.locator('#x').count(), 0);
    };
    assert.equal(await page.title(), '<b id=x>.js – Seafan');
    await assertShows('#timeline .name', MARKUP);
    await assertShows('.finding', `{other, ${MARKUP}}`);
    await press(page, 'P');
    await assertShows('#script .line', LINE);
    await press(page, 'S');
    await assertShows('.picture title', MARKUP);
    await press(page, 'C', 'c');
    await find(page, '</style>');
    await assertShows('#compilations', MARKUP);
    await assertShows('#source .line', LINE);
    await assertShows('#inspector h2', '</style><i>');

    const saved = await page.evaluate(
      (text) => new DOMParser().parseFromString(text, 'image/svg+xml').querySelector('parsererror, svg').outerHTML,
      await savedPicture(page),
    );
    assert.doesNotMatch(saved, /parsererror/);
    assert.match(saved, /&lt;\/style&gt;&lt;i&gt;/);
  });
});
