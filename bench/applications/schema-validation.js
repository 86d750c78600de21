// Zod and Ajv validate the same stream of JSON orders, a third of them damaged, and report what is wrong.
const { z } = require('zod');
const Ajv = require('ajv');
const { between, chance, pick, times, word, words, record, checksum } = require('./common.cjs');

const Address = z.object({
  street: z.string().min(3),
  city: z.string(),
  zip: z.string().regex(/^\d{5}$/),
  country: z.enum(['DE', 'FR', 'KR', 'US']),
});
const Payment = z.discriminatedUnion('method', [
  z.object({
    method: z.literal('card'),
    number: z.string().length(16),
    expires: z.tuple([z.int().min(1).max(12), z.int()]),
  }),
  z.object({ method: z.literal('invoice'), days: z.int().positive(), address: Address }),
  z.object({ method: z.literal('voucher'), codes: z.array(z.string()).min(1) }),
]);
const Item = z.object({
  sku: z.string().regex(/^[A-Z]+-\d+$/),
  amount: z.int().min(1).default(1),
  price: z.number().nonnegative(),
  get parts() {
    return z.array(Item).optional();
  },
});
const Order = z.strictObject({
  id: z.union([z.int(), z.string().startsWith('order-')]),
  placed: z.iso.datetime(),
  note: z.string().trim().max(200).nullable(),
  customer: z.object({ name: z.string().min(1), email: z.email(), addresses: z.array(Address).min(1) }),
  payment: Payment,
  items: z.array(Item).min(1),
  labels: z.record(z.string(), z.union([z.string(), z.boolean()])),
});
const Priced = Order.transform(({ id, items }) => ({
  id,
  total: items.reduce((sum, item) => sum + item.amount * item.price, 0),
})).refine((order) => order.total < 5000, 'over the limit');
const ajv = new Ajv({ allErrors: true, strict: false, validateFormats: false });
const validate = ajv.compile(z.toJSONSchema(Order, { target: 'draft-7', io: 'input' }));

const digits = (count) => times(count, () => between(0, 9)).join('');
const address = () => ({ street: words(1, 3), city: word(), zip: digits(5), country: pick(['DE', 'FR', 'KR', 'US']) });
const item = () => ({
  sku: `${word().toUpperCase()}-${between(1, 999)}`,
  ...(chance(0.6) && { amount: between(1, 9) }),
  price: between(1, 1600) / 4,
  ...(chance(0.15) && { parts: times(2, item) }),
});
const payments = [
  () => ({ method: 'card', number: digits(16), expires: [between(1, 12), 2030] }),
  () => ({ method: 'invoice', days: 30, address: address() }),
  () => ({ method: 'voucher', codes: times(2, word) }),
];
const order = (n) => ({
  id: chance(0.5) ? n : `order-${n}`,
  placed: `2024-0${between(1, 9)}-${between(10, 28)}T${between(10, 23)}:30:00Z`,
  note: chance(0.5) ? null : ` ${words(1, 9)} `,
  customer: { name: words(2, 2), email: `${word()}@${word()}.example`, addresses: times(between(1, 3), address) },
  payment: pick(payments)(),
  items: times(between(1, 7), item),
  labels: Object.fromEntries(times(between(0, 3), () => [word(), pick([true, 'yes'])])),
});
function damage(object) {
  const key = pick(Object.keys(object)) ?? 'extra';
  if (object[key] && typeof object[key] === 'object' && chance(0.9)) damage(object[key]);
  else object[key] = pick([undefined, null, -1, 0.5, '', [], {}]);
}

const orders = times(10000, order);
for (const value of orders) if (chance(1 / 3)) damage(value);
const bodies = orders.map((value) => JSON.stringify(value));
const counts = { zodAccepted: 0, zodIssues: 0, ajvAccepted: 0, ajvIssues: 0 };
for (let request = 0; request < 40000; request++) {
  const value = JSON.parse(pick(bodies));
  if (validate(value)) counts.ajvAccepted++;
  else ((counts.ajvIssues += validate.errors.length), record(ajv.errorsText(validate.errors)));
  const { success, data, error } = Priced.safeParse(value);
  if (success) (counts.zodAccepted++, record(data));
  else ((counts.zodIssues += error.issues.length), record(z.prettifyError(error)));
}
console.log(JSON.stringify(counts));
console.log('checksum', checksum());
