// Files that are opened or dropped on the page: node's, and those that cannot be read.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { choose, emptyPage, find, goToPass, run, scratch, settled, texts } from './browser.mjs';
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

function saved(name, text) {
  writeFileSync(join(scratch, name), text);
  return join(scratch, name);
}

suite('files', (test) => {
  test("shows node's graphs and schedule, linked to source and bytecode", emptyPage, async (page) => {
    await choose(page, nodeFile);
    const passes = await texts(page, '#pass-menu option');
    assert.equal(passes[0], 'BytecodeGraphBuilder');
    assert.match(passes.at(-1), /^schedule/);
    assert.deepEqual(await texts(page, '#source .heading'), ['totalprogram.js', 'squareinlined']);

    await goToPass(page, 'Inlining');
    await find(page, 'Multiply');
    assert.deepEqual(await texts(page, '#source .mark.selected'), ['*']);
    assert.deepEqual(await texts(page, '#source .mark.related'), ['square']);
    assert.deepEqual(await texts(page, '#bytecode .selected .mnemonic'), ['Mul']);
    assert.equal(await page.locator('.picture .loop').count(), 1);
  });

  test('takes a dropped file', emptyPage, async (page) => {
    await page.evaluate((text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], 'dropped.json'));
      dispatchEvent(new DragEvent('drop', { dataTransfer }));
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
    assert.match(await page.textContent('.message.notice'), /cut short/);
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
