#include "driver/optimizer/compiler.h"

#include "driver/optimizer/compile_task.h"
#include "driver/plugins/plugin_host.h"
#include "passes/lower/lower.h"
#include "support/activity.h"
#include "support/flags.h"

namespace seafan {
namespace {

// Asking for facts can itself revoke one that was given out earlier. The next attempt finds things settled.
constexpr int kMaxAttempts = 3;

// A plugin's code, and what watches the passes, may count on the JavaScript thread.
bool may_run_passes_beside(const Flags& flags, const Observers& observers) {
  return flags.load_pass.empty() && flags.load_rules.empty() && !flags.passes &&
         std::ranges::none_of(observers, &Observer::follows_passes);
}

}  // namespace

Compiler::Compiler(Runtime& rt, const Observers& observers, CodeConsumer& consumer)
    : rt_(rt), observers_(observers), consumer_(consumer), setup_(rt.flags) {
  for (BackendKind kind : {BackendKind::Fast, top_backend(rt.flags)}) {
    Lane& lane = lane_of(kind);
    lane.backend = make_backend(kind, rt, consumer, lower_for);
    // The rounds of inlining come first, and ask nearly all the questions.
    const Pipeline& steps = setup_.pipeline(kind == BackendKind::Fast);
    const auto late = steps.begin() + !steps.empty();
    lane.early_passes.assign(steps.begin(), late);
    lane.late_passes.assign(late, steps.end());
  }
  rt.state<PluginHost>().attach(setup_.additions(), *this);
}

Compiler::~Compiler() = default;

std::unique_ptr<CompileTask> Compiler::optimize(const CompileOrder& order) {
  const ActivityScope scope(Activity::Passes);
  for (int attempt = 1;; ++attempt) {
    auto task = std::make_unique<CompileTask>(rt_, observers_, order, next_id_++);
    task->lift_and_run(setup_.pipeline(task->request.is_quick));
    if (task->is_over_budget()) return nullptr;
    task->make_job(*lane_of(order.backend).backend);
    if (task->code().is_valid() || attempt == kMaxAttempts) return task;
    for (const auto& observer : observers_) observer->code_finished(*task, false);
  }
}

std::shared_ptr<Graph> Compiler::optimized_graph(JSFunction* closure) {
  const Observers none;
  CompileTask task(rt_, none, {closure}, 0);
  task.lift_and_run(setup_.pipeline());
  return task.is_over_budget() ? nullptr : task.graph;
}

void Compiler::compile(const CompileOrder& order) {
  if (order.is_concurrent && may_run_passes_beside(rt_.flags, observers_)) return start_beside(order);
  std::unique_ptr<CompileTask> task = optimize(order);
  if (!task) return consumer_.work_budget_ran_out(order.closure->info.get(), order.loop.has_value());
  if (order.final_graph) *order.final_graph = task->graph;
  generate(std::move(task));
}

void Compiler::start_beside(const CompileOrder& order) {
  const ActivityScope scope(Activity::Passes);
  Lane& lane = lane_of(order.backend);
  auto task = std::make_unique<CompileTask>(rt_, observers_, order, next_id_++, /*is_split=*/true);
  task->lift_and_run(lane.early_passes);
  if (task->is_over_budget()) return consumer_.work_budget_ran_out(task->function, task->loop.has_value());
  lane.thread.post([&lane, posted = task.get()] { posted->run_beside(lane.late_passes, lane.thread); });
  lane.pending.push_back(std::move(task));
}

void Compiler::generate(std::unique_ptr<CompileTask> task) {
  Lane& lane = lane_of(task->backend);
  if (task->code().is_valid() && task->is_concurrent) {
    lane.thread.post([posted = task.get()] { posted->run_job(); });
    return lane.pending.push_back(std::move(task));
  }
  // A back end serves one thread at a time.
  if (task->code().is_valid()) lane.thread.wait_until_idle();
  if (task->code().is_valid()) task->run_job();
  deliver(*task);
}

Foreign* Compiler::compile_continuation(const CompileOrder& order) {
  const std::unique_ptr<CompileTask> task = optimize(order);
  if (!task) return nullptr;
  lane_of(order.backend).thread.wait_until_idle();
  if (task->code().is_valid()) task->run_job();
  task->finish_job();
  task->code().is_continuation = true;
  if (task->code().is_valid()) task->code().publish();
  for (const auto& observer : observers_) observer->code_finished(*task, task->code().is_valid());
  return task->code().is_valid() ? task->job->code() : nullptr;
}

void Compiler::deliver(CompileTask& task) {
  task.finish_job();
  consumer_.code_is_ready(task.code(), task.loop);
  for (const auto& observer : observers_) observer->code_finished(task, task.code().is_valid());
}

void Compiler::deliver_finished() {
  for (Lane& lane : lanes_) {
    if (lane.pending.empty()) continue;
    const ActivityScope scope(Activity::Passes);
    for (size_t count = lane.thread.take_finished_count(); count > 0; --count) {
      std::unique_ptr<CompileTask> task = std::move(lane.pending.front());
      lane.pending.pop_front();
      if (task->job) {
        deliver(*task);
      } else if (task->is_over_budget()) {
        consumer_.work_budget_ran_out(task->function, task->loop.has_value());
      } else {
        task->make_job(*lane.backend);
        generate(std::move(task));
      }
    }
  }
}

void Compiler::finish_all() {
  for (Lane& lane : lanes_) {
    while (!lane.pending.empty()) {
      lane.thread.wait_until_idle();
      deliver_finished();
    }
  }
}

void Compiler::visit_activations(const void* return_address, const void* frame_pointer,
                                 FunctionRef<void(const OptimizedActivation&)> visit) {
  for (const Lane& lane : lanes_) {
    if (lane.backend) lane.backend->visit_activations(return_address, frame_pointer, visit);
  }
}

}  // namespace seafan
