// What both commands do around each pass: verifying, printing, remarks, statistics, and stopping early.
#pragma once

#include <map>
#include <string>

#include "driver/observer.h"

namespace seafan {

struct TextNames;

// A graph failed verification, or a pass or a fixture crashed.
inline constexpr int kExitBrokenGraph = 3;

class PassReporter final : public Observer {
 public:
  explicit PassReporter(const Flags& flags) : flags_(flags) {}

  // Set for a graph that was parsed, not lifted.
  const TextNames* names = nullptr;

  void compilation_started(Compilation& compilation) override;
  bool follows_passes() const override { return true; }
  bool permit(Compilation& compilation, const Rewrite& rewrite) override;
  bool wants_remarks() const override;
  void remark(Compilation& compilation, Node node, std::string_view pass, bool is_missed,
              const std::string& text) override;
  bool pass_finished(Compilation& compilation, std::string_view pass, size_t change_count,
                     double milliseconds) override;
  void graph_finished(Compilation& compilation) override;
  void code_finished(Compilation& compilation, bool is_installed) override;
  bool run_finished() override;

 private:
  struct PassTotals {
    size_t runs = 0;
    size_t idle_runs = 0;
    size_t rewrites = 0;
    size_t nodes = 0;  // in the graphs that it left
    double milliseconds = 0;
  };

  bool is_shown(const Compilation& compilation) const;
  std::string title(const Compilation& compilation, std::string_view moment) const;
  void check(Compilation& compilation, std::string_view moment, bool is_first);
  void print_change(Compilation& compilation, std::string_view moment);
  void print_times() const;

  const Flags& flags_;
  int64_t rewrite_count_ = 0;
  int64_t most_work_ = 0;
  std::map<std::string_view, size_t> run_counts_;  // within the current compilation
  std::string last_text_;
  bool proves_safety_ = false;
  std::map<std::pair<std::string_view, std::string_view>, size_t> rule_counts_;
  std::map<std::string_view, PassTotals> totals_;
};

// "compilation 3 of f".
std::string describe(const Compilation& compilation);
// "file:line:column", or the function's name and the node's bytecode offset if the source is unknown.
std::string describe_place(Node node);
// "pass fold, rule add-zero, on %12 (Int32Add) at PLACE".
std::string describe(const Rewrite& rewrite, const TextNames* names = nullptr);

}  // namespace seafan
