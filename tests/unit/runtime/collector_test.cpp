// The pacer's policy, what a stack word keeps alive, and that --stress-gc finds the faults that it is meant to.
#include <gtest/gtest.h>

#include "runtime/collector/collector.h"
#include "runtime/runtime.h"
#include "support/flags.h"

namespace seafan {
namespace {

constexpr size_t kLimit = 4096 * kMegabyte;

// A minor collection after a whole budget, of which one byte in `one_in` survives.
void run_minor(Pacer& pacer, size_t one_in) {
  pacer.plan({.kind = Collection::Minor, .allocated = pacer.young_budget(), .promoted = pacer.young_budget() / one_in});
}

void run_full(Pacer& pacer, size_t allocated, size_t promoted, size_t live) {
  pacer.plan({Collection::Full, allocated * kMegabyte, promoted * kMegabyte, 0, live * kMegabyte});
}

TEST(Pacer, SizesTheYoungGenerationByWhatSurvives) {
  Pacer pacer(kLimit);
  for (int i = 0; i < 10; ++i) run_minor(pacer, 4);
  EXPECT_EQ(pacer.young_budget(), Pacer::kMaxYoungBudget / 2);
  pacer.plan({Collection::Minor, pacer.young_budget(), pacer.young_budget() / 4, 0, 100 * kMegabyte});
  EXPECT_EQ(pacer.young_budget(), Pacer::kMaxYoungBudget);
  for (int i = 0; i < 10; ++i) run_minor(pacer, 10000);
  EXPECT_EQ(pacer.young_budget(), Pacer::kMinYoungBudget);
}

TEST(Pacer, KeepsTheYoungGenerationWellWithinASmallLimit) {
  Pacer pacer(32 * kMegabyte);
  for (int i = 0; i < 10; ++i) run_minor(pacer, 1);
  EXPECT_EQ(pacer.young_budget(), 4 * kMegabyte);
}

TEST(Pacer, LetsTheOldGenerationGrowWithWhatIsLive) {
  Pacer pacer(kLimit);
  run_full(pacer, 200, 200, 200);
  EXPECT_EQ(pacer.next_kind(399 * kMegabyte), Collection::Minor);
  EXPECT_EQ(pacer.next_kind(400 * kMegabyte), Collection::Full);
}

TEST(Pacer, SkipsMinorCollectionsOnlyWhileMostCellsSurviveThemToDieLater) {
  Pacer pacer(kLimit);
  run_full(pacer, 60, 60, 60);
  EXPECT_EQ(pacer.next_kind(60 * kMegabyte), Collection::Minor);
  run_full(pacer, 130, 120, 60);
  EXPECT_EQ(pacer.next_kind(60 * kMegabyte), Collection::Full);
  run_full(pacer, 120, 1, 60);
  EXPECT_EQ(pacer.next_kind(60 * kMegabyte), Collection::Minor);
}

TEST(Pacer, CollectsInFullOnceShortRunsHaveCostMoreThanThatWould) {
  Pacer pacer(kLimit);
  pacer.plan({.kind = Collection::Minor, .allocated = kMegabyte, .run_count = 200000});
  EXPECT_EQ(pacer.next_kind(kMegabyte), Collection::Full);
  EXPECT_EQ(pacer.next_kind(20 * kMegabyte), Collection::Minor);
}

TEST(Space, FindsACellFromAPointerIntoItButNotOneThatWasNeverAllocated) {
  const Flags flags;
  Runtime rt(flags);
  Space& space = rt.heap.collector().space();
  constexpr uint32_t kUnusualLength = 600;
  FixedArray* small = FixedArray::make(rt, kUnusualLength);
  FixedArray* large = FixedArray::make(rt, 10000);
  space.close_runs();
  EXPECT_EQ(space.find_cell(address_of(small->values() + kUnusualLength - 1)), small);
  EXPECT_EQ(space.find_cell(address_of(large->values() + 9000)), large);
  EXPECT_EQ(space.find_cell(address_of(small) + Heap::size_of(small)), nullptr);
  EXPECT_EQ(space.find_cell(address_of(&flags)), nullptr);
}

// Spoils an old array, and then allocates.
void run_under_stress(FunctionRef<void(Runtime&, FixedArray*)> spoil) {
  Flags flags;
  flags.stress_gc = 2;
  Runtime rt(flags);
  RootedVector<FixedArray*> kept(rt.heap);
  kept.push_back(FixedArray::make(rt, 2));
  rt.heap.collector().start_stressing();
  spoil(rt, kept[0]);
  FixedArray::make(rt, 1);
}

TEST(StressDeathTest, FindsAStoreThatMissedTheBarrier) {
  run_under_stress([](Runtime& rt, FixedArray* old) { old->set(1, FixedArray::make(rt, 1)); });
  EXPECT_DEATH(run_under_stress([](Runtime& rt, FixedArray* old) { old->slots()[1].init(FixedArray::make(rt, 1)); }),
               "a store that missed the write barrier in a FixedArray at offset 16");
}

}  // namespace
}  // namespace seafan
