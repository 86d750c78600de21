// Prettier formats JavaScript, TypeScript, style sheets and Markdown taken from the installed packages.
import { readFileSync } from 'node:fs';
import { format } from 'prettier/standalone';
import * as babel from 'prettier/plugins/babel';
import * as estree from 'prettier/plugins/estree';
import * as markdown from 'prettier/plugins/markdown';
import * as postcss from 'prettier/plugins/postcss';
import * as typescript from 'prettier/plugins/typescript';
import { pick, record, checksum } from './common.cjs';

const inputs = {
  babel: [
    'three/src/math/Matrix4.js',
    'three/src/core/Object3D.js',
    'three/src/geometries/ExtrudeGeometry.js',
    'papaparse/papaparse.js',
    'fengari/src/lparser.js',
    'fengari/src/lvm.js',
  ],
  typescript: [
    'immer/src/core/proxy.ts',
    'rxjs/src/internal/Observable.ts',
    'rxjs/src/internal/ajax/ajax.ts',
    'ajv/lib/core.ts',
    '@noble/curves/src/abstract/edwards.ts',
    'chess.js/src/chess.ts',
  ],
  css: ['github', 'monokai', 'nord', 'night-owl', 'grayscale', 'vs2015'].map(
    (theme) => `highlight.js/styles/${theme}.min.css`,
  ),
  markdown: ['chess.js/README.md', 'ajv/README.md'],
};
const plugins = [babel, estree, markdown, postcss, typescript];
for (const [parser, files] of Object.entries(inputs)) {
  let lines = 0;
  for (const file of files) {
    const style = {
      printWidth: pick([60, 80, 100, 120]),
      singleQuote: pick([true, false]),
      semi: pick([true, false]),
      proseWrap: 'always',
    };
    const output = await format(readFileSync(`node_modules/${file}`, 'utf8'), { parser, plugins, ...style });
    lines += output.split('\n').length;
    record(output);
  }
  console.log(parser, files.length, 'files,', lines, 'lines');
}
console.log('checksum', checksum());
