// Properties, elements and for-in.
#pragma once

#include "runtime/interpreter/caches/element_access.h"
#include "runtime/interpreter/handlers/step.h"
#include "runtime/interpreter/sites.h"
#include "runtime/operations/operators.h"

namespace seafan::interpreter {

[[gnu::always_inline]] inline Handler cached_handler(FeedbackSite site, Value cell) {
  return InlineCache(site).find(cell.as_cell()->shape());
}

HANDLER(GetNamedProperty) {
  const Value receiver = step.reg(0);
  if (!receiver.is_cell()) [[unlikely]]
    return Outcome::Missed;
  return step.miss_unless(load_quickly(cached_handler(step.site(), receiver), receiver.as_cell(), step.acc));
}
SLOW_PATH(GetNamedProperty) {
  return step.load_checked(get_named(step.runtime(), step.reg(0), step.name(1), step.site()));
}

HANDLER(GetKeyedProperty) {
  const Value receiver = step.reg(0);
  if (!receiver.is_cell() || !step.acc.is_smi()) [[unlikely]]
    return Outcome::Missed;
  Value element;
  return step.load_if(
      load_element_quickly(cached_handler(step.site(), receiver), receiver.as_cell(), step.acc.as_smi(), element),
      element);
}
SLOW_PATH(GetKeyedProperty) { return step.load_checked(get_keyed(step.runtime(), step.reg(0), step.acc, step.site())); }

HANDLER(GetNamedPropertyFromSuper) {
  return step.load_checked(get_named_from_super(step.runtime(), step.reg(0), step.acc, step.name(1), step.site()));
}

template <class AnyStep>
[[gnu::always_inline]] inline Outcome store_named(AnyStep step) {
  const Value receiver = step.reg(0);
  if (!receiver.is_cell()) [[unlikely]]
    return Outcome::Missed;
  return step.miss_unless(store_quickly(cached_handler(step.site(), receiver), receiver.as_cell(), step.acc));
}

HANDLER(SetNamedProperty) { return store_named(step); }
SLOW_PATH(SetNamedProperty) {
  return step.check(set_named(step.runtime(), step.reg(0), step.name(1), step.acc, step.site(), step.is_strict()));
}

HANDLER(DefineNamedOwnProperty) { return store_named(step); }
SLOW_PATH(DefineNamedOwnProperty) {
  return step.check(define_named(step.runtime(), step.reg(0), step.name(1), step.acc, step.site()));
}

HANDLER(SetKeyedProperty) {
  const Value receiver = step.reg(0);
  const Value key = step.reg(1);
  if (!receiver.is_cell() || !key.is_smi()) [[unlikely]]
    return Outcome::Missed;
  return step.miss_unless(
      store_element_quickly(cached_handler(step.site(), receiver), receiver.as_cell(), key.as_smi(), step.acc));
}
SLOW_PATH(SetKeyedProperty) {
  return step.check(set_keyed(step.runtime(), step.reg(0), step.reg(1), step.acc, step.site(), step.is_strict()));
}

HANDLERS(DefineKeyedOwnProperty, StaInArrayLiteral) {
  return step.check(define_keyed(step.runtime(), step.reg(0), step.reg(1), step.acc, step.site()));
}

HANDLERS(DeletePropertyStrict, DeletePropertySloppy) {
  return step.load_checked(
      delete_from(step.runtime(), step.reg(0), step.acc, bytecode == Bytecode::DeletePropertyStrict));
}

HANDLER(TestIn) {
  const Value key = step.reg(0);
  Value element;
  const bool is_found =
      step.acc.is_cell() && key.is_smi() &&
      load_element_quickly(cached_handler(step.site(), step.acc), step.acc.as_cell(), key.as_smi(), element);
  return is_found ? step.finish_test(true) : Outcome::Missed;
}
SLOW_PATH(TestIn) { return step.load_checked(test_in(step.runtime(), step.reg(0), step.acc, step.site())); }
HANDLER(TestFastIterable) { return step.load(test_fast_iterable(step.runtime(), step.acc, step.site())); }

HANDLER(ForInEnumerate) { return step.load_checked(for_in_enumerate(step.runtime(), step.reg(0), step.site())); }

HANDLER(ForInContinue) {
  const Value keys = step.reg(1);
  return step.finish_test(step.reg(0).as_smi() + 1U < keys.as<FixedArray>()->length());
}

HANDLER(ForInNext) {
  return step.load_checked(for_in_next(step.runtime(), step.reg(0), step.reg(1).as_smi(), step.reg(2)));
}

HANDLER(ForInStep) { return step.load(Value::smi(step.reg(0).as_smi() + 1)); }

}  // namespace seafan::interpreter
