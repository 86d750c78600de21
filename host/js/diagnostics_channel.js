// Node's `diagnostics_channel`, on which libraries publish what they do.

const { requireType } = require('errors');
const { refusals } = require('exports');

const PHASES = ['start', 'end', 'asyncStart', 'asyncEnd', 'error'];
const channels = new Map();

class Channel {
  #subscribers = [];

  constructor(name) {
    this.name = name;
  }

  get hasSubscribers() {
    return this.#subscribers.length > 0;
  }

  subscribe(subscriber) {
    this.#subscribers = [...this.#subscribers, requireType('subscription', 'function', subscriber)];
  }

  unsubscribe(subscriber) {
    const at = this.#subscribers.indexOf(subscriber);
    if (at >= 0) this.#subscribers = this.#subscribers.toSpliced(at, 1);
    return at >= 0;
  }

  // What a subscriber throws is an uncaught exception, not the publisher's.
  publish(message) {
    for (const subscriber of this.#subscribers) {
      try {
        subscriber(message, this.name);
      } catch (error) {
        native.nextTick(() => {
          throw error;
        });
      }
    }
  }

  runStores(message, work, receiver, ...values) {
    this.publish(message);
    return Reflect.apply(work, receiver, values);
  }
}
Object.assign(Channel.prototype, refusals('node:diagnostics_channel.Channel', 'bindStore unbindStore'));

function channel(name) {
  if (!channels.has(name)) channels.set(name, new Channel(name));
  return channels.get(name);
}

class TracingChannel {
  constructor(given) {
    for (const phase of PHASES)
      this[phase] = typeof given === 'string' ? channel(`tracing:${given}:${phase}`) : given[phase];
  }

  get hasSubscribers() {
    return PHASES.some((phase) => this[phase].hasSubscribers);
  }

  subscribe(subscribers) {
    for (const phase of PHASES) if (subscribers[phase]) this[phase].subscribe(subscribers[phase]);
  }

  unsubscribe(subscribers) {
    return PHASES.map((phase) => !subscribers[phase] || this[phase].unsubscribe(subscribers[phase])).every(Boolean);
  }

  #failed(context, error) {
    context.error = error;
    this.error.publish(context);
    return error;
  }

  #bracket(context, work) {
    this.start.publish(context);
    try {
      return work();
    } catch (error) {
      throw this.#failed(context, error);
    } finally {
      this.end.publish(context);
    }
  }

  traceSync(work, context = {}, receiver = undefined, ...values) {
    if (!this.hasSubscribers) return Reflect.apply(work, receiver, values);
    return this.#bracket(context, () => (context.result = Reflect.apply(work, receiver, values)));
  }

  tracePromise(work, context = {}, receiver = undefined, ...values) {
    if (!this.hasSubscribers) return Reflect.apply(work, receiver, values);
    const settle = async (promise) => {
      try {
        return (context.result = await promise);
      } catch (error) {
        throw this.#failed(context, error);
      } finally {
        this.asyncStart.publish(context);
        this.asyncEnd.publish(context);
      }
    };
    return this.#bracket(context, () => settle(Reflect.apply(work, receiver, values)));
  }
}
Object.assign(TracingChannel.prototype, refusals('node:diagnostics_channel.TracingChannel', 'traceCallback'));

return {
  Channel,
  channel,
  hasSubscribers: (name) => channels.get(name)?.hasSubscribers ?? false,
  subscribe: (name, subscriber) => channel(name).subscribe(subscriber),
  tracingChannel: (given) => new TracingChannel(given),
  unsubscribe: (name, subscriber) => channel(name).unsubscribe(subscriber),
};
