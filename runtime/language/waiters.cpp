// Finds the async frames of a stack trace. From the running job it follows each promise that has just one reaction to
// the promise that this will settle, so waiting costs nothing until an error is made.
#include "runtime/language/suspendable.h"
#include "runtime/operations/call_site.h"

namespace seafan {
namespace {

// Promises may wait for one another in a circle.
constexpr int kMostPromises = 1000;

bool is_await(const Job* reaction) {
  return reaction->target->has_kind(CellKind::AsyncFunctionState) ||
         reaction->target->has_kind(CellKind::AsyncGenerator);
}

// Null if there is none.
JSPromise* promise_settled_by(const Job* reaction) {
  const Value target = reaction->target;
  if (target.has_kind(CellKind::AsyncFunctionState)) return promise_of_async_function(target.as<JSSuspendable>());
  if (target.has_kind(CellKind::AsyncGenerator)) return promise_of_async_generator(target.as<JSSuspendable>());
  if (JSPromise* adopter = promise_resolved_by(reaction->on_fulfilled)) return adopter;
  return (target.is<Capability>() ? target.as<Capability>()->promise.get() : target).try_as<JSPromise>();
}

}  // namespace

void visit_waiters(Runtime& rt, FunctionRef<bool(Waiter)> visit) {
  const Job* running = rt.state<JobQueue>().running_job();
  const JSPromise* promise = running ? promise_settled_by(running) : nullptr;
  for (int count = 0; promise && count < kMostPromises; ++count) {
    const Job* reaction = promise->only_reaction();
    if (!reaction) return;
    promise = promise_settled_by(reaction);
    if (const std::optional<CombinatorInput> input = combinator_input_of(reaction)) {
      if (!visit({input->combinator, input->index})) return;
      promise = input->combined.try_as<JSPromise>();
    } else if (is_await(reaction)) {
      const auto* frame = reaction->target->as<JSSuspendable>();
      const int32_t suspend_id = frame->state.value;
      if (suspend_id >= 0 && !visit({frame->function.get(), static_cast<uint32_t>(suspend_id)})) return;
    }
  }
}

}  // namespace seafan
