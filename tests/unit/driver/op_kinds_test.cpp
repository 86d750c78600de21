#include "driver/reports/op_kinds.h"

#include <gtest/gtest.h>

using namespace seafan;

TEST(OpKinds, EveryOpThatCanLeaveOptimizedCodeIsCounted) {
  for (size_t index = 0; index < kBuiltInOpCount; ++index) {
    const auto op = static_cast<Op>(index);
    // CheckHeat leaves only to change tier: it guards nothing that the program does.
    if (!info(op).can_exit() || info(op).placement == Placement::Tail || op == Op::CheckHeat) continue;
    EXPECT_NE(cost_of(op), Cost::None) << info(op).name;
  }
}
