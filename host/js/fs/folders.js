// The synchronous functions of `fs` that make, list, copy and remove folders.

const { requireObject, requireType, withCode } = require('errors');
const {
  checked,
  hasFailed,
  modeOf,
  nameIn,
  optionsOf,
  pathOf,
  pathWithin,
  system,
  wantsBytes,
} = require('fs/arguments');
const { S_IFDIR, S_IFMT } = require('fs/constants');
const entries = require('fs/entries');

const { lstatSync, statSync, unlinkSync } = entries;
const IF_THERE = { throwIfNoEntry: false };
const codeOf = (result) => (hasFailed(result) ? native.describeErrno(-result)[0] : undefined);

// Gives the outermost folder that it had to make.
function makeWithParents(path, mode, shownPath) {
  let result = system.mkdir(path, mode);
  let outermost;
  const parent = require('path').dirname(`${path}`);
  if (codeOf(result) === 'ENOENT' && parent !== path && path.length > 0) {
    outermost = makeWithParents(parent, mode, shownPath);
    result = system.mkdir(path, mode);
  }
  if (codeOf(result) === 'EEXIST' && statSync(path, IF_THERE)?.isDirectory()) return outermost;
  checked(result, 'mkdir', shownPath);
  return outermost ?? `${path}`;
}

function mkdirSync(folder, given) {
  const options = typeof given === 'number' || typeof given === 'string' ? { mode: given } : (given ?? {});
  const path = pathOf(folder);
  const mode = modeOf(options.mode ?? 0o777);
  if (requireType('options.recursive', 'boolean', options.recursive ?? false)) return makeWithParents(path, mode, path);
  checked(system.mkdir(path, mode), 'mkdir', path);
  return undefined;
}

// [{ name, type }], by name.
function list(path, asBytes, syscall = 'scandir') {
  const found = checked(system.scandir(path, asBytes), syscall, path);
  return Array.from({ length: found.length / 2 }, (_, index) => {
    const name = found[2 * index];
    return { name, type: found[2 * index + 1] || lstatSync(pathWithin(path, name)).mode & S_IFMT };
  });
}

// A recursive listing goes level by level. As in node, it follows links to folders only when it gives plain names.
function readEntries(folder, options, syscall) {
  const { encoding, recursive, withFileTypes } = optionsOf(options);
  const results = [];
  const waiting = [{ path: pathOf(folder), prefix: '' }];
  for (const { path, prefix } of waiting) {
    for (const { name, type } of list(path, wantsBytes(encoding), syscall)) {
      const shown = nameIn(encoding, name);
      const relative = prefix ? pathWithin(prefix, shown) : shown;
      results.push(withFileTypes ? new (require('fs/stats').Dirent)(shown, type, path) : relative);
      if (!recursive) continue;
      const inner = pathWithin(path, name);
      if (type === S_IFDIR || (!withFileTypes && native.fileKind(`${inner}`) === 'directory')) {
        waiting.push({ path: typeof inner === 'string' ? require('path').normalize(inner) : inner, prefix: relative });
      }
    }
  }
  return results;
}

function removeTree(path) {
  for (const { name, type } of list(path, true)) {
    const inner = pathWithin(path, name);
    if (type === S_IFDIR) removeTree(inner);
    else unlinkSync(inner);
  }
  checked(system.rmdir(path), 'rmdir', path);
}

function rmSync(file, options = {}) {
  const { force = false, recursive = false } = requireObject('options', options);
  requireType('options.force', 'boolean', force);
  requireType('options.recursive', 'boolean', recursive);
  const path = pathOf(file);
  const stats = lstatSync(path, { throwIfNoEntry: !force });
  if (!stats) return;
  if (!stats.isDirectory()) unlinkSync(path);
  else if (recursive) removeTree(path);
  else throw withCode(new Error(`Path is a directory: rm returned EISDIR (is a directory) ${path}`), 'ERR_FS_EISDIR');
}

function rmdirSync(folder, options) {
  const path = pathOf(folder);
  if (options?.recursive && lstatSync(path).isDirectory()) removeTree(path);
  else checked(system.rmdir(path), 'rmdir', path);
}

const copyError = (code, message) => withCode(new Error(message), code);

// Yields what `filter` gives, and takes back its value, so that the asynchronous `cp` can await it.
function* copyTree(source, target, options) {
  if (options.filter && !(yield options.filter(source, target))) return;
  const paths = require('path');
  const statusOf = options.dereference ? statSync : lstatSync;
  const [original, existing] = [statusOf(source), statusOf(target, IF_THERE)];
  if (existing?.ino === original.ino && existing.dev === original.dev) {
    throw copyError('ERR_FS_CP_EINVAL', `src and dest cannot be the same: ${target}`);
  }
  if (existing && existing.isDirectory() !== original.isDirectory()) {
    const code = original.isDirectory() ? 'ERR_FS_CP_DIR_TO_NON_DIR' : 'ERR_FS_CP_NON_DIR_TO_DIR';
    throw copyError(code, `Cannot overwrite ${target} with ${source}: only one is a directory`);
  }
  mkdirSync(paths.dirname(target), { recursive: true });
  if (original.isDirectory()) {
    if (!options.recursive) throw copyError('ERR_FS_EISDIR', `Path is a directory: ${source} (not copied)`);
    if (
      paths
        .join(entries.realpathSync(paths.dirname(target)), '/')
        .startsWith(paths.join(entries.realpathSync(source), '/'))
    ) {
      throw copyError('ERR_FS_CP_EINVAL', `Cannot copy ${source} to a subdirectory of self ${target}`);
    }
    if (!existing) mkdirSync(target);
    for (const { name } of list(source, false))
      yield* copyTree(paths.join(source, name), paths.join(target, name), options);
    if (!existing) entries.chmodSync(target, original.mode);
    return;
  }
  if (existing && options.force === false) {
    if (options.errorOnExist) throw copyError('ERR_FS_CP_EEXIST', `Target already exists: ${target}`);
    return;
  }
  if (original.isFIFO() || original.isSocket())
    throw copyError('ERR_FS_CP_UNKNOWN', `Cannot copy a pipe or a socket: ${source}`);
  if (existing) unlinkSync(target);
  if (original.isSymbolicLink()) {
    const link = entries.readlinkSync(source);
    entries.symlinkSync(options.verbatimSymlinks ? link : paths.resolve(paths.dirname(source), link), target);
  } else {
    require('fs/contents').copyFileSync(source, target, options.mode);
    if (options.preserveTimestamps) entries.utimesSync(target, original.atime, original.mtime);
  }
}

const startCopy = (from, to, options = {}) =>
  copyTree(`${pathOf(from, 'src')}`, `${pathOf(to, 'dest')}`, requireObject('options', options));

function cpSync(from, to, options) {
  const steps = startCopy(from, to, options);
  for (let step = steps.next(); !step.done; step = steps.next(step.value)) {
    if (step.value instanceof Promise)
      throw withCode(new TypeError('The filter of cpSync must not give a promise'), 'ERR_INVALID_RETURN_VALUE');
  }
}

function opendirSync(folder, options) {
  const found = readEntries(folder, { ...optionsOf(options), withFileTypes: true }, 'opendir');
  return new (require('fs/dir'))(pathOf(folder), found);
}

return {
  functions: {
    cpSync,
    mkdirSync,
    opendirSync,
    readdirSync: (folder, options) => readEntries(folder, options),
    rmSync,
    rmdirSync,
  },
  startCopy,
};
