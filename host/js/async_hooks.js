// Of node's `async_hooks`, AsyncResource. No hook or storage can be set up, so it has no context to carry.

class AsyncResource {
  runInAsyncScope(work, receiver, ...values) {
    return Reflect.apply(work, receiver, values);
  }

  bind(work, receiver = undefined) {
    return AsyncResource.bind(work, undefined, receiver);
  }

  emitDestroy() {
    return this;
  }

  // The second argument names a type of resource, for hooks.
  static bind(work, ...[, receiver]) {
    return receiver === undefined ? work : work.bind(receiver);
  }
}

return {
  AsyncResource,
  ...require('exports').refusals(
    'node:async_hooks',
    'AsyncLocalStorage createHook executionAsyncId executionAsyncResource triggerAsyncId',
  ),
};
