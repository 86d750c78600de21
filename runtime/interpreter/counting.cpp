// The interpreter's own handlers, called one at a time from a plain loop.
#include "runtime/interpreter/counting.h"

#include "runtime/interpreter/handlers/calls.h"
#include "runtime/interpreter/handlers/control.h"
#include "runtime/interpreter/handlers/properties.h"
#include "runtime/interpreter/handlers/variables.h"
#include "support/activity.h"

namespace seafan {

BytecodeCounts::OfFunction& BytecodeCounts::of(const FunctionInfo* function) {
  const auto [entry, is_new] = counts_.try_emplace(function);
  if (is_new) {
    functions.push_back(function);
    entry->second.interpreted.resize(function->bytecode->code.size());
    entry->second.in_baseline_code.resize(function->bytecode->code.size());
  }
  return entry->second;
}

namespace interpreter {
namespace {

using Stepper = Outcome (*)(Machine& machine, uint64_t* counter);

template <Bytecode bytecode, int width>
Outcome take_step(Machine& machine, uint64_t* counter);

template <int width>
constexpr Stepper kTable[] = {
#define BYTECODE(name, ...) take_step<Bytecode::name, info(Bytecode::name).operand_count == 0 ? 1 : width>,
#include "frontend/bytecode/bytecodes.def"
};

template <Bytecode bytecode, int width>
SEAFAN_INTERPRETER_CODE Outcome take_step(Machine& machine, uint64_t* counter) {
  if constexpr (bytecode == Bytecode::Wide || bytecode == Bytecode::ExtraWide) {
    return kTable < bytecode == Bytecode::Wide ? 2 : 4 > [machine.pc[1]](machine, counter);
  } else {
    constexpr int kSize = Step<bytecode, width>::kSize;
    const Step<bytecode, width> step(machine);
    Outcome outcome = execute(step);
    if constexpr (requires { execute_slowly(step); }) {
      if (outcome == Outcome::Missed) outcome = execute_slowly(step);
    }
    if (outcome == Outcome::Next) machine.pc += kSize;
    // A test has also taken the jump that follows it.
    if (outcome == Outcome::Jumped && info(bytecode).flow == Flow::Next) ++counter[kSize];
    return outcome;
  }
}

}  // namespace

SEAFAN_INTERPRETER_CODE Value run_and_count(RunningFrame& frame) {
  uint64_t* counters = frame.rt->state<BytecodeCounts>().of(frame.info).interpreted.data();
  const uint8_t* start = frame.info->bytecode->code.data();
  for (Machine machine{frame.pc, frame.registers, frame.accumulator, frame.info->feedback.get(), &frame};;) {
    uint64_t* counter = counters + (machine.pc - start);
    ++*counter;
    const Outcome outcome = kTable<1>[*machine.pc](machine, counter);
    if (outcome == Outcome::Returned) return machine.accumulator;
    if (outcome != Outcome::Threw) continue;
    if (!unwind(frame, *frame.rt)) return Thrown{};
    machine.pc = frame.pc;
    machine.accumulator = frame.accumulator;
  }
}

}  // namespace interpreter
}  // namespace seafan
