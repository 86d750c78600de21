// What the viewer's tests and its benchmark share: a headless Chromium, and pages and traces made on the spot.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';

const build = resolve(process.env.SEAFAN_BUILD ?? fileURLToPath(new URL('../../build', import.meta.url)));

export const seafan = join(build, 'bin/seafan');
export const hasNativeCode = !readFileSync(join(build, 'CMakeCache.txt'), 'utf8').includes('SEAFAN_LLVM:BOOL=OFF');
export const emptyPage = join(build, 'viz/viewer.html');
export const scratch = mkdtempSync(join(tmpdir(), 'seafan-viewer-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));

export function launch() {
  const executablePath = process.env.CHROMIUM ?? '/usr/bin/chromium';
  if (!existsSync(executablePath)) throw new Error(`${executablePath} is missing: install chromium, or set CHROMIUM`);
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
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

/** Waits until the page has shown all that it was asked to. */
export function settled(page) {
  return page.waitForSelector('body:not(:has(.progress)) main:not([aria-busy])');
}

/** An uncaught error or a request to the network is thrown from `page.close()`. */
export async function open(browser, path, fragment = '', options = {}) {
  const page = await browser.newPage({ viewport: { width: 1600, height: 1000 }, reducedMotion: 'reduce', ...options });
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('request', (request) => /^(file|blob):/.test(request.url()) || faults.push(request.url()));
  const close = page.close.bind(page);
  page.close = async () => {
    await close();
    if (faults.length) throw new Error(faults.join('\n'));
  };
  await page.goto(`${pathToFileURL(path)}#${fragment}`);
  await settled(page);
  return page;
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
  await page.selectOption('#pass-menu', { label: name });
  await settled(page);
}

/** Selects the first node with this in its label. */
export async function find(page, text) {
  await page.fill('#search', text);
  await press(page, 'Enter', 'Escape');
}
