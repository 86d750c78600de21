// The event loop: ticks, then promise jobs, then one timer, until none is left.
#include <cstdio>

#include "runtime/builtins/collections/weak_references.h"
#include "runtime/host/clock.h"
#include "runtime/host/host.h"
#include "runtime/host/host_scripts.h"
#include "runtime/language/promise.h"
#include "support/flags.h"

namespace seafan {
namespace {

// As in node.
constexpr int kUnsettledAwaitExitCode = 13;

struct EventLoop final : RuntimeState, Root {
  explicit EventLoop(Runtime& rt) : Root(rt.heap), ticks(rt.heap) {}
  void trace(Tracer& tracer) override {
    tracer.visit(run_next_timer);
    tracer.visit(emit);
    tracer.visit_cell(main_module);
  }

  ValueVector ticks;
  size_t next_tick = 0;
  // Set once js/timers.js and js/process.js are loaded.
  Value run_next_timer = Value::undefined();
  Value emit = Value::undefined();
  JSPromise* main_module = nullptr;
  bool is_exiting = false;
};

// Whether there was a listener.
Maybe<bool> emit_event(Runtime& rt, Arguments event) {
  const Value emit = rt.state<EventLoop>().emit;
  return emit.is_callable() && JS_TRY(call(rt, emit, Value::undefined(), event)).is_true();
}

Status run_ticks_and_jobs(Runtime& rt, EventLoop& loop) {
  do {
    while (loop.next_tick < loop.ticks.size()) {
      JS_TRY(call(rt, std::exchange(loop.ticks[loop.next_tick++], Value::undefined()), Value::undefined()));
    }
    loop.ticks.clear();
    loop.next_tick = 0;
    JS_TRY(rt.state<JobQueue>().run());
  } while (!loop.ticks.empty());
  return finish_weak_reference_turn(rt);
}

Thrown throw_reason(Runtime& rt, const JSPromise* promise) {
  rt.pending_exception = promise->result();
  return Thrown{};
}

// False once nothing is left to do.
Maybe<bool> take_turn(Runtime& rt, EventLoop& loop) {
  JobQueue& jobs = rt.state<JobQueue>();
  JS_TRY(run_ticks_and_jobs(rt, loop));
  if (loop.main_module && loop.main_module->state() == JSPromise::State::Rejected) {
    return throw_reason(rt, std::exchange(loop.main_module, nullptr));
  }
  while (JSPromise* promise = jobs.take_unhandled_rejection()) {
    const bool is_heard = JS_TRY(emit_event(rt, {rt.string<"unhandledRejection">(), promise->result(), promise}));
    if (!is_heard && !rt.flags.ignore_unhandled_promises) return throw_reason(rt, promise);
  }
  if (!jobs.is_empty() || !loop.ticks.empty()) return true;
  return loop.run_next_timer.is_callable() && JS_TRY(call(rt, loop.run_next_timer, Value::undefined())).is_true();
}

template <Value EventLoop::* hook>
Value set_hook(Runtime& rt, const NativeCall& call) {
  return rt.state<EventLoop>().*hook = call[0];
}

Value next_tick(Runtime& rt, const NativeCall& call) {
  rt.state<EventLoop>().ticks.push_back(call[0]);
  return Value::undefined();
}

Value sleep_until(Runtime& rt, const NativeCall& call) {
  std::fflush(stdout);
  rt.state<Clock>().sleep_until(JS_TRY(to_number(rt, call[0])));
  return Value::undefined();
}

}  // namespace

Status run_pending_work(Runtime& rt) {
  EventLoop& loop = rt.state<EventLoop>();
  for (bool has_work = true; has_work;) {
    Maybe<bool> turn = take_turn(rt, loop);
    if (turn.is_exception()) JS_TRY(offer_uncaught_exception(rt));
    has_work = turn.is_exception() || *turn;
  }
  return Done{};
}

Status run_event_loop(Runtime& rt) {
  JS_TRY(run_pending_work(rt));
  EventLoop& loop = rt.state<EventLoop>();
  if (JSPromise* main = std::exchange(loop.main_module, nullptr); main && main->state() == JSPromise::State::Pending) {
    std::fflush(stdout);
    std::fputs("Warning: the main module awaits a promise that nothing is left to settle\n", stderr);
    int& exit_code = rt.state<HostProcess>().exit_code;
    if (exit_code == 0) exit_code = kUnsettledAwaitExitCode;
  }
  return emit_exit(rt);
}

Status offer_uncaught_exception(Runtime& rt) {
  const Value exception = rt.take_exception();
  if (JS_TRY(emit_event(rt, {rt.string<"uncaughtException">(), exception}))) return Done{};
  rt.pending_exception = exception;
  return Thrown{};
}

void wait_for_main_module(Runtime& rt, JSPromise* completion) {
  completion->mark_as_handled();
  rt.state<EventLoop>().main_module = completion;
}

Status emit_exit(Runtime& rt) {
  if (!std::exchange(rt.state<EventLoop>().is_exiting, true)) {
    JS_TRY(emit_event(rt, {rt.string<"exit">(), Value::smi(rt.state<HostProcess>().exit_code)}));
  }
  return Done{};
}

Value queue_microtask(Runtime& rt, const NativeCall& call) {
  if (!call[0].is_callable()) {
    return call_host_script(rt, "errors", "requireType", {rt.string<"callback">(), rt.string<"function">(), call[0]});
  }
  rt.state<JobQueue>().add_callback(call[0]);
  return Value::undefined();
}

Value elapsed_time(Runtime& rt, const NativeCall&) { return Value::from_double(rt, rt.state<Clock>().elapsed()); }

void add_event_loop_natives(Installer& native) {
  native.methods({{"elapsed", 0, elapsed_time},
                  {"nextTick", 1, next_tick},
                  {"sleepUntil", 1, sleep_until},
                  {"setTimerRunner", 1, set_hook<&EventLoop::run_next_timer>},
                  {"setEventEmitter", 1, set_hook<&EventLoop::emit>}});
}

}  // namespace seafan
