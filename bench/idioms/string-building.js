// Serializing a tree as indented XML with +=, repeat and character-by-character escaping.
function grow(depth, id) {
  const children = depth ? Array.from({ length: 4 }, (_, i) => grow(depth - 1, id * 4 + i)) : [];
  return { tag: ['item', 'group', 'section'][depth % 3], text: id % 3 ? 'salt & pepper' : 'x < y', children };
}
const tree = grow(6, 1);

function escapeText(text) {
  let escaped = '';
  for (const character of text) escaped += character === '&' ? '&amp;' : character === '<' ? '&lt;' : character;
  return escaped;
}

function serialize(node, depth) {
  const indent = '  '.repeat(depth);
  let xml = indent + '<' + node.tag + '>' + escapeText(node.text) + '\n';
  for (const child of node.children) xml += serialize(child, depth + 1);
  return xml + indent + '</' + node.tag + '>\n';
}

function run() {
  let digest = 0;
  for (let depth = 0; depth < 5; depth++) {
    const xml = serialize(tree, depth);
    for (let i = 0; i < xml.length; i += 17) digest = (digest * 31 + xml.charCodeAt(i)) | 0;
  }
  return digest;
}
