// A group of tests that share one browser.
import { after, before, describe, it } from 'node:test';
import { launch, open } from './browser.mjs';

/** `define` gets `test(title, path, body, fragment)`, which runs `body` on a fresh page. */
export function suite(name, define) {
  describe(name, () => {
    let browser;
    before(async () => (browser = await launch()));
    after(() => browser?.close());
    define((title, path, body, fragment = '') =>
      it(title, async () => {
        const page = await open(browser, path, fragment);
        try {
          await body(page);
        } finally {
          await page.close();
        }
      }));
  });
}
