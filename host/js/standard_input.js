// process.stdin. It reads only when the event loop finds input there, so timers run while it waits.

const { checked, system } = require('fs/arguments');
const Readable = require('stream/readable');

const CHUNK_SIZE = 64 * 1024;
const OWN_POSITION = -1;

// `_readableState.reading` is what tells the event loop of its wish.
const stdin = new Readable({ highWaterMark: CHUNK_SIZE, read() {} });
let hasRef = true;

function take() {
  const chunk = new Uint8Array(CHUNK_SIZE);
  let count;
  try {
    count = checked(system.read(0, chunk, OWN_POSITION), 'read');
  } catch (error) {
    return stdin.destroy(error);
  }
  return stdin.push(count > 0 ? chunk.slice(0, count) : null);
}

// A paused stream lets the program end.
function isWanted() {
  const { reading, flowing, readableListening, destroyed } = stdin._readableState;
  return reading && !destroyed && (flowing !== false || readableListening);
}

require('event_loop').setInputReader({ isWanted, keepsAlive: () => hasRef && isWanted(), take });

const setRef = (value) => () => {
  hasRef = value;
  return stdin;
};
Object.assign(stdin, { fd: 0, ref: setRef(true), unref: setRef(false) });
if (native.isTerminal(0))
  Object.assign(stdin, { isTTY: true, isRaw: false }, require('exports').refusals('process.stdin', 'setRawMode'));

return stdin;
