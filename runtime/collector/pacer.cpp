// The policy that sizes the generations. It counts bytes and never reads the clock, so a run's collections repeat.
#include "runtime/collector/pacer.h"

#include <utility>

namespace seafan {
namespace {

// Old cells can die while nothing is promoted, so a full collection also comes after this many times the old
// generation has been allocated. That is rare enough to cost next to nothing.
constexpr size_t kAllocationsPerIdleCollection = 128;

// Each cell that is promoted and then dies splits a free run for good, and opening a run costs about as much as marking
// 50 bytes. So a full collection comes once the runs have cost about twice what it will.
constexpr size_t kOldBytesPerRun = 24;

// How far the old generation may grow from `live` bytes: more memory buys fewer full collections.
size_t growth_for(size_t live) {
  constexpr size_t kSmallHeap = 64 * kMegabyte;
  constexpr size_t kLargeHeap = 512 * kMegabyte;
  return std::max({2 * std::min(live, kSmallHeap), std::min(live, kLargeHeap), live / 2});
}

}  // namespace

Collection Pacer::next_kind(size_t old_bytes) const {
  const bool is_stale = old_bytes > kMinOldBudget && allocated_since_full_ / kAllocationsPerIdleCollection > old_bytes;
  const bool is_fragmented = runs_since_full_ * kOldBytesPerRun > old_bytes;
  return skips_minor_collections_ || is_stale || is_fragmented || old_bytes >= old_budget_ ? Collection::Full
                                                                                           : Collection::Minor;
}

void Pacer::plan(const CollectionOutcome& outcome) {
  allocated_since_full_ += outcome.allocated;
  promoted_since_full_ += outcome.promoted;
  runs_since_full_ += outcome.run_count;
  outcome.kind == Collection::Minor ? plan_after_minor(outcome) : plan_after_full(outcome);
}

// A small young generation stays in the processor's caches; a large one gives cells more time to die.
void Pacer::plan_after_minor(const CollectionOutcome& outcome) {
  constexpr size_t kGrowAbove = 64;  // both are the budget over the work
  constexpr size_t kShrinkBelow = 256;
  if (outcome.allocated < young_budget_ / 2) return;
  const size_t work = outcome.promoted + outcome.roots / 4;
  if (work > young_budget_ / kGrowAbove) young_budget_ *= 2;
  if (work < young_budget_ / kShrinkBelow) young_budget_ /= 2;
  // Beside a small old generation, a large young one would be most of the process's memory.
  const size_t most = std::min(std::max(outcome.old_after / 2, kMaxYoungBudget / 2), max_young_budget_);
  young_budget_ = std::clamp(young_budget_, kMinYoungBudget, most);
}

// For each byte allocated, full collections alone mark live / growth bytes. With minor ones between them, a share s
// survives and s * (1 + live / growth) are marked. So minor collections do not pay when s > live / (live + growth),
// as when a program keeps replacing the entries of a large cache. A heap that is only growing keeps them, because
// doing without would take memory that it may never need.
void Pacer::plan_after_full(const CollectionOutcome& outcome) {
  const size_t live = outcome.old_after;
  old_budget_ = std::max(kMinOldBudget, live + growth_for(live));
  const double survival = static_cast<double>(promoted_since_full_) / std::max<size_t>(allocated_since_full_, 1);
  const bool is_steady = live < live_at_last_full_ + promoted_since_full_ / 2;
  const bool has_room = old_budget_ <= heap_limit_;
  const bool skipped = std::exchange(
      skips_minor_collections_, is_steady && has_room && survival * old_budget_ > live && allocated_since_full_ > live);
  if (skips_minor_collections_) {
    young_budget_ = old_budget_ - live;
  } else if (skipped) {
    young_budget_ = max_young_budget_;
  }
  live_at_last_full_ = live;
  allocated_since_full_ = promoted_since_full_ = runs_since_full_ = 0;
}

}  // namespace seafan
