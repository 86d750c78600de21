// Every kind of site, each with a few kinds of value, and a result that shows any mistake.
class Point {
  #secret = 1;
  constructor(x, y) {
    this.x = x;
    this.y = y;
  }
  get length() {
    return this.x + this.#secret;
  }
}
class Pixel extends Point {
  color = 'red';
  get length() {
    return super.length * 2;
  }
}
const objects = [new Point(1, 2), new Pixel(0.5, 3), { x: 'x', y: null }, [1, 2.5], new Float64Array(2), 'text', 7];
const values = [0, 1, -1, 2 ** 31 - 1, 0.5, NaN, '3', undefined, true, null];

const operators = (a, b) => [a + b, a - 1, a * b, a / b, a % b, a >>> b, a | 1, -a, a < b, a === b, a == b, +a, a++];
const loads = (object, key) => [object.x, object.length, object[key], object instanceof Point];
function stores(value, key) {
  const made = { x: value, [key]: 1 };
  const list = [value, ...[1, 2]];
  made.y = list[3] = value;
  list[key] = value;
  return [made, list, key in made, new Point(value, key)];
}
function loops(object) {
  const seen = [];
  for (const key in object) seen.push(key);
  try {
    for (const item of object) seen.push(item);
  } catch {
    seen.push`thrown`;
  }
  return seen;
}
const adder = (n) => (m) => n + m;
const calls = (f, value) => [f(value), f.call(null, value), adder(value)(1), [value].map(f), /\d/.test(value)];

let hash = 0;
for (let i = 0; i < 420; i++) {
  const [object, a, b] = [objects[(i / 60) | 0], values[(i / 42) | 0], values[i % 3]];
  const results = [operators(a, b), loads(object, b), stores(a, b), loops(object), calls(i < 300 ? String : adder(b), a)];
  const text = JSON.stringify(results, (key, value) => (typeof value === 'number' ? `${value} ${1 / value}` : value));
  for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) | 0;
}
console.log(hash);
