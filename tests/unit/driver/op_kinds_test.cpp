#include "driver/reports/op_kinds.h"

#include <gtest/gtest.h>

using namespace seafan;

TEST(OpKinds, EveryOpThatCanLeaveOptimizedCodeIsCounted) {
  for (size_t index = 0; index < kOpCount; ++index) {
    const auto op = static_cast<Op>(index);
    if (info(op).exits < Exits::Eager || info(op).placement == Placement::Tail) continue;
    EXPECT_NE(cost_of(op), Cost::None) << info(op).name;
  }
}
