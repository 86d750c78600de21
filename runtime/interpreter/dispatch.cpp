// Threads the bytecodes together. Each is a function that ends by jumping to the next one's, with the whole Machine in
// processor registers: `musttail` makes the call a jump, and `preserve_none` leaves nothing to save or restore.
#include "runtime/interpreter/counting.h"
#include "runtime/interpreter/handlers/calls.h"
#include "runtime/interpreter/handlers/control.h"
#include "runtime/interpreter/handlers/properties.h"
#include "runtime/interpreter/handlers/variables.h"
#include "support/activity.h"
#include "support/flags.h"

#define THREADED __attribute__((preserve_none))
#define MACHINE const uint8_t *pc, Value *registers, Value accumulator, FeedbackVector *feedback, RunningFrame *frame
#define JUMP(target, pc, accumulator) [[clang::musttail]] return target(pc, registers, accumulator, feedback, frame)

namespace seafan::interpreter {
namespace {

using Threaded = THREADED Value (*)(MACHINE);

template <Bytecode bytecode, int width, bool is_slow_path = false>
SEAFAN_INTERPRETER_CODE [[gnu::noinline]] THREADED Value threaded(MACHINE);

template <int width>
constexpr Threaded kTable[] = {
#define BYTECODE(name, ...) threaded<Bytecode::name, info(Bytecode::name).operand_count == 0 ? 1 : width>,
#include "frontend/bytecode/bytecodes.def"
};

[[gnu::noinline]] THREADED Value after_throw(MACHINE) {
  if (!unwind(*frame, *frame->rt)) return Thrown{};
  JUMP(kTable<1>[*frame->pc], frame -> pc, frame -> accumulator);
}

template <Bytecode bytecode, int width, bool is_slow_path>
THREADED Value threaded(MACHINE) {
  if constexpr (bytecode == Bytecode::Wide) {
    JUMP(kTable<2>[pc[1]], pc, accumulator);
  } else if constexpr (bytecode == Bytecode::ExtraWide) {
    JUMP(kTable<4>[pc[1]], pc, accumulator);
  } else {
    Machine machine{pc, registers, accumulator, feedback, frame};
    const Step<bytecode, width> step(machine);
    Outcome outcome;
    if constexpr (is_slow_path) {
      outcome = execute_slowly(step);
    } else {
      outcome = execute(step);

      if constexpr (requires { execute_slowly(step); }) {
        if (outcome == Outcome::Missed) JUMP((threaded<bytecode, width, true>), pc, machine.accumulator);
      }
    }
    if (outcome == Outcome::Returned) return machine.accumulator;
    if (outcome == Outcome::Threw) JUMP(after_throw, pc, machine.accumulator);
    if (outcome == Outcome::Jumped) JUMP(kTable<1>[*machine.pc], machine.pc, machine.accumulator);
    pc += Step<bytecode, width>::kSize;
    JUMP(kTable<1>[*pc], pc, machine.accumulator);
  }
}

}  // namespace

SEAFAN_INTERPRETER_CODE Value run(RunningFrame& frame) {
  if (frame.rt->flags.count_ops) [[unlikely]]
    return run_and_count(frame);
  return kTable<1>[*frame.pc](frame.pc, frame.registers, frame.accumulator, frame.info->feedback.get(), &frame);
}

}  // namespace seafan::interpreter
