// The ops that a report cares about, since they cost time that the program's text does not show.
#pragma once

#include "ir/ops.h"

namespace seafan {

enum class Cost : uint8_t { None, Check, Allocation, Call, Generic };

// From the op table, so that a new op which can deoptimize, throw or call counts without a change here.
inline Cost cost_of(Op op) {
  const OpInfo& row = info(op);
  // One that always leaves is counted by what becomes of the code.
  if (row.placement == Placement::Tail || op == Op::CheckHeat) return Cost::None;
  const bool tests_shape = row.result == Rep::Bool && row.reads == alias::Shape;
  if (row.exits == Exits::Eager || tests_shape) return Cost::Check;
  if (op == Op::Allocate || op == Op::NewArray || op == Op::GrowProperties || row.name.starts_with("JSCreate"))
    return Cost::Allocation;
  if (row.name.starts_with("JSConstruct") || op == Op::JSEnterGenerator ||
      (row.name.find("Call") != row.name.npos && op != Op::JSCallRuntime))
    return Cost::Call;
  return row.can_throw() || row.name.starts_with("JS") ? Cost::Generic : Cost::None;
}

}  // namespace seafan
