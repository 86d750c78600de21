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
  if (receiver.is_cell() && load_quickly(cached_handler(step.site(), receiver), receiver.as_cell(), step.acc))
      [[likely]] {
    return Outcome::Next;
  }
  return step.load_checked(get_named(step.runtime(), receiver, step.name(1), step.site()));
}

HANDLER(GetKeyedProperty) {
  const Value receiver = step.reg(0);
  if (receiver.is_cell() && step.acc.is_smi()) [[likely]] {
    const Value element =
        load_element_quickly(cached_handler(step.site(), receiver), receiver.as_cell(), step.acc.as_smi());
    if (!element.is_hole()) [[likely]]
      return step.load(element);
  }
  return step.load_checked(get_keyed(step.runtime(), receiver, step.acc, step.site()));
}

HANDLER(GetNamedPropertyFromSuper) {
  return step.load_checked(get_named_from_super(step.runtime(), step.reg(0), step.acc, step.name(1), step.site()));
}

template <Bytecode bytecode, int width>
  requires(bytecode == Bytecode::SetNamedProperty || bytecode == Bytecode::DefineNamedOwnProperty)
[[gnu::always_inline]] inline Outcome execute(Step<bytecode, width> step) {
  const Value receiver = step.reg(0);
  if (receiver.is_cell() && store_quickly(cached_handler(step.site(), receiver), receiver.as_cell(), step.acc))
      [[likely]] {
    return Outcome::Next;
  }
  if (bytecode == Bytecode::DefineNamedOwnProperty) {
    return step.check(define_named(step.runtime(), receiver, step.name(1), step.acc, step.site()));
  }
  return step.check(set_named(step.runtime(), receiver, step.name(1), step.acc, step.site(), step.is_strict()));
}

HANDLER(SetKeyedProperty) {
  const Value receiver = step.reg(0);
  const Value key = step.reg(1);
  if (receiver.is_cell() && key.is_smi() &&
      store_element_quickly(cached_handler(step.site(), receiver), receiver.as_cell(), key.as_smi(), step.acc))
      [[likely]] {
    return Outcome::Next;
  }
  return step.check(set_keyed(step.runtime(), receiver, key, step.acc, step.site(), step.is_strict()));
}

HANDLERS(DefineKeyedOwnProperty, StaInArrayLiteral) {
  return step.check(define_keyed(step.runtime(), step.reg(0), step.reg(1), step.acc, step.site()));
}

HANDLERS(DeletePropertyStrict, DeletePropertySloppy) {
  return step.load_checked(
      delete_from(step.runtime(), step.reg(0), step.acc, bytecode == Bytecode::DeletePropertyStrict));
}

HANDLER(TestIn) { return step.load_checked(test_in(step.runtime(), step.reg(0), step.acc, step.site())); }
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
