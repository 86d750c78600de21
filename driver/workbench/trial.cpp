#include "driver/workbench/trial.h"

#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <ctime>

#include "driver/workbench/pass_reporter.h"
#include "ir/text/printer.h"
#include "ir/verifier.h"
#include "support/write_file.h"

namespace seafan {
namespace {

// The child keeps this up to date in shared memory, so it is there however the child ends.
struct Whereabouts {
  using Text = std::array<char, 200>;

  Trial::Stage stage;
  Text compilation;
  Text finished_pass;
  int64_t rewrite_count;
  std::clock_t last_rewrite_time;
};

struct ProbeRequest {
  Whereabouts* whereabouts;
  int64_t watched_rewrite;
  MemoryFile rewrite;
  MemoryFile graph;
};

// Set only within a child process, for its observer.
const ProbeRequest* probe_request = nullptr;

void store(Whereabouts::Text& place, std::string_view text) { place[text.copy(place.data(), place.size() - 1)] = 0; }

std::string without_header(Graph& graph) {
  const std::string text = print_ir(graph);
  return text.substr(text.find("\ngraph ") + 1);
}

std::string describe_with_source(Compilation& compilation, const Rewrite& rewrite) {
  const Node subject = rewrite.subject;
  std::string text = fmt::format("  {}\n  {}\n", describe(compilation), describe(rewrite));
  if (rewrite.is_at_construction)
    text += "  That rule folded the node as it was made, so the graph after it never has the node.\n";
  const SourceOffset offset = subject.position().source_offset;
  if (const auto& source = subject.facts()[subject.function()].source; source && offset != Position::kUnknown) {
    const std::string excerpt = source->excerpt(offset, offset + 1);
    text += excerpt.substr(excerpt.find('\n'));
  }
  return text;
}

class TrialProbe final : public Observer {
 public:
  explicit TrialProbe(int64_t limit) : limit_(limit) {}

  void compilation_started(Compilation& compilation) override {
    here_.stage = Trial::Stage::Passes;
    store(here_.compilation, describe(compilation));
    store(here_.finished_pass, "");
  }

  bool follows_passes() const override { return true; }

  bool permit(Compilation& compilation, const Rewrite& rewrite) override {
    if (++asked_ == request_.watched_rewrite)
      write_file(request_.rewrite.path(), describe_with_source(compilation, rewrite));
    if (asked_ <= limit_) {
      here_.rewrite_count = asked_;
      here_.last_rewrite_time = std::clock();
    }
    return true;
  }

  bool pass_finished(Compilation& compilation, std::string_view pass, size_t, double) override {
    store(here_.finished_pass, pass);
    if (!has_seen_watched()) return true;
    Graph& graph = *compilation.graph;
    const std::optional<Violation> fault = verify(graph);
    end_with_graph(fault ? "broken: " + fault->message + '\n' : without_header(graph));
  }

  void optimization_refused(FunctionInfo*, std::string_view reason) override {
    here_.stage = Trial::Stage::Program;
    if (has_seen_watched()) end_with_graph(fmt::format("lost: {}.\n", reason));
  }

  void graph_finished(Compilation&) override { here_.stage = Trial::Stage::BackEnd; }
  void code_finished(Compilation&, bool) override { here_.stage = Trial::Stage::Program; }

 private:
  bool has_seen_watched() const { return request_.watched_rewrite && asked_ >= request_.watched_rewrite; }

  [[noreturn]] void end_with_graph(const std::string& text) const {
    write_file(request_.graph.path(), text);
    _exit(0);
  }

  const ProbeRequest& request_ = *probe_request;
  Whereabouts& here_ = *request_.whereabouts;
  const int64_t limit_;
  int64_t asked_ = 0;
};

}  // namespace

std::unique_ptr<Observer> make_trial_probe(Runtime& rt) {
  return probe_request ? std::make_unique<TrialProbe>(rt.flags.rewrite_limit) : nullptr;
}

Trial run_trial(const Flags& flags, const MainProgram& program, double most_seconds, int64_t watched_rewrite) {
  void* shared = mmap(nullptr, sizeof(Whereabouts), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  SEAFAN_CHECK(shared != MAP_FAILED);
  const ProbeRequest request{new (shared) Whereabouts(), watched_rewrite, MemoryFile(), MemoryFile()};
  // The engine outlives the child's exit, which spares taking its heap apart.
  std::optional<Engine> engine;
  const auto run = [&] {
    probe_request = &request;
    return engine.emplace(flags).run(program);
  };
  ChildResult child = run_child(run, most_seconds);
  const Whereabouts end = *request.whereabouts;
  munmap(shared, sizeof(Whereabouts));
  return {.child = std::move(child),
          .stage = end.stage,
          .compilation = end.compilation.data(),
          .finished_pass = end.finished_pass.data(),
          .rewrite_count = end.rewrite_count,
          .last_rewrite_seconds = static_cast<double>(end.last_rewrite_time) / CLOCKS_PER_SEC,
          .rewrite = request.rewrite.text(),
          .graph = request.graph.text()};
}

Verdict judge(const Trial& trial, const Trial& expected) {
  const ChildResult &run = trial.child, &right = expected.child;
  if (trial.stage != Trial::Stage::Program) {
    if (run.is_cut_off()) return Verdict::CompilerHang;
    return !run.signal && run.exit_code == kExitBrokenGraph ? Verdict::BrokenGraph : Verdict::CompilerCrash;
  }
  if (run.is_cut_off()) return Verdict::ProgramHang;
  if (run.signal && run.signal != right.signal) return Verdict::ProgramCrash;
  const bool agrees = run.output == right.output && run.exit_code == right.exit_code && run.signal == right.signal;
  return agrees ? Verdict::Right : Verdict::WrongAnswer;
}

const char* describe(Verdict verdict) {
  switch (verdict) {
    case Verdict::Right: return "is right";
    case Verdict::WrongAnswer: return "gives a wrong answer";
    case Verdict::ProgramCrash: return "crashes in the program";
    case Verdict::ProgramHang: return "hangs in the program";
    case Verdict::BrokenGraph: return "fails verification";
    case Verdict::CompilerCrash: return "crashes in the compiler";
    case Verdict::CompilerHang: return "hangs in the compiler";
  }
  SEAFAN_UNREACHABLE();
}

}  // namespace seafan
