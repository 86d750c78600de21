// What a program may ask of a terminal and do with it: the methods that process.stdout has if it is one.

const { requireInteger, requireType } = require('errors');

const FORCED_DEPTHS = { __proto__: null, '': 4, 1: 4, true: 4, 2: 8, 3: 24 };

// In bits, by the usual variables of the environment.
function getColorDepth(env = require('process').env) {
  if (env.FORCE_COLOR !== undefined) return FORCED_DEPTHS[env.FORCE_COLOR] ?? 1;
  if (env.NODE_DISABLE_COLORS !== undefined || env.NO_COLOR !== undefined || env.TERM === 'dumb') return 1;
  if (env.COLORTERM === 'truecolor' || env.COLORTERM === '24bit') return 24;
  if (env.TMUX || /^xterm-256/.test(env.TERM)) return 8;
  return env.COLORTERM || /ansi|color|linux|^(con|cygwin|konsole|putty|rxvt|screen|vt100|xterm)/i.test(env.TERM ?? '')
    ? 4
    : 1;
}

function hasColors(count = 16, env = undefined) {
  if (typeof count === 'object') return hasColors(16, count);
  return requireInteger('count', count, 2, Number.MAX_SAFE_INTEGER) <= 2 ** getColorDepth(env);
}

function send(stream, codes, done) {
  if (done !== undefined) requireType('callback', 'function', done);
  if (stream && codes !== '') return stream.write(codes, done);
  if (done) native.nextTick(() => done(null));
  return true;
}

const step = (distance, back, forth) => (distance ? `\x1b[${Math.abs(distance)}${distance < 0 ? back : forth}` : '');

// Each takes the stream first, as `readline` has them.
const cursor = {
  clearLine: (stream, side, done) => send(stream, `\x1b[${side < 0 ? 1 : side > 0 ? 0 : 2}K`, done),
  clearScreenDown: (stream, done) => send(stream, '\x1b[0J', done),
  cursorTo(stream, x, y, done) {
    if (typeof y === 'function') return cursor.cursorTo(stream, x, undefined, y);
    return send(
      stream,
      typeof x !== 'number' ? '' : typeof y === 'number' ? `\x1b[${y + 1};${x + 1}H` : `\x1b[${x + 1}G`,
      done,
    );
  },
  moveCursor: (stream, dx, dy, done) => send(stream, step(dx, 'D', 'C') + step(dy, 'A', 'B'), done),
};

const methods = {
  getColorDepth,
  getWindowSize() {
    return [this.columns, this.rows];
  },
  hasColors,
};
for (const [name, act] of Object.entries(cursor)) {
  methods[name] = function (...values) {
    return act(this, ...values);
  };
}

return { cursor, methods };
