// Decides when the next collection comes and of which kind, from what the last ones found. See docs/collector.md.
#pragma once

#include <algorithm>

#include "runtime/heap/heap.h"
#include "runtime/heap/region.h"

namespace seafan {

// Sizes are in bytes, external memory included.
struct CollectionOutcome {
  Collection kind;
  size_t allocated;  // since the collection before
  size_t promoted;   // the part of that which survived
  size_t roots;      // read to find where marking starts: the stack, the roots and what the barrier remembered
  size_t old_after;
  size_t run_count;  // of the free runs that the allocation went through
};

class Pacer {
 public:
  static constexpr size_t kMinYoungBudget = kMegabyte;
  static constexpr size_t kMaxYoungBudget = 32 * kMegabyte;
  static constexpr size_t kMinOldBudget = 32 * kMegabyte;

  explicit Pacer(size_t heap_limit)
      : heap_limit_(heap_limit), max_young_budget_(std::clamp(heap_limit / 8, kMinYoungBudget, kMaxYoungBudget)) {}

  // One allocation that is larger than the whole budget has little to gain from a collection before it.
  bool is_due(size_t young_bytes, size_t wanted) const {
    return young_bytes + std::min(wanted, young_budget_ / 2) >= young_budget_;
  }
  Collection next_kind(size_t old_bytes) const;
  void plan(const CollectionOutcome& outcome);

  size_t young_budget() const { return young_budget_; }
  // The most that the heap will hold before the next full collection.
  size_t planned_peak() const { return old_budget_ + (skips_minor_collections_ ? 0 : young_budget_); }

 private:
  void plan_after_minor(const CollectionOutcome& outcome);
  void plan_after_full(const CollectionOutcome& outcome);

  const size_t heap_limit_;
  const size_t max_young_budget_;
  size_t young_budget_ = kMinYoungBudget;  // a collection starts when this much has been allocated
  size_t old_budget_ = kMinOldBudget;      // and it is a full one if this much is old
  bool skips_minor_collections_ = false;

  size_t live_at_last_full_ = 0;
  size_t allocated_since_full_ = 0;
  size_t promoted_since_full_ = 0;
  size_t runs_since_full_ = 0;
};

}  // namespace seafan
