// Jumps, throws, returns and suspensions.
#pragma once

#include "runtime/interpreter/handlers/tests.h"
#include "runtime/operations/errors.h"

namespace seafan::interpreter {

// Where the table sends `value`; null if it has no case for it.
inline const uint8_t* switch_target(const BytecodeArray& bytecode, uint32_t table_index, Value value) {
  if (!value.is_smi()) {
    // Adding zero turns -0 into 0.
    if (!value.is_immediate_double() || !is_int32(value.as_immediate_double() + 0.0)) return nullptr;
    value = Value::smi(static_cast<int32_t>(value.as_immediate_double()));
  }
  const JumpTable& table = bytecode.jump_tables[table_index];
  const auto index = static_cast<uint64_t>(int64_t{value.as_smi()} - table.first_case);
  if (index >= table.targets.size() || table.targets[index] == JumpTable::kNoCase) return nullptr;
  return bytecode.code.data() + table.targets[index];
}

HANDLER(Jump) { return step.jump_if(true); }

HANDLER(JumpLoop) {
  const auto distance = static_cast<int32_t>(step.operand(0));
  const int32_t budget = step.function()->budget -= distance;
  const int32_t warmup = step.site().vector->warmup.value -= distance;
  if ((budget | warmup) >= 0 && !has_run(step.site())) [[likely]]
    return step.jump_by(-intptr_t{distance});
  return Outcome::Missed;
}
SLOW_PATH(JumpLoop) {
  Runtime& rt = step.runtime();
  const Value result = report_hot_loop(rt, step.frame(), step.frame().pc - step.operand(0),
                                       step.function()->budget < 0 || has_run(step.site()));
  if (result.bits() != tagging::kLoopExit) {
    step.acc = result;
    return step.leave();
  }
  step.acc = step.frame().accumulator;
  return step.acc.is_exception() ? Outcome::Threw : step.jump_to(step.frame().pc);
}

HANDLER(JumpIfTrue) { return step.jump_if(step.acc.is_true()); }
HANDLER(JumpIfFalse) { return step.jump_if(!step.acc.is_true()); }

HANDLERS(JumpIfToBooleanTrue, JumpIfToBooleanFalse) {
  return with_truth(step.acc,
                    [&](bool truth) { return step.jump_if(truth == (bytecode == Bytecode::JumpIfToBooleanTrue)); });
}
SLOW_PATHS(JumpIfToBooleanTrue, JumpIfToBooleanFalse) {
  return step.jump_if(to_boolean(step.acc) == (bytecode == Bytecode::JumpIfToBooleanTrue));
}

HANDLER(JumpIfNull) { return step.jump_if(step.acc.is_null()); }
HANDLER(JumpIfNotNull) { return step.jump_if(!step.acc.is_null()); }
HANDLER(JumpIfUndefined) { return step.jump_if(step.acc.is_undefined()); }
HANDLER(JumpIfNotUndefined) { return step.jump_if(!step.acc.is_undefined()); }
HANDLER(JumpIfUndefinedOrNull) { return step.jump_if(step.acc.is_nullish()); }
HANDLER(JumpIfJSReceiver) { return step.jump_if(step.acc.is_object()); }

HANDLER(SwitchOnSmiNoFeedback) {
  const uint8_t* target = switch_target(*step.function()->bytecode, step.operand(0), step.acc);
  return target ? step.jump_to(target) : Outcome::Next;
}

HANDLER(Throw) { return step.check(throw_value(step.runtime(), step.acc)); }

HANDLER(ReThrow) {
  step.runtime().pending_exception = step.acc;
  return Outcome::Threw;
}

HANDLER(Return) { return step.leave(); }

inline JSSuspendable* as_generator(Value value) { return value.as<JSSuspendable>(); }

HANDLER(LdaGeneratorState) {
  return step.load(Value::smi(std::exchange(as_generator(step.reg(0))->state.value, layout::kGeneratorRunning)));
}

HANDLER(SuspendGenerator) {
  JSSuspendable* generator = as_generator(step.reg(0));
  const Arguments saved = step.list(1);
  std::memcpy(generator->registers->slots(), saved.begin(), saved.size() * sizeof(Value));
  generator->registers->write_barrier_for_all();
  generator->context.set(generator, step.context());
  generator->state.value = static_cast<int32_t>(step.operand(3));
  return step.leave();
}

HANDLER(ResumeGenerator) {
  const JSSuspendable* generator = as_generator(step.reg(0));
  std::memcpy(&step.reg(1), generator->registers->values(), step.operand(2) * sizeof(Value));
  step[Register::context()] = generator->context.get();
  return step.load(generator->input);
}

HANDLER(LdaResumeMode) { return step.load(Value::smi(as_generator(step.reg(0))->resume_mode.value)); }

}  // namespace seafan::interpreter
