// What `npx eslint .` checks.
const js = require('@eslint/js');
const globals = require('globals');
const typescript = require('typescript-eslint');

// `%Name(` is not JavaScript. It is linted as a method call of the same length, so that columns stay right.
const nativesSyntax = {
  meta: { name: 'natives-syntax' },
  preprocess: (text) => [text.replace(/%[A-Z](\w+\()/g, '$$.$1')],
  postprocess: (messages) => messages.flat(),
};

const shellGlobals = { print: 'readonly', load: 'readonly', read: 'readonly', quit: 'readonly', gc: 'readonly' };

// Programs that test an engine do on purpose what these rules take for mistakes.
const oddOnPurpose = [
  'constructor-super', 'for-direction', 'getter-return', 'no-async-promise-executor', 'no-case-declarations',
  'no-class-assign', 'no-compare-neg-zero', 'no-cond-assign', 'no-const-assign', 'no-constant-binary-expression',
  'no-constant-condition', 'no-control-regex', 'no-delete-var', 'no-dupe-keys', 'no-empty', 'no-empty-character-class',
  'no-empty-pattern', 'no-fallthrough', 'no-func-assign', 'no-global-assign', 'no-loss-of-precision',
  'no-misleading-character-class', 'no-new-native-nonconstructor', 'no-prototype-builtins', 'no-redeclare',
  'no-self-assign', 'no-setter-return', 'no-sparse-arrays', 'no-this-before-super', 'no-undef', 'no-unreachable', 'no-unsafe-finally',
  'no-unused-vars', 'no-useless-backreference', 'no-useless-escape', 'no-with', 'require-yield', 'use-isnan',
];

module.exports = [
  { ignores: ['build*/'] },
  js.configs.recommended,
  {
    files: ['**/*.{js,cjs,mjs}'],
    processor: nativesSyntax,
    languageOptions: { ecmaVersion: 2026, globals: { $: 'readonly' } },
  },
  { files: ['**/*.js'], languageOptions: { sourceType: 'commonjs' } },
  {
    ignores: ['runtime/builtins/**'],
    languageOptions: { globals: { ...globals.node, ...shellGlobals } },
  },
  {
    // A self-hosted builtin is found by its name, and must not use a global that a program can replace.
    files: ['runtime/builtins/**/*.js'],
    languageOptions: { sourceType: 'script' },
    rules: {
      'no-unused-vars': ['error', { vars: 'local' }],
      'no-restricted-globals': ['error', ...Object.keys(globals.es2021).filter((name) => name !== 'undefined')],
    },
  },
  {
    files: ['host/js/**'],
    languageOptions: { globals: { native: 'readonly', Float16Array: 'readonly' } },
    rules: { 'no-control-regex': 'off' },
  },
  {
    // Intl's scripts are function bodies, like the host's.
    files: ['runtime/builtins/intl/js/**'],
    languageOptions: { sourceType: 'commonjs', globals: { icu: 'readonly' } },
    rules: { 'no-restricted-globals': 'off' },
  },
  ...typescript.configs.recommendedTypeChecked.map((config) => ({ ...config, files: ['viz/web/**/*.ts'] })),
  { files: ['viz/web/**/*.ts'], languageOptions: { parserOptions: { projectService: true } } },
  {
    // bench/run.py and seafan-fuzz join these into scripts, and call their functions.
    files: ['bench/{kernels,idioms,drivers}/**', 'tools/seafan_fuzz/harness.js'],
    languageOptions: { sourceType: 'script' },
    rules: { 'no-unused-vars': ['error', { vars: 'local' }], 'no-redeclare': ['error', { builtinGlobals: false }] },
  },
  { files: ['tests/**', 'examples/lessons/**'], rules: Object.fromEntries(oddOnPurpose.map((rule) => [rule, 'off'])) },
];
