// Editing a playlist with slice, concat, splice, indexOf, includes and reverse.
function moveToFront(list, track) {
  const at = list.indexOf(track);
  if (at >= 0) list.splice(at, 1);
  else list.pop();
  list.unshift(track);
  return at;
}

const rotate = (list, by) => list.slice(by).concat(list.slice(0, by));

function run() {
  let list = Array.from({ length: 48 }, (_, i) => i),
    digest = 0;
  for (let i = 0, x = 1; i < 50000; i++) {
    x = (x * 75 + 74) % 65537;
    digest = (digest * 31 + moveToFront(list, x & 63)) | 0;
    if (i % 3 === 0) list = rotate(list, x % 48);
    if (i % 5 === 0) list.splice(10, 4, ...list.slice(10, 14).reverse());
    if (list.slice(-8).includes(i & 63)) digest++;
  }
  return digest + ':' + list.at(-1);
}
