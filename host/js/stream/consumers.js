// Node's `stream/consumers`: all that a stream gives, as one value.

const { Buffer } = require('buffer');

async function buffer(stream) {
  const chunks = [];
  for await (const chunk of stream) chunks.push(Buffer.from(chunk));
  return Buffer.concat(chunks);
}

const text = async (stream) => new (require('text_coding').TextDecoder)().decode(await buffer(stream));

return {
  arrayBuffer: async (stream) => (await buffer(stream)).buffer,
  buffer,
  json: async (stream) => JSON.parse(await text(stream)),
  text,
  ...require('exports').refusals('node:stream/consumers', 'blob'),
};
