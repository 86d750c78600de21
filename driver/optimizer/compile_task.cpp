#include "driver/optimizer/compile_task.h"

#include <malloc.h>

#include <chrono>

#include "driver/optimizer/remote_facts.h"
#include "driver/plugins/feedback.h"
#include "support/activity.h"
#include "support/flags.h"

namespace seafan {
namespace {

double milliseconds_of(FunctionRef<void()> work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace

CompileTask::CompileTask(Runtime& rt, const Observers& observers, const CompileOrder& order, uint32_t number,
                         bool is_split)
    : Root(rt.heap),
      loop(order.loop),
      rt_(rt),
      observers_(observers),
      is_split_(is_split),
      wants_remarks_(std::ranges::any_of(observers, &Observer::wants_remarks)),
      shows_graph_(order.final_graph != nullptr),
      continuation_(order.continuation),
      live_(rt, owner_->facts, order.is_generic) {
  id = number;
  function = order.closure->info.get();
  request = {.function = live_.id_of_function(function),
             .closure = live_.only_closure(order.closure),
             .is_generic = order.is_generic,
             .is_quick = order.backend == BackendKind::Fast,
             .counts_loops = order.counts_heat,
             .counts_calls = order.counts_heat};
  live_.request = &request;
  backend = order.backend;
  if (loop) request.osr_offset = loop->header_offset;
  facts = &owner_->facts;
  if (order.continuation) request.osr_offset = order.continuation->bytecode_offset;
  request.is_continuation = order.continuation != nullptr;
  edited_feedback_ = edit_feedback(rt, live_, owner_->facts);
  profile = live_.profile = edited_feedback_ ? edited_feedback_.get() : &live_;
  linkage = &live_;
  reason = order.reason;
  is_concurrent = order.is_concurrent;
}

void CompileTask::within_budget(FunctionRef<void()> work) {
  try {
    const WorkBudget::Scope counted(facts->work, true);
    work();
  } catch (const WorkBudgetExceeded&) {
    is_over_budget_ = true;
  }
}

void CompileTask::lift_and_run(const Pipeline& pipeline) {
  for (const auto& observer : observers_) observer->compilation_started(*this);
  facts->work.limit = rt_.flags.max_compile_work;
  live_.lifting_listener = this;
  within_budget([&] {
    const double lifting = milliseconds_of([&] { owner_->graph = lift(*facts, *profile, rt_.flags, request, this); });
    graph = {owner_, owner_->graph.get()};
    const bool goes_on = pass_finished(*graph, "lift", 0, lifting);
    if (goes_on && continuation_) specialize();
    if (goes_on) run_pipeline(*graph, pipeline, rt_.flags, this);
  });
  live_.lifting_listener = nullptr;
}

void CompileTask::specialize() {
  const Pass pass{"specialize", "", [&](Editor& edit) { continuation_->specialize(edit, live_); }};
  run_pipeline(*graph, {{&pass}}, rt_.flags, this);
}

void CompileTask::run_beside(const Pipeline& pipeline, CompilerThread& thread) {
  const RemoteFacts remote(*facts, thread, waited_milliseconds_);
  try {
    within_budget([&] { run_pipeline(*graph, pipeline, rt_.flags, this); });
  } catch (const std::future_error&) {
    // The engine is stopping, and wants no more code.
    is_over_budget_ = true;
  }
}

bool CompileTask::assumptions_hold() const {
  return std::ranges::all_of(graph->assumptions, [&](AssumptionId id) { return live_.watchpoint(id)->holds(); });
}

void CompileTask::make_job(Backend& maker) {
  for (const auto& tell : std::exchange(untold_, {})) {
    for (const auto& observer : observers_) tell(*observer);
  }
  job = maker.prepare(graph, live_);
  job->keeps_graph = shows_graph_ || backend == BackendKind::Graph;
  code().id = id;
  if (!assumptions_hold()) code().invalidate();
  for (AssumptionId assumption : graph->assumptions) live_.watchpoint(assumption)->add_dependent(rt_, job->code());
  for (const auto& observer : observers_) observer->graph_finished(*this);
}

void CompileTask::run_job() {
  const ActivityScope scope(backend == BackendKind::Fast ? Activity::Passes : Activity::Llvm);
  backend_milliseconds = cpu_milliseconds_of([&] { job->compile(); });
  backend_milliseconds -= job->listings.milliseconds;
  has_run_job_ = true;
  // LLVM frees tens of megabytes after a large function, which its thread's arena would keep.
  constexpr double kLargeJobMilliseconds = 30;
  if (backend_milliseconds > kLargeJobMilliseconds) malloc_trim(0);
}

void CompileTask::finish_job() {
  const ActivityScope scope(Activity::Passes);
  if (has_run_job_) backend_milliseconds += cpu_milliseconds_of([&] { job->finish(); });
}

bool CompileTask::permit(const Rewrite& rewrite) {
  return is_split_ ||
         std::ranges::all_of(observers_, [&](const auto& observer) { return observer->permit(*this, rewrite); });
}

void CompileTask::remark(Node node, std::string_view pass, bool is_missed, std::string text) {
  if (!is_split_) {
    for (const auto& observer : observers_) observer->remark(*this, node, pass, is_missed, text);
  } else if (&node.graph() == graph.get()) {
    untold_.emplace_back([=, this](Observer& observer) { observer.remark(*this, node, pass, is_missed, text); });
  }
}

bool CompileTask::pass_finished(Graph&, std::string_view pass, size_t change_count, double milliseconds) {
  const WorkBudget::Scope uncounted(facts->work, false);
  milliseconds -= std::exchange(waited_milliseconds_, 0);
  passes_milliseconds += milliseconds;
  bool goes_on = true;
  if (!is_split_) {
    for (const auto& observer : observers_) goes_on &= observer->pass_finished(*this, pass, change_count, milliseconds);
  } else if (!observers_.empty()) {
    untold_.emplace_back(
        [=, this](Observer& observer) { observer.pass_finished(*this, pass, change_count, milliseconds); });
  }
  return goes_on;
}

void CompileTask::trace(Tracer& tracer) {
  if (job) tracer.visit_cell(job->code());
}

}  // namespace seafan
