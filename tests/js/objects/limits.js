// Past a limit there is a RangeError, at once and without the memory. The expected output is node 20's.
function attempt(name, action) {
  try {
    console.log(name + ':', action());
  } catch (error) {
    console.log(name + ':', String(error));
  }
}

let half = 'x';
for (let i = 0; i < 28; i++) half += half;
attempt('doubling', () => (half + half).length);
attempt('template', () => `${half}${half}`.length);
attempt('concat', () => half.concat(half).length);
attempt('join', () => [half, half].join().length);
attempt('repeat', () => 'x'.repeat(2 ** 29).length);
attempt('padEnd', () => 'x'.padEnd(2 ** 29).length);
attempt('join of holes', () => new Array(2 ** 30).join('xx').length);
attempt('keys', () => Object.keys(new Uint8Array(2 ** 30)).length);

attempt('longest array', () => new Array(2 ** 32 - 1).length);
attempt('longer array', () => new Array(2 ** 32).length);
attempt('length', () => ([].length = 2 ** 32));
attempt('negative length', () => ([].length = -1));
attempt('push', () => new Array(2 ** 32 - 1).push(1));
attempt('last index', () => {
  const array = [];
  array[4294967294] = 1;
  array[4294967295] = 2;
  return [array.length, Object.keys(array)].join(' ');
});
attempt('buffer', () => new ArrayBuffer(2 ** 52).byteLength);
attempt('typed array', () => new Float64Array(2 ** 40).length);
attempt('BigInt', () => 1n << 2n ** 31n);
