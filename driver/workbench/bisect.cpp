#include "driver/workbench/bisect.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <map>

#include "driver/workbench/trial.h"

namespace seafan {
namespace {

// A run is taken to hang after kPatience times what a comparable one took, and some seconds more.
constexpr double kPatience = 5, kSpareSeconds = 2, kFirstSpareSeconds = 20;
// Optimizing may just be slow, so the first run that seems to hang is repeated with so many times as long.
constexpr double kSecondChance = 3;

// Each of these would make the tiers' outputs differ, or write a file in every run.
Flags without_reports(Flags flags) {
  flags.print_feedback = flags.print_shapes = flags.trace_ic = flags.trace_gc = false;
  flags.trace_opt = flags.trace_deopt = flags.trace_turbo = flags.trace_turbo_inlining = flags.perf_basic_prof = false;
  flags.print_llvm = flags.print_code = flags.print_after_all = flags.print_changed = false;
  flags.stats = flags.time_passes = false;
  flags.explain = flags.count_ops = flags.print_bytecode = flags.print_ir = flags.remarks = std::nullopt;
  flags.prof = flags.print_ast = flags.trace_maps = flags.trace_elements_transitions = false;
  flags.html = flags.record = flags.save_profile = flags.heap_snapshot = "";
  return flags;
}

std::string_view line_at(std::string_view text, size_t offset) {
  const size_t begin = offset == 0 ? 0 : text.rfind('\n', offset - 1) + 1;
  return begin == text.size() ? "(nothing)" : text.substr(begin, text.find('\n', begin) - begin);
}

class Bisection {
 public:
  Bisection(Flags flags, const MainProgram& program, std::span<const std::string> command)
      : flags_(without_reports(std::move(flags))), program_(program), command_(command) {
    flags_.predictable = flags_.verify_ir = true;
  }

  int run() {
    if (!run_interpreted()) return 1;
    const Trial optimized = run_optimized();
    failure_ = judge(optimized, expected_);
    if (failure_ == Verdict::Right) {
      fmt::print("The optimized and the interpreted run agree: there is nothing to bisect.\n");
      return 0;
    }
    print_failure(optimized);
    verdicts_[optimized.rewrite_count] = failure_;
    // Any limit ends such a pass, so a search would find no more than how many rewrites fit into the time.
    if (failure_ == Verdict::CompilerHang && optimized.last_rewrite_seconds > optimized.child.seconds / 2) {
      blame_endless_rewriting(optimized.rewrite_count);
    } else if (verdict_at(0) == failure_) {
      blame_no_rewrite();
    } else {
      search(optimized.rewrite_count);
    }
    return 1;
  }

 private:
  Trial attempt(std::string_view what, const Flags& flags, double most_seconds, bool is_judged = true) {
    std::fflush(stdout);
    fmt::print(stderr, "bisect: run {}, {}, ", ++run_count_, what);
    Trial trial = run_trial(flags, program_, most_seconds);
    fmt::print(stderr, "{} ({:.1f} s)\n", is_judged ? describe(judge(trial, expected_)) : trial.child.ending(),
               trial.child.seconds);
    return trial;
  }

  Flags limited_to(int64_t limit) const {
    Flags flags = flags_;
    flags.rewrite_limit = limit;
    return flags;
  }

  Verdict verdict_at(int64_t limit) {
    if (const auto known = verdicts_.find(limit); known != verdicts_.end()) return known->second;
    const Trial trial = attempt(fmt::format("with {} rewrites", limit), limited_to(limit), most_seconds_);
    return verdicts_[limit] = judge(trial, expected_);
  }

  // False if that gives nothing to compare with.
  bool run_interpreted() {
    Flags interpreted = flags_;
    interpreted.opt = false;
    expected_ = attempt("interpreted", interpreted, HUGE_VAL, /*is_judged=*/false);
    if (expected_.child.is_cut_off()) {
      fmt::print("The interpreted run {}, so there is nothing to compare with.\n", expected_.child.ending());
      return false;
    }
    if (judge(attempt("interpreted again", interpreted, HUGE_VAL), expected_) == Verdict::Right) return true;
    fmt::print("Two interpreted runs differ from each other, so there is nothing to compare with.\n");
    return false;
  }

  // Also settles how long a run may take.
  Trial run_optimized() {
    const auto allow_for = [&](const Trial& trial) {
      if (!trial.child.is_cut_off())
        most_seconds_ = std::max(most_seconds_, kPatience * trial.child.seconds + kSpareSeconds);
    };
    allow_for(expected_);
    const Trial unoptimized = attempt("with 0 rewrites", limited_to(0), most_seconds_ + kFirstSpareSeconds);
    verdicts_[0] = judge(unoptimized, expected_);
    allow_for(unoptimized);
    Trial optimized = attempt("optimized", flags_, most_seconds_);
    if (optimized.child.is_cut_off())
      optimized = attempt("optimized, with more time", flags_, kSecondChance * most_seconds_);
    allow_for(optimized);
    return optimized;
  }

  // Between a limit that `fails` rejects and a higher one that it accepts, one whose predecessor it rejects.
  int64_t find_boundary(int64_t low, int64_t high, FunctionRef<bool(Verdict)> fails) {
    while (high - low > 1) {
      const int64_t middle = low + (high - low) / 2;
      (fails(verdict_at(middle)) ? high : low) = middle;
    }
    return high;
  }

  void search(int64_t rewrite_count) {
    const int64_t first = find_boundary(0, rewrite_count, [&](Verdict verdict) { return verdict == failure_; });
    if (verdict_at(first - 1) == Verdict::Right) return blame(first);

    // Another kind of failure lies just below, and may hide this one. Where does that begin?
    auto right = verdicts_.find(first);
    while (right != verdicts_.begin() && right->second != Verdict::Right) --right;
    int64_t earliest = 0;
    if (right->second == Verdict::Right) {
      earliest = find_boundary(right->first, std::next(right)->first,
                               [](Verdict verdict) { return verdict != Verdict::Right; });
      if (verdict_at(earliest) == failure_) return blame(earliest);
    }
    fmt::print(
        "\nNo one rewrite can be blamed. With {} rewrites the run {}, but with one fewer it {}, which may hide the "
        "same\n"
        "fault. Mend that first: already with {} rewrites the run {}.\n",
        first, describe(failure_), describe(verdict_at(first - 1)), earliest, describe(verdict_at(earliest)));
    print_command("To reproduce the other failure", earliest);
    print_command("To reproduce this one", first);
  }

  void print_failure(const Trial& trial) const {
    const ChildResult &run = trial.child, &expected = expected_.child;
    fmt::print("The optimized run {}.\n", describe(failure_));
    if (trial.stage != Trial::Stage::Program) {
      fmt::print("  {}, {}\n", trial.compilation,
                 trial.stage == Trial::Stage::BackEnd ? "in the back end"
                 : trial.finished_pass.empty()        ? "while it is lifted"
                                                      : "after " + trial.finished_pass);
    }
    if (run.ending() != expected.ending()) {
      fmt::print("  It {}, where the interpreted run {}.\n", run.ending(), expected.ending());
      if (run.errors != expected.errors) {
        fmt::print("  {}\n",
                   line_at(run.errors, std::ranges::mismatch(run.errors, expected.errors).in1 - run.errors.begin()));
      }
    }
    if (failure_ != Verdict::WrongAnswer || run.output == expected.output) return;
    const auto place = std::ranges::mismatch(run.output, expected.output).in1;
    const size_t offset = place - run.output.begin();
    fmt::print("The outputs differ at line {}:\n  interpreted: {}\n  optimized:   {}\n",
               std::count(run.output.begin(), place, '\n') + 1, line_at(expected.output, offset),
               line_at(run.output, offset));
  }

  Trial attempt_on_other_back_end(int64_t limit, double most_seconds) {
    Flags flags = limited_to(limit);
    flags.backend = flags_.backend == "graph" ? "tiered" : "graph";
    return attempt(fmt::format("with {} rewrites and --backend={}", limit, flags.backend), flags, most_seconds);
  }

  // The graph interpreter is so much slower that a right run of its own must tell how long to wait for it.
  Verdict verdict_of_other_back_end(int64_t limit) {
    double most_seconds = kPatience * most_seconds_;
    if (limit > 0) {
      const Trial before = attempt_on_other_back_end(limit - 1, most_seconds);
      if (before.child.is_cut_off()) return judge(before, expected_);
      most_seconds = kPatience * before.child.seconds + kSpareSeconds;
    }
    return judge(attempt_on_other_back_end(limit, most_seconds), expected_);
  }

  void blame_endless_rewriting(int64_t rewrite_count) {
    // Past the rewrites that led up to the loop, and soon reached.
    const int64_t sample = rewrite_count / 2;
    fmt::print("\nA pass does not stop rewriting: there were {} rewrites in all. Rewrite {} is one of them:\n{}",
               rewrite_count, sample,
               run_trial(limited_to(sample), program_, kPatience * most_seconds_, sample).rewrite);
    print_command("To see where it goes round, add --remarks to", sample);
  }

  std::string backend_name() const { return flags_.backend == "tiered" ? "llvm or fast" : flags_.backend; }

  void blame_no_rewrite() {
    const Verdict other = verdict_of_other_back_end(0);
    if (other == Verdict::Right) {
      fmt::print("\nThe fault lies in the back end, {}: with no rewrite at all the run {}, and the other is right.\n",
                 backend_name(), describe(failure_));
    } else {
      fmt::print(
          "\nThe fault lies in no rewrite: with none the run still {}, and with the other back end it {}.\n"
          "That leaves lifting, deoptimization, what a pass does unannounced, or a program that can tell which tier "
          "runs it.\n",
          describe(failure_), describe(other));
    }
    print_command("To reproduce it", 0);
  }

  void blame(int64_t rewrite) {
    constexpr int kWholeGraph = 60, kContext = 6;
    const Verdict other = verdict_of_other_back_end(rewrite);
    if (other == Verdict::Right) {
      fmt::print(
          "\nThe fault lies in the back end, {}, unless the graph makes a false promise that only it relies on:\n"
          "the other back end runs the same graph correctly. It first shows after rewrite {}:\n",
          backend_name(), rewrite);
    } else {
      if (other != failure_)
        fmt::print("\nThe back end cannot be ruled out: with the other, the run {}.", describe(other));
      fmt::print("\nRewrite {} is at fault:\n", rewrite);
    }
    const Trial before = run_trial(limited_to(rewrite - 1), program_, most_seconds_, rewrite);
    const Trial after = run_trial(limited_to(rewrite), program_, most_seconds_, rewrite);
    fmt::print("{}\n", after.rewrite);
    if (after.graph.starts_with("graph ")) {
      const bool is_short = std::ranges::count(before.graph, '\n') <= kWholeGraph;
      fmt::print("The IR before (-) and after (+):\n{}",
                 unified_diff(before.graph, after.graph, is_short ? kWholeGraph : kContext));
    } else {
      fmt::print("The IR before:\n{}\nAfter it, the graph is {}", before.graph,
                 after.graph.empty() ? fmt::format("lost: the pass {}.\n", after.child.ending()) : after.graph);
    }
    print_command("To reproduce it", rewrite);
    print_command("The last run that is right", rewrite - 1);
  }

  void print_command(std::string_view heading, int64_t limit) const {
    fmt::print("\n{}:\n  {}", heading, shell_quoted(command_[0]));
    // The script and its arguments come last, and are no flags whatever they look like.
    const size_t flags_end = command_.size() - (program_.process_arguments.size() - 1);
    for (size_t i = 1; i < command_.size(); ++i) {
      const std::string& word = command_[i];
      if (i < flags_end && (word == "--bisect" || word == "-bisect")) {
        fmt::print(" --predictable --verify-ir --rewrite-limit={}", limit);
      } else if (i >= flags_end || !(word.starts_with("--rewrite-limit=") || word.starts_with("--rewrite_limit="))) {
        fmt::print(" {}", shell_quoted(word));
      }
    }
    fmt::print("\n");
  }

  Flags flags_;
  const MainProgram& program_;
  std::span<const std::string> command_;
  Trial expected_;
  Verdict failure_ = Verdict::Right;     // of the run with every rewrite; the search is for the same
  std::map<int64_t, Verdict> verdicts_;  // by rewrite limit
  double most_seconds_ = 0;
  int run_count_ = 0;
};

}  // namespace

int bisect(const Flags& flags, const MainProgram& program, std::span<const std::string> command) {
  return Bisection(flags, program, command).run();
}

}  // namespace seafan
