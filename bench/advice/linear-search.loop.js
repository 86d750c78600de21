// A Map in place of a search that is written out.
const customers = Array.from({ length: 6000 }, (_, id) => ({ id, region: id % 7 }));
const orders = Array.from({ length: 6e4 }, (_, i) => ({ customer: (i * 31) % 6000 }));

function customerOf(order) {
  for (let i = 0; i < customers.length; i++) {
    const customer = customers[i];
    if (customer.id === order.customer) return customer; // cause
  }
}

exports.before = function () {
  let sum = 0;
  for (const order of orders) sum += customerOf(order).region;
  return sum;
};

exports.after = function () {
  const byId = new Map(customers.map((customer) => [customer.id, customer]));
  let sum = 0;
  for (const order of orders) sum += byId.get(order.customer).region;
  return sum;
};
