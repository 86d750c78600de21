// Turns the lines of one function into bytecode and feedback.
#pragma once

#include "frontend/bytecode/bytecode_array.h"
#include "ir/text/fact_reader.h"
#include "ir/text/syntax.h"

namespace seafan {

// What may follow a function's name and parameters.
struct FunctionTraits {
  bool is_strict = false;
  bool converts_receiver = false;
  bool is_callee = false;  // it is there for the inliner, and gets no graph of its own
  std::optional<uint32_t> osr_offset;
  KnownValue closure;  // the only one that will run the code
};
SEAFAN_FIELDS(FunctionTraits, is_strict, converts_receiver, is_callee, osr_offset, closure)

struct AssembledFunction {
  FunctionTraits traits;
  BytecodeArray bytecode;
  std::vector<ConstantId> pool;
  // By slot.
  std::map<uint32_t, uint8_t> hints;
  std::map<uint32_t, Site> sites;
  std::map<uint32_t, bool> has_caught;
};

// Throws an InputError, also for code that breaks a promise of bytecodes.def.
AssembledFunction read_function(const ListingSyntax& listing, FunctionId function, FactReader& reader);

}  // namespace seafan
