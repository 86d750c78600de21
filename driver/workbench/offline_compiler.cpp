#include "driver/workbench/offline_compiler.h"

#include <algorithm>

#include "backend/processor.h"
#include "driver/assembly/assembly.h"
#include "driver/recording/replay.h"
#include "driver/workbench/fixture_runner.h"
#include "ir/text/parser.h"
#include "ir/text/printer.h"
#include "support/activity.h"
#include "viz/dot.h"
#include "viz/trace_json.h"

namespace seafan {
namespace {

void print_missing(const Facts& facts, std::string_view file) {
  for (const std::string& fact : facts.missing) fmt::print(stderr, "note: the {} lacks {}\n", file, fact);
}

}  // namespace

OfflineCompiler::OfflineCompiler(Flags flags, std::span<const std::string> run_arguments, std::string file)
    : flags_(std::move(flags)), run_arguments_(run_arguments), setup_(flags_), reporter_(flags_) {
  constexpr std::string_view kForms[] = {"ir",  "json",     "html", "dot",   "llvm", "registers",
                                         "asm", "bytecode", "csv",  "jsonl", "none"};
  flags_.verify_ir = true;
  const bool prints_already = flags_.run || flags_.print_ir || flags_.print_after_all || flags_.print_changed;
  if (flags_.emit.empty()) flags_.emit = prints_already ? "none" : "ir";
  if (!std::ranges::count(kForms, flags_.emit)) {
    throw UsageError{fmt::format("--emit: unknown form '{}'{}", flags_.emit, suggest(flags_.emit, kForms))};
  }
  if (!flags_.target.empty() && !find_processor(flags_.target))
    throw UsageError{fmt::format("--target is x86-64 or aarch64, not '{}'", flags_.target)};
  if (!flags_.target.empty() && (flags_.run || !is_listing()))
    throw UsageError{"--target needs --emit=asm, --emit=registers or --emit=llvm, and its code cannot be --run"};
  if (PassRows::is_form(flags_.emit)) rows_.emplace(flags_.emit, std::move(file));
#ifndef SEAFAN_LLVM
  if (flags_.emit == "llvm") throw UsageError{"--emit=llvm: this Seafan was built without LLVM"};
#endif
}

void OfflineCompiler::compile(ParsedIr& parsed) {
  if (flags_.emit == "bytecode") throw UsageError{"--emit=bytecode takes a recording"};
  for (const auto& [graph, names] : parsed.graphs) {
    reporter_.names = &names;
    Compilation compilation{.id = graph_count_, .request = {graph->function}, .facts = &parsed.facts, .graph = graph};
    compile(compilation);
  }
  reporter_.names = nullptr;
  // A fixture leaves out most facts on purpose.
  if (flags_.remarks) print_missing(parsed.facts, "header");
  if (flags_.emit == "ir") fmt::print("{}\n", print_ir(parsed.graphs, setup_.pipeline().empty() ? parsed.title : ""));
  use_back_end(parsed.graphs);
}

void OfflineCompiler::compile(Replay& recording) {
  const RecordingHead& head = recording.head();
  Compilation compilation{
      .id = head.compilation, .request = head.request, .facts = &recording.facts, .profile = &recording};
  compile(compilation, cpu_milliseconds_of([&] { compilation.graph = recording.lift(head.request); }));
  print_missing(recording.facts, "recording");
  if (flags_.emit == "bytecode") {
    std::set<FunctionId> callees;
    for (const Inlining& inlining : compilation.graph->inlinings) callees.insert(inlining.function);
    fmt::print("{}", print_assembly(recording.facts, recording, head.request, callees));
  }
  if (flags_.emit == "ir") fmt::print("{}\n", print_ir(*compilation.graph, nullptr, describe(compilation) + ", final"));
  const NamedGraph graphs[] = {{compilation.graph}};
  use_back_end(graphs);
}

void OfflineCompiler::use_back_end(std::span<const NamedGraph> graphs) {
  for (const NamedGraph& named : graphs) {
    if (!passes_filter(named.graph->facts[named.graph->function].name, flags_.trace_turbo_filter)) continue;
    has_used_back_end_ = true;
    if (is_listing()) exit_code_ = std::max(exit_code_, list_fixture(flags_, graphs, named));
    if (flags_.run) exit_code_ = std::max(exit_code_, run_fixture(flags_, graphs, named, run_arguments_));
  }
}

bool OfflineCompiler::is_quick() const {
  return flags_.backend == "fast" || (flags_.backend == "tiered" && compilation_->request.is_quick);
}

void OfflineCompiler::compile(Compilation& compilation, double lifting_milliseconds) {
  Graph& graph = *compilation.graph;
  const bool is_first = graph_count_++ == 0;
  if (flags_.emit == "json" && !is_first)
    throw UsageError{"--emit=json holds one graph, but --emit=html holds any number"};
  compilation_ = &compilation;
  trace_ = {};
  trace_.id = compilation.id;
  trace_.rule_files = flags_.load_rules;
  reporter_.compilation_started(compilation);
  if (pass_finished(graph, "lift", 0, lifting_milliseconds)) run_passes(graph);
  reporter_.graph_finished(compilation);
  compilation_ = nullptr;
  if (flags_.emit == "dot") fmt::print("{}", graphviz_dot(graph));
  if (flags_.emit == "json") fmt::print("{}", turbo_json(trace_));
  if (flags_.emit == "html") page_.add(trace_);
}

void OfflineCompiler::run_passes(Graph& graph) {
  graph.facts.work = {};
  graph.facts.work.limit = flags_.max_compile_work;
  try {
    const WorkBudget::Scope counted(graph.facts.work, true);
    run_pipeline(graph, setup_.pipeline(is_quick()), flags_, this);
  } catch (const WorkBudgetExceeded&) {
    throw UsageError{fmt::format("{} exceeded its work budget, --max-compile-work", describe(*compilation_))};
  }
}

int OfflineCompiler::finish() {
  if ((flags_.run || is_listing()) && !has_used_back_end_)
    throw UsageError{fmt::format("no graph matches --trace-turbo-filter={}", flags_.trace_turbo_filter)};
  if (flags_.emit == "html") fmt::print("{}", page_.html());
  reporter_.run_finished();
  return exit_code_;
}

bool OfflineCompiler::permit(const Rewrite& rewrite) {
  const bool is_permitted = reporter_.permit(*compilation_, rewrite);
  if (is_permitted && rows_) rows_->add_rewrite(rewrite);
  return is_permitted;
}

bool OfflineCompiler::wants_remarks() const { return is_tracing() || reporter_.wants_remarks(); }

void OfflineCompiler::remark(Node node, std::string_view pass, bool is_missed, std::string text) {
  reporter_.remark(*compilation_, node, pass, is_missed, text);
  if (is_tracing()) trace_.add_remark(node, is_missed, std::move(text));
}

bool OfflineCompiler::pass_finished(Graph& graph, std::string_view pass, size_t change_count, double milliseconds) {
  const bool goes_on = reporter_.pass_finished(*compilation_, pass, change_count, milliseconds);
  if (is_tracing()) trace_.add_pass(graph, pass, milliseconds);
  if (rows_) rows_->print_row(*compilation_, is_quick(), pass, milliseconds);
  return goes_on;
}

}  // namespace seafan
