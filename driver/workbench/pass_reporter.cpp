#include "driver/workbench/pass_reporter.h"

#include <algorithm>
#include <cstdio>

#include "driver/plugins/counters.h"
#include "driver/workbench/child_process.h"
#include "driver/workbench/pipeline_setup.h"
#include "ir/safety.h"
#include "ir/text/parser.h"
#include "ir/text/printer.h"
#include "ir/verifier.h"
#include "runtime/runtime.h"
#include "support/flags.h"

namespace seafan {
namespace {

constexpr int kDiffContext = 3;

void print_report(std::string_view text) {
  std::fflush(stdout);
  fmt::print(stderr, "{}", text);
}

[[noreturn]] void stop(std::string_view problem) {
  print_report(problem);
  std::_Exit(kExitBrokenGraph);
}

std::string name_on_one_line(const FunctionFact& function) {
  std::string name = function.name.empty() ? "<anonymous>" : function.name;
  std::ranges::replace_if(name, [](unsigned char letter) { return letter < ' '; }, ' ');
  return name;
}

// Empty if the text reads back as itself.
std::string round_trip_fault(const std::string& text) {
  try {
    const auto units = parse_ir(text);
    const std::string again = print_ir(units[0]->graphs);
    return again == text ? "" : unified_diff(text, again, kDiffContext);
  } catch (const InputError& error) {
    return error.describe("text", text) + text;
  }
}

}  // namespace

std::unique_ptr<Observer> make_pass_reporter(Runtime& rt) {
  const Flags& flags = rt.flags;
  const bool is_wanted = flags.print_ir || flags.print_after_all || flags.print_changed || flags.verify_ir ||
                         flags.verify_text || flags.remarks || flags.stats || flags.time_passes ||
                         !flags.stop_after.empty() || flags.rewrite_limit != Flags().rewrite_limit;
  return is_wanted ? std::make_unique<PassReporter>(flags) : nullptr;
}

std::string describe(const Compilation& compilation) {
  return fmt::format("compilation {} of {}", compilation.id,
                     name_on_one_line((*compilation.facts)[compilation.request.function]));
}

std::string describe_place(Node node) {
  const FunctionFact& function = node.facts()[node.function()];
  const Position& position = node.position();
  if (function.source && position.source_offset != Position::kUnknown)
    return function.source->describe(position.source_offset);
  const bool has_offset = position.bytecode_offset != Position::kUnknown;
  return name_on_one_line(function) + (has_offset ? fmt::format("@{}", position.bytecode_offset) : "");
}

std::string describe(const Rewrite& rewrite, const TextNames* names) {
  const Node subject = rewrite.subject;
  return fmt::format("pass {}, rule {}, on {} ({}) at {}", rewrite.pass, rewrite.rule,
                     names ? names->value(subject) : TextNames().value(subject), subject.info().name,
                     describe_place(subject));
}

bool PassReporter::is_shown(const Compilation& compilation) const {
  return passes_filter((*compilation.facts)[compilation.request.function].name, flags_.trace_turbo_filter);
}

std::string PassReporter::title(const Compilation& compilation, std::string_view moment) const {
  return names ? std::string(moment) : fmt::format("{}, {}", describe(compilation), moment);
}

void PassReporter::compilation_started(Compilation&) {
  run_counts_.clear();
  last_text_.clear();
}

bool PassReporter::permit(Compilation& compilation, const Rewrite& rewrite) {
  if (rewrite_count_ >= flags_.rewrite_limit) return false;
  if (++rewrite_count_ == flags_.rewrite_limit) {
    print_report(
        fmt::format("rewrite {} is the last: {}\n", rewrite_count_, title(compilation, describe(rewrite, names))));
  }
  if (flags_.stats) ++rule_counts_[{rewrite.is_at_construction ? "(within-others)" : rewrite.pass, rewrite.rule}];
  if (flags_.remarks && !rewrite.is_at_construction)
    remark(compilation, rewrite.subject, rewrite.pass, false, std::string(rewrite.rule));
  return true;
}

bool PassReporter::wants_remarks() const { return flags_.remarks.has_value(); }

void PassReporter::remark(Compilation& compilation, Node node, std::string_view pass, bool is_missed,
                          const std::string& text) {
  if (!flags_.remarks || !is_shown(compilation)) return;
  const std::string_view wanted = PassRun(*flags_.remarks).pass;
  if (!wanted.empty() && wanted != pass && !(wanted == "missed" && is_missed)) return;
  print_report(fmt::format("{}: {}: {} [{}, {} {}]\n", describe_place(node), is_missed ? "missed" : "done", text, pass,
                           names ? names->value(node) : TextNames().value(node), node.info().name));
}

void PassReporter::check(Compilation& compilation, std::string_view moment, bool is_first) {
  Graph& graph = *compilation.graph;
  if (const std::optional<Violation> fault = verify(graph, names)) {
    stop(fmt::format("error: the graph is broken ({}): {}\n{}", title(compilation, moment), fault->message,
                     print_unscheduled(graph, names)));
  }
  // A graph written by hand may leave out checks that its test does not care about. It has no proofs to lose, then.
  if (is_first) proves_safety_ = flags_.verify_ir && (!names || flags_.verify_safety || !verify_safety(graph));
  if (const std::optional<Violation> fault = proves_safety_ ? verify_safety(graph, names) : std::nullopt)
    stop(fmt::format("error: the graph is unsafe ({}): {}\n{}", title(compilation, moment), fault->message,
                     print_ir(graph, names)));
  if (!flags_.verify_text) return;
  const std::string fault = round_trip_fault(print_ir(graph));
  if (!fault.empty())
    stop(fmt::format("error: the text does not read back ({}):\n{}", title(compilation, moment), fault));
}

void PassReporter::print_change(Compilation& compilation, std::string_view moment) {
  std::string text = print_ir(*compilation.graph, names);
  if (last_text_.empty()) {
    fmt::print("{}", print_ir(*compilation.graph, names, title(compilation, moment)));
  } else if (text != last_text_) {
    fmt::print("\n; {}\n{}", title(compilation, moment), unified_diff(last_text_, text, kDiffContext));
  }
  last_text_ = std::move(text);
}

bool PassReporter::pass_finished(Compilation& compilation, std::string_view pass, size_t change_count,
                                 double milliseconds) {
  const size_t number = ++run_counts_[pass];
  const auto is_named_by = [&](std::string_view text) {
    const PassRun run(text);
    return run.pass == pass && (run.number == 0 || run.number == number);
  };
  const std::string moment = number > 1                ? fmt::format("after {}#{}", pass, number)
                             : names && pass == "lift" ? "as read"
                                                       : fmt::format("after {}", pass);
  const bool prints_all = flags_.print_after_all || flags_.print_ir == "all";
  const bool prints = is_shown(compilation) && (prints_all || is_named_by(flags_.print_ir.value_or("")));
  // Machine ops carry no proofs, and a limit study gives them up.
  if (pass == "lower" || pass == "remove-checks") proves_safety_ = false;
  // The printer takes only a valid graph.
  if (flags_.verify_ir || flags_.verify_text || flags_.print_changed || flags_.print_ir || prints)
    check(compilation, moment, pass == "lift");
  if (prints) fmt::print("{}\n", print_ir(*compilation.graph, names, title(compilation, moment)));
  if (flags_.print_changed && is_shown(compilation)) print_change(compilation, moment);
  if (flags_.time_passes) {
    PassTotals& totals = totals_[pass];
    ++totals.runs;
    totals.idle_runs += change_count == 0;
    totals.rewrites += change_count;
    totals.nodes += compilation.graph->nodes().size();
    totals.milliseconds += milliseconds;
  }
  most_work_ = std::max(most_work_, compilation.facts->work.spent());
  return !is_named_by(flags_.stop_after);
}

void PassReporter::graph_finished(Compilation& compilation) {
  totals_["(back end)"].nodes += compilation.graph->nodes().size();
  if (flags_.print_ir != "" || !is_shown(compilation)) return;
  fmt::print("{}\n", print_ir(*compilation.graph, names, title(compilation, "final")));
}

void PassReporter::code_finished(Compilation& compilation, bool) {
  PassTotals& totals = totals_["(back end)"];
  ++totals.runs;
  totals.milliseconds += compilation.backend_milliseconds;
}

void PassReporter::print_times() const {
  std::vector<std::pair<std::string_view, PassTotals>> rows(totals_.begin(), totals_.end());
  std::ranges::sort(rows, std::greater(), [](const auto& row) { return row.second.milliseconds; });
  double total = 0;
  for (const auto& [pass, totals] : rows) total += totals.milliseconds;
  std::string table = fmt::format("{:>10} {:>6} {:>6} {:>6} {:>9} {:>14}  pass\n", "ms", "share", "runs", "idle",
                                  "rewrites", "nodes/rewrite");
  for (const auto& [pass, totals] : rows) {
    table += fmt::format("{:10.3f} {:5.1f}% {:6} {:6} {:9} {:>14}  {}\n", totals.milliseconds,
                         total > 0 ? 100 * totals.milliseconds / total : 0, totals.runs, totals.idle_runs,
                         totals.rewrites, totals.rewrites ? std::to_string(totals.nodes / totals.rewrites) : "-", pass);
  }
  print_report(table +
               fmt::format("{:10.3f} in all\n{:10} units of work in the costliest compilation\n", total, most_work_));
}

bool PassReporter::run_finished() {
  if (flags_.stats) {
    std::string table = fmt::format("{:>8}  {:24} rule\n", "rewrites", "pass");
    for (const auto& [rule, count] : rule_counts_)
      table += fmt::format("{:8}  {:24} {}\n", count, rule.first, rule.second);
    print_report(table + fmt::format("{:8}  in all\n", rewrite_count_) + describe_plugin_counters());
  }
  if (flags_.time_passes) print_times();
  return true;
}

}  // namespace seafan
