#include "driver/workbench/bisect.h"

#include <fmt/core.h>

#include <unistd.h>

#include <algorithm>
#include <cmath>

#include "driver/workbench/child_process.h"
#include "driver/workbench/pass_reporter.h"
#include "ir/text/printer.h"
#include "ir/verifier.h"
#include "support/write_file.h"

namespace seafan {
namespace {

// Set only within a child process, for its observer.
struct ProbeRequest {
  int64_t rewrite;
  const MemoryFile* description;
  const MemoryFile* graph;
};
const ProbeRequest* probe_request = nullptr;

std::string without_header(Graph& graph) {
  const std::string text = print_ir(graph);
  return text.substr(text.find("\ngraph ") + 1);
}

// Writes what one rewrite is, and the graph as its pass leaves it, then ends the process.
class RewriteProbe final : public Observer {
 public:
  bool permit(Compilation& compilation, const Rewrite& rewrite) override {
    if (++count_ != probe_request->rewrite) return true;
    const Node subject = compilation.graph->node(rewrite.subject);
    std::string text = fmt::format("  {}\n  {}\n", describe(compilation), describe(*compilation.graph, rewrite));
    const SourceOffset offset = subject.position().source_offset;
    if (const auto& source = subject.facts()[subject.function()].source; source && offset != Position::kUnknown) {
      const std::string excerpt = source->excerpt(offset, offset + 1);
      text += excerpt.substr(excerpt.find('\n'));
    }
    write_file(probe_request->description->path(), text);
    return true;
  }

  bool pass_finished(Compilation& compilation, std::string_view, size_t, double) override {
    if (count_ < probe_request->rewrite) return true;
    Graph& graph = *compilation.graph;
    const std::optional<Violation> fault = verify(graph);
    write_file(probe_request->graph->path(), fault ? "broken: " + fault->message + '\n' : without_header(graph));
    _exit(0);
  }

 private:
  int64_t count_ = 0;
};

std::string_view line_at(std::string_view text, size_t offset) {
  const size_t begin = offset == 0 ? 0 : text.rfind('\n', offset - 1) + 1;
  return begin == text.size() ? "(nothing)" : text.substr(begin, text.find('\n', begin) - begin);
}

class Bisection {
 public:
  Bisection(Flags flags, const MainProgram& program, std::span<const std::string> command)
      : flags_(std::move(flags)), program_(program), command_(command) {
    flags_.predictable = flags_.verify_ir = true;
  }

  int run() {
    Flags interpreted = flags_;
    interpreted.opt = false;
    expected_ = execute(interpreted);
    if (!is_right(execute(interpreted))) {
      fmt::print("Two interpreted runs differ from each other, so there is nothing to compare with.\n");
      return 1;
    }
    // A wrong rewrite may make a loop endless.
    most_seconds_ = kPatience * expected_.seconds + kCompileSeconds;
    const ChildResult unoptimized = execute_until(0);
    most_seconds_ = std::min(most_seconds_, kPatience * std::max(expected_.seconds, unoptimized.seconds) + 2);
    const ChildResult optimized = execute(flags_);
    if (is_right(optimized)) {
      fmt::print("The optimized and the interpreted run agree: there is nothing to bisect.\n");
      return 0;
    }
    print_difference(optimized);
    is_right(unoptimized) ? blame(find_first_wrong_limit()) : blame_no_rewrite();
    return 1;
  }

 private:
  static constexpr double kPatience = 5, kCompileSeconds = 30;

  ChildResult execute(const Flags& flags) const {
    // The engine outlives the child's exit, which spares taking its heap apart.
    std::optional<Engine> engine;
    return run_child([&] { return engine.emplace(flags).run(program_); }, most_seconds_);
  }

  ChildResult execute_until(int64_t limit, bool on_other_back_end = false) const {
    Flags limited = flags_;
    limited.rewrite_limit = limit;
    if (on_other_back_end) limited.backend = flags_.backend == "graph" ? "llvm" : "graph";
    return execute(limited);
  }

  bool is_right(const ChildResult& run) const {
    return run.output == expected_.output && run.exit_code == expected_.exit_code && run.signal == expected_.signal;
  }

  void print_difference(const ChildResult& run) const {
    if (run.ending() != expected_.ending()) {
      fmt::print("The interpreted run {}, but the optimized run {}.\n", expected_.ending(), run.ending());
      if (!run.errors.empty()) fmt::print("  {}\n", line_at(run.errors, 0));
      return;
    }
    const auto place = std::ranges::mismatch(run.output, expected_.output).in1;
    const size_t offset = place - run.output.begin();
    fmt::print("The outputs differ at line {}:\n  interpreted: {}\n  optimized:   {}\n",
               std::count(run.output.begin(), place, '\n') + 1, line_at(expected_.output, offset),
               line_at(run.output, offset));
  }

  int64_t find_first_wrong_limit() const {
    constexpr int64_t kGrowth = 8;
    int64_t right = 0, wrong = kGrowth * kGrowth;
    while (wrong < flags_.rewrite_limit && is_right(execute_until(wrong)))
      right = std::exchange(wrong, wrong * kGrowth);
    wrong = std::min(wrong, flags_.rewrite_limit);
    while (wrong - right > 1) {
      const int64_t middle = right + (wrong - right) / 2;
      (is_right(execute_until(middle)) ? right : wrong) = middle;
    }
    return wrong;
  }

  void blame_no_rewrite() const {
    if (is_right(execute_until(0, /*on_other_back_end=*/true))) {
      fmt::print("\nThe fault lies in the back end, {}: with no rewrite at all it is wrong, and the other is right.\n",
                 flags_.backend);
    } else {
      fmt::print(
          "\nThe fault lies in no rewrite: with none, both back ends are wrong. That leaves lifting, deoptimization,\n"
          "a pass that does not announce its changes, or a program that can tell which tier runs it.\n");
    }
    print_command("To reproduce it", 0);
  }

  void blame(int64_t rewrite) const {
    constexpr int kWholeGraph = 60, kContext = 6;
    const MemoryFile description, before, after;
    for (const MemoryFile* graph : {&before, &after}) {
      const ProbeRequest request{rewrite, &description, graph};
      probe_request = &request;
      execute_until(graph == &before ? rewrite - 1 : rewrite);
      probe_request = nullptr;
    }
    if (is_right(execute_until(rewrite, /*on_other_back_end=*/true))) {
      fmt::print(
          "\nThe fault lies in the back end, {}, unless the graph makes a false promise that only it relies on:\n"
          "the other back end runs the same graph correctly. It first shows after rewrite {}:\n",
          flags_.backend, rewrite);
    } else {
      fmt::print("\nRewrite {} is at fault:\n", rewrite);
    }
    fmt::print("{}\n", description.text());
    if (const std::string old_text = before.text(), new_text = after.text(); new_text.starts_with("graph ")) {
      const bool is_short = std::ranges::count(old_text, '\n') <= kWholeGraph;
      fmt::print("The IR before (-) and after (+):\n{}",
                 unified_diff(old_text, new_text, is_short ? kWholeGraph : kContext));
    } else {
      fmt::print("The IR before:\n{}\nAfter it, the graph is {}", old_text,
                 new_text.empty() ? "lost: the pass crashed.\n" : new_text);
    }
    print_command("To reproduce it", rewrite);
    print_command("The last run that is right", rewrite - 1);
  }

  void print_command(std::string_view heading, int64_t limit) const {
    fmt::print("\n{}:\n  {}", heading, shell_quoted(command_[0]));
    bool has_limit = false;
    for (const std::string& word : command_.subspan(1)) {
      if ((word == "--bisect" || word == "-bisect") && !std::exchange(has_limit, true)) {
        fmt::print(" --predictable --verify-ir --rewrite-limit={}", limit);
      } else if (!word.starts_with("--rewrite-limit=")) {
        fmt::print(" {}", shell_quoted(word));
      }
    }
    fmt::print("\n");
  }

  Flags flags_;
  const MainProgram& program_;
  std::span<const std::string> command_;
  ChildResult expected_;
  double most_seconds_ = HUGE_VAL;
};

}  // namespace

std::unique_ptr<Observer> make_rewrite_probe(Runtime&) {
  return probe_request ? std::make_unique<RewriteProbe>() : nullptr;
}

int bisect(const Flags& flags, const MainProgram& program, std::span<const std::string> command) {
  return Bisection(flags, program, command).run();
}

}  // namespace seafan
