// One compilation of Seafan's: selection across panes, the passes, the two graph views and their export.
import assert from 'node:assert/strict';
import {
  choose,
  click,
  emptyPage,
  find,
  goToPass,
  hasNativeCode,
  press,
  run,
  saved,
  savedPicture,
  seafan,
  settled,
  stored,
  texts,
} from './browser.mjs';
import { suite } from './suite.mjs';

const PROGRAM = `function square(x) {
  return x * x;
}
function total(list) {
  let sum = 0;
  for (let i = 0; i < list.length; i++) sum += square(list[i]);
  return sum;
}
total([1.5, 2.5]);
total([1.5, 2.5]);
%OptimizeFunctionOnNextCall(total);
total([1.5, 2.5]);
`;
const [path, trace] = run(seafan, ['--allow-natives-syntax', '--html=out.html', '--trace-turbo'], PROGRAM);

const [tangledPage] = run(
  seafan,
  ['--allow-natives-syntax', '--html=out.html'],
  `function tangled(n) {
  let sum = 0;
  outer: for (let i = 0; i < n; i++) {
    for (let j = 0; j < i; j++) {
      if (j === 3) continue outer;
      if (i === 8 && j === 1) break outer;
      if (sum > 1e6) return -1;
      sum += i % 2 ? j : i % 3 ? 1 : 2;
    }
    while (sum % 4) sum++;
  }
  return sum;
}
tangled(2);
tangled(10);
%OptimizeFunctionOnNextCall(tangled);
tangled(10);
`,
);

const RULE = 'rule times-nine: Int32Mul(x, 9) => Int32Add(Int32ShiftLeft(x, 3), x)';
const [rulePage] = run(
  seafan,
  ['--allow-natives-syntax', '--html=out.html', `--load-rules=${saved('my.rules', `; Mine.\n${RULE}\n`)}`],
  'function f(x) { return Math.imul(x, 9); }\nf(1);\nf(2);\n%OptimizeFunctionOnNextCall(f);\nf(3);',
);

async function assertProductIsSelected(page) {
  assert.deepEqual(await texts(page, '#source .mark.selected'), ['*']);
  assert.deepEqual(await texts(page, '#source .mark.related'), ['square']);
  assert.deepEqual(await texts(page, '#bytecode .selected .mnemonic'), ['Mul']);
  assert.ok((await texts(page, '.picture .node.selected .op')).includes('Float64Mul'));
  if (!hasNativeCode) return;
  assert.ok((await texts(page, '#llvm .selected .mnemonic')).includes('fmul'));
  assert.match((await texts(page, '#assembly .selected .mnemonic')).join(), /mul[sp]d/);
}

const placeOf = (page, op) => page.locator('.picture .node', { hasText: op }).first().boundingBox();

suite('compilation', (define) => {
  const test = (title, body) => define(title, path, body, 'view=compilation');

  test('a selection in any pane marks all the others, through an inlined call', async (page) => {
    await find(page, 'Float64Mul');
    await assertProductIsSelected(page);
    const listings = [
      ['#assembly .selected', /mul[sp]d/],
      ['#llvm .selected', 'fmul'],
    ];
    const counterparts = [
      ...(hasNativeCode ? listings : []),
      ['#bytecode .selected', 'Mul'],
      ['#source .mark.selected', '*'],
      ['.picture .node.selected .op', 'Float64Mul'],
    ];
    for (const [selector, hasText] of counterparts) {
      const box = await page.locator(selector, { hasText }).first().boundingBox();
      await press(page, 'Escape');
      assert.deepEqual(await texts(page, '#source .mark.selected'), []);
      await page.mouse.click(box.x + Math.min(box.width / 2, 100), box.y + box.height / 2);
      await settled(page);
      await assertProductIsSelected(page);
    }
  });

  test('a pass shows what it added and removed, and a node its history', async (page) => {
    await goToPass(page, 'speculate-operators');
    await press(page, '0');
    assert.ok((await texts(page, '.picture .removed .op')).includes('JSMul'));
    assert.ok((await texts(page, '.picture .added .op')).includes('Float64Mul'));
    await click(page, '.picture .removed .op', 'JSMul');
    const history = await texts(page, '[aria-label=History] li');
    assert.match(history[0], /^madeinline: inline/);
    assert.match(history.at(-1), /^removedspeculate-operators: \w/);
    assert.match(await page.textContent('[aria-label=Became]'), /Float64Mul/);
    await press(page, 'Escape', 'd');
    assert.equal(await page.locator('.picture .node:is(.added, .removed)').count(), 0);
  });

  test('the selected node stays where it is from pass to pass', async (page) => {
    await find(page, 'Float64Mul');
    const before = await placeOf(page, 'Float64Mul');
    const pass = await page.inputValue('#pass-slider');
    await press(page, '[', '[');
    assert.notEqual(await page.inputValue('#pass-slider'), pass);
    const after = await placeOf(page, 'Float64Mul');
    assert.ok(Math.hypot(after.x - before.x, after.y - before.y) < 2);
  });

  test('the sea tells edges apart, and hides frame states until asked', async (page) => {
    assert.equal(await page.locator('.picture .loop').count(), 1);
    await press(page, 'g', '0');
    const count = (selector) => page.locator(`.picture ${selector}`).count();
    for (const kind of ['value', 'effect', 'control']) assert.ok(await count(`.edge.${kind}`), kind);
    assert.equal(await count('.state'), 0);
    await press(page, 's', '0');
    assert.ok((await count('.node.state')) && (await count('.edge.state')));
  });

  test('focus shows a neighbourhood, and a reload brings it back', async (page) => {
    await find(page, 'Float64Mul');
    await press(page, '1', 'T');
    const focused = await texts(page, '.picture .node .op');
    assert.deepEqual(focused, ['LoadElement', 'Float64Mul', 'Float64Add']);
    await page.reload();
    await settled(page);
    assert.deepEqual(await texts(page, '.picture .node .op'), focused);
    assert.equal(await page.getAttribute('html', 'data-theme'), 'dark');
    assert.match(await page.textContent('.picture .selected title'), /a \* b/);
    await press(page, 'u');
    assert.deepEqual(await texts(page, '.picture .node.selected .op'), ['Float64Add']);
  });

  test('saves an SVG file that has its own colours, and the selection', async (page) => {
    await find(page, 'Float64Mul');
    const picture = await savedPicture(page);
    assert.match(picture, /^<svg xmlns="http:\/\/www.w3.org\/2000\/svg"/);
    assert.match(picture, /<tspan class="op" fill="rgb\([^>]*>Float64Mul</);
    const selected = [
      ...picture.matchAll(/<g class="[^"]*selected".*?<rect [^>]*fill="(.*?)".*?class="op"[^>]*>(\w+)/gs),
    ];
    assert.deepEqual(
      selected.map((match) => match.slice(1)),
      [['rgb(255, 229, 143)', 'Float64Mul']],
    );
  });

  define(
    'no blocks overlap, and no edge runs through one',
    tangledPage,
    async (page) => {
      await goToPass(page, 'lift');
      const picture = await savedPicture(page);
      const blocks = [...picture.matchAll(/class="body" x="(.*?)" y="(.*?)" width="(.*?)" height="(.*?)"/g)].map(
        (match) => {
          const [x, y, width, height] = match.slice(1).map(Number);
          return [x, y, x + width, y + height];
        },
      );
      const stretches = [...picture.matchAll(/class="shaft" d="(.*?)"/g)].flatMap(([, path]) => {
        const points = path.match(/[\d.]+,[\d.]+/g).map((point) => point.split(',').map(Number));
        return points.slice(1).map(([x, y], index) => {
          const [fromX, fromY] = points[index];
          return [Math.min(x, fromX), Math.min(y, fromY), Math.max(x, fromX), Math.max(y, fromY)];
        });
      });
      assert.ok(blocks.length > 12 && stretches.length > blocks.length);
      assert.equal(picture.match(/class="loop"/g).length, 3);
      for (const block of blocks) {
        const meets = ([left, top, right, bottom]) =>
          left < block[2] && block[0] < right && top < block[3] && block[1] < bottom;
        assert.deepEqual([...blocks, ...stretches].filter(meets), [block]);
      }
    },
    'view=compilation',
  );

  define("opens a file of the first release's", emptyPage, async (page) => {
    await choose(page, stored('seafan-version-1.json'));
    assert.equal(await page.textContent('#messages'), '');
    await find(page, 'Float64Mul');
    assert.deepEqual(await texts(page, '#source .mark.selected'), ['*']);
    assert.match(await page.textContent('#assembly .selected'), /mulsd/);
    assert.match(await page.textContent('[aria-label=History]'), /speculate-number from #\d+ JSMul/);
    assert.ok((await texts(page, '.picture .check .op')).includes('CheckShape'));
  });

  define(
    'quotes a rule of --load-rules',
    rulePage,
    async (page) => {
      await find(page, 'times-nine');
      await click(page, '[aria-label=History] button.rule', 'times-nine');
      assert.deepEqual(await texts(page, '#rule .line'), [`2${RULE}`]);
    },
    'view=compilation',
  );

  define('opens a file of --trace-turbo', emptyPage, async (page) => {
    await choose(page, trace);
    await find(page, 'Float64Mul');
    await assertProductIsSelected(page);
  });
});
