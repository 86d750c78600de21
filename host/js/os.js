// The plainest facts of node's `os`. Libraries that find `process` and `require`, TypeScript among them, expect it.

const process = require('process');

return {
  EOL: '\n',
  devNull: '/dev/null',
  platform: () => process.platform,
  type: () => 'Linux',
  arch: () => process.arch,
  endianness: () => 'LE',
  tmpdir: () => (process.env.TMPDIR || process.env.TMP || process.env.TEMP || '/tmp').replace(/(?<=.)\/$/, ''),
};
