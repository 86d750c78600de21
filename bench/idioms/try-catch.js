// Validating records, of which a few throw errors of their own classes through finally blocks.
class ValidationError extends Error {
  constructor(field) {
    super('bad ' + field);
    this.field = field;
  }
}
const records = Array.from({ length: 40000 }, (_, i) => ({
  age: i % 23 ? i % 90 : -1,
  name: i % 41 ? 'name' + i : '',
  share: i % 101,
}));

function check(record) {
  if (record.age < 0) throw new ValidationError('age');
  if (!record.name) throw new ValidationError('name');
  if (record.share === 0) throw new RangeError('no share');
  return record.age + record.share;
}

function store(record, stats) {
  try {
    stats.sum += check(record);
  } finally {
    stats.seen++;
  }
}

function run() {
  const stats = { sum: 0, seen: 0, rejected: 0 };
  for (const record of records) {
    try {
      store(record, stats);
    } catch (error) {
      stats.rejected += error instanceof ValidationError ? error.field.length : error.message.length;
    }
  }
  return `${stats.sum}:${stats.seen}:${stats.rejected}`;
}
