// TypeScript type-checks a generated project of many modules, some with mistakes, and emits their declarations.
const ts = require('typescript');
const { readFileSync } = require('fs');
const { between, chance, pick, times, word, record, checksum } = require('./common.cjs');

const samples = {
  string: '"text"',
  number: '42',
  boolean: 'true',
  'string[]': '["a"]',
  'Map<string, number>': 'new Map()',
  '"on" | "off"': '"on"',
};
function source(n) {
  const fields = times(between(3, 9), (i) => ({ name: word() + i, type: pick(Object.keys(samples)) }));
  const kinds = times(between(2, 6), (i) => ({ tag: word() + i, field: pick(fields) }));
  const parent = n && between(0, n - 1);
  return `import { Store, type Patch, type Result, attempt } from "./store";
${n ? `import { type Model${parent}, create${parent} } from "./model${parent}";` : ''}
export interface Model${n} { id: number; ${fields.map((f) => `${f.name}: ${f.type};`).join(' ')} parent?: Model${parent} }
export type Event${n} = ${kinds.map((k) => `{ kind: "${k.tag}"; value: Model${n}["${k.field.name}"] }`).join(' | ')};
export function create${n}(id: number): Model${n} {
  return { id, ${fields.map((f) => `${f.name}: ${chance(0.02) ? 'null' : samples[f.type]}`).join(', ')}, parent: create${parent}(id - 1) };
}
export function reduce${n}(model: Readonly<Model${n}>, event: Event${n}) {
  switch (event.kind) { ${kinds.map((k) => `case "${k.tag}": return { ...model, ${k.field.name}: event.${chance(0.02) ? 'values' : 'value'} };`).join('\n')} }
}
export class Service${n} extends Store<Model${n}> {
  async apply(events: Event${n}[], patch: Patch<Model${n}>) {
    const results: Result<Model${n}>[] = await Promise.all(this.all().map((m) => attempt(() => events.reduce(reduce${n}, m))));
    this.on("${pick(fields).name}Changed", (value) => [value, patch.parent?.id ?? 0] as const);
    return results.flatMap((r) => (r.ok ? [{ id: r.value.id, rest: this.select(r.value, "${pick(fields).name}", "id") }] : []));
  }
}`;
}
const files = new Map(times(100, (n) => [`/model${n}.ts`, source(n)]));
files.set(
  '/store.ts',
  `export type Patch<T> = T extends Map<any, any> | unknown[] ? T : T extends object ? { [K in keyof T]?: Patch<T[K]> } : T;
export type Result<T> = { ok: true; value: T } | { ok: false; error: unknown };
export declare function attempt<T>(action: () => T): Promise<Result<T>>;
export declare class Store<T extends { id: number }> {
  all(): T[];
  select<K extends keyof T>(item: T, ...keys: K[]): Pick<T, K>;
  on<K extends string & keyof T>(event: \`\${K}Changed\`, listener: (value: T[K]) => unknown): void;
}`,
);

let declarations = 0;
const text = (name) => files.get(name) ?? readFileSync(`node_modules/typescript${name}`, 'utf8');
const host = {
  getSourceFile: (name, options) => ts.createSourceFile(name, text(name), options),
  getDefaultLibFileName: () => '/lib/lib.es2022.d.ts',
  getCurrentDirectory: () => '/',
  getCanonicalFileName: (name) => name,
  useCaseSensitiveFileNames: () => true,
  getNewLine: () => '\n',
  fileExists: (name) => files.has(name),
  readFile: (name) => files.get(name),
  writeFile: (name, output) => (declarations++, record(output)),
};
const options = {
  strict: true,
  target: ts.ScriptTarget.ES2022,
  module: ts.ModuleKind.CommonJS,
  types: [],
  declaration: true,
  emitDeclarationOnly: true,
  skipLibCheck: true,
};
const program = ts.createProgram([...files.keys()], options, host);
const errors = program.getSemanticDiagnostics();
for (const error of errors) record(ts.formatDiagnostic(error, host));
program.emit();
console.log(
  program.getSourceFiles().length,
  'files,',
  program.getTypeCount(),
  'types,',
  errors.length,
  'errors,',
  declarations,
  'declaration files',
);
console.log('checksum', checksum());
