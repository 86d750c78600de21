// The jobs that start from the overview, on a program that uses a real library.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { buildSync } from 'esbuild';
import { back, click, find, isInView, press, saved, settled, texts } from './browser.mjs';
import { acornPath, makePage, parsingWith } from './library.mjs';
import { suite } from './suite.mjs';

const PROGRAM = `${parsingWith(acornPath)}
const names = [];
function collect(node) {
  if (node.type === 'Identifier') names.push(node.name);
  for (const child of Object.values(node).flat()) if (child instanceof acorn.Node) collect(child);
}
collect(acorn.parse(text, { ecmaVersion: 2022 }));

function countMissing() {
  let count = 0;
  for (const name of names) if (!names.includes(name + '?')) count++;
  return count;
}
countMissing();

function widthOf(token) {
  return token.end - token.start;
}
const [first] = acorn.tokenizer(text, { ecmaVersion: 2022 });
widthOf(first);
widthOf(first);
%OptimizeFunctionOnNextCall(widthOf);
widthOf(first);
widthOf({ end: 2, start: 1 });

globalThis.kept = [];
for (let i = 0; i < 2000; i++) kept.push(JSON.parse(\`{"row\${i % 40}": 1, "column\${Math.floor(i / 40)}": 2}\`));
for (const cell of kept) cell.seen = true;
`;
const { path, report } = makePage(PROGRAM, '--allow-natives-syntax');
const lineOf = (text, program = PROGRAM) => program.split('\n').findIndex((line) => line.includes(text)) + 1;
const functionNamed = (name) => report.functions.find((one) => one.name.split('.').pop() === name);

/** The library in one line, with a source map or without. */
function minifiedPage(sourcemap) {
  const bundle = saved('bundle.js', '');
  buildSync({ entryPoints: [acornPath], outfile: bundle, minify: true, sourcemap, logLevel: 'error' });
  const page = makePage(parsingWith(bundle));
  return { ...page, text: readFileSync(bundle, 'utf8') };
}
const [minified, mapped] = [minifiedPage(false), minifiedPage(true)];

const markedLine = (page, pane) => page.textContent(`${pane} .line:has(.mark.selected)`);

/** Which findings are hot depends on the samples. */
async function showFindingsUpTo(page, selector) {
  while (!(await page.locator(selector).count())) await click(page, '#findings > button');
}

suite('library run', (define) => {
  const test = (title, body, fragment) => define(title, path, body, fragment);

  test('a hot function leads to its findings, which give their function, cost and line', async (page) => {
    const cards = await texts(page, '#findings .finding .headline');
    const hot = report.findings.filter(({ cold }) => !cold);
    assert.equal(cards.length, hot.length);
    hot.forEach(({ share }, index) => assert.ok(Math.abs(parseFloat(cards[index]) - 100 * share) <= 0.5, cards[index]));
    const place = `program.js:${lineOf('names.includes')}:\\d+`;
    assert.ok(
      cards.some((card) => new RegExp(`^[\\d.]+%Linear searchin countMissing${place}$`).test(card)),
      cards.join(),
    );

    await click(page, '#timeline .name', 'countMissing');
    assert.match(await page.textContent('#about h2'), /^countMissing program\.js/);
    assert.match(await page.textContent('#about .finding'), /Linear search.*what to change/);
    assert.match(await markedLine(page, '#script'), /names\.includes/);
    assert.ok(await page.isVisible('#script .line:has(.mark.selected) .gutter.hot'));
    assert.ok(await isInView(page, '#script .mark.selected'));
  });

  test('a finding, its line, its shapes and its failed check are each one click from the next', async (page) => {
    await click(page, '#timeline .name', 'widthOf');
    await click(page, '#about .finding.deopt .headline .to-place');
    assert.match(await markedLine(page, '#script'), new RegExp(`^${lineOf('token.end')} +return token\\.end`));
    await click(page, '#about .finding.current .to-shapes');
    assert.match((await texts(page, '#listed li')).join(), /Token \{type, value, start, end\}.*Object \{end, start\}/);
    assert.ok(await isInView(page, '.picture .node.selected'));
    await click(page, '#shape .to-node', 'The failed check');
    assert.ok(await isInView(page, '.picture .node.selected.deopted'));
    assert.deepEqual(await texts(page, '#source .mark.selected'), ['end']);
    assert.ok(await page.isVisible('#inspector .to-shapes'));
    await click(page, '#inspector .to-place', 'Deoptimization');
    assert.match(await page.textContent('#about .finding.current'), /widthOf/);
  });

  test('a site leads to all its shapes', async (page) => {
    await click(page, '#timeline .name', 'collect');
    await click(page, '#script .line:has-text("node.type ===") .mark', 'type');
    const shapes = await texts(page, '#about [aria-label=Shapes] li');
    assert.ok(shapes.length > 15 && shapes.every((shape) => /Node \{type, start, end/.test(shape)), shapes.join());
    await click(page, '#about [aria-label=Shapes] li:last-child button');
    assert.deepEqual(await texts(page, '#listed li'), shapes);
    assert.equal(await page.textContent('#shape h2'), shapes.at(-1));
    assert.ok(await isInView(page, '.picture .node.selected'));
    await click(page, '#shape [aria-label="Seen at"] .to-place', `program.js:${lineOf('node.type ===')}:`);
    assert.ok(await isInView(page, '#script .mark.selected'));
  });

  test(
    'search finds one shape among thousands',
    async (page) => {
      assert.ok(report.shapes.length > 2000);
      await press(page, '/');
      await page.keyboard.insertText('row37 column48');
      await press(page, 'Enter');
      assert.match(await page.textContent('#shape h2'), /Object \{row37, column48/);
      assert.match(await page.textContent('#listed .pane-title'), /[12] found/);
      assert.ok(await isInView(page, '.picture .node.selected'));
    },
    'view=shapes',
  );

  test('the totals leave out warm-up and the making of the page', async (page) => {
    const exits = report.functions.flatMap(({ events }) => events).filter(({ kind }) => kind === 'deoptimized');
    const warmUps = exits.filter(({ warmUp }) => warmUp).length;
    assert.ok(warmUps > 0 && warmUps < exits.length);
    const totals = await texts(page, '.totals > div');
    assert.ok(
      totals.includes(`${exits.length - warmUps}deoptimizations`) && totals.includes(`${warmUps}warm-ups`),
      totals.join(),
    );
    assert.equal(await page.locator('#timeline tbody .exit.deoptimized').count(), exits.length - warmUps);
    const shares = (await texts(page, '#activities .keys b')).map(parseFloat);
    assert.ok(Math.abs(shares.reduce((a, b) => a + b) - 100) <= shares.length / 2, shares.join());
    assert.doesNotMatch(await page.textContent('#activities'), /making/);
  });

  test('a function that was inlined is drawn as such', async (page) => {
    const [{ id, name }] = report.functions
      .filter(({ name, events }) => name.startsWith('pp') && !events.some(({ kind }) => kind === 'compiling'))
      .filter(({ inlinedIn }) => inlinedIn.some(({ to }) => to === null))
      .sort((a, b) => a.place.offset - b.place.offset);
    const stretch = page.locator('#timeline tbody tr').nth(id).locator('.stretch').last();
    assert.equal(await stretch.getAttribute('class'), 'stretch inlined');
    await stretch.dispatchEvent('click');
    await settled(page);
    // The pane draws only what is in view.
    const scrollOn = (heading) => {
      const pane = document.querySelector('#source .scroller');
      const isDrawn = [...document.querySelectorAll('#source .heading')].some((one) => one.textContent === heading);
      if (!isDrawn) pane.scrollTop += pane.clientHeight / 2;
      return isDrawn;
    };
    await page.waitForFunction(scrollOn, `${name}inlined`);
    assert.ok((await texts(page, '#source .heading')).includes(`${name}inlined`));
  });

  test('going back finds the page scrolled as it was', async (page) => {
    const scrolls = () =>
      page.evaluate(() => ['main', '#timeline .scroller'].map((part) => document.querySelector(part).scrollTop));
    await click(page, '#findings > button');
    await page.locator('#timeline .scroller').evaluate((element) => (element.scrollTop = 200));
    const link = page.locator('.finding .headline .to-place').last();
    await link.scrollIntoViewIfNeeded();
    const before = await scrolls();
    assert.ok(before.every((top) => top > 100));
    await link.dispatchEvent('click');
    await settled(page);
    await back(page);
    assert.deepEqual(await scrolls(), before);
    await press(page, 'S', 'O');
    assert.deepEqual(await scrolls(), before);

    await click(page, '#timeline .name', 'skipSpace');
    const list = page.locator('#script .line-list');
    await list.evaluate((element) => (element.scrollTop = 30));
    await page.selectOption('#script select', { label: 'program.js' });
    await settled(page);
    await back(page);
    assert.equal(await list.evaluate((element) => element.scrollTop), 30);
  });

  test('a term explains itself where it stands', async (page) => {
    await page.locator('.totals .term', { hasText: 'deoptimizations' }).hover();
    assert.match(await page.textContent('#tip:visible'), /^Optimized code rests on guesses/);
    await page.locator('#timeline .keys .term', { hasText: 'baseline' }).focus();
    assert.match(await page.textContent('#tip:visible'), /^The middle tier/);
    await page.locator('#compile-time .term', { hasText: 'eliminate-checks' }).focus();
    assert.match(await page.textContent('#tip:visible'), /^drops type, overflow/);
  });

  test(
    'the flame graph and the call tree lead to the hot call',
    async (page) => {
      const frame = (name) => page.locator('.flames button', { hasText: name }).first();
      const [whole, hot, callee] = await Promise.all(
        ['(root)', 'countMissing', 'includes'].map((name) => frame(name).boundingBox()),
      );
      assert.ok(
        Math.abs(hot.width / whole.width - functionNamed('countMissing').totalSamples / report.runSamples) < 0.01,
      );
      assert.ok(callee.y > hot.y);
      assert.equal(await page.textContent('.call-tree tbody td'), '100%');
      await click(page, '.flames button', 'countMissing');
      assert.equal((await frame('countMissing').boundingBox()).width, (await frame('(root)').boundingBox()).width);
      assert.match(
        (await texts(page, '.call-tree tbody tr')).join('\n'),
        /^.*countMissing.*finding.*\n.*Array\.prototype\.includes/,
      );
      await click(page, '.call-tree .twisty');
      assert.equal(await page.locator('.call-tree tbody tr').count(), 1);
      await click(page, '.call-tree .name', 'countMissing');
      assert.match(await page.textContent('#about .finding'), /Linear search/);
      await back(page);
      await back(page);
      assert.match(await page.textContent('.call-tree tbody tr'), /\(root\)/);
    },
    'view=calls',
  );

  define('a minified file keeps its source', minified.path, async (page) => {
    const inBundle = '.finding:has(.headline:has-text("bundle.js"))';
    await showFindingsUpTo(page, inBundle);
    const card = page.locator(inBundle).first();
    const [excerpt, token] = [
      await card.locator('.excerpt').textContent(),
      await card.locator('.excerpt .selected').textContent(),
    ];
    assert.ok(excerpt.length > 20 && minified.text.includes(excerpt.replace('…', '')), excerpt);
    await card.locator('.headline .to-place').click();
    await settled(page);
    assert.deepEqual(await texts(page, '#script .mark.selected'), [token]);
    assert.ok(await isInView(page, '#script .mark.selected'));
    await page.selectOption('#compilations', String(minified.compilationsOf('skipSpace').at(-1)));
    await settled(page);
    await find(page, 'StringCodeAt');
    assert.deepEqual(await texts(page, '#source .mark.selected'), ['charCodeAt']);
    assert.ok(await isInView(page, '#source .mark.selected'));
  });

  define('a source map shows the file as it was written', mapped.path, async (page) => {
    await showFindingsUpTo(page, '.finding.deopt');
    assert.match((await texts(page, '.finding.deopt .headline .to-place')).join(' '), /^(acorn\.js:\d+:\d+ ?)+$/);
    const lines = readFileSync(acornPath, 'utf8').split('\n');
    const first = lineOf('pp.skipSpace = ', lines.join('\n'));
    const index = (await texts(page, '#compilations option')).findLastIndex((title) =>
      title.includes(`acorn.js:${first}:`),
    );
    await page.selectOption('#compilations', { index });
    await settled(page);
    await find(page, 'StringCodeAt');
    assert.equal(await markedLine(page, '#source'), `${first + 2}${lines[first + 1]}`);
    assert.deepEqual(await texts(page, '#source .mark.selected'), ['charCodeAt']);
    assert.match(await page.textContent('#source .heading'), /acorn\.js$/);
  });
});
