// One frame of a stack trace, as V8 shows it to Error.prepareStackTrace. interpreter/call_site.cpp gathers its facts.

const { getOwnPropertyDescriptor, getPrototypeOf } = Object;

// Asking about a frame runs none of the program's code, so this stops at a proxy.
function prototypeChain(value) {
  const chain = [];
  for (let holder = Object(value); holder !== null && !native.isProxy(holder); holder = getPrototypeOf(holder))
    chain.push(holder);
  return chain;
}

function typeNameOf(receiver) {
  if (native.isProxy(receiver)) return 'Proxy';
  for (const holder of prototypeChain(receiver)) {
    const tag = getOwnPropertyDescriptor(holder, Symbol.toStringTag)?.value;
    if (typeof tag === 'string') return tag;
    const constructor = holder !== receiver && getOwnPropertyDescriptor(holder, 'constructor')?.value;
    const name = native.kindOf(constructor) === 'Function' && getOwnPropertyDescriptor(constructor, 'name')?.value;
    if (typeof name === 'string' && name !== '') return name;
  }
  return 'Object';
}

// The function's own name if the receiver has it under that; else its key there, if it has exactly one.
function methodNameOf(receiver, closure, ownName) {
  const keysOf = (holder) =>
    native.namedKeys(holder, true).filter((key) => {
      const { value, get, set } = getOwnPropertyDescriptor(holder, key);
      return typeof key === 'string' && [value, get, set].includes(closure);
    });
  const keys = new Set(prototypeChain(receiver).flatMap(keysOf));
  if (keys.has(ownName)) return ownName;
  return keys.size === 1 ? [...keys][0] : null;
}

// The main script goes by the name that was typed; an ES module goes by its URL.
function fileNameOf({ file, urlSuffix, isBuiltin }) {
  if (file === undefined) return isBuiltin ? null : undefined;
  if (urlSuffix !== undefined) return require('url').pathToFileURL(file).href + urlSuffix;
  return file.startsWith('/') || native.fileKind(file) !== 'file' ? file : native.realPath(file);
}

// A builtin's name has both its type and its method: "Array.map".
const builtinType = ({ name }) => (name.includes('.') ? name.slice(0, name.lastIndexOf('.')) : null);
const lastPart = (name) => name.slice(name.lastIndexOf('.') + 1);
const isToplevel = (facts) =>
  facts.isBuiltin ? builtinType(facts) === null : (facts.receiver ?? globalThis) === globalThis;
const isMethodCall = (facts) => !facts.isConstructor && !isToplevel(facts);

class CallSite {
  #facts;

  constructor(facts) {
    this.#facts = facts;
  }

  getThis() {
    const { isStrict, closure, receiver } = this.#facts;
    return isStrict || !closure ? undefined : Object(receiver ?? globalThis);
  }

  getFunction() {
    return this.#facts.isStrict ? undefined : this.#facts.closure;
  }

  getTypeName() {
    if (!isMethodCall(this.#facts)) return null;
    return this.#facts.isBuiltin ? builtinType(this.#facts) : typeNameOf(this.#facts.receiver);
  }

  getFunctionName() {
    const { name, isBuiltin, evalOrigin } = this.#facts;
    if (evalOrigin !== undefined && (name === '' || name === 'anonymous')) return 'eval';
    return (isBuiltin ? lastPart(name) : name) || null;
  }

  getMethodName() {
    const { isBuiltin, receiver, closure, name } = this.#facts;
    if (!isMethodCall(this.#facts)) return null;
    return isBuiltin ? lastPart(name) : methodNameOf(receiver, closure, name.replace(/^[gs]et /, ''));
  }

  getFileName() {
    return fileNameOf(this.#facts);
  }

  getScriptNameOrSourceURL() {
    return this.#facts.sourceURL ?? fileNameOf(this.#facts);
  }

  getLineNumber() {
    return this.#facts.line ?? null;
  }

  getColumnNumber() {
    return this.#facts.column ?? null;
  }

  getEnclosingLineNumber() {
    return this.#facts.startLine ?? null;
  }

  getEnclosingColumnNumber() {
    return this.#facts.startColumn ?? null;
  }

  getPosition() {
    return this.#facts.position ?? 0;
  }

  getEvalOrigin() {
    return this.#facts.evalOrigin;
  }

  isEval() {
    return this.#facts.evalOrigin !== undefined;
  }

  isToplevel() {
    return !this.#facts.isConstructor && isToplevel(this.#facts);
  }

  isConstructor() {
    return this.#facts.isConstructor;
  }

  // V8 says so of none of its builtins either.
  isNative() {
    return false;
  }

  isAsync() {
    return this.#facts.isAsync;
  }

  isPromiseAll() {
    return this.#facts.isAsync && this.#facts.name === 'Promise.all';
  }

  getPromiseIndex() {
    return this.#facts.promiseIndex ?? null;
  }

  toString() {
    return this.#facts.text;
  }
}

return { makeCallSite: (facts) => new CallSite(facts) };
