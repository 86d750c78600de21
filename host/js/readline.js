// Of node's `readline`: a stream's lines, and questions. A terminal edits each line by itself.

const EventEmitter = require('events');
const { abortError, requireType, withCode } = require('errors');
const { refusals } = require('exports');
const { StringDecoder } = require('string_decoder');

const MOST_UNREAD_LINES = 1024;

class Interface extends EventEmitter {
  #decoder = new StringDecoder();
  #unfinished = '';
  #followsReturn = false;
  #prompt;
  #answer = null;
  #listeners = {
    data: (chunk) => this.#take(this.#decoder.write(chunk)),
    end: () => this.#end(),
    error: (error) => this.emit('error', error),
  };

  // (options) or (input, output).
  constructor(given, givenOutput = undefined) {
    super();
    const { input, output, prompt = '> ', signal } = given?.input ? given : { input: given, output: givenOutput };
    Object.assign(this, { input, output, terminal: false, paused: false, closed: false });
    this.#prompt = prompt;
    for (const [event, listener] of Object.entries(this.#listeners)) input.on(event, listener);
    if (signal) EventEmitter.addAbortListener(signal, () => this.close());
    input.resume();
  }

  #take(text) {
    if (text === '') return;
    const lines = (this.#followsReturn ? text.replace(/^\n/, '') : text).split(/\r\n|[\n\r]/);
    this.#followsReturn = text.endsWith('\r');
    lines[0] = this.#unfinished + lines[0];
    this.#unfinished = lines.pop();
    for (const line of lines) this.#deliver(line);
  }

  #deliver(line) {
    const answer = this.#answer;
    this.#answer = null;
    if (answer) answer(line);
    else this.emit('line', line);
  }

  #end() {
    const last = this.#unfinished + this.#decoder.end();
    if (last !== '') this.emit('line', last);
    this.close();
  }

  getPrompt() {
    return this.#prompt;
  }

  setPrompt(prompt) {
    this.#prompt = prompt;
  }

  prompt() {
    this.resume();
    this.output?.write(this.#prompt);
  }

  question(query, ...rest) {
    const answer = requireType('cb', 'function', rest.pop());
    if (this.closed) throw withCode(new Error('readline was closed'), 'ERR_USE_AFTER_CLOSE');
    const signal = rest[0]?.signal;
    if (signal?.aborted) return;
    signal?.addEventListener('abort', () => this.#answer === answer && (this.#answer = null), { once: true });
    this.#answer ??= answer;
    this.resume();
    this.output?.write(query);
  }

  // As if it had been typed.
  write(text) {
    this.resume();
    this.#take(`${text}`);
  }

  #setPaused(paused, action) {
    if (this.paused === paused) return this;
    this.paused = paused;
    this.input[action]();
    this.emit(action);
    return this;
  }

  pause() {
    return this.#setPaused(true, 'pause');
  }

  resume() {
    return this.#setPaused(false, 'resume');
  }

  close() {
    if (this.closed) return;
    this.pause();
    this.closed = true;
    for (const [event, listener] of Object.entries(this.#listeners)) this.input.removeListener(event, listener);
    this.emit('close');
  }

  async *#linesOf(events) {
    for await (const [line] of events) yield line;
  }

  [Symbol.asyncIterator]() {
    return this.#linesOf(
      this.closed ? [] : EventEmitter.on(this, 'line', { close: ['close'], highWaterMark: MOST_UNREAD_LINES }),
    );
  }
}

class PromisingInterface extends Interface {
  question(query, options = undefined) {
    return new Promise((resolve, reject) => {
      if (options?.signal) EventEmitter.addAbortListener(options.signal, () => reject(abortError(options.signal)));
      super.question(query, options, resolve);
    });
  }
}

const exportsOf = (Class) => ({ Interface: Class, createInterface: (input, output) => new Class(input, output) });

return {
  ...exportsOf(Interface),
  ...require('terminal').cursor,
  promises: { ...exportsOf(PromisingInterface), ...refusals('node:readline/promises', 'Readline') },
  ...refusals('node:readline', 'emitKeypressEvents'),
};
