// Objects that got the same properties in the same order share a shape, which says where each one lies.
//
//   seafan --allow-natives-syntax --print-shapes examples/lessons/hidden-classes.js

function Buoy(lat, lon) {
  this.lat = lat;
  this.lon = lon;
}

const a = new Buoy(1, 2);
const b = new Buoy(3, 4);
console.log('made alike:', %HaveSameMap(a, b));

a.depth = 5;
a.light = 'red';
b.light = 'green';
b.depth = 7;
console.log('grown in different orders:', %HaveSameMap(a, b));

b.depth = 7.5; // a Smi field becomes a raw double
%DebugPrint(b);

delete a.lat;
console.log('fast after delete:', %HasFastProperties(a));
