// Files that are opened or dropped on the page: node's, and those that cannot be read.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { choose, emptyPage, find, goToPass, isInView, press, run, saved, settled, stored, texts } from './browser.mjs';
import { suite } from './suite.mjs';

const PROGRAM = `
function square(x) { return x * x; }
function total(list) {
  let sum = 0;
  for (let i = 0; i < list.length; i++) sum += square(list[i]);
  return sum;
}
%PrepareFunctionForOptimization(square);
%PrepareFunctionForOptimization(total);
total([1, 2, 3]);
total([1, 2, 3]);
%OptimizeFunctionOnNextCall(total);
total([1, 2, 3]);
`;
const [nodeFile] = run(
  process.execPath,
  ['--allow-natives-syntax', '--trace-turbo', '--trace-turbo-filter=total'],
  PROGRAM,
);
const nodeText = readFileSync(nodeFile, 'utf8');

suite('files', (test) => {
  test("shows node's graphs and schedule, linked to source and bytecode", emptyPage, async (page) => {
    await choose(page, nodeFile);
    const passes = await texts(page, '#pass-menu option');
    assert.equal(passes[0], 'BytecodeGraphBuilder');
    assert.ok(passes.some((pass) => pass.startsWith('schedule')));
    assert.deepEqual(await texts(page, '#source .heading'), ['totalprogram.js', 'squareinlined']);

    await goToPass(page, 'Inlining');
    await find(page, 'Multiply');
    assert.deepEqual(await texts(page, '#source .mark.selected'), ['*']);
    assert.deepEqual(await texts(page, '#source .mark.related'), ['square']);
    assert.deepEqual(await texts(page, '#bytecode .selected .mnemonic'), ['Mul']);
    assert.equal(await page.locator('.picture .loop').count(), 1);
  });

  test("shows Turboshaft's graphs, linked to the earlier ones and to machine code", emptyPage, async (page) => {
    await choose(page, stored('node-26.json'));
    const passes = await texts(page, '#pass-menu option');
    assert.equal(passes.filter((pass) => pass.startsWith('Turboshaft')).length, 8);
    await find(page, 'OverflowCheckedBinop mul');
    assert.deepEqual(await texts(page, '#source .mark.selected'), ['*']);
    assert.deepEqual(await texts(page, '#bytecode .selected .mnemonic'), ['Mul']);
    assert.ok((await texts(page, '#assembly .selected .mnemonic')).includes('imull'));
    assert.equal(await page.locator('#loops .loop-list button').count(), 1);
    const forms = {
      TurboshaftOptimize: 'OverflowCheckedBinop',
      TurboshaftBuildGraph: 'WordBinopDeoptOnOverflow',
      Typer: 'SpeculativeNumberMultiply',
    };
    for (const [pass, op] of Object.entries(forms)) {
      await goToPass(page, pass);
      assert.ok((await texts(page, '.picture .selected .op')).includes(op), pass);
    }
    await goToPass(page, 'TurboshaftOptimize');
    await press(page, 'g');
    assert.ok(await isInView(page, '.picture .box.selected'));
    assert.ok(await page.locator('.picture .edge.control').count());
  });

  test("claims no line number of V8's until it has the script", emptyPage, async (page) => {
    const numbers = async () => (await texts(page, '#source .gutter')).join(' ');
    await choose(page, nodeFile);
    assert.equal(await numbers(), '+0 +1 +2 +3 +4 +0');
    assert.match(await page.textContent('.message.notice'), /Drop program\.js here/);
    await choose(page, saved('program.js', `// Edited since.${PROGRAM}`));
    assert.equal(await numbers(), '+0 +1 +2 +3 +4 +0');
    await choose(page, saved('program.js', PROGRAM));
    assert.equal(await numbers(), '3 4 5 6 7 2');
    assert.equal(await page.textContent('#messages'), '');
  });

  test('names the phases that it cannot show', emptyPage, async (page) => {
    await choose(page, saved('new.json', nodeText.replace('"type":"schedule"', '"type":"hologram"')));
    assert.match(await page.textContent('#messages'), /cannot show the phases of type hologram/);
  });

  test('takes a dropped file', emptyPage, async (page) => {
    await page.evaluate((text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], 'dropped.json'));
      dispatchEvent(Object.assign(new Event('drop'), { dataTransfer }));
    }, nodeText);
    await settled(page);
    assert.deepEqual(await texts(page, '#compilations option'), ['dropped.json (V8)']);
  });

  test('shows a truncated file as far as it goes', emptyPage, async (page) => {
    await choose(page, saved('cut.json', nodeText.slice(0, nodeText.indexOf('"V8.TFTyper"') + 500)));
    assert.match(
      (await texts(page, '#pass-menu option')).join(),
      /^BytecodeGraphBuilder,Inlining,EarlyGraphTrimming[^,]*$/,
    );
    assert.match(await page.textContent('#messages'), /cut short/);
  });

  test('reads a file with a byte order mark and CRLF like a clean one', emptyPage, async (page) => {
    await choose(page, nodeFile);
    const clean = await texts(page, '#pass-menu option');
    await choose(page, saved('windows.json', `\ufeff${nodeText.replaceAll('\n', '\r\n')}`));
    assert.equal(await page.textContent('#compilations option:checked'), 'windows.json (V8)');
    assert.deepEqual(await texts(page, '#pass-menu option'), clean);
    assert.doesNotMatch(await page.textContent('#messages'), /damaged|Cannot/);
  });

  test('says why it cannot read a file', emptyPage, async (page) => {
    const causes = [
      ['', /it is empty/],
      ['function f() {}', /not valid JSON/],
      ['{"name": "a package"}', /no list of "phases"/],
      ['{"seafanVersion": 99, "phases": []}', /version 99, and this page reads version 1/],
      ['{"phases": []}', /none of its phases is a graph/],
      ['{"phases": [{"name": "a", "type": "graph"}]}', /phase 1 is malformed/],
    ];
    for (const [text, cause] of causes) {
      await choose(page, saved('bad.json', text));
      const message = await page.textContent('.message.error');
      assert.match(message, /^Cannot read bad\.json/);
      assert.match(message, cause);
    }
  });
});
