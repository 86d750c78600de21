// How optimized code calls optimized code: arguments in registers, and no register kept across the call.
//
// FunctionInfo::register_entry is such an entry. It is the function's own code if that takes registers, and otherwise
// an adaptor that calls FunctionInfo::entry. A caller passes undefined for each parameter that it has no argument for.
#pragma once

#include "ir/machine.h"
#include "runtime/objects/function.h"

namespace seafan {

using RegisterEntry = Value(__attribute__((preserve_none)) *)(Runtime& rt, size_t count, JSFunction* callee,
                                                              Value receiver, Value new_target, Value, Value, Value,
                                                              Value, Value, Value);
// Of on-stack replacement: takes Frame::registers.
using LoopEntry = Value (*)(const Value* registers);

// For a function that has no code that takes registers.
RegisterEntry register_adaptor();
// Calls any value, which stands in the place of the callee, with `count` arguments; it pads them itself.
RegisterEntry call_any_stub(size_t count);
// The Entry of a function whose code takes that many parameters in registers.
Entry entry_to_registers(size_t parameter_count);

}  // namespace seafan
