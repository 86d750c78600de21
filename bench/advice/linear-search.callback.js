// A Map in place of find, whose callback lies on another line.
const customers = Array.from({ length: 6000 }, (_, id) => ({ id, region: id % 7 }));
const orders = Array.from({ length: 6e4 }, (_, i) => ({ customer: (i * 31) % 6000 }));

const isFor = (order) => (customer) => customer.id === order.customer;

exports.before = function () {
  let sum = 0;
  for (const order of orders) {
    sum += customers.find(isFor(order)).region; // cause
  }
  return sum;
};

exports.after = function () {
  const byId = new Map(customers.map((customer) => [customer.id, customer]));
  let sum = 0;
  for (const order of orders) sum += byId.get(order.customer).region;
  return sum;
};
