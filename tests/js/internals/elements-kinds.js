// flags: --allow-natives-syntax
// An array is dense until its gaps grow too wide; its kind only ever gets more general.
function kind(array) {
  if (%HasDictionaryElements(array)) return "DICTIONARY";
  const values = %HasSmiElements(array) ? "SMI" : %HasDoubleElements(array) ? "DOUBLE" : "OBJECT";
  return (%HasHoleyElements(array) ? "HOLEY_" : "PACKED_") + values;
}
const a = [1, 2, 3];
console.log("literal " + kind(a));
a[10] = 5;
console.log("gap " + kind(a) + " length " + a.length + " has 5: " + (5 in a));
a[0] = 0.5;
console.log("fraction " + kind(a));
a[0] = "text";
console.log("string " + kind(a));
a[0] = 1;
console.log("integer again " + kind(a));

const b = [1, 2, 3];
b.push(-0);
console.log("minus zero " + kind(b));
delete b[1];
console.log("delete " + kind(b));
console.log("sized " + kind(new Array(4)));

const near = [1, 2, 3], far = [4, 5, 6];
near[1026] = 1; far[1027] = 1;
console.log("near " + kind(near) + ", far " + kind(far));
const last = [];
last[4294967294] = 1;
console.log("last index " + kind(last) + " length " + last.length);
