// The interpreter's loop. Each bytecode's code ends in its own jump to the next, which the processor predicts by
// itself.
#include "runtime/interpreter/handlers/calls.h"
#include "runtime/interpreter/handlers/control.h"
#include "runtime/interpreter/handlers/properties.h"
#include "runtime/interpreter/handlers/variables.h"

namespace seafan::interpreter {
namespace {

constexpr bool is_prefix(Bytecode bytecode) { return bytecode <= Bytecode::ExtraWide; }

// Four-byte operands are rare unless they are numbers, so the other bytecodes keep that width out of the loop.
constexpr bool is_inlined(Bytecode bytecode, int width) {
  if (is_prefix(bytecode)) return false;
  const BytecodeInfo& row = info(bytecode);
  return width == 1 || (row.operand_count > 0 && (width == 2 || row.operands[0] == Operand::Imm));
}

template <Bytecode bytecode, int width>
[[gnu::always_inline]] inline Outcome execute_and_advance(Machine& machine) {
  if constexpr (is_prefix(bytecode) || (width > 1 && info(bytecode).operand_count == 0)) {
    __builtin_unreachable();
  } else {
    const Outcome outcome = execute(Step<bytecode, width>(machine));
    if (outcome == Outcome::Next) machine.pc += Step<bytecode, width>::kSize;
    return outcome;
  }
}

Machine load_machine(RunningFrame& frame) {
  return {frame.pc, frame.registers, frame.accumulator, frame.info->feedback.get(), &frame};
}

// The state comes and goes through the frame, so that the loop's own never has its address taken.
[[gnu::noinline, clang::minsize]] Outcome execute_extra_wide(RunningFrame& frame) {
  Machine machine = load_machine(frame);
  Outcome outcome = Outcome::Next;
  switch (static_cast<Bytecode>(machine.pc[1])) {
#define BYTECODE(name, ...) \
  case Bytecode::name: outcome = execute_and_advance<Bytecode::name, 4>(machine); break;
#include "frontend/bytecode/bytecodes.def"
  }
  if (outcome != Outcome::Threw) frame.pc = machine.pc;
  frame.accumulator = machine.accumulator;
  return outcome;
}

}  // namespace

#define DISPATCH() goto* kNarrow[*machine.pc]

#define EXECUTE(name, width)                                                     \
  if constexpr (Bytecode::name == Bytecode::Wide) {                              \
    goto* kWide[machine.pc[1]];                                                  \
  } else if constexpr (Bytecode::name == Bytecode::ExtraWide) {                  \
    goto* kExtraWide[machine.pc[1]];                                             \
  } else if constexpr (!is_inlined(Bytecode::name, width)) {                     \
    goto out_of_line;                                                            \
  } else {                                                                       \
    const Outcome outcome = execute_and_advance<Bytecode::name, width>(machine); \
    if (outcome == Outcome::Threw) goto threw;                                   \
    if (outcome == Outcome::Returned) return machine.accumulator;                \
    DISPATCH();                                                                  \
  }

Value run(RunningFrame& frame) {
  static constexpr void* kNarrow[] = {
#define BYTECODE(name, ...) &&narrow_##name,
#include "frontend/bytecode/bytecodes.def"
  };
  static constexpr void* kWide[] = {
#define BYTECODE(name, ...) &&wide_##name,
#include "frontend/bytecode/bytecodes.def"
  };
  static constexpr void* kExtraWide[] = {
#define BYTECODE(name, ...) &&extra_wide_##name,
#include "frontend/bytecode/bytecodes.def"
  };

  Machine machine = load_machine(frame);
  DISPATCH();

  // clang-format off
#define BYTECODE(name, ...) \
  narrow_##name: EXECUTE(name, 1) \
  wide_##name: EXECUTE(name, 2) \
  extra_wide_##name: EXECUTE(name, 4)
#include "frontend/bytecode/bytecodes.def"
  // clang-format on

out_of_line: {
  frame.pc = machine.pc;
  frame.accumulator = machine.accumulator;
  const Outcome outcome = execute_extra_wide(frame);
  if (outcome == Outcome::Returned) return frame.accumulator;
  if (outcome != Outcome::Threw) goto reload;
}
threw:
  if (!unwind(frame, *frame.rt)) return Thrown{};
reload:
  machine.pc = frame.pc;
  machine.accumulator = frame.accumulator;
  DISPATCH();
}

}  // namespace seafan::interpreter
