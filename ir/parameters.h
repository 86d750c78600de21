// Makes what a pass wrote for a parameter mean what it says, whichever C++ type it was written with.
#pragma once

#include "ir/graph.h"

namespace seafan {

// The parameter as the op stores it: 2 is 2.0 for a Float64Constant, 2.0 is 2 for an Int32Constant, and either is the
// JavaScript number for a Constant. What has no such form ends the process with a message.
Parameter conform(Facts& facts, Op op, size_t index, Parameter given);

// If so, conform would change nothing.
inline bool conforms(Op op, size_t index, Parameter::Written written) {
  const ParameterKind kind = info(op).parameters[index];
  return written != Parameter::Written::Float && kind != ParameterKind::Float && op != Op::Int32Constant &&
         op != Op::BoolConstant && (kind != ParameterKind::Constant || written == Parameter::Written::Name);
}

}  // namespace seafan
