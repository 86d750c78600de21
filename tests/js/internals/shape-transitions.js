// flags: --allow-natives-syntax
// Hidden classes form a transition tree: the same names in the same order lead to the same one.
function Buoy(lat, lon) { this.lat = lat; this.lon = lon; }
const a = new Buoy(1, 2), b = new Buoy(3, 4), c = new Buoy(5, 6);
console.log("same constructor " + %HaveSameMap(a, b));
a.depth = 5;
console.log("one grew " + %HaveSameMap(a, b));
b.depth = 7;
console.log("both grew " + %HaveSameMap(a, b));
a.light = 1;
c.light = 1; c.depth = 2;
console.log("other order " + %HaveSameMap(a, c));

const grown = {}, sibling = {};
grown.name = "x"; sibling.size = 1;
console.log("two branches " + %HaveSameMap(grown, sibling));
console.log("literal and grown " + %HaveSameMap(grown, { name: "y" }));
console.log("two literals " + %HaveSameMap({ name: "y", size: 1 }, { name: "z", size: 2 }));

function Grade(mark) { this.mark = mark; }
console.log("string and array in one field " + %HaveSameMap(new Grade("A"), new Grade(["B"])));

const shrunk = { p: 1, q: 2, r: 3 };
console.log("fast " + %HasFastProperties(shrunk));
delete shrunk.p;
console.log("fast after delete " + %HasFastProperties(shrunk));
const table = {};
for (let i = 0; i < 2000; i++) table["key" + i] = i;
console.log("fast as a table " + %HasFastProperties(table));
