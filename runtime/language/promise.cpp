// How promises settle, and the jobs that follow.
#include "runtime/language/promise.h"

#include "runtime/builtins/builtin.h"
#include "runtime/language/native_closure.h"
#include "runtime/language/suspendable.h"

namespace seafan {
namespace {

// The two resolving functions of a promise share it in one slot, which the first call of either empties.
template <bool rejects>
Value settle_once(Runtime& rt, const NativeCall& call) {
  Slot& shared = call.callee->captured(0);
  if (auto* promise = shared->try_as<JSPromise>()) {
    shared.init(Value::undefined());
    rejects ? promise->reject(rt, call[0]) : promise->resolve(rt, call[0]);
  }
  return Value::undefined();
}

Value fill_capability(Runtime& rt, const NativeCall& call) {
  auto* capability = call.callee->captured(0)->as<Capability>();
  if (!capability->resolve->is_undefined() || !capability->reject->is_undefined()) {
    return throw_type_error(rt, "Promise executor has already been invoked with non-undefined arguments");
  }
  capability->resolve.set(capability, call[0]);
  capability->reject.set(capability, call[1]);
  return Value::undefined();
}

struct PromiseShape final : RuntimeState, Root {
  explicit PromiseShape(Runtime& rt) : Root(rt.heap) {
    shape = Shape::root(rt, rt.prototype(Builtin::Promise), ObjectLayout::of<JSPromise>(CellKind::Promise));
  }
  void trace(Tracer& tracer) override { tracer.visit_cell(shape); }

  Shape* shape = nullptr;
};

Status adopt_thenable(Runtime& rt, const Job* job) {
  const Capability* functions = Capability::for_promise(rt, job->target->as<JSPromise>());
  if (call(rt, job->on_fulfilled, job->argument, {functions->resolve, functions->reject}).is_exception()) {
    JS_TRY(call(rt, functions->reject, Value::undefined(), {rt.take_exception()}));
  }
  return Done{};
}

Status react(Runtime& rt, const Job* job, bool is_error) {
  const Value target = job->target;
  Value outcome = job->argument;
  if (target.has_kind(CellKind::AsyncFunctionState) || target.has_kind(CellKind::AsyncGenerator)) {
    const ResumeMode mode = is_error ? ResumeMode::Throw : static_cast<ResumeMode>(job->on_fulfilled->as_smi());
    const auto proceed = target.has_kind(CellKind::AsyncGenerator) ? continue_async_generator : continue_async_function;
    proceed(rt, target.as<JSSuspendable>(), mode, outcome);
    return Done{};
  }
  if (const Value handler = is_error ? job->on_rejected : job->on_fulfilled; handler.is_callable()) {
    outcome = call(rt, handler, Value::undefined(), {outcome});
    is_error = outcome.is_exception();
    if (is_error && target.is_undefined()) return Thrown{};
    if (is_error) outcome = rt.take_exception();
  }
  if (auto* promise = target.try_as<JSPromise>()) {
    is_error ? promise->reject(rt, outcome) : promise->resolve(rt, outcome);
  } else if (auto* capability = target.try_as<Capability>()) {
    JS_TRY(call(rt, is_error ? capability->reject : capability->resolve, Value::undefined(), {outcome}));
  }
  return Done{};
}

Status run_job(Runtime& rt, const Job* job) {
  switch (static_cast<Job::Kind>(job->flags)) {
    case Job::Kind::Fulfill: return react(rt, job, /*is_error=*/false);
    case Job::Kind::Reject: return react(rt, job, /*is_error=*/true);
    case Job::Kind::AdoptThenable: return adopt_thenable(rt, job);
    case Job::Kind::Callback: JS_TRY(call(rt, job->on_fulfilled, Value::undefined()));
  }
  return Done{};
}

}  // namespace

Job* Job::make(Runtime& rt, Value on_fulfilled, Value on_rejected, Value target) {
  auto* job = rt.heap.allocate<Job>(CellKind::Record);
  job->on_fulfilled.init(on_fulfilled);
  job->on_rejected.init(on_rejected);
  job->target.init(target);
  return job;
}

Capability* Capability::for_promise(Runtime& rt, JSPromise* promise) {
  Context* shared = capture(rt, {promise});
  JSFunction* resolve = make_closure<settle_once<false>>(rt, shared);
  JSFunction* reject = make_closure<settle_once<true>>(rt, shared);
  auto* capability = rt.heap.allocate<Capability>(kKind);
  capability->promise.init(promise);
  capability->resolve.init(resolve);
  capability->reject.init(reject);
  return capability;
}

Maybe<Capability*> Capability::make(Runtime& rt, Value constructor) {
  if (constructor == Value(rt.constructor(Builtin::Promise))) return for_promise(rt, JSPromise::make(rt));
  if (!is_constructor(constructor)) return throw_type_error(rt, "{} is not a constructor", describe(rt, constructor));
  auto* capability = rt.heap.allocate<Capability>(kKind);
  capability->resolve.init(Value::undefined());
  capability->reject.init(Value::undefined());
  JSFunction* executor = make_closure<fill_capability, 2>(rt, capture(rt, {capability}));
  capability->promise.set(capability, JS_TRY(construct(rt, constructor, {executor})));
  if (!capability->resolve->is_callable() || !capability->reject->is_callable()) {
    return throw_type_error(rt, "Promise resolve or reject function is not callable");
  }
  return capability;
}

JSPromise* JSPromise::make(Runtime& rt) {
  return static_cast<JSPromise*>(JSObject::make(rt, rt.state<PromiseShape>().shape));
}

void JSPromise::resolve(Runtime& rt, Value resolution) {
  if (!resolution.is_object()) return settle(rt, State::Fulfilled, resolution);
  if (resolution == Value(this)) {
    return reject(rt, make_error(rt, Builtin::TypeError, "Chaining cycle detected for promise #<Promise>"));
  }
  const Value method = get_property(rt, resolution, rt.name<"then">());
  if (method.is_exception()) return reject(rt, rt.take_exception());
  if (!method.is_callable()) return settle(rt, State::Fulfilled, resolution);
  rt.state<JobQueue>().add(Job::make(rt, method, Value::undefined(), this), Job::Kind::AdoptThenable, resolution);
}

void JSPromise::settle(Runtime& rt, State state, Value result) {
  Job* oldest = nullptr;
  for (Job* job = result_or_reactions_->is_cell() ? result_or_reactions_->as<Job>() : nullptr; job;) {
    Job* older = job->next.get_or_null();
    job->next.set(job, oldest);
    oldest = std::exchange(job, older);
  }
  result_or_reactions_.set(this, result);
  status_.value.state = state;
  if (state == State::Rejected && !is_handled()) rt.state<JobQueue>().note_unhandled_rejection(this);
  while (oldest) trigger(rt, std::exchange(oldest, oldest->next.get_or_null()));
}

void JSPromise::trigger(Runtime& rt, Job* reaction) {
  rt.state<JobQueue>().add(reaction, state() == State::Fulfilled ? Job::Kind::Fulfill : Job::Kind::Reject, result());
}

void JSPromise::then(Runtime& rt, Value on_fulfilled, Value on_rejected, Value target) {
  Job* reaction = Job::make(rt, on_fulfilled, on_rejected, target);
  if (status_.value.is_reported && !is_handled()) rt.state<JobQueue>().late_handled_rejections().push_back(this);
  mark_as_handled();
  if (state() != State::Pending) return trigger(rt, reaction);
  if (result_or_reactions_->is_cell()) reaction->next.init(result_or_reactions_->as<Job>());
  result_or_reactions_.set(this, reaction);
}

const Job* JSPromise::only_reaction() const {
  const Job* latest =
      state() == State::Pending && result_or_reactions_->is_cell() ? result_or_reactions_->as<Job>() : nullptr;
  return latest && !latest->next ? latest : nullptr;
}

JSPromise* promise_resolved_by(Value function) {
  return is_closure_of(function, settle_once<false>) ? function.as<JSFunction>()->captured(0)->try_as<JSPromise>()
                                                     : nullptr;
}

Value promise_resolve(Runtime& rt, Value constructor, Value value) {
  if (value.is<JSPromise>() && JS_TRY(get_property(rt, value, rt.name<"constructor">())) == constructor) return value;
  if (constructor == Value(rt.constructor(Builtin::Promise))) {
    JSPromise* promise = JSPromise::make(rt);
    promise->resolve(rt, value);
    return promise;
  }
  const Capability* capability = JS_TRY(Capability::make(rt, constructor));
  JS_TRY(call(rt, capability->resolve, Value::undefined(), {value}));
  return capability->promise;
}

Maybe<JSPromise*> promise_resolve(Runtime& rt, Value value) {
  return JS_TRY(promise_resolve(rt, rt.constructor(Builtin::Promise), value)).as<JSPromise>();
}

Status await(Runtime& rt, JSSuspendable* frame, Value value, ResumeMode mode) {
  const Value encoded_mode = Value::smi(static_cast<int32_t>(mode));
  if (value.is_object()) {
    JS_TRY(promise_resolve(rt, value))->then(rt, encoded_mode, Value::undefined(), frame);
  } else {
    // The promise that a primitive is wrapped in could not be observed.
    rt.state<JobQueue>().add(Job::make(rt, encoded_mode, Value::undefined(), frame), Job::Kind::Fulfill, value);
  }
  return Done{};
}

void JobQueue::add(Job* job, Job::Kind kind, Value argument) {
  job->flags = static_cast<uint16_t>(kind);
  job->argument.set(job, argument);
  job->next.init(nullptr);
  if (first_) last_->next.set(last_, job);
  if (!first_) first_ = job;
  last_ = job;
}

void JobQueue::add_callback(Value function) {
  add(Job::make(rt_, function, Value::undefined(), Value::undefined()), Job::Kind::Callback, Value::undefined());
}

Status JobQueue::run() {
  while (Job* job = first_) {
    first_ = job->next.get_or_null();
    // Else an old job, dead but not yet collected, would keep all later ones alive.
    job->next.init(nullptr);
    const Job* outer = std::exchange(running_, job);
    const Status outcome = run_job(rt_, job);
    running_ = outer;
    JS_TRY(outcome);
  }
  return Done{};
}

void JobQueue::note_unhandled_rejection(JSPromise* promise) {
  // Most get their handler at once, and a program may never let the queue run dry.
  while (rejected_.size() > taken_count_ && rejected_.back()->is_handled()) rejected_.pop_back();
  rejected_.push_back(promise);
}

JSPromise* JobQueue::take_unhandled_rejection() {
  while (taken_count_ < rejected_.size()) {
    if (JSPromise* promise = rejected_[taken_count_++]; !promise->is_handled()) return promise;
  }
  rejected_.clear();
  taken_count_ = 0;
  return nullptr;
}

}  // namespace seafan
