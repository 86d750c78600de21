// The ops that a report cares about, since they cost time that the program's text does not show.
#pragma once

#include "ir/graph.h"

namespace seafan {

enum class Cost : uint8_t { None, Check, Allocation, Call, Generic };

// From the op table, so that a new check or a new generic op counts without a change here.
inline Cost cost_of(Node node) {
  const OpInfo& op = node.info();
  if (op.name.starts_with("Check") && op.exits == Exits::Eager) return Cost::Check;
  if (node.is(Op::Allocate) || node.is(Op::NewArray) || op.name.starts_with("JSCreate")) return Cost::Allocation;
  if (op.name.starts_with("JSConstruct") || (op.name.find("Call") != op.name.npos && !node.is(Op::JSCallRuntime)))
    return Cost::Call;
  return op.exits == Exits::Generic ? Cost::Generic : Cost::None;
}

}  // namespace seafan
