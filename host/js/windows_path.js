// path.win32. A path is split into its root and a tail, which then follows the POSIX rules.

const { requireObject, requireType } = require('errors');
const posix = require('path');

const toSlashes = (path) => path.replaceAll('\\', '/');
const toBackslashes = (path) => path.replaceAll('/', '\\');

// The device is a drive or a network share. `root` is as it was written; `device` and `tail` have forward slashes.
function split(path) {
  const text = toSlashes(requireType('path', 'string', path));
  const [root, share, drive = ''] = /^(?:(\/\/[^/]+\/+[^/]+)|([a-z]:))?\/?/i.exec(text);
  const device = share ? `/${share.replace(/\/+/g, '/')}` : drive;
  return {
    root: path.slice(0, root.length),
    device,
    isAbsolute: Boolean(share) || root.endsWith('/'),
    tail: text.slice(root.length),
  };
}

function normalize(path) {
  const { device, isAbsolute, tail } = split(path);
  const normal = posix.normalize(isAbsolute ? `/${tail}` : tail);
  // A relative path must not come to name a drive.
  return toBackslashes((device || (/^[a-z]:/i.test(normal) ? './' : '')) + normal);
}

// Only a first part that starts as a share does may make one.
function join(...paths) {
  const parts = paths.filter((path) => requireType('path', 'string', path) !== '').map(toSlashes);
  return normalize(/^\/\/[^/]/.test(parts[0]) ? parts.join('/') : parts.join('/').replace(/^\/+/, '/'));
}

function resolve(...paths) {
  const parts = [native.workingDirectory(), ...paths].map(split);
  const device = parts.findLast((part) => part.device)?.device ?? '';
  const onDevice = parts.filter((part) => !part.device || part.device.toLowerCase() === device.toLowerCase());
  return toBackslashes(
    device + posix.resolve(...onDevice.map(({ isAbsolute, tail }) => (isAbsolute ? `/${tail}` : tail))),
  );
}

function relative(from, to) {
  const [source, target] = [from, to].map((path) => split(resolve(path)));
  if (source.device.toLowerCase() !== target.device.toLowerCase()) return resolve(to);
  const [up, down] = [source, target].map(({ tail }) => tail.split('/').filter(Boolean));
  let shared = 0;
  while (shared < up.length && up[shared].toLowerCase() === down[shared]?.toLowerCase()) shared++;
  return [...up.slice(shared).fill('..'), ...down.slice(shared)].join('\\');
}

function parse(path) {
  const { root, tail } = split(path);
  const { base, ext, name } = posix.parse(tail);
  const slash = tail.replace(/(?<!\/)\/+$/, '').lastIndexOf('/');
  return { root, dir: path.slice(0, root.length + Math.max(slash, 0)), base, ext, name };
}

function format(parts) {
  const { root, dir, base, name, ext } = requireObject('pathObject', parts);
  const folder = dir || root || '';
  return folder + (folder === '' || folder === root ? '' : '\\') + posix.format({ base, name, ext });
}

function toNamespacedPath(path) {
  if (typeof path !== 'string' || path === '') return path;
  return resolve(path)
    .replace(/^\\\\(?![?.])/, '\\\\?\\UNC\\')
    .replace(/^(?=[a-z]:\\)/i, '\\\\?\\');
}

const withoutDrive = (path) => toSlashes(requireType('path', 'string', path)).replace(/^[a-z]:/i, '');

const win32 = {
  resolve,
  normalize,
  isAbsolute: (path) => split(path).isAbsolute,
  join,
  relative,
  toNamespacedPath,
  dirname: (path) => parse(path).dir || '.',
  basename: (path, suffix) => posix.basename(withoutDrive(path), suffix),
  extname: (path) => posix.extname(withoutDrive(path)),
  format,
  parse,
  matchesGlob: posix.matchesGlob,
  sep: '\\',
  delimiter: ';',
};
return Object.assign(win32, { win32, posix });
