// Each place where a type may stand, and the JavaScript that looks like one.
import type { Absent } from './absent.ts';

type Equal<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
type Mapped<T> = { -readonly [K in keyof T as `get${string & K}`]+?: T[K][] };
type Head<T> = T extends readonly [first: infer H extends string, second?: unknown, ...rest: unknown[]] ? H : never;
type Make = abstract new (...values: any[]) => typeof import('fs');
interface Shape<in out T = {}> extends Iterable<T>, Object {
  (a: number): string;
  new <U>({ a, b }: U): this;
  readonly [key: string]: unknown
  get size(): -1 | 2n
  [Symbol.iterator](): Iterator<T>,
}
namespace Only.Types {
  export type A = 1;
}
declare const ambient: unique symbol, other = 1;
declare function absent(a?: number): asserts a is 1;
declare class Ambient<T> extends Array<T> implements Shape { private a; }
declare enum Color { Red = 4 / 2 }
declare module 'elsewhere' { export const a: `${1}}` }
declare global { var x: 1 }

function pick(a: string): string;
function pick<const T>(this: void, a: T, b?: T): T
function pick(this: void, a: any, { b }: { b?: number } = {}, ...rest: number[]): any {
  return b ?? a;
}
console.log(pick('a'), pick<number>(1, { b: 2 } as never), pick.length);

abstract class Base<T> {
  abstract area(): number;
  protected abstract readonly tag?: T;
  [key: string]: unknown;
  declare hidden: string;
  static readonly count: number = 1;
  private static async *make?<U>(): AsyncGenerator<U> {}
  definite!: number;
  optional?: string;
  #secret: Map<string, Array<number>>= new Map<string, Array<number>>;
  readonly = 1
  public ['computed']() { return this.#secret.size; }
  get: number = 2
  static: string
  declare
  override?: 1
  constructor();
  constructor(a?: number) {}
}
class Square extends Base<string> implements Shape, Iterable<number> {
  override area(): number { return 4; }
  get side(): number { return 2; }
}
console.log(Object.keys(new Square()).join(), new Square().computed(), Base.count);

let later!: number, list: (() => void)[] = [];
(later as number) = 1;
later!++;
[later as any] = [later! / 2];
for (const key in { a: 1 } satisfies object) console.log(key, later, list![0]?.<number>()!.x);
try {
  throw <T,>(value: T): T => value;
} catch (identity: any) {
  console.log(identity(3), { m<T>(a: T) { return a; } }.m<1>(1), (function <T>(): void {})());
}

const [a, b, c] = [1, 2, 3] as const;
const id = <T,>(value: T) => value;
console.log(a < b, b > c, a < b > c, a < (b && c) > (0), a < b >> c, a<b>=c, a as number < b, id<<T>() => T>(7), id<number>`x`);
const instance = id<string>;
console.log(instance('i'), (({ d = 1 }): number => d)({}), ((e?, f: number = 2) => f)());
const noColon = a ? (b) : c => 0;
const colon = a ? (b): number => b * 2 : 0;
const nested = a ? (b) => (c) : b => 0;
console.log(noColon, colon(4), nested());
switch (b) {
  case (b):
    console.log('case');
}
(async <T,>(value: T): Promise<T> => value)(5).then(console.log);

// TypeScript's words are still names.
let type = 1, namespace = 2, declare = 3, abstract = 4, as = 5, satisfies = 6
type
namespace;
declare;
abstract
console.log(type + namespace + declare + abstract + as as number, satisfies satisfies number)

// The text of a function is JavaScript that means the same.
function hazards(): unknown {
  let seen = [] as string[]
  (seen).push('assertion')
  type Gone = 1
  seen.push('statement')
  interface Gone {}
  [1].forEach(() => seen.push('interface'))
  if (!seen) type Never = 1
  seen.push('if')
  const tall = (a: string): {
    a: string
  } => ({ a })
  const generic = () => {
    return <
      T
    >(value: T) => value
  }
  return [...seen, tall('tall').a, generic()('generic')].join()
}
console.log(hazards(), hazards() === (0, eval)(`(${hazards})`)());
console.log(String((a: number, b?: string): void => {}));
console.log(((a: number): string => new Error().stack)(1).match(/:\d+:\d+/)[0]);
