// Pricing a mixed fleet by testing each vehicle against a class hierarchy.
class Vehicle {
  constructor(weight) {
    this.weight = weight;
  }
}
class Bicycle extends Vehicle {}
class Motor extends Vehicle {}
class Car extends Motor {}
class Taxi extends Car {}
class Heavy extends Motor {}
class Bus extends Heavy {}
class Truck extends Heavy {}
class Tanker extends Truck {}
const kinds = [Bicycle, Car, Taxi, Bus, Truck, Tanker, Car];
const traffic = Array.from({ length: 5000 }, (_, i) =>
  i % 50 ? new kinds[(i * i + (i >> 2)) % 7](1 + (i % 40)) : new Error('unread'),
);

function toll(thing) {
  if (!(thing instanceof Vehicle)) return thing instanceof Error ? -1 : 0;
  if (thing instanceof Tanker) return 50 + thing.weight;
  if (thing instanceof Bus) return 8;
  if (thing instanceof Heavy) return 20 + thing.weight;
  if (thing instanceof Taxi) return 2;
  return thing instanceof Motor ? 5 : 0;
}

function run() {
  let total = 0;
  for (let day = 0; day < 120; day++) {
    for (let i = day; i < traffic.length; i++) total += toll(traffic[i]);
  }
  return total;
}
