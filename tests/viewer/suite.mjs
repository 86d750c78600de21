// Groups of tests, which all run in each browser in turn. With SEAFAN_SCREENSHOTS=FOLDER, each leaves a picture of its end.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { browserNames, launch, newPage, texts, visit } from './browser.mjs';

const tests = [];

/** `define` gets `test(title, path, body, fragment)`, which runs `body` on a freshly loaded page. */
export function suite(name, define) {
  // Starting a browser is slow, so it waits until every imported file has added its tests.
  if (tests.length === 0) queueMicrotask(() => browserNames.forEach(runIn));
  define((title, path, body, fragment) => tests.push({ title: `${name}: ${title}`, path, body, fragment }));
}

function runIn(browserName) {
  describe(browserName, () => {
    let browser, page;
    before(async () => (page = await newPage((browser = await launch(browserName)))));
    after(() => browser?.close());
    for (const { title, path, body, fragment } of tests) {
      it(title, async () => {
        await visit(page, path, fragment);
        try {
          await body(page);
        } finally {
          const folder = process.env.SEAFAN_SCREENSHOTS;
          const file = `${browserName}-${title}`.match(/\w+/g).slice(0, 9).join('-');
          if (folder) await page.screenshot({ path: join(folder, `${file}.png`) });
        }
        const failures = (await texts(page, '.message.error')).filter((text) => text.startsWith('Cannot show'));
        assert.deepEqual([...page.faults.splice(0), ...failures], []);
      });
    }
  });
}
