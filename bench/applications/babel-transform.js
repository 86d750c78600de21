// Babel compiles the TypeScript sources of Immer and of parts of RxJS to ES5 CommonJS, with source maps.
const Babel = require('@babel/standalone');
const { existsSync, readFileSync } = require('fs');
const { dirname, join } = require('path');
const { record, checksum } = require('./common.cjs');

// Each file's relative imports join the set, as they would in a bundler.
const entries = [
  'immer/src/immer.ts',
  ...['ajax', 'fetch', 'testing', 'webSocket'].map((name) => `rxjs/src/${name}/index.ts`),
];
const files = new Set(entries.map((entry) => `node_modules/${entry}`));
let imports = 0;
const followImports = () => ({
  visitor: {
    Program({ node }, { file }) {
      for (const { source } of node.body) {
        if (!source?.value.startsWith('.')) continue;
        const target = join('node_modules', dirname(file.opts.sourceFileName), source.value + '.ts');
        if (existsSync(target)) files.add(target);
        imports++;
      }
    },
  },
});

let before = 0,
  after = 0;
for (const file of files) {
  const source = readFileSync(file, 'utf8');
  const { code, map } = Babel.transform(source, {
    sourceFileName: file.replace('node_modules/', ''),
    sourceMaps: true,
    comments: false,
    plugins: [followImports],
    presets: [
      ['env', { targets: { ie: '11' }, modules: 'commonjs' }],
      ['typescript', { allExtensions: true }],
    ],
  });
  before += source.length;
  after += code.length;
  record(code);
  record(map.mappings);
}
console.log(files.size, 'files,', imports, 'imports,', before, 'characters in,', after, 'out');
console.log('checksum', checksum());
