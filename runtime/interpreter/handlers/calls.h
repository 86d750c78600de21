// Calls, construction, and the bytecodes that create closures and literals.
#pragma once

#include "runtime/interpreter/caches/call_sites.h"
#include "runtime/interpreter/handlers/step.h"
#include "runtime/interpreter/interpreter.h"
#include "runtime/interpreter/intrinsic_table.h"
#include "runtime/interpreter/sites.h"
#include "runtime/operations/calls.h"

namespace seafan::interpreter {

template <class AnyStep>
[[gnu::always_inline]] inline Outcome call_with(AnyStep step, Value receiver, Arguments arguments) {
  const Value callee = step.reg(0);
  Runtime& rt = step.runtime();
  if (!count_expected_call(step.site(), callee)) [[unlikely]]
    return step.load_checked(call_at_site(rt, callee, receiver, arguments, step.site()));
  auto* function = callee.as<JSFunction>();
  return step.load_checked(
      function->info->entry(rt, function, receiver, Value::undefined(), arguments.size(), arguments.begin()));
}

template <class AnyStep>
[[gnu::always_inline]] inline Arguments pair_at(AnyStep step, int index) {
  Value* pair = step.frame().argument_pair;
  pair[0] = step.reg(index);
  pair[1] = step.reg(index + 1);
  return {pair, 2};
}

HANDLER(CallProperty) { return call_with(step, step.reg(1), {&step.reg(1) + 1, step.operand(2) - 1}); }
HANDLER(CallProperty0) { return call_with(step, step.reg(1), {}); }
HANDLER(CallProperty1) { return call_with(step, step.reg(1), {&step.reg(2), 1}); }
HANDLER(CallProperty2) { return call_with(step, step.reg(1), pair_at(step, 2)); }
HANDLER(CallUndefinedReceiver) { return call_with(step, Value::undefined(), step.list(1)); }
HANDLER(CallUndefinedReceiver0) { return call_with(step, Value::undefined(), {}); }
HANDLER(CallUndefinedReceiver1) { return call_with(step, Value::undefined(), {&step.reg(1), 1}); }
HANDLER(CallUndefinedReceiver2) { return call_with(step, Value::undefined(), pair_at(step, 1)); }

HANDLER(CallWithSpread) {
  record_call(step.runtime(), step.reg(0), step.site());
  return step.load_checked(call_with_spread(step.runtime(), step.reg(0), step.reg(1), step.list(1).from(1)));
}

HANDLER(CallWithArrayLike) {
  record_call(step.runtime(), step.reg(0), step.site());
  return step.load_checked(call_with_array_like(step.runtime(), step.reg(0), step.reg(1), step.reg(2)));
}

HANDLER(Construct) {
  if (!count_expected_call(step.site(), step.reg(0))) [[unlikely]]
    return step.load_checked(construct_at_site(step.runtime(), step.reg(0), step.list(1), step.acc, step.site()));
  return step.load_checked(construct(step.runtime(), step.reg(0), step.list(1), step.acc));
}

HANDLER(ConstructWithArrayLike) {
  record_call(step.runtime(), step.reg(0), step.site());
  return step.load_checked(construct_with_array_like(step.runtime(), step.reg(0), step.reg(1), step.acc));
}

HANDLER(EnterGenerator) {
  const Value generator = step.reg(0);
  JSFunction* function = generator.as<JSSuspendable>()->function.get();
  Runtime& rt = step.runtime();
  if (!count_expected_call(step.site(), function)) [[unlikely]]
    record_call(rt, function, step.site());
  return step.load_checked(function->info->entry(rt, function, Value::undefined(), generator, 0, nullptr));
}

HANDLER(CallRuntime) {
  return step.load_checked(intrinsic_function(static_cast<Intrinsic>(step.operand(0)))(step.runtime(), step.list(1)));
}

HANDLER(GetSuperConstructor) {
  const JSObject* parent = step.acc.as_cell()->shape()->prototype();
  return step.load(parent ? parent : Value::null());
}

HANDLER(CreateClosure) {
  const Value literal = step.constant(0);
  return step.load(JSFunction::make(step.runtime(), literal.as<FunctionInfo>(), step.context()));
}

HANDLER(CreateEmptyObjectLiteral) { return step.load(JSObject::make(step.runtime())); }

HANDLER(CreateObjectLiteral) {
  return step.load(create_object_literal(step.runtime(), step.function(), step.operand(0), step.list(1), step.slot()));
}

HANDLER(CreateEmptyArrayLiteral) { return step.load(create_array_from_values(step.runtime(), {}, step.site())); }

HANDLER(CreateArrayLiteral) {
  return step.load(create_array_literal(step.runtime(), step.function(), step.operand(0), step.slot()));
}

HANDLER(CreateArrayFromValues) {
  return step.load(create_array_from_values(step.runtime(), step.list(0), step.site()));
}
HANDLER(CreateArrayFromIterable) { return step.load_checked(create_array_from_iterable(step.runtime(), step.acc)); }

HANDLER(CreateRegExpLiteral) {
  const Value pattern = step.constant(0);
  const Value flags = step.constant(1);
  return step.load_checked(
      create_regexp_literal(step.runtime(), pattern.as<String>(), flags.as<String>(), step.site()));
}

HANDLER(GetTemplateObject) {
  return step.load_checked(get_template_object(step.runtime(), step.function(), step.operand(0), step.slot()));
}

HANDLER(CreateMappedArguments) {
  const auto* mapping = std::get_if<ParameterSlots>(&step.function()->bytecode->constants[step.operand(0)]);
  return step.load(make_sloppy_arguments(step.runtime(), step.frame().function, step.frame().arguments, step.context(),
                                         mapping->slots));
}

HANDLER(CreateUnmappedArguments) { return step.load(make_strict_arguments(step.runtime(), step.frame().arguments)); }

HANDLER(CreateRestParameter) {
  const Arguments rest = step.frame().arguments.from(step.function()->bytecode->parameter_count);
  return step.load(JSArray::from_values(step.runtime(), rest, ElementsKind::Packed));
}

}  // namespace seafan::interpreter
