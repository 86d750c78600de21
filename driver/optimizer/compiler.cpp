#include "driver/optimizer/compiler.h"

#include <malloc.h>
#include <chrono>

#include "driver/optimizer/live_facts.h"
#include "driver/plugins/feedback.h"
#include "driver/plugins/plugin_host.h"
#include "passes/lower/lower.h"
#include "support/activity.h"
#include "support/flags.h"

namespace seafan {
namespace {

// Asking for facts can itself revoke one that was given out earlier. The next attempt finds things settled.
constexpr int kMaxAttempts = 3;

double milliseconds_of(FunctionRef<void()> work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

struct GraphWithFacts {
  Facts facts;
  std::unique_ptr<Graph> graph;
};

}  // namespace

class Compiler::Task final : public Compilation, private PipelineListener, private Root {
 public:
  Task(Runtime& rt, const Observers& observers, const CompileOrder& order, uint32_t number)
      : Root(rt.heap), loop(order.loop), rt_(rt), observers_(observers), live_(rt, owner_->facts, order.is_generic) {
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
    continuation_ = order.continuation;
    edited_feedback_ = edit_feedback(rt, live_, owner_->facts);
    profile = live_.profile = edited_feedback_ ? edited_feedback_.get() : &live_;
    linkage = &live_;
    reason = order.reason;
    shows_graph_ = order.final_graph != nullptr;
    is_concurrent = order.is_concurrent;
  }

  // False if the work budget ran out.
  bool run_passes(const Pipeline& pipeline) {
    for (const auto& observer : observers_) observer->compilation_started(*this);
    facts->work.limit = rt_.flags.max_compile_work;
    live_.lifting_listener = this;
    try {
      const WorkBudget::Scope counted(facts->work, true);
      const double lifting = milliseconds_of([&] { owner_->graph = lift(*facts, *profile, rt_.flags, request, this); });
      graph = {owner_, owner_->graph.get()};
      const bool goes_on = pass_finished(*graph, "lift", 0, lifting);
      if (goes_on && continuation_) specialize();
      if (goes_on) run_pipeline(*graph, pipeline, rt_.flags, this);
    } catch (const WorkBudgetExceeded&) {
      return false;
    }
    live_.lifting_listener = nullptr;
    return true;
  }

  bool assumptions_hold() const {
    return std::ranges::all_of(graph->assumptions, [&](AssumptionId id) { return live_.watchpoint(id)->holds(); });
  }

  void make_job(Backend& maker) {
    job = maker.prepare(graph, live_);
    job->keeps_graph = shows_graph_ || backend == BackendKind::Graph;
    code().id = id;
    if (!assumptions_hold()) code().invalidate();
    for (AssumptionId assumption : graph->assumptions) live_.watchpoint(assumption)->add_dependent(rt_, job->code());
    for (const auto& observer : observers_) observer->graph_finished(*this);
  }

  void run_job() {
    const ActivityScope scope(backend == BackendKind::Fast ? Activity::Passes : Activity::Llvm);
    backend_milliseconds = cpu_milliseconds_of([&] { job->compile(); });
    backend_milliseconds -= job->listings.milliseconds;
    has_run_job_ = true;
    // LLVM frees tens of megabytes after a large function, which its thread's arena would keep.
    constexpr double kLargeJobMilliseconds = 30;
    if (backend_milliseconds > kLargeJobMilliseconds) malloc_trim(0);
  }

  void finish_job() {
    const ActivityScope scope(Activity::Passes);
    if (has_run_job_) backend_milliseconds += cpu_milliseconds_of([&] { job->finish(); });
  }

  Code& code() const { return job->code()->as<Code>(); }

  const std::optional<LoopPlace> loop;

 private:
  void specialize() {
    const Pass pass{"specialize", "", [&](Editor& edit) { continuation_->specialize(edit, live_); }};
    run_pipeline(*graph, {{&pass}}, rt_.flags, this);
  }

  bool permit(const Rewrite& rewrite) override {
    return std::ranges::all_of(observers_, [&](const auto& observer) { return observer->permit(*this, rewrite); });
  }

  bool wants_remarks() const override { return std::ranges::any_of(observers_, &Observer::wants_remarks); }

  void remark(Node node, std::string_view pass, bool is_missed, std::string text) override {
    for (const auto& observer : observers_) observer->remark(*this, node, pass, is_missed, text);
  }

  bool pass_finished(Graph&, std::string_view pass, size_t change_count, double milliseconds) override {
    const WorkBudget::Scope uncounted(facts->work, false);
    passes_milliseconds += milliseconds;
    bool goes_on = true;
    for (const auto& observer : observers_) goes_on &= observer->pass_finished(*this, pass, change_count, milliseconds);
    return goes_on;
  }

  void trace(Tracer& tracer) override {
    if (job) tracer.visit_cell(job->code());
  }

  Runtime& rt_;
  const Observers& observers_;
  const std::shared_ptr<GraphWithFacts> owner_ = std::make_shared<GraphWithFacts>();
  LiveFacts live_;
  std::unique_ptr<ProfileSource> edited_feedback_;
  const ContinuationOrder* continuation_ = nullptr;
  bool shows_graph_ = false;
  bool has_run_job_ = false;
};

Compiler::Compiler(Runtime& rt, const Observers& observers, CodeConsumer& consumer)
    : rt_(rt), observers_(observers), consumer_(consumer), setup_(rt.flags) {
  for (BackendKind kind : {BackendKind::Fast, top_backend(rt.flags)})
    lane_of(kind).backend = make_backend(kind, rt, consumer, lower_for);
  rt.state<PluginHost>().attach(setup_.additions(), *this);
}

Compiler::~Compiler() = default;

std::unique_ptr<Compiler::Task> Compiler::optimize(const CompileOrder& order) {
  const ActivityScope scope(Activity::Passes);
  for (int attempt = 1;; ++attempt) {
    auto task = std::make_unique<Task>(rt_, observers_, order, next_id_++);
    if (!task->run_passes(setup_.pipeline(task->request.is_quick))) return nullptr;
    task->make_job(*lane_of(order.backend).backend);
    if (task->code().is_valid() || attempt == kMaxAttempts) return task;
    for (const auto& observer : observers_) observer->code_finished(*task, false);
  }
}

std::shared_ptr<Graph> Compiler::optimized_graph(JSFunction* closure) {
  const Observers none;
  Task task(rt_, none, {closure}, 0);
  return task.run_passes(setup_.pipeline()) ? task.graph : nullptr;
}

bool Compiler::compile(const CompileOrder& order) {
  std::unique_ptr<Task> task = optimize(order);
  if (!task) return false;
  if (order.final_graph) *order.final_graph = task->graph;
  Lane& lane = lane_of(order.backend);
  if (task->code().is_valid() && order.is_concurrent) {
    lane.thread.post([posted = task.get()] { posted->run_job(); });
    lane.pending.push_back(std::move(task));
    return true;
  }
  if (task->code().is_valid()) {
    // A back end serves one thread at a time.
    lane.thread.wait_until_idle();
    task->run_job();
  }
  deliver(*task);
  return true;
}

Foreign* Compiler::compile_continuation(const CompileOrder& order) {
  const std::unique_ptr<Task> task = optimize(order);
  if (!task) return nullptr;
  lane_of(order.backend).thread.wait_until_idle();
  if (task->code().is_valid()) task->run_job();
  task->finish_job();
  task->code().is_continuation = true;
  if (task->code().is_valid()) task->code().publish();
  for (const auto& observer : observers_) observer->code_finished(*task, task->code().is_valid());
  return task->code().is_valid() ? task->job->code() : nullptr;
}

void Compiler::deliver(Task& task) {
  task.finish_job();
  consumer_.code_is_ready(task.code(), task.loop);
  for (const auto& observer : observers_) observer->code_finished(task, task.code().is_valid());
}

void Compiler::deliver_finished() {
  for (Lane& lane : lanes_) {
    for (size_t count = lane.pending.empty() ? 0 : lane.thread.take_finished_count(); count > 0; --count) {
      deliver(*lane.pending.front());
      lane.pending.pop_front();
    }
  }
}

void Compiler::finish_all() {
  for (Lane& lane : lanes_) lane.thread.wait_until_idle();
  deliver_finished();
}

void Compiler::visit_activations(const void* return_address, const void* frame_pointer,
                                 FunctionRef<void(const OptimizedActivation&)> visit) {
  for (const Lane& lane : lanes_) {
    if (lane.backend) lane.backend->visit_activations(return_address, frame_pointer, visit);
  }
}

}  // namespace seafan
