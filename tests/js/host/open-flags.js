// The flags of `open` whose values depend on the processor.
// modes: default
const fs = require('node:fs');
const { O_DIRECTORY, O_NOFOLLOW } = fs.constants;

const root = fs.mkdtempSync(`${require('node:os').tmpdir()}/seafan-`);
fs.writeFileSync(`${root}/file`, '');
fs.symlinkSync('file', `${root}/link`);

function open(name, flags) {
  try {
    fs.closeSync(fs.openSync(`${root}/${name}`, flags));
    return 'opened';
  } catch (error) {
    return error.code;
  }
}
console.log(open('.', O_DIRECTORY), open('file', O_DIRECTORY));
console.log(open('file', O_NOFOLLOW), open('link', O_NOFOLLOW));
fs.rmSync(root, { recursive: true });
