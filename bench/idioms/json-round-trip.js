// Passing batches of orders through JSON.stringify and JSON.parse, editing them on the way.
const orders = Array.from({ length: 600 }, (_, i) => ({
  id: i,
  customer: { name: `Customer "${i}"`, city: ['Oslo', 'Lima', 'Perth'][i % 3], vip: i % 10 === 0 },
  items: Array.from({ length: 1 + (i % 4) }, (_, j) => ({
    sku: 'A-' + (i * 7 + j),
    quantity: j + 1,
    price: (i % 80) + 0.25,
  })),
  note: i % 5 ? null : 'leave at the door\nring twice',
}));

function run() {
  let batch = orders,
    bytes = 0,
    value = 0;
  for (let hop = 0; hop < 10; hop++) {
    const text = JSON.stringify({ hop, batch });
    bytes += text.length;
    batch = JSON.parse(text).batch;
    for (const order of batch) {
      order.items[0].quantity += order.customer.vip ? 2 : 1;
      for (const item of order.items) value += item.quantity * item.price;
    }
  }
  return bytes + ':' + value;
}
