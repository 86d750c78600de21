// Makes a plain function of each bytecode's handler, for the bytecodes and the cases that have no template.
#include "runtime/baseline/code.h"
#include "runtime/interpreter/handlers/calls.h"
#include "runtime/interpreter/handlers/control.h"
#include "runtime/interpreter/handlers/properties.h"
#include "runtime/interpreter/handlers/variables.h"

namespace seafan::baseline {
namespace {

using namespace interpreter;

template <Bytecode bytecode, int width>
Value run_alone(RunningFrame& frame, Value accumulator, const uint8_t* pc) {
  Machine machine{pc, frame.registers, accumulator, frame.info->feedback.get(), &frame};
  const Step<bytecode, width> step(machine);
  Outcome outcome = execute(step);
  if constexpr (requires { execute_slowly(step); }) {
    if (outcome == Outcome::Missed) outcome = execute_slowly(step);
  }
  return outcome == Outcome::Threw ? Thrown{} : machine.accumulator;
}

template <Bytecode bytecode, int width>
constexpr SingleStep table_entry() {
  constexpr BytecodeInfo row = info(bytecode);
  constexpr bool is_jump = row.flow >= Flow::Jump && row.flow <= Flow::Switch;
  if constexpr (is_jump || bytecode <= Bytecode::ExtraWide || is_numbered_star(bytecode)) {
    return nullptr;
  } else {
    return run_alone < bytecode, row.operand_count == 0 ? 1 : width > ;
  }
}

template <int width>
constexpr SingleStep kTable[] = {
#define BYTECODE(name, ...) table_entry<Bytecode::name, width>(),
#include "frontend/bytecode/bytecodes.def"
};

}  // namespace

SingleStep single_step(const uint8_t* pc) {
  const auto first = static_cast<Bytecode>(pc[0]);
  return first == Bytecode::Wide        ? kTable<2>[pc[1]]
         : first == Bytecode::ExtraWide ? kTable<4>[pc[1]]
                                        : kTable<1>[pc[0]];
}

}  // namespace seafan::baseline
