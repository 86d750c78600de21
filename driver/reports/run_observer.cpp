// Gathers the report of a run, for --explain, --html and --prof.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "driver/reports/call_tree.h"
#include "driver/reports/deopt_findings.h"
#include "driver/reports/flat_profile.h"
#include "driver/reports/loop_findings.h"
#include "driver/reports/output_file.h"
#include "driver/reports/ranking.h"
#include "driver/reports/run_notes.h"
#include "driver/reports/shape_differences.h"
#include "driver/reports/shape_sites.h"
#include "driver/reports/shape_words.h"
#include "driver/reports/viewer_page.h"
#include "frontend/bytecode/function_template.h"
#include "support/flags.h"

namespace seafan {
namespace {

class RunObserver final : public Observer {
 public:
  explicit RunObserver(Runtime& rt) : rt_(rt), profile_(rt.state<Profile>()), sites_(rt), deopts_(rt) {
    if (!rt.flags.html.empty()) require_writable_file(rt.flags.html);
    if (rt.flags.explain) explain_.emplace("--explain", is_whole() ? "" : *rt.flags.explain);
  }

  void program_started(std::string_view path) override { report_.program = path; }

  void function_prepared(JSFunction* closure) override {
    FunctionInfo* function = closure->info.get();
    if (!is_users(function)) return;
    const ActivityScope scope(Activity::Reports);
    note_constructor(rt_, closure);
    // An embedded engine is named after its first script.
    if (report_.program.empty()) report_.program = function->code->source->name();
    history_of(function);
  }

  void baseline_code_made(const BaselineListing& code) override {
    if (is_users(code.function) && !history_of(code.function).count(TimelineEvent::Kind::Baseline))
      add_event(code.function, TimelineEvent::Kind::Baseline, std::nullopt);
  }

  void optimization_refused(FunctionInfo* function, std::string_view reason) override {
    history_of(function).refusal = reason;
    if (const auto abandoned = in_passes_.extract(function)) {
      add_event(function, TimelineEvent::Kind::Dropped, abandoned.mapped(), std::string(reason));
      loops_.forget_remarks();
    }
  }

  void compilation_started(Compilation& compilation) override {
    const ActivityScope scope(Activity::Reports);
    calls_when_hot_.emplace(compilation.function, compilation.function->invocation_count);
    compilations_[compilation.id] = {compilation.id, name_of(compilation.function),
                                     compilation.request.osr_offset.has_value()};
    compilations_[compilation.id].backend = name_of(compilation.backend);
    report_.has_compiler_thread |= compilation.is_concurrent;
    in_passes_[compilation.function] = compilation.id;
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
    in_passes_.erase(compilation.function);
    deopts_.note_checks(compilation);
    loops_.note_graph(compilation);
    loops_.forget_remarks();
  }

  void code_finished(Compilation& compilation, bool is_installed) override {
    const ActivityScope scope(Activity::Reports);
    const CodeJob& job = *compilation.job;
    compilations_[compilation.id].backend_milliseconds = compilation.backend_milliseconds;
    compilations_[compilation.id].code_size = job.code_size;
    for (const Inlining& inlining : compilation.graph->inlinings) {
      FunctionInfo* callee = compilation.linkage->function(inlining.function);
      if (is_installed && is_users(callee) && inlined_[compilation.id].insert(callee).second)
        history_of(callee).inlined_in.push_back({compilation.id, now()});
    }
    if (is_installed) setbacks_[compilation.function][now()] = std::nullopt;
    add_event(compilation.function, is_installed ? TimelineEvent::Kind::Installed : TimelineEvent::Kind::Dropped,
              compilation.id, is_installed ? "" : "it was outdated before it was ready");
  }

  void deoptimized(Code& code, const Deoptimization& exit) override {
    const ActivityScope scope(Activity::Reports);
    add_event(code.function, TimelineEvent::Kind::Deoptimized, code.id, std::string(describe(exit.reason)), exit.check);
    history_of(code.function).events.back().is_warm_up =
        exit.reason == DeoptReason::NoFeedback || exit.reason == DeoptReason::UnseenException;
    retire(code, exit.reason == DeoptReason::Invalidated ? std::nullopt
                                                         : std::optional(deopts_.add(code, exit, /*loses_code=*/true)));
  }

  void invalidated(Code& code, const char* reason) override {
    const ActivityScope scope(Activity::Reports);
    add_event(code.function, TimelineEvent::Kind::Invalidated, code.id, reason);
    retire(code, deopts_.add_invalidation(code, reason));
  }

  // Leaving code that is already lost is no news, whichever check noticed.
  void exited(Code& code, const Deoptimization& exit) override {
    const ActivityScope scope(Activity::Reports);
    if (code.is_valid() && !exit.is_forced && exit.reason != DeoptReason::Invalidated)
      deopts_.add(code, exit, /*loses_code=*/false);
  }

  bool run_finished() override {
    finish_report();
    if (rt_.flags.prof) fmt::print("{}", flat_profile(report_));
    const bool is_explained = !explain_ || explain_->write(explain_->wants_json() ? report_json(report_, false)
                                                                                  : report_text(report_, is_whole()));
    const std::string& html = rt_.flags.html;
    return (html.empty() || write_output(html, rt_.state<ViewerPage>().html(&report_))) && is_explained;
  }

 private:
  bool is_whole() const { return rt_.flags.explain == "all"; }
  // The profile's clock steps back whenever it learns of time that went into a report.
  double now() { return latest_ = std::max(latest_, profile_.now()); }

  FunctionHistory& history_of(const FunctionInfo* function) {
    const auto [entry, is_new] = histories_.try_emplace(function);
    if (is_new) entry->second = {.key = function, .first_call_milliseconds = now()};
    return entry->second;
  }

  void add_event(FunctionInfo* function, TimelineEvent::Kind kind, std::optional<uint32_t> compilation,
                 std::string text = "", NodeId node = 0) {
    history_of(function).events.push_back({kind, now(), compilation, std::move(text), node});
  }

  void retire(Code& code, std::optional<size_t> finding) {
    add_event(code.function, TimelineEvent::Kind::Retired, code.id);
    setbacks_[code.function][now()] = finding;
    for (const FunctionInfo* callee : inlined_[code.id])
      std::ranges::find(history_of(callee).inlined_in, code.id, &InlinedSpan::compilation)->to = now();
  }

  void finish_report() {
    report_.milliseconds = std::max(latest_, profile_.end_milliseconds);
    report_.has_native_code = rt_.flags.backend != "graph";
    CauseFinder causes(rt_, sites_, calls_when_hot_);
    count_samples(causes);
    rank_findings(causes);
    for (const auto& [id, summary] : compilations_) report_.compilations.push_back(summary);
    list_functions();
    report_.notes = notes_on(report_, rt_.flags);
    if (rt_.flags.html.empty()) return;
    report_.shapes = sites_.trees();
    report_.call_tree = call_tree(profile_);
  }

  void count_samples(CauseFinder& causes) {
    std::map<std::string, uint32_t> builtins;
    for (const Sample& sample : profile_.samples) {
      ++report_.samples[sample.activity];
      if (sample.activity != Activity::Reports) report_.cpu_milliseconds += sample.cpu_milliseconds;
      const Call* innermost = profile_.users_call(sample.call);
      if (!innermost) continue;
      std::set<const FunctionInfo*> active;
      for (const Call* call = innermost; call; call = profile_.users_call(call->caller)) active.insert(call->function);
      for (const FunctionInfo* function : active) ++history_of(function).total_samples;
      if (const std::string builtin = causes.builtin_of(sample); !builtin.empty()) ++builtins[builtin];
      if (sample.activity == Activity::Parser) continue;
      FunctionHistory& history = history_of(innermost->function);
      ++history.samples[sample.activity];
      history.inlined_samples += sample.is_inlined;
      if (sample.compilation != Sample::kNoCompilation) ++compilations_[sample.compilation].node_samples[sample.node];
    }
    report_.builtins.assign(builtins.begin(), builtins.end());
    std::ranges::sort(report_.builtins, std::greater(), [](const auto& builtin) { return builtin.second; });
  }

  void rank_findings(CauseFinder& causes) {
    Ranking ranking(profile_, causes);
    for (Finding& finding : loops_.findings(compilations_)) ranking.add_known(std::move(finding));
    for (FunctionInfo* function : profile_.functions) {
      if (!is_users(function)) continue;
      for (Finding& finding : sites_.findings_in(function)) ranking.add_known(std::move(finding));
      if (const std::string& refusal = history_of(function).refusal; !refusal.empty()) {
        Finding finding = plain_finding(Finding::Kind::NotOptimized);
        locate(finding, function, place_of(function));
        finding.details.push_back({"why", refusal});
        ranking.add_known(std::move(finding));
      }
    }
    for (const Sample& sample : profile_.samples) {
      if (std::optional<Cause> cause = causes.cause_of(sample)) charge(ranking, sample, std::move(*cause));
    }
    // Nobody can change a builtin, so its own deoptimizations are only in the timeline.
    std::erase_if(deopts_.findings, [](const Finding& finding) { return !finding.place.source; });
    report_.findings = ranking.ranked(std::move(deopts_.findings));
    for (Finding& finding : report_.findings) tell_shapes_apart(rt_, finding);
  }

  // Where the program's own work is the only cause, what the optimizer did with it may be a better one.
  void charge(Ranking& ranking, const Sample& sample, Cause cause) {
    const FunctionInfo* function = cause.call->function;
    if (cause.kind >= Finding::Kind::Polymorphic && sample.activity <= Activity::Baseline) {
      if (Finding* deopt = setback_of(function, sample.milliseconds)) {
        ++deopt->samples;
        return;
      }
      if (!history_of(function).refusal.empty()) cause = {Finding::Kind::NotOptimized, cause.call, Position::kUnknown};
    } else if (cause.kind >= Finding::Kind::SlowPath ||
               (cause.kind == Finding::Kind::NestedLoop && sample.activity == Activity::Runtime)) {
      const std::optional<Finding::Kind> remnant = loops_.kind_of(sample.compilation, sample.node);
      if (remnant && ranking.knows(place_of(function, cause.bytecode_offset), *remnant)) cause.kind = *remnant;
    }
    ranking.charge(sample, std::move(cause));
  }

  // The deoptimization, if any, that had put the function back into the lower tiers at that time.
  Finding* setback_of(const FunctionInfo* function, double milliseconds) {
    const auto& changes = setbacks_[function];
    const auto next = changes.upper_bound(milliseconds);
    const std::optional<size_t> index = next == changes.begin() ? std::nullopt : std::prev(next)->second;
    return index && deopts_.findings[*index].kind == Finding::Kind::Deopt ? &deopts_.findings[*index] : nullptr;
  }

  // Those that another part of the report names. Only they have their names looked up, which reads source maps.
  void list_functions() {
    std::set<FunctionKey> named;
    for (const Finding& finding : report_.findings) named.insert(finding.function_key);
    for (auto& [function, history] : histories_) {
      if (!history.total_samples && !history.count(TimelineEvent::Kind::Compiling) && history.inlined_in.empty() &&
          !named.contains(function))
        continue;
      history.name = name_of(function);
      history.place = place_of(function);
      history.end = function->code->end;
      report_.functions.push_back(std::move(history));
    }
    std::ranges::sort(report_.functions, {}, [](const FunctionHistory& history) {
      return std::pair(-int64_t{history.samples.total()}, history.first_call_milliseconds);
    });
  }

  Runtime& rt_;
  const Profile& profile_;  // which keeps every function alive
  double latest_ = 0;
  std::optional<ReportTarget> explain_;
  std::map<const FunctionInfo*, FunctionHistory> histories_;
  std::map<const FunctionInfo*, uint32_t> calls_when_hot_;
  // By time: the index of the finding that cost a function its code, or nothing once it has code again.
  std::map<const FunctionInfo*, std::map<double, std::optional<size_t>>> setbacks_;
  std::map<uint32_t, CompilationSummary> compilations_;
  std::map<uint32_t, std::set<const FunctionInfo*>> inlined_;  // by compilation
  std::map<FunctionInfo*, uint32_t> in_passes_;                // the compilation that has no back-end job yet
  ShapeSites sites_;
  DeoptFindings deopts_;
  LoopFindings loops_;
  RunReport report_;
};

}  // namespace

std::unique_ptr<Observer> make_run_observer(Runtime& rt) {
  return rt.flags.prof || rt.flags.explain || !rt.flags.html.empty() ? std::make_unique<RunObserver>(rt) : nullptr;
}

}  // namespace seafan
