// Constants, registers, contexts and globals.
#pragma once

#include "runtime/interpreter/handlers/step.h"
#include "runtime/interpreter/sites.h"
#include "runtime/objects/global.h"
#include "runtime/operations/errors.h"

namespace seafan::interpreter {

HANDLER(LdaZero) { return step.load(Value::smi(0)); }
HANDLER(LdaSmi) { return step.load(Value::smi(step.signed_operand(0))); }
HANDLER(LdaUndefined) { return step.load(Value::undefined()); }
HANDLER(LdaNull) { return step.load(Value::null()); }
HANDLER(LdaTheHole) { return step.load(Value::hole()); }
HANDLER(LdaTrue) { return step.load_boolean(true); }
HANDLER(LdaFalse) { return step.load_boolean(false); }
HANDLER(LdaConstant) { return step.load(step.constant(0)); }
HANDLER(Ldar) { return step.load(step.reg(0)); }

HANDLER(Star) {
  step.reg(0) = step.acc;
  return Outcome::Next;
}

HANDLERS(Star0, Star15) {
  step[Register{distance_from<bytecode>(Bytecode::Star0)}] = step.acc;
  return Outcome::Next;
}

HANDLER(Mov) {
  step.reg(1) = step.reg(0);
  return Outcome::Next;
}

HANDLERS(LdaGlobal, LdaGlobalInsideTypeof) {
  const Value cell = step.site().word();
  if (cell.is_smi()) [[unlikely]]
    return Outcome::Missed;
  const Value value = cell.as<PropertyCell>()->value();
  return step.load_if(!value.is_hole(), value);
}
SLOW_PATHS(LdaGlobal, LdaGlobalInsideTypeof) {
  return step.load_checked(load_global(step.runtime(), step.name(0), step.site(), bytecode != Bytecode::LdaGlobal));
}

HANDLER(StaGlobal) {
  const Value word = step.site().word();
  if (word.is_smi() || word.as<PropertyCell>()->value().is_hole()) [[unlikely]]
    return Outcome::Missed;
  word.as<PropertyCell>()->store(step.runtime(), step.acc);
  return Outcome::Next;
}
SLOW_PATH(StaGlobal) {
  return step.check(store_global(step.runtime(), step.name(0), step.acc, step.site(), step.is_strict()));
}

inline Context* outer_context(Value start, uint32_t depth) {
  auto* context = start.as<Context>();
#pragma clang loop unroll(disable)
  for (; depth > 0; --depth) context = context->previous.get();
  return context;
}

inline Outcome store_slot(Context* context, uint32_t slot, Value value) {
  value.is_cell() ? context->slots()[slot].set(context, value) : context->slots()[slot].init(value);
  return Outcome::Next;
}

HANDLERS(LdaContextSlot, LdaImmutableContextSlot) {
  return step.load(outer_context(step.reg(0), step.operand(2))->slots()[step.operand(1)]);
}
HANDLERS(LdaCurrentContextSlot, LdaImmutableCurrentContextSlot) {
  return step.load(step.context()->slots()[step.operand(0)]);
}
HANDLER(StaContextSlot) { return store_slot(outer_context(step.reg(0), step.operand(2)), step.operand(1), step.acc); }
HANDLER(StaCurrentContextSlot) { return store_slot(step.context(), step.operand(0), step.acc); }

HANDLERS(CreateFunctionContext, CreateBlockContext) {
  return step.load(Context::make(step.runtime(), step.context(), step.operand(0), step.operand(1)));
}

HANDLER(PushContext) {
  step.reg(0) = std::exchange(step[Register::context()], step.acc);
  return Outcome::Next;
}

HANDLER(PopContext) {
  step[Register::context()] = step.reg(0);
  return Outcome::Next;
}

HANDLER(ThrowReferenceErrorIfHole) { return step.miss_unless(!step.acc.is_hole()); }
SLOW_PATH(ThrowReferenceErrorIfHole) { return step.check(throw_uninitialized(step.runtime(), step.name(0))); }

HANDLER(ThrowSuperNotCalledIfHole) { return step.miss_unless(!step.acc.is_hole()); }
SLOW_PATH(ThrowSuperNotCalledIfHole) { return step.check(throw_super_not_called(step.runtime())); }

HANDLER(ThrowSuperAlreadyCalledIfNotHole) { return step.miss_unless(step.acc.is_hole()); }
SLOW_PATH(ThrowSuperAlreadyCalledIfNotHole) { return step.check(throw_super_already_called(step.runtime())); }

}  // namespace seafan::interpreter
