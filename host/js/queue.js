// First in, first out, with both ends in constant time.

return class Queue {
  #front = []; // in reverse
  #back = [];

  get length() {
    return this.#front.length + this.#back.length;
  }

  get first() {
    return this.#front.length > 0 ? this.#front.at(-1) : this.#back[0];
  }

  push(item) {
    this.#back.push(item);
  }

  unshift(item) {
    this.#front.push(item);
  }

  shift() {
    if (this.#front.length === 0) [this.#front, this.#back] = [this.#back.reverse(), this.#front];
    return this.#front.pop();
  }

  takeAll() {
    return this.#front.splice(0).reverse().concat(this.#back.splice(0));
  }
};
