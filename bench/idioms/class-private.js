// Accounts with private fields, private methods, accessors and a static counter.
class Account {
  static #transfers = 0;
  #balance;
  #limit = 500;
  #refused = 0;
  constructor(balance) {
    this.#balance = balance;
  }
  static get transfers() {
    return Account.#transfers;
  }
  get balance() {
    return this.#balance;
  }
  get refused() {
    return this.#refused;
  }
  get limit() {
    return this.#limit;
  }
  set limit(value) {
    this.#limit = Math.max(0, value);
  }
  #covers(amount) {
    return this.#balance + this.#limit >= amount;
  }
  pay(other, amount) {
    if (!(#balance in other) || !this.#covers(amount)) return void this.#refused++;
    this.#balance -= amount;
    other.#balance += amount;
    Account.#transfers++;
  }
}

function run() {
  const before = Account.transfers;
  const accounts = Array.from({ length: 1024 }, (_, i) => new Account(i));
  for (let i = 0, x = 1; i < 1200000; i++) {
    x = (x * 75 + 74) % 65537;
    const payer = accounts[x & 1023];
    payer.pay(accounts[i & 1023], x >> 8);
    if (payer.balance < 0) payer.limit -= 1;
  }
  return Account.transfers - before + ':' + accounts.reduce((sum, a, i) => sum + a.balance * i + a.refused, 0);
}
