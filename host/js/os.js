// Node's `os`, for Linux.

const { refusals, withLazyExports } = require('exports');
const process = require('process');

const system = native.system();
const [type, , release, version, machine] = system.systemNames();
const MILLISECONDS_IN_A_TICK = 10;
const LAST_ERRNO = 133;

const readProc = (name) => require('fs/contents').readFileSync(`/proc/${name}`, 'utf8');
const numbersIn = (text) => text.trim().split(/\s+/).map(Number);
const memory = (field) => Number(new RegExp(`^${field}: *(\\d+)`, 'm').exec(readProc('meminfo'))[1]) * 1024;

function cpus() {
  const details = readProc('cpuinfo').split('\n\n');
  const detail = (index, field) => new RegExp(`^${field}\\s*: (.*)`, 'm').exec(details[index])?.[1];
  return Array.from(readProc('stat').matchAll(/^cpu\d+ (.*)/gm), ([, counts], index) => {
    const [user, nice, sys, idle, , irq] = numbersIn(counts).map((ticks) => ticks * MILLISECONDS_IN_A_TICK);
    return {
      model: detail(index, 'model name') ?? 'unknown',
      speed: Math.trunc(detail(index, 'cpu MHz') ?? 0),
      times: { user, nice, sys, idle, irq },
    };
  });
}

function userInfo(options) {
  const entry = system.userEntry();
  if (!entry) throw require('system_error').systemError(constants().errno.ENOENT, 'uv_os_get_passwd');
  const [username, homedir, shell] =
    options?.encoding === 'buffer' ? entry.map((text) => require('buffer').Buffer.from(text)) : entry;
  return { __proto__: null, uid: system.geteuid(), gid: system.getegid(), username, homedir, shell };
}

function constants() {
  const errno = { __proto__: null };
  for (let number = 1; number <= LAST_ERRNO; number++) {
    const name = native.describeErrno(number)?.[0];
    if (name) errno[name] = number;
  }
  Object.assign(errno, { ENOTSUP: errno.EOPNOTSUPP, EWOULDBLOCK: errno.EAGAIN });
  return { __proto__: null, errno, signals: { __proto__: null, ...Object.fromEntries(require('signals').NUMBERS) } };
}

const os = {
  EOL: '\n',
  arch: () => process.arch,
  availableParallelism: system.usableProcessors,
  cpus,
  devNull: '/dev/null',
  endianness: () => 'LE',
  freemem: () => memory('MemAvailable'),
  homedir: () => process.env.HOME ?? userInfo().homedir,
  hostname: () => system.systemNames()[1],
  loadavg: () => numbersIn(readProc('loadavg')).slice(0, 3),
  machine: () => machine,
  platform: () => process.platform,
  release: () => release,
  tmpdir: () => (process.env.TMPDIR || process.env.TMP || process.env.TEMP || '/tmp').replace(/(?<=.)\/$/, ''),
  totalmem: () => memory('MemTotal'),
  type: () => type,
  uptime: () => numbersIn(readProc('uptime'))[0],
  userInfo,
  version: () => version,
  ...refusals('node:os', 'getPriority networkInterfaces setPriority'),
};
return withLazyExports(os, { constants });
