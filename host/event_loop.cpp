// The event loop: ticks, then promise jobs, then one task of js/event_loop.js, until none is left. And the events by
// which `process` hears of a program's failure and its end.
#include <cstdio>
#include <limits>

#include "host/host.h"
#include "host/host_scripts.h"
#include "runtime/builtins/collections/weak_references.h"
#include "runtime/builtins/date/clock.h"
#include "runtime/language/promise.h"
#include "support/flags.h"
#include "support/interrupt.h"

namespace seafan {
namespace {

// As in node.
constexpr int kUncaughtExitCode = 1;
constexpr int kFailedListenerExitCode = 7;
constexpr int kUnsettledAwaitExitCode = 13;

struct EventLoop final : RuntimeState, Root {
  explicit EventLoop(Runtime& rt) : Root(rt.heap), ticks(rt.heap) {}
  void trace(Tracer& tracer) override {
    tracer.visit(run_next_task);
    tracer.visit(emit);
    tracer.visit_cell(main_module);
  }

  ValueVector ticks;
  size_t next_tick = 0;
  // Set once js/event_loop.js and js/process.js are loaded.
  Value run_next_task = Value::undefined();
  Value emit = Value::undefined();
  JSPromise* main_module = nullptr;
  bool has_just_run_module = false;
  bool has_run_task = false;
  bool is_exiting = false;
  bool may_wait = true;
  double time_to_next_task = std::numeric_limits<double>::infinity();
};

// Whether there was a listener.
Maybe<bool> emit_event(Runtime& rt, Arguments event) {
  const Value emit = rt.state<EventLoop>().emit;
  return emit.is_callable() && JS_TRY(call(rt, emit, Value::undefined(), event)).is_true();
}

Value exit_code_of(Runtime& rt) { return Value::smi(rt.state<HostProcess>().exit_code.value_or(0)); }

// Throws `exception`, or what a listener threw, unless process.on('uncaughtException') deals with it.
Status offer(Runtime& rt, Value exception, Value origin) {
  Maybe<bool> is_heard = emit_event(rt, {rt.string<"uncaughtException">(), exception, origin});
  if (is_heard.is_exception()) {
    rt.state<HostProcess>().exit_code = kFailedListenerExitCode;
    rt.state<EventLoop>().is_exiting = true;
    return Thrown{};
  }
  if (*is_heard) return Done{};
  rt.pending_exception = exception;
  return Thrown{};
}

// For what the loop calls. Like every function below, it throws only what ends the program.
template <class Result>
Status survive(Runtime& rt, Result result) {
  return result.is_exception() ? offer_uncaught_exception(rt) : Done{};
}

Status run_ticks(Runtime& rt, EventLoop& loop) {
  while (!loop.ticks.empty()) {
    const Value tick = std::exchange(loop.ticks[loop.next_tick++], Value::undefined());
    // Ticks that add ticks may never let the queue run dry.
    if (2 * loop.next_tick >= loop.ticks.size())
      loop.ticks.erase(loop.ticks.begin(), loop.ticks.begin() + std::exchange(loop.next_tick, 0));
    JS_TRY(survive(rt, call(rt, tick, Value::undefined())));
  }
  return Done{};
}

Status run_jobs(Runtime& rt, EventLoop& loop) {
  while (rt.state<JobQueue>().run().is_exception()) JS_TRY(offer_uncaught_exception(rt));
  if (!loop.main_module || loop.main_module->state() != JSPromise::State::Rejected) return Done{};
  return offer(rt, std::exchange(loop.main_module, nullptr)->result(), rt.string<"unhandledRejection">());
}

Status report_rejections(Runtime& rt) {
  JobQueue& jobs = rt.state<JobQueue>();
  RootedVector<JSPromise*> handled(rt.heap);
  handled.swap(jobs.late_handled_rejections());
  for (JSPromise* promise : handled) JS_TRY(survive(rt, emit_event(rt, {rt.string<"rejectionHandled">(), promise})));
  // Those that the listeners reject get their own chance of a handler, in the next turn.
  RootedVector<JSPromise*> rejected(rt.heap);
  while (JSPromise* promise = jobs.take_unhandled_rejection()) rejected.push_back(promise);
  String* event = rt.string<"unhandledRejection">();
  for (JSPromise* promise : rejected) {
    if (promise->is_handled()) continue;
    promise->mark_as_reported();
    Maybe<bool> is_heard = emit_event(rt, {event, promise->result(), promise});
    JS_TRY(survive(rt, is_heard));
    if (!is_heard.is_exception() && !*is_heard && !rt.flags.ignore_unhandled_promises)
      JS_TRY(offer(rt, promise->result(), event));
  }
  return Done{};
}

// False if there is none.
Maybe<bool> run_task(Runtime& rt, EventLoop& loop) {
  const Value follows_module = Value::boolean(std::exchange(loop.has_just_run_module, false));
  if (!loop.run_next_task.is_callable()) return false;
  // As in node, the ticks of a task that threw wait for the next task.
  Value has_run = Value::undefined();
  while ((has_run = call(rt, loop.run_next_task, Value::undefined(), {follows_module, Value::boolean(loop.may_wait)}))
             .is_exception())
    JS_TRY(offer_uncaught_exception(rt));
  if (has_run.is_number()) loop.time_to_next_task = has_run.as_number();
  loop.has_run_task |= has_run.is_true();
  return has_run.is_true();
}

// False once nothing is left to do, or `awaited` has settled.
Maybe<bool> take_turn(Runtime& rt, EventLoop& loop, const JSPromise* awaited = nullptr) {
  Interrupt::poll();
  JobQueue& jobs = rt.state<JobQueue>();
  do {
    JS_TRY(run_ticks(rt, loop));
    JS_TRY(run_jobs(rt, loop));
  } while (!loop.ticks.empty());
  JS_TRY(survive(rt, finish_weak_reference_turn(rt)));
  JS_TRY(report_rejections(rt));
  if (!jobs.is_empty() || jobs.has_rejections_to_report() || !loop.ticks.empty()) return true;
  if (awaited && awaited->state() != JSPromise::State::Pending) return false;
  return run_task(rt, loop);
}

template <Value EventLoop::* hook>
Value set_hook(Runtime& rt, const NativeCall& call) {
  return rt.state<EventLoop>().*hook = call[0];
}

Value next_tick(Runtime& rt, const NativeCall& call) {
  rt.state<EventLoop>().ticks.push_back(call[0]);
  return Value::undefined();
}

template <double (Clock::*read)()>
Value read_clock(Runtime& rt, const NativeCall&) {
  return Value::from_double(rt, (rt.state<Clock>().*read)());
}

}  // namespace

Status run_pending_work(Runtime& rt) {
  while (JS_TRY(take_turn(rt, rt.state<EventLoop>()))) continue;
  return Done{};
}

Status run_until_settled(Runtime& rt, const JSPromise* promise) {
  while (JS_TRY(take_turn(rt, rt.state<EventLoop>(), promise))) continue;
  return Done{};
}

Maybe<double> run_due_work(Runtime& rt) {
  EventLoop& loop = rt.state<EventLoop>();
  loop.may_wait = false;
  const Status status = run_pending_work(rt);
  loop.may_wait = true;
  JS_TRY(status);
  return loop.time_to_next_task;
}

Status run_event_loop(Runtime& rt) {
  EventLoop& loop = rt.state<EventLoop>();
  // The body of a module counts as a job, so the jobs that it has added come before its ticks.
  if (loop.has_just_run_module) JS_TRY(run_jobs(rt, loop));
  JS_TRY(run_pending_work(rt));
  do {
    loop.has_run_task = false;
    JS_TRY(survive(rt, emit_event(rt, {rt.string<"beforeExit">(), exit_code_of(rt)})));
    JS_TRY(run_pending_work(rt));
  } while (loop.has_run_task);

  if (JSPromise* main = std::exchange(loop.main_module, nullptr); main && main->state() == JSPromise::State::Pending) {
    std::fputs("Warning: the main module awaits a promise that nothing is left to settle\n", stderr);
    std::optional<int>& exit_code = rt.state<HostProcess>().exit_code;
    exit_code = exit_code.value_or(kUnsettledAwaitExitCode);
  }
  JS_TRY(survive(rt, emit_exit(rt)));
  JS_TRY(run_jobs(rt, loop));
  return report_rejections(rt);
}

Status offer_uncaught_exception(Runtime& rt) {
  const Value exception = rt.take_exception();
  return offer(rt, exception, rt.string<"uncaughtException">());
}

void wait_for_main_module(Runtime& rt, JSPromise* completion) {
  completion->mark_as_handled();
  rt.state<EventLoop>().main_module = completion;
  rt.state<EventLoop>().has_just_run_module = true;
}

Status emit_exit(Runtime& rt) {
  if (!std::exchange(rt.state<EventLoop>().is_exiting, true))
    JS_TRY(emit_event(rt, {rt.string<"exit">(), exit_code_of(rt)}));
  return Done{};
}

void emit_exit_after_failure(Runtime& rt) {
  std::optional<int>& exit_code = rt.state<HostProcess>().exit_code;
  if (!rt.state<EventLoop>().is_exiting) exit_code = kUncaughtExitCode;
  // It is the first exception that the user needs to see.
  if (emit_exit(rt).is_exception()) rt.take_exception();
  exit_code = exit_code.value_or(kUncaughtExitCode);
}

Value queue_microtask(Runtime& rt, const NativeCall& call) {
  if (!call[0].is_callable()) {
    return call_host_script(rt, "errors", "requireType", {rt.string<"callback">(), rt.string<"function">(), call[0]});
  }
  rt.state<JobQueue>().add_callback(call[0]);
  return Value::undefined();
}

Value elapsed_time(Runtime& rt, const NativeCall& call) { return read_clock<&Clock::elapsed>(rt, call); }

void add_event_loop_natives(Installer& native) {
  native.methods({{"elapsed", 0, elapsed_time},
                  {"peekTime", 0, read_clock<&Clock::peek>},
                  {"apparentTime", 0, read_clock<&Clock::apparent>},
                  {"nextTick", 1, next_tick},
                  {"setTaskRunner", 1, set_hook<&EventLoop::run_next_task>},
                  {"setEventEmitter", 1, set_hook<&EventLoop::emit>}});
}

}  // namespace seafan
