// A for-in loop that asks whether its key is an object's own.
function owned(walked, asked, meanwhile) {
  let found = '';
  for (const key in walked) {
    meanwhile(key);
    found += `${key}:${Object.hasOwn(asked, key)},${Object.prototype.hasOwnProperty.call(asked, key)} `;
  }
  return found;
}

const nothing = () => {};
const make = () => ({ a: 1, b: 2, c: 3 });
const same = (object) => owned(object, object, nothing);
for (let round = 0; round < 3000; round++) same(make());

console.log(same(make()));
console.log(owned(make(), make(), nothing), owned(make(), { b: 1 }, nothing), owned(make(), 7, nothing));
console.log(same(Object.assign(Object.create({ inherited: 1 }), make())));
console.log(same(Object.assign(make(), [5])), owned(Object.assign(make(), [5]), make(), nothing));

const shrinking = make();
console.log(owned(shrinking, shrinking, (key) => delete shrinking[key]));
const shadowing = Object.assign(Object.create(make()), make());
console.log(owned(shadowing, shadowing, () => delete shadowing.c));
console.log(same(new Proxy(make(), {})), same('xy'));

Object.prototype.everywhere = 1;
const late = same(make());
delete Object.prototype.everywhere;
console.log(late);
