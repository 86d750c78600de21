// Lifting: bytecode and feedback in, a graph of generic ops with frame states out.
#pragma once

#include <memory>
#include <optional>

#include "frontend/bytecode/bytecode_array.h"
#include "ir/graph.h"

namespace seafan {

struct Flags;
class RewriteListener;

// The bytecode and feedback of the functions that a Facts names. The heap or a recording answers.
class ProfileSource {
 public:
  virtual ~ProfileSource() = default;

  // Null if it is native, has never run, or is unknown. Of the constant pool, only ParameterSlots are read.
  virtual const BytecodeArray* bytecode(FunctionId function) = 0;
  // A number, string or BigInt of the pool; for a function, a cell whose fact names it.
  virtual ConstantId constant(FunctionId function, uint32_t index) = 0;
  // For an instruction with Property, Global, Call or Literal feedback.
  virtual Site site(FunctionId function, const Instruction& instruction) = 0;
  // The operand_hint bits of an Operands slot.
  virtual uint8_t hints(FunctionId function, uint32_t slot) = 0;
  virtual bool has_caught(FunctionId function, uint32_t handler_slot) = 0;
};

struct LiftRequest {
  FunctionId function = FunctionId::None;
  std::optional<uint32_t> osr_offset;  // of a loop header: lifts that loop alone
  KnownValue closure;                  // the only closure that will run the code, if there is only one
  bool is_generic = false;             // ignores feedback, and so has no exits for code that never ran
  bool is_quick = false;               // for the short pipeline and the fast back end
  bool counts_loops = false;           // with a CheckHeat in each
  bool counts_calls = false;           // with one at each return
  // Lifts the rest of the call from osr_offset, which may be any bytecode's. The accumulator follows the last local.
  bool is_continuation = false;

  // For a function that may be inlined into this one.
  LiftRequest for_callee(FunctionId callee) const {
    return {.function = callee, .is_generic = is_generic, .is_quick = is_quick, .counts_loops = counts_loops};
  }
};

// Null if the source has no bytecode for the function. The listener hears of each node that is folded as it is made.
std::unique_ptr<Graph> lift(Facts& facts, ProfileSource& profile, const Flags& flags, const LiftRequest& request,
                            RewriteListener* listener = nullptr);

}  // namespace seafan
