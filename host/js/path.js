// Node's `path`, for POSIX.

const { requireObject, requireType } = require('errors');
const { refusals, withLazyExports } = require('exports');

const checked = (path) => requireType('path', 'string', path);
const isAbsolute = (path) => checked(path).startsWith('/');
const withoutTrailingSlashes = (path) => checked(path).replace(/(?<!\/)\/+$/, '');

// Without empty steps, "." and, as far as possible, "..".
function stepsOf(path) {
  const steps = [];
  for (const step of path.split('/')) {
    if (step === '' || step === '.') continue;
    if (step === '..' && steps.length > 0 && steps.at(-1) !== '..') steps.pop();
    else if (step !== '..' || !isAbsolute(path)) steps.push(step);
  }
  return steps;
}

function normalize(path) {
  const root = isAbsolute(path) ? '/' : '';
  const steps = stepsOf(path).join('/');
  if (root && !steps) return root;
  return root + (steps || '.') + (path.endsWith('/') ? '/' : '');
}

const join = (...paths) => normalize(paths.filter((path) => checked(path) !== '').join('/'));

function resolve(...paths) {
  const start = paths.findLastIndex(isAbsolute);
  const parts = start < 0 ? [native.workingDirectory(), ...paths] : paths.slice(start);
  return '/' + stepsOf(parts.join('/')).join('/');
}

function relative(from, to) {
  const [source, target] = [from, to].map((path) => stepsOf(resolve(path)));
  let shared = 0;
  while (shared < source.length && source[shared] === target[shared]) shared++;
  return [...source.slice(shared).fill('..'), ...target.slice(shared)].join('/');
}

function dirname(path) {
  const slash = withoutTrailingSlashes(path).lastIndexOf('/');
  if (slash <= 0) return isAbsolute(path) ? '/' : '.';
  return slash === 1 && isAbsolute(path) ? '//' : path.slice(0, slash);
}

function basename(path, suffix = '') {
  if (requireType('suffix', 'string', suffix) === checked(path)) return '';
  const base = withoutTrailingSlashes(path).split('/').at(-1);
  return suffix && base.endsWith(suffix) && base !== suffix ? base.slice(0, -suffix.length) : base;
}

function extname(path) {
  const base = basename(path);
  const dot = base.lastIndexOf('.');
  return dot <= 0 || base === '..' ? '' : base.slice(dot);
}

function parse(path) {
  const [root, base, ext] = [isAbsolute(path) ? '/' : '', basename(path), extname(path)];
  const dir = path.slice(0, Math.max(withoutTrailingSlashes(path).lastIndexOf('/'), 0)) || root;
  return { root, dir, base, ext, name: base.slice(0, base.length - ext.length) };
}

function format(parts) {
  const { root, dir, base, name, ext } = requireObject('pathObject', parts);
  const folder = dir || root || '';
  const file = base || `${name || ''}${ext && ext[0] !== '.' ? '.' : ''}${ext || ''}`;
  return folder === '' || folder === root ? `${folder}${file}` : `${folder}/${file}`;
}

const path = { resolve, normalize, isAbsolute, join, relative, dirname, basename, extname, format, parse };
Object.assign(path, { toNamespacedPath: (given) => given, sep: '/', delimiter: ':', posix: path });
Object.assign(path, refusals('node:path', 'matchesGlob'));
return withLazyExports(path, { win32: () => require('windows_path') });
