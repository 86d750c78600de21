// Formatting invoice lines with template literals, toFixed, padStart and toString.
const orders = Array.from({ length: 20000 }, (_, i) => ({
  id: 100000 + i * 37,
  seconds: (i * 613) % 86400,
  quantity: 1 + (i % 12),
  price: ((i * 7919) % 100000) / 100,
}));

const two = (n) => String(n).padStart(2, '0');

function clock(seconds) {
  return `${two(Math.floor(seconds / 3600))}:${two(Math.floor(seconds / 60) % 60)}:${two(seconds % 60)}`;
}

function format({ id, seconds, quantity, price }) {
  return `#${id} [${id.toString(16)}] ${clock(seconds)} ${quantity} x ${price} = ${(quantity * price).toFixed(2)}`;
}

function run() {
  let digest = 0;
  for (const order of orders) {
    const line = format(order);
    digest = (digest * 31 + line.length + line.charCodeAt(order.id % line.length)) | 0;
  }
  return digest;
}
