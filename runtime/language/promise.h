// Promises and the queue of jobs that settling them fills.
#pragma once

#include "runtime/runtime.h"

namespace seafan {

// A reaction while its promise is pending, and from then on the job that runs it.
struct Job : Cell {
  enum class Kind : uint16_t { Fulfill, Reject, AdoptThenable, Callback };

  static Job* make(Runtime& rt, Value on_fulfilled, Value on_rejected, Value target);

  Ref<Job> next;
  // For AdoptThenable, the `then` method; for Callback, the function; for an await, the ResumeMode.
  Slot on_fulfilled;
  Slot on_rejected;
  // What takes the outcome: a JSPromise, a Capability, an awaiting JSSuspendable, or undefined.
  Slot target;
  Slot argument;
};

// A promise of any class, with the functions that settle it.
struct Capability : Cell {
  static constexpr CellKind kKind = CellKind::Record;

  // NewPromiseCapability.
  static Maybe<Capability*> make(Runtime& rt, Value constructor);
  // CreateResolvingFunctions.
  static Capability* for_promise(Runtime& rt, class JSPromise* promise);

  Slot promise;
  Slot resolve;
  Slot reject;
};

class JSPromise : public JSObject {
 public:
  static constexpr CellKind kKind = CellKind::Promise;
  enum class State : uint8_t { Pending, Fulfilled, Rejected };

  static JSPromise* make(Runtime& rt);

  State state() const { return status_.value.state; }
  bool is_handled() const { return status_.value.is_handled; }
  void mark_as_handled() { status_.value.is_handled = true; }
  // The host has been told that it was rejected with no handler.
  void mark_as_reported() { status_.value.is_reported = true; }
  // Once it has settled.
  Value result() const { return result_or_reactions_; }

  // One of these is called, once.
  void resolve(Runtime& rt, Value resolution);
  void reject(Runtime& rt, Value reason) { settle(rt, State::Rejected, reason); }

  // PerformPromiseThen. A handler that is not callable passes the outcome on to `target`: see Job.
  void then(Runtime& rt, Value on_fulfilled, Value on_rejected, Value target = Value::undefined());
  // Null unless it is pending and has exactly one.
  const Job* only_reaction() const;

 private:
  struct Progress {
    State state;
    bool is_handled;
    bool is_reported;
  };

  void settle(Runtime& rt, State state, Value result);
  void trigger(Runtime& rt, Job* reaction);

  Slot result_or_reactions_;  // the latest reaction comes first
  SmiField<Progress> status_;
};

// PromiseResolve.
Value promise_resolve(Runtime& rt, Value constructor, Value value);
Maybe<JSPromise*> promise_resolve(Runtime& rt, Value value);

// The promise of a `resolve` function that has not been called; null for any other value.
JSPromise* promise_resolved_by(Value function);

// One input of Promise.all, allSettled or any.
struct CombinatorInput {
  JSFunction* combinator;
  uint32_t index;
  Value combined;  // the promise that the combinator returned
};
std::optional<CombinatorInput> combinator_input_of(const Job* reaction);

// `rt.state<JobQueue>()`
class JobQueue final : public RuntimeState, Root {
 public:
  explicit JobQueue(Runtime& rt) : Root(rt.heap), rt_(rt), rejected_(rt.heap), late_handled_(rt.heap) {}

  void add(Job* job, Job::Kind kind, Value argument);
  void add_callback(Value function);
  bool is_empty() const { return !first_; }
  // Until none is left, or one throws.
  Status run();
  const Job* running_job() const { return running_; }

  void note_unhandled_rejection(JSPromise* promise);
  // The oldest rejected promise that still has no handler, or null. Each is given once.
  JSPromise* take_unhandled_rejection();
  // Those that got their first handler only after they were reported.
  std::vector<JSPromise*>& late_handled_rejections() { return late_handled_; }
  bool has_rejections_to_report() const { return !rejected_.empty() || !late_handled_.empty(); }

 private:
  void trace(Tracer& tracer) override {
    tracer.visit_cell(first_);
    tracer.visit_cell(running_);
  }

  Runtime& rt_;
  Job* first_ = nullptr;
  Job* last_ = nullptr;
  const Job* running_ = nullptr;
  RootedVector<JSPromise*> rejected_;
  size_t taken_count_ = 0;
  RootedVector<JSPromise*> late_handled_;
};

}  // namespace seafan
