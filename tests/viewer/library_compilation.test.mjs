// The jobs that are done in a compilation, on the functions of a real library.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import {
  back,
  choose,
  click,
  find,
  goToPass,
  isInView,
  press,
  run,
  settled,
  texts,
  traceOf,
  withReport,
} from './browser.mjs';
import { acornPath, listings, makePage, parsingWith } from './library.mjs';
import { suite } from './suite.mjs';

const { path, report, compilationsOf } = makePage(parsingWith(acornPath));
/** It has long lines, and loops from several inlined functions. */
const large = compilationsOf('checkUnreserved').at(-1);
const skipSpace = compilationsOf('skipSpace');
const lineOf = (text) =>
  readFileSync(acornPath, 'utf8')
    .split('\n')
    .findIndex((line) => line.includes(text)) + 1;

/** A page on which the last loop of the large function has two samples, and its start has one. */
function withFewSamples() {
  const phases = traceOf(path, large).phases.flatMap((phase) => phase.seafan ?? []);
  const { blocks } = phases.findLast((phase) => phase.blocks.length);
  const header = blocks.findLastIndex((_, index) =>
    blocks.slice(index).some((later) => later.successors.includes(index)),
  );
  const edited = structuredClone(report);
  const nodeSamples = { [blocks[0].nodes[0]]: 1, [blocks[header].nodes.at(-1)]: 2 };
  Object.assign(
    edited.compilations.find(({ id }) => id === large),
    { samples: 3, nodeSamples },
  );
  return [withReport(path, edited), header];
}
const [sampledPath, hotHeader] = withFewSamples();

const [nodeFile] = run(
  process.execPath,
  ['--allow-natives-syntax', '--trace-turbo', '--trace-turbo-filter=pp.skipSpace'],
  `const acorn = require(${JSON.stringify(acornPath)});
const { skipSpace } = acorn.Parser.prototype;
const parse = () => acorn.parse('let a = 1; // one\\n/* two */ a;', { ecmaVersion: 2022 });
%PrepareFunctionForOptimization(skipSpace);
parse();
%OptimizeFunctionOnNextCall(skipSpace);
parse();`,
);

async function assertCounterpartsInView(page, why) {
  const marked = [
    '#source .mark:is(.selected, .related)',
    '#bytecode .line:is(.selected, .related)',
    '.picture .node:is(.selected, .related)',
    ...listings.map((pane) => `#${pane} .line:is(.selected, .related)`),
  ];
  for (const selector of marked) assert.ok(await isInView(page, selector), `${selector} after ${why}`);
}

/** The centre of each node in the picture, on the screen. */
const placesOfNodes = (page) =>
  page.locator('.picture .node:not(.removed, .changed) > rect').evaluateAll((rects) =>
    rects.map((rect) => {
      const { x, y, width } = rect.getBoundingClientRect();
      return [rect.parentNode.dataset.id, { x: x + width / 2, y }];
    }),
  );

suite('library compilation', (define) => {
  const test = (title, body, fragment = '') =>
    define(title, path, body, `view=compilation&compilation=${large}&${fragment}`);

  test('a selection brings its counterparts into view in every pane', async (page) => {
    for (const query of ['Return', 'Phi', 'CheckShape currentThisScope', 'Constant', 'Loop']) {
      await find(page, query);
      await assertCounterpartsInView(page, query);
    }
    for (const pane of ['bytecode', ...listings]) {
      const list = page.locator(`#${pane} .line-list`);
      for (const share of [0.15, 0.4]) {
        const point = await list.evaluate((element, share) => {
          element.scrollTop = share * element.scrollHeight;
          element.dispatchEvent(new Event('scroll'));
          const { top, left } = element.getBoundingClientRect();
          const line = [...element.querySelectorAll('.line.linked')].find(
            (one) => one.getBoundingClientRect().top > top,
          );
          line.scrollIntoView({ block: 'nearest' });
          return [left + 20, line.getBoundingClientRect().top + 9];
        }, share);
        await page.mouse.click(...point);
        await settled(page);
        assert.ok(await isInView(page, `#${pane} .line.selected`));
        assert.ok(await isInView(page, '#source .mark:is(.selected, .related)'), `${pane} at ${share}`);
        assert.ok(await isInView(page, '.picture .node:is(.selected, .related), .absence'), `${pane} at ${share}`);
      }
    }
  });

  test('the source scrolls sideways, and the selection stays in view from pass to pass', async (page) => {
    await find(page, 'StringEqual');
    assert.deepEqual(await texts(page, '#source .mark.selected'), ['===']);
    assert.ok(await isInView(page, '#source .mark.selected'));
    await page.locator('#source .line-list').evaluate((list) => (list.scrollLeft = list.scrollWidth));
    await page.locator('.canvas').dispatchEvent('wheel', { deltaY: 2000 });
    assert.ok(!(await isInView(page, '.picture .node.selected')));
    await find(page, 'StringEqual');
    await assertCounterpartsInView(page, 'scrolling');
    await page.locator('#source .mark', { hasText: 'ecmaVersion' }).first().dispatchEvent('click');
    assert.ok(await isInView(page, '#source .mark.selected'));
    await page.locator('#source .mark', { hasText: 'indexOf' }).first().dispatchEvent('click');
    assert.ok(await isInView(page, '#source .mark.selected'));
    assert.ok(await page.locator('#source .line-list').evaluate((list) => list.scrollLeft > 0));

    await find(page, 'CheckBounds currentThisScope');
    for (const [pass, op] of [
      ['speculate-elements', /^CheckBounds/],
      ['lift', /^JSCall/],
    ]) {
      await goToPass(page, pass);
      assert.ok(await isInView(page, '.picture .node.selected'), pass);
      assert.match((await texts(page, '.picture .node.selected .op')).join(), op);
    }
  });

  define(
    'the list of loops leads to the hottest, even with three samples',
    sampledPath,
    async (page) => {
      const loops = await texts(page, '#loops .loop-list button');
      assert.ok(loops.length >= 3);
      assert.match(loops[0], new RegExp(`^current\\w+Scope:\\d+B${hotHeader}2 of 3 samples$`));
      await click(page, '#loops .loop-list button');
      assert.deepEqual(await texts(page, '.picture .node.selected .op'), ['Loop']);
      await assertCounterpartsInView(page, 'choosing a loop');
      assert.ok((await texts(page, '.picture .loop')).includes(`loop B${hotHeader}, 2 of 3 samples`));
      assert.ok(await page.locator('.picture .heat').count());
      assert.ok(await page.locator('#source .gutter.hot').count());
      await goToPass(page, 'speculate-operators');
      assert.match((await texts(page, '#loops .loop-list button'))[0], /2 of 3 samples$/);
    },
    `view=compilation&compilation=${large}`,
  );

  test('search tells which pass and rule removed a check, and the rule leads to its text', async (page) => {
    await page.fill('#search', 'CheckShape currentVarScope');
    const rows = await texts(page, '.results button');
    assert.ok(rows.length > 1 && rows.every((row) => /CheckShape.*currentVarScope:\d+/.test(row)), rows.join());
    await click(page, '.results button', 'removed by eliminate-loads: known-shape');
    assert.equal(await page.textContent('#pass-menu option:checked'), 'eliminate-loads');
    assert.match(await page.textContent('#inspector .fate'), /^Removed by eliminate-loads: known-shape$/);
    await press(page, 'f');
    assert.ok(await isInView(page, '.picture .node.removed.selected'));
    assert.ok((await page.locator('.picture .node').count()) < 100);
    await click(page, '#inspector .fate button.rule');
    assert.match(await page.textContent('#rule h3'), /eliminate_loads\.cpp$/);
    assert.ok(await isInView(page, '#rule .mark.selected'));
    assert.match(await page.textContent('#rule .line:has(.selected)'), /edit_\..*"known-shape"/);
  });

  test('a place in the source lists the checks that it lost', async (page) => {
    await click(page, '#source .mark', 'end');
    assert.match(
      await page.textContent('[aria-label="Removed checks"] li'),
      /CheckShape.* by eliminate-loads: known-shape/,
    );
    await click(page, '[aria-label="Removed checks"] .node-link');
    await goToPass(page, 'result');
    assert.match(await page.textContent('.absence'), /^The selection was removed by eliminate-loads$/);
    assert.ok(await isInView(page, '.picture .node.related'));
    await click(page, '.absence button');
    assert.ok(await isInView(page, '.picture .node.removed.selected'));
  });

  test(
    'from pass to pass, no node of the sea moves sideways or far',
    async (page) => {
      await goToPass(page, 'remove-dead-code');
      await find(page, 'Branch');
      let [before, compared] = [new Map(await placesOfNodes(page)), 0];
      while ((await page.inputValue('#pass-slider')) !== '0') {
        await press(page, '[');
        const after = new Map(await placesOfNodes(page));
        for (const [id, { x, y }] of [...after].filter(([id]) => before.has(id))) {
          const [right, down] = [x - before.get(id).x, y - before.get(id).y];
          assert.ok(Math.abs(right) < 1 && Math.abs(down) < 160, `#${id} moved by ${right}, ${down}`);
          compared++;
        }
        before = after;
      }
      assert.ok(compared > 50);
    },
    'graph=sea',
  );

  test('Back undoes one step at a time', async (page) => {
    const shown = async () => [
      await page.inputValue('#pass-slider'),
      await texts(page, '#inspector h2'),
      await texts(page, '.toolbar [aria-pressed=true]'),
    ];
    const steps = [
      () => find(page, 'Return'),
      () => press(page, '['),
      () => press(page, 'j'),
      () => press(page, 'f'),
      () => press(page, 'g'),
    ];
    const seen = [];
    for (const step of steps) {
      seen.push(await shown());
      await step();
      assert.notDeepEqual(await shown(), seen.at(-1));
    }
    for (const earlier of seen.reverse()) {
      await back(page);
      assert.deepEqual(await shown(), earlier);
    }
  });

  test('the menu tells the compilations of one function apart', async (page) => {
    const titles = (await texts(page, '#compilations option')).filter((title) => title.includes('pp.skipSpace,'));
    const line = lineOf('pp.skipSpace = function');
    assert.match(
      titles[0],
      new RegExp(`, 1 of ${titles.length}, (ended in warm-up|deoptimized: .+), acorn\\.js:${line}:`),
    );
    assert.match(titles[1], /, 2 of \d/);
  });

  define(
    'two compilations of a function stand side by side',
    path,
    async (page) => {
      await click(page, '#compare-tab');
      assert.equal(await page.inputValue('#right-menu'), String(skipSpace.at(-1)));
      await page.fill('#right-search', 'Loop');
      await press(page, 'Enter', 'Escape');
      for (const side of ['left', 'right']) {
        assert.ok(await isInView(page, `#${side} .picture .node.selected`), side);
        assert.ok(await isInView(page, `#${side}-source .mark.selected`), side);
      }
      await click(page, '#left > .toolbar button', 'Op counts');
      await page.selectOption('#left-pass-menu', { label: 'lift' });
      await settled(page);
      assert.deepEqual(await texts(page, '.pass-menu option:checked'), ['lift', 'result']);
      assert.match(await page.textContent('#left .op-counts'), /JSLoad|JSGet/);
      const checks = await page.textContent('#right .op-counts th + th');
      assert.equal(await page.textContent('#right .op-counts tr'), `checks${checks}+${checks}`);
    },
    `view=compilation&compilation=${skipSpace[0]}`,
  );

  define(
    "V8's compilation stands beside ours, with its true lines",
    path,
    async (page) => {
      await choose(page, nodeFile);
      assert.match(await page.textContent('#right-menu option:checked'), /\(V8\)$/);
      const line = String(lineOf('pp.skipSpace = function'));
      assert.deepEqual(
        [(await texts(page, '#left-source .gutter'))[0], (await texts(page, '#right-source .gutter'))[0]],
        [line, line],
      );
      await click(page, '#left-source .mark', 'charCodeAt');
      assert.deepEqual(await texts(page, '#right-source .mark.selected'), ['charCodeAt']);
      assert.ok(await isInView(page, '#right .picture .node.selected'));
    },
    `view=compare&compilation=${skipSpace.at(-1)}`,
  );
});
