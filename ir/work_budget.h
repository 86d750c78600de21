// Bounds the time and memory of one compilation. Work is counted, never timed, so that a run repeats exactly.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

namespace seafan {

// Thrown from the middle of a pass, so the graph is of no more use.
struct WorkBudgetExceeded {};

// A unit is about one edge made or walked. The graph spends for its own operations; a pass that walks tables of its own
// spends for those.
class WorkBudget {
 public:
  // Turns counting on, or off for an observer's work, for as long as it lives.
  class Scope {
   public:
    Scope(WorkBudget& budget, bool counts) : budget_(budget), counted_(std::exchange(budget.counts_, counts)) {}
    Scope(const Scope&) = delete;
    ~Scope() { budget_.counts_ = counted_; }

   private:
    WorkBudget& budget_;
    bool counted_;
  };

  int64_t limit = INT64_MAX;

  int64_t spent() const { return spent_; }
  void spend(size_t units) {
    if (counts_ && (spent_ += static_cast<int64_t>(units)) > limit) throw WorkBudgetExceeded{};
  }

 private:
  int64_t spent_ = 0;
  bool counts_ = false;
};

}  // namespace seafan
