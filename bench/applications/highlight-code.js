// highlight.js marks up whole files of the installed packages, then guesses the language of excerpts from them.
const hljs = require('highlight.js/lib/common');
const { readFileSync } = require('fs');
const { between, pick, record, checksum } = require('./common.cjs');

const inputs = {
  javascript: [
    'three/build/three.core.js',
    'react-dom/cjs/react-dom-server.browser.production.js',
    'fengari/src/lstrlib.js',
    'papaparse/papaparse.js',
  ],
  typescript: [
    'typescript/lib/typescript.d.ts',
    'ajv/lib/core.ts',
    '@noble/curves/src/abstract/weierstrass.ts',
    'rxjs/src/internal/ajax/ajax.ts',
  ],
  json: [
    'typescript/lib/de/diagnosticMessages.generated.json',
    'typescript/lib/ko/diagnosticMessages.generated.json',
    'rxjs/package.json',
  ],
  markdown: ['rxjs/CHANGELOG.md', '@noble/curves/README.md', 'chess.js/README.md'],
  css: ['github', 'nord', 'night-owl', 'grayscale'].map((theme) => `highlight.js/styles/${theme}.css`),
  c: ['lights_physical_pars_fragment', 'shadowmap_pars_fragment'].map(
    (shader) => `three/src/renderers/shaders/ShaderChunk/${shader}.glsl.js`,
  ),
};
const texts = [];
for (const [language, files] of Object.entries(inputs)) {
  let spans = 0;
  for (const file of files) {
    const text = readFileSync(`node_modules/${file}`, 'utf8');
    const { value } = hljs.highlight(text, { language });
    spans += value.split('<span').length - 1;
    record(value);
    texts.push({ language, lines: text.split('\n') });
  }
  console.log(language, spans, 'spans');
}

const excerpts = 60;
let right = 0;
for (let i = 0; i < excerpts; i++) {
  const { language, lines } = pick(texts);
  const start = between(0, Math.max(0, lines.length - 30));
  const guess = hljs.highlightAuto(
    lines
      .slice(start, start + 30)
      .join('\n')
      .slice(0, 1500),
  );
  if (guess.language === language) right++;
  record([guess.language, guess.relevance, guess.value]);
}
console.log(right, 'of', excerpts, 'guesses right');
console.log('checksum', checksum());
