// An observable store whose Proxy counts reads and records changed keys.
function observe(target, log) {
  return new Proxy(target, {
    get(object, key, receiver) {
      log.reads++;
      return Reflect.get(object, key, receiver);
    },
    set(object, key, value) {
      if (object[key] !== value) log.changes += key.length;
      object[key] = value;
      return true;
    },
    has: (object, key) => key in object,
  });
}

function run() {
  const log = { reads: 0, changes: 0 };
  const cart = observe({ price: 12, quantity: 1, total: 0, discount: 2 }, log);
  let revenue = 0;
  for (let i = 0; i < 70000; i++) {
    cart.quantity = 1 + ((i >> 1) % 9);
    cart.total = cart.price * cart.quantity - ('discount' in cart ? cart.discount : 0);
    revenue += cart.total;
  }
  return `${revenue}:${log.reads}:${log.changes}`;
}
