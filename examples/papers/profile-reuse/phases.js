// Code compiled during the first phase is lost in the second, unless a profile has told of both.
function total(values) {
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += values[i].price * 3;
  return sum;
}

for (const price of [2, 0.5]) {
  const values = Array.from({ length: 50 }, () => ({ price: String(price) }));
  for (const value of values) value.price = price;
  let sum = 0;
  for (let round = 0; round < 50000; round++) sum += total(values);
  console.log(sum);
}
