// Bounding boxes of segments, with array and object patterns, defaults, swaps and pairs as results.
const segments = Array.from({ length: 3000 }, (_, i) => ({
  from: [(i * 37) % 500, (i * 91) % 300],
  to: [(i * 53) % 500, (i * 17) % 300],
  style: i % 4 ? { width: 1 + (i % 3) } : { width: 2, margin: 4 },
}));

function ordered(a, b) {
  if (a > b) [a, b] = [b, a];
  return [a, b];
}

function bounds({ from: [x1, y1], to: [x2, y2], style: { width, margin = 1 } }, { scale = 1 } = {}) {
  const [left, right] = ordered(x1, x2),
    [top, bottom] = ordered(y1, y2);
  return { left, top, size: [(right - left + width) * scale, (bottom - top + margin) * scale] };
}

function run() {
  let area = 0,
    corners = 0;
  for (let round = 0; round < 150; round++) {
    for (const [index, segment] of segments.entries()) {
      const {
        left,
        top,
        size: [width, height],
      } = index & 1 ? bounds(segment) : bounds(segment, { scale: round });
      area += width * height;
      corners += left - top;
    }
  }
  return area + ':' + corners;
}
