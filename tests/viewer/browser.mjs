// What the viewer's tests and its benchmark share: a headless browser, and pages and traces made on the spot.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { deflateSync, gunzipSync, inflateSync } from 'node:zlib';
import { chromium, firefox } from 'playwright-core';

const build = resolve(process.env.SEAFAN_BUILD ?? fileURLToPath(new URL('../../build', import.meta.url)));

export const seafan = join(build, 'bin/seafan');
export const hasNativeCode = !readFileSync(join(build, 'CMakeCache.txt'), 'utf8').includes('SEAFAN_LLVM:BOOL=OFF');
export const emptyPage = join(build, 'viz/viewer.html');
export const scratch = mkdtempSync(join(tmpdir(), 'seafan-viewer-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));

/** Neither may look up a host or use a proxy, so its own background services reach nothing. */
const BROWSERS = {
  chromium: {
    type: chromium,
    executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium',
    args: ['--disable-gpu', '--disable-quic', '--no-proxy-server', '--host-resolver-rules=MAP * ~NOTFOUND'],
  },
  firefox: {
    type: firefox,
    executablePath: process.env.FIREFOX ?? '/usr/bin/firefox-esr',
    // An ordinary Firefox, driven by WebDriver BiDi, and not Playwright's own build.
    channel: 'moz-firefox',
    firefoxUserPrefs: { 'network.dns.disabled': true, 'network.proxy.type': 0, 'ui.prefersReducedMotion': 1 },
  },
};

export const browserNames = process.env.SEAFAN_BROWSER?.split(',') ?? Object.keys(BROWSERS);

export function launch(name = browserNames[0]) {
  const { type, ...options } = BROWSERS[name];
  if (!existsSync(options.executablePath))
    throw new Error(`${options.executablePath} is missing: install it, or set ${name.toUpperCase()}`);
  return type.launch(options);
}

/** Runs the program in a folder of its own, and gives the paths of the HTML and JSON files that the engine wrote. */
export function run(engine, flags, program, name = 'program.js') {
  const cwd = mkdtempSync(join(scratch, 'run-'));
  writeFileSync(join(cwd, name), program);
  execFileSync(engine, [...flags, name], { cwd, stdio: ['ignore', 'ignore', 'inherit'] });
  return readdirSync(cwd)
    .filter((file) => /\.(html|json)$/.test(file))
    .map((file) => join(cwd, file));
}

export function saved(name, text) {
  const path = join(mkdtempSync(join(scratch, 'file-')), name);
  writeFileSync(path, text);
  return path;
}

/** The path of an unpacked copy of a file in `data/`. */
export function stored(name) {
  return saved(name, gunzipSync(readFileSync(new URL(`data/${name}.gz`, import.meta.url))));
}

const unpack = (text) => JSON.parse(inflateSync(Buffer.from(text, 'base64')));
const REPORT = /(?<=id="report">)[^<]*/;

export const reportOf = (path) => unpack(REPORT.exec(readFileSync(path, 'utf8'))[0]);
export const traceOf = (path, id) =>
  unpack(new RegExp(`data-compilation="${id}">([^<]*)`).exec(readFileSync(path, 'utf8'))[1]);

/** A copy of the page with another report, for tests that must know where the samples fell. */
export function withReport(path, report) {
  const packed = deflateSync(JSON.stringify(report)).toString('base64');
  return saved('edited.html', readFileSync(path, 'utf8').replace(REPORT, packed));
}

/** Waits until the page has shown all that it was asked to. */
export function settled(page) {
  return page.waitForFunction(() => document.querySelector('body:not(:has(.progress)) main:not([aria-busy])'));
}

/** `page.faults` gathers its uncaught errors, and its requests to the network. */
export async function newPage(browser) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, reducedMotion: 'reduce' });
  page.setDefaultTimeout(120_000);
  page.faults = [];
  page.on('pageerror', (error) => page.faults.push(error.message));
  page.on('request', (request) => /^(file|blob|about):/.test(request.url()) || page.faults.push(request.url()));
  return page;
}

let visitCount = 0;

/** The query makes it a new document, even if only the fragment differs from the last. */
export async function visit(page, path, fragment = '') {
  await page.goto(`${pathToFileURL(path)}?${visitCount++}#${fragment}`);
  await settled(page);
}

export async function choose(page, path) {
  await page.setInputFiles('#file', path);
  await settled(page);
}

export async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await settled(page);
  }
}

export function texts(page, selector) {
  return page.locator(selector).allTextContents();
}

export async function click(page, selector, hasText) {
  await page.locator(selector, { hasText }).first().click();
  await settled(page);
}

export async function goToPass(page, name) {
  const index = (await texts(page, '#pass-menu option')).findIndex((label) => label.split(' (')[0] === name);
  await page.selectOption('#pass-menu', { index });
  await settled(page);
}

/** Selects the first node with this in its label. */
export async function find(page, text) {
  await page.fill('#search', text);
  await press(page, 'Enter', 'Escape');
}

/** The browser's Back button. */
export async function back(page) {
  await page.evaluate(() =>
    new Promise((done) => {
      addEventListener('popstate', done, { once: true });
      history.back();
    }).then(() => {}),
  );
  await settled(page);
}

/** Whether one of these elements can be seen: its left end is within its pane, and nothing covers it. */
export function isInView(page, selector) {
  return page.evaluate(
    (selector) =>
      [...document.querySelectorAll(selector)].some((element) => {
        const { left, top, width, height } = element.getBoundingClientRect();
        return element.contains(document.elementFromPoint(left + Math.min(width / 2, 30), top + height / 2));
      }),
    selector,
  );
}

/** The text of the SVG file that the page saves. Firefox's driver does not report downloads. */
export async function savedPicture(page) {
  await page.evaluate(() => {
    const create = URL.createObjectURL;
    globalThis.picture = new Promise((done) => (URL.createObjectURL = (blob) => (done(blob.text()), create(blob))));
    HTMLAnchorElement.prototype.click = () => {};
  });
  await press(page, 'e');
  return page.evaluate(() => globalThis.picture);
}
