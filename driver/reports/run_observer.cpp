// Gathers the report of a run, for --explain and --html.
#include <algorithm>
#include <chrono>
#include <deque>

#include "driver/reports/deopt_findings.h"
#include "driver/reports/loop_findings.h"
#include "driver/reports/output_file.h"
#include "driver/reports/sampler.h"
#include "driver/reports/shape_sites.h"
#include "driver/reports/shape_words.h"
#include "driver/reports/viewer_page.h"
#include "frontend/bytecode/function_template.h"
#include "runtime/interpreter/feedback_printer.h"
#include "support/flags.h"

namespace seafan {
namespace {

#ifdef SEAFAN_LLVM
constexpr bool kHasLlvm = true;
#else
constexpr bool kHasLlvm = false;
#endif

class RunObserver final : public Observer {
 public:
  explicit RunObserver(Runtime& rt)
      : rt_(rt), functions_(rt.heap), sites_(rt), deopts_(rt), sampler_(std::in_place, rt, report_.samples) {
    if (!rt.flags.html.empty()) require_writable_file(rt.flags.html);
    if (rt.flags.explain) explain_.emplace("--explain", *rt.flags.explain);
  }

  void program_started(std::string_view path) override { report_.program = path; }

  void function_prepared(JSFunction* closure) override {
    FunctionInfo* function = closure->info.get();
    if (!is_users(function)) return;
    note_constructor(rt_, closure);
    // An embedded engine is named after its first script.
    if (report_.program.empty()) report_.program = function->code->source->name();
    sampler_->add_function(function, history_of(function));
  }

  void baseline_code_made(const BaselineListing& code) override {
 const auto& [function, address, size, origins] = code;
    if (!is_users(function)) return;
    FunctionHistory& history = history_of(function);
    sampler_->add_code(Activity::Baseline, address, size,
                       {&baseline_code_.emplace_back(SampledStretch{.function = &history}), 1});
    if (!std::ranges::count(history.events, TimelineEvent::Kind::Baseline, &TimelineEvent::kind))
      add_event(function, TimelineEvent::Kind::Baseline, std::nullopt);
  }

  void optimization_refused(FunctionInfo* function, std::string_view reason) override {
    history_of(function).refusal = reason;
    if (const std::optional<uint32_t> abandoned = std::exchange(in_passes_, std::nullopt))
      add_event(function, TimelineEvent::Kind::Dropped, abandoned, std::string(reason));
  }

  void compilation_started(Compilation& compilation) override {
    compilations_[compilation.id] = {compilation.id, function_text(compilation.function),
                                     compilation.request.osr_offset.has_value()};
    report_.has_compiler_thread |= compilation.is_concurrent;
    in_passes_ = compilation.id;
    loops_.start_compilation();
    add_event(compilation.function, TimelineEvent::Kind::Compiling, compilation.id);
  }

  bool wants_remarks() const override { return true; }

  void remark(Compilation&, Node node, std::string_view, bool is_missed, const std::string& text) override {
    if (is_missed) loops_.note_missed(node, text);
  }

  bool pass_finished(Compilation& compilation, std::string_view pass, size_t, double milliseconds) override {
    compilations_[compilation.id].pass_milliseconds.emplace_back(pass, milliseconds);
    return true;
  }

  void graph_finished(Compilation& compilation) override {
    const ActivityScope scope(Activity::Reports);
    in_passes_.reset();
    deopts_.note_checks(compilation);
    loops_.note_graph(compilation);
    compilation.job->listings.wants_origins = true;
  }

  void code_finished(Compilation& compilation, bool is_installed) override {
    const ActivityScope scope(Activity::Reports);
    const CodeJob& job = *compilation.job;
    compilations_[compilation.id].backend_milliseconds = compilation.backend_milliseconds;
    compilations_[compilation.id].code_size = job.code_size;
    for (const Inlining& inlining : compilation.graph->inlinings) {
      FunctionInfo* callee = compilation.linkage->function(inlining.function);
      if (is_installed && is_users(callee)) history_of(callee).inlined_into = compilation.id;
    }
    if (is_installed && job.code_size)
      sampler_->add_code(Activity::Optimized, job.code_address, job.code_size,
                         optimized_code_[compilation.id] = stretches_of(compilation));
    add_event(compilation.function, is_installed ? TimelineEvent::Kind::Installed : TimelineEvent::Kind::Dropped,
              compilation.id, is_installed ? "" : "it was outdated before it was ready");
  }

  void deoptimized(Code& code, const Deoptimization& exit) override {
    deopts_.add(code, exit, /*loses_code=*/true);
    add_event(code.function, TimelineEvent::Kind::Deoptimized, code.id, std::string(describe(exit.reason)), exit.check);
    add_event(code.function, TimelineEvent::Kind::Retired, code.id);
  }

  void invalidated(Code& code, const char* reason) override {
    deopts_.add_invalidation(code, reason);
    add_event(code.function, TimelineEvent::Kind::Invalidated, code.id, reason);
    add_event(code.function, TimelineEvent::Kind::Retired, code.id);
  }

  // Leaving code that is already lost is no news, whichever check noticed.
  void exited(Code& code, const Deoptimization& exit) override {
    if (code.is_valid() && !exit.is_forced) deopts_.add(code, exit, /*loses_code=*/false);
  }

  bool run_finished() override {
    finish_report();
    const bool is_explained =
        !explain_ || explain_->write(explain_->wants_json() ? report_json(report_, false) : report_text(report_));
    const std::string& html = rt_.flags.html;
    return (html.empty() || write_output(html, rt_.state<ViewerPage>().html(&report_))) && is_explained;
  }

 private:
  double now() const {
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start_).count();
  }

  FunctionHistory& history_of(FunctionInfo* function) {
    const auto [entry, is_new] = histories_.try_emplace(function);
    if (is_new) {
      functions_.push_back(function);
      entry->second = {function_text(function), place_of(function), now()};
    }
    return entry->second;
  }

  void add_event(FunctionInfo* function, TimelineEvent::Kind kind, std::optional<uint32_t> compilation,
                 std::string text = "", NodeId node = 0) {
    history_of(function).events.push_back({kind, now(), compilation, std::move(text), node});
  }

  // Code that comes from no node goes with the code before it.
  std::vector<SampledStretch> stretches_of(Compilation& compilation) {
    std::vector<SampledStretch> stretches;
    Position position{Position::kNotInlined};
    for (const auto& [offset, node] : compilation.job->listings.origins) {
      if (node) position = users_position(compilation, compilation.graph->node(node));
      FunctionInfo* function = function_at(compilation, position);
      stretches.push_back({offset, is_users(function) ? &history_of(function) : nullptr,
                           position.inlining != Position::kNotInlined, node});
    }
    return stretches;
  }

  void finish_report() {
    report_.milliseconds = now();
    sampler_.reset();
    report_.has_native_code = kHasLlvm && rt_.flags.backend == "llvm";
    for (const auto& [id, stretches] : optimized_code_) {
      for (const SampledStretch& stretch : stretches) {
        if (stretch.samples) compilations_[id].node_samples[stretch.node] += stretch.samples;
      }
    }
    for (const auto& [id, summary] : compilations_) report_.compilations.push_back(summary);
    list_functions();
    report_.shapes = sites_.trees();
    for (Finding& finding : loops_.findings(compilations_)) {
      // The graph interpreter's time cannot be traced to a loop, so none of its loops is known to be cold.
      if (!report_.has_native_code) finding.samples = report_.samples.total();
      report_.findings.push_back(std::move(finding));
    }
    std::ranges::sort(report_.findings, {}, [](const Finding& finding) {
      return std::tuple(finding.kind, -int64_t{finding.count}, -int64_t{finding.samples}, finding.place.offset);
    });
  }

  // Each with the findings that its own time gives weight to.
  void list_functions() {
    std::ranges::sort(functions_, {}, [&](FunctionInfo* function) {
      const FunctionHistory& history = histories_[function];
      return std::pair(-int64_t{history.samples.total()}, history.first_call_milliseconds);
    });
    std::map<std::optional<uint32_t>, uint32_t> samples_by_compilation;
    for (FunctionInfo* function : functions_) {
      const FunctionHistory& history = histories_[function];
      const uint32_t samples = history.samples.total();
      if (samples || !history.refusal.empty() ||
          std::ranges::count(history.events, TimelineEvent::Kind::Compiling, &TimelineEvent::kind))
        report_.functions.push_back(history);
      for (const TimelineEvent& event : history.events) samples_by_compilation[event.compilation] = samples;
      if (is_users(function)) sites_.add_findings(function, samples, report_.findings);
    }
    for (Finding& finding : deopts_.findings) {
      finding.samples = samples_by_compilation[finding.compilation];
      report_.findings.push_back(std::move(finding));
    }
  }

  Runtime& rt_;
  const std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::optional<ReportTarget> explain_;
  RootedVector<FunctionInfo*> functions_;  // in the order of their first calls
  std::map<FunctionInfo*, FunctionHistory> histories_;
  std::deque<SampledStretch> baseline_code_;
  std::map<uint32_t, std::vector<SampledStretch>> optimized_code_;  // by compilation
  std::map<uint32_t, CompilationSummary> compilations_;
  std::optional<uint32_t> in_passes_;  // the compilation that has no back-end job yet
  ShapeSites sites_;
  DeoptFindings deopts_;
  LoopFindings loops_;
  RunReport report_;
  std::optional<Sampler> sampler_;
};

}  // namespace

std::unique_ptr<Observer> make_run_observer(Runtime& rt) {
  return rt.flags.explain || !rt.flags.html.empty() ? std::make_unique<RunObserver>(rt) : nullptr;
}

}  // namespace seafan
