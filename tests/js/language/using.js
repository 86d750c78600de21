// `using` and `await using`: the order of disposal, errors on the way, and the disposable stacks.
let log = [];
const resource = (name, fails) => ({
  [Symbol.dispose]() {
    log.push(name);
    if (fails) throw name;
  },
});
const slow = (name, fails) => ({
  async [Symbol.asyncDispose]() {
    await null;
    log.push(name);
    if (fails) throw name;
  },
});
const show = (error) => (error instanceof SuppressedError ? `(${show(error.error)} over ${show(error.suppressed)})` : (error.name ?? error));
function report(title, result) {
  console.log(`${title}: ${result}; ${log.join(' ')}`);
  log = [];
}
function check(title, body) {
  let result;
  // Often enough to be compiled; only the last call is shown.
  for (let i = 0; i < 6; i++) {
    log = [];
    try {
      result = body();
    } catch (error) {
      result = `threw ${show(error)}`;
    }
  }
  report(title, result);
}

check('reverse order', () => {
  using a = resource('a'), b = null, c = resource('c');
  {
    using d = resource('d');
  }
  return log.push('body');
});
check('errors nest', () => {
  using a = resource('a', true), b = resource('b'), c = resource('c', true);
  throw 'body';
});
check('an error replaces a return', () => {
  using a = resource('a', true);
  return 1;
});
check('only what was reached', () => {
  using a = resource('a'), b = {}, c = resource('c');
});
check('a primitive', () => {
  using a = 1;
});
check('the method is read once', () => {
  using a = resource('first');
  a[Symbol.dispose] = () => log.push('second');
});
check('constant', () => {
  using a = resource('a');
  a = null;
});
check('loops', () => {
  const closures = [];
  outer: for (using a = resource('init'); ; ) {
    for (using b of [resource('b1'), null, resource('b2'), resource('b3')]) {
      closures.push(() => b);
      if (closures.length === 1) continue;
      using c = resource('c');
      if (closures.length === 3) break outer;
    }
  }
  return closures.map((get) => typeof get()).join();
});
check('a later iteration reaches less', () => {
  for (let i = 0; i < 2; i++) {
    if (i) continue;
    using a = resource(`a${i}`);
  }
});
check('generator', () => {
  function* steps() {
    using a = resource('a');
    yield 1;
    log.push('never');
  }
  using iterator = steps();
  return iterator.next().value;
});
check('class', () => {
  class Base {}
  class Derived extends Base {
    static {
      using a = resource('static');
    }
    constructor() {
      using a = resource('constructor');
      super();
    }
  }
  return new Derived() instanceof Base;
});
check('still a name', () => {
  let using = [1];
  for (using of [[2]]) using[0]++;
  return using;
});
check('stack', () => {
  using stack = new DisposableStack();
  stack.use(resource('used', true));
  stack.adopt('adopted', (name) => log.push(name));
  using moved = stack.move();
  moved.defer(() => {
    throw 'deferred';
  });
  log.push(stack.disposed, moved.disposed);
});
check('a disposed stack', () => {
  const stack = new DisposableStack();
  stack.dispose();
  stack.use(null);
});
for (const text of ['using a = null', '{ using a }', '{ using a = null, [b] = null }', 'if (1) using a = null', 'for (using a in {});', 'switch (0) { case 0: using a = null }', '{ await using a = null }']) {
  check(text, () => (0, eval)(text));
}

async function checkAsync(title, body) {
  let ticks = 0;
  let isDone = false;
  const tick = () => isDone || (ticks++, queueMicrotask(tick));
  queueMicrotask(tick);
  const result = await body().catch((error) => `threw ${show(error)}`);
  isDone = true;
  report(title, `${result} after ${ticks} ticks`);
  await null;
}

(async () => {
  await checkAsync('mixed', async () => {
    await using a = slow('a'), b = resource('b');
    using c = resource('c');
    return 'value';
  });
  await checkAsync('rejections nest', async () => {
    await using a = slow('a', true), b = resource('b', true);
    throw 'body';
  });
  await checkAsync('nulls share one await', async () => {
    await using a = null, b = undefined;
  });
  await checkAsync('never reached', async () => {
    if (log.length === 0) return;
    await using a = null;
  });
  await checkAsync('loop', async () => {
    for (await using a of [slow('a'), slow('b'), slow('c')]) if (log.push('body') > 2) break;
  });
  await checkAsync('stack', async () => {
    await using stack = new AsyncDisposableStack();
    stack.use(slow('a', true));
    stack.use(null);
    stack.defer(async () => log.push('deferred'));
  });
})();
