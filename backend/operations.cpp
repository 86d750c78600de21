#include "backend/operations.h"

#include "runtime/interpreter/interpreter.h"
#include "runtime/interpreter/intrinsic_table.h"
#include "runtime/interpreter/sites.h"
#include "runtime/objects/arguments.h"
#include "runtime/operations/calls.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/operators.h"

namespace seafan {
namespace {

// An operation whose meaning is the expression, over `rt`, `self`, the inputs `a`, `b` and `c`, and `list`.
#define MEANING(...)                                                              \
  [](const Operation& self, Value a, Value b, Value c, Arguments list) -> Value { \
    [[maybe_unused]] Runtime& rt = *self.rt;                                      \
    return __VA_ARGS__;                                                           \
  }

Value rethrow(Runtime& rt, Value exception) {
  rt.pending_exception = exception;
  return Thrown{};
}

Value prototype_of(Value object) {
  const JSObject* prototype = object.as_cell()->shape()->prototype();
  return prototype ? prototype : Value::null();
}

Operation select_operator(BinaryOperator which) {
  return {.run = MEANING(apply_operator(rt, static_cast<BinaryOperator>(self.number), a, b)),
          .number = static_cast<uint32_t>(which)};
}
Operation select_operator(UnaryOperator which) {
  return {.run = MEANING(apply_operator(rt, static_cast<UnaryOperator>(self.number), a)),
          .number = static_cast<uint32_t>(which)};
}
Operation select_operator(Comparison which) {
  return {.run = MEANING(apply_operator(rt, static_cast<Comparison>(self.number), a, b)),
          .number = static_cast<uint32_t>(which)};
}

Operation select_intrinsic(std::string_view name) {
  const std::optional<Intrinsic> intrinsic = find_intrinsic(name);
  SEAFAN_CHECK(intrinsic);
  return {.run = MEANING(self.intrinsic(rt, list)), .single_inputs = 0, .intrinsic = intrinsic_function(*intrinsic)};
}

Value enter(Runtime& rt, JSFunction* callee, Value receiver, Value new_target, Arguments arguments) {
  return callee->info->entry(rt, callee, receiver, new_target, arguments.size(), arguments.begin());
}

}  // namespace

Operation select_operation(Node node) {
  switch (node.op()) {
    case Op::JSAdd: return select_operator(BinaryOperator::Add);
    case Op::JSSub: return select_operator(BinaryOperator::Sub);
    case Op::JSMul: return select_operator(BinaryOperator::Mul);
    case Op::JSDiv: return select_operator(BinaryOperator::Div);
    case Op::JSMod: return select_operator(BinaryOperator::Mod);
    case Op::JSExp: return select_operator(BinaryOperator::Exp);
    case Op::JSBitwiseOr: return select_operator(BinaryOperator::BitwiseOr);
    case Op::JSBitwiseXor: return select_operator(BinaryOperator::BitwiseXor);
    case Op::JSBitwiseAnd: return select_operator(BinaryOperator::BitwiseAnd);
    case Op::JSShiftLeft: return select_operator(BinaryOperator::ShiftLeft);
    case Op::JSShiftRight: return select_operator(BinaryOperator::ShiftRight);
    case Op::JSShiftRightLogical: return select_operator(BinaryOperator::ShiftRightLogical);
    case Op::JSInc: return select_operator(UnaryOperator::Inc);
    case Op::JSDec: return select_operator(UnaryOperator::Dec);
    case Op::JSNegate: return select_operator(UnaryOperator::Negate);
    case Op::JSBitwiseNot: return select_operator(UnaryOperator::BitwiseNot);
    case Op::JSEqual: return select_operator(Comparison::Equal);
    case Op::JSEqualStrict: return select_operator(Comparison::EqualStrict);
    case Op::JSLessThan: return select_operator(Comparison::LessThan);
    case Op::JSGreaterThan: return select_operator(Comparison::GreaterThan);
    case Op::JSLessThanOrEqual: return select_operator(Comparison::LessThanOrEqual);
    case Op::JSGreaterThanOrEqual: return select_operator(Comparison::GreaterThanOrEqual);
    case Op::JSToNumber: return {MEANING(a.is_number() ? a : Value::number(rt, JS_TRY(to_number(rt, a))))};
    case Op::JSToNumeric: return {MEANING(to_numeric(rt, a))};
    case Op::JSToString: return {MEANING(as_value(to_string(rt, a)))};
    case Op::JSToName: return {MEANING(to_name(rt, a))};
    case Op::JSToObject: return {MEANING(as_value(to_object(rt, a)))};
    case Op::JSConvertReceiver: return {MEANING(convert_receiver(rt, a))};

    case Op::JSGetNamed: return {MEANING(get_named(rt, a, self.name, self.site))};
    case Op::JSGetKeyed: return {MEANING(get_keyed(rt, a, b, self.site))};
    case Op::JSGetNamedFromSuper: return {MEANING(get_named_from_super(rt, a, b, self.name, self.site))};
    case Op::JSSetNamed: return {MEANING(set_named(rt, a, self.name, b, self.site, self.is_strict))};
    case Op::JSSetKeyed: return {MEANING(set_keyed(rt, a, b, c, self.site, self.is_strict))};
    case Op::JSDefineNamed: return {MEANING(define_named(rt, a, self.name, b, self.site))};
    case Op::JSDefineKeyed: return {MEANING(define_keyed(rt, a, b, c, self.site))};
    case Op::JSDelete: return {MEANING(delete_from(rt, a, b, self.number))};
    case Op::JSIn: return {MEANING(test_in(rt, a, b, self.site))};
    case Op::JSInstanceOf: return {MEANING(instance_of(rt, a, b))};
    case Op::JSIsFastIterable: return {MEANING(test_fast_iterable(rt, a, self.site))};
    case Op::JSLoadGlobal: return {MEANING(load_global(rt, self.name, self.site, self.number))};
    case Op::JSStoreGlobal: return {MEANING(store_global(rt, self.name, a, self.site, self.is_strict))};
    case Op::JSGetSuperConstructor: return {MEANING(prototype_of(a))};
    case Op::JSForInEnumerate: return {MEANING(for_in_enumerate(rt, a, self.site))};
    case Op::JSForInNext: return {MEANING(for_in_next(rt, a, b.as_smi(), c))};

    case Op::JSCall: return {MEANING(call(rt, a, b, list)), 2};
    case Op::JSCallWithSpread: return {MEANING(call_with_spread(rt, a, b, list)), 2};
    case Op::JSCallWithArrayLike: return {MEANING(call_with_array_like(rt, a, b, c))};
    case Op::JSConstruct: return {MEANING(construct(rt, a, list, b)), 2};
    case Op::JSConstructWithArrayLike: return {MEANING(construct_with_array_like(rt, a, c, b))};
    case Op::CallFunction: return {MEANING(enter(rt, a.as<JSFunction>(), b, c, list))};
    case Op::JSEnterGenerator:
      return {MEANING(enter(rt, a.as<JSSuspendable>()->function.get(), Value::undefined(), a, {}))};
    case Op::JSCallRuntime: return select_intrinsic(node.facts()[node.text()]);
    case Op::JSThrow: return {MEANING(self.number ? rethrow(rt, a) : Value(throw_value(rt, a)))};

    case Op::JSCreateClosure: return {MEANING(JSFunction::make(rt, self.function, a.as<Context>()))};
    case Op::JSCreateObject:
      return {MEANING(create_object_literal(rt, self.function, self.number, list, self.site.slot)), 0};
    case Op::JSCreateEmptyObject: return {MEANING(JSObject::make(rt))};
    case Op::JSCreateArray: return {MEANING(create_array_from_values(rt, list, self.site)), 0};
    case Op::JSCreateConstantArray:
      return {MEANING(create_array_literal(rt, self.function, self.number, self.site.slot))};
    case Op::JSCreateArrayFromIterable: return {MEANING(create_array_from_iterable(rt, a))};
    case Op::JSCreateRegExp: return {MEANING(create_regexp_literal(rt, a.as<String>(), b.as<String>(), self.site))};
    case Op::JSGetTemplateObject: return {MEANING(get_template_object(rt, self.function, self.number, self.site.slot))};
    case Op::JSCreateStrictArguments:
      return {.run = MEANING(make_strict_arguments(rt, list)), .takes_own_arguments = true};
    case Op::JSCreateSloppyArguments:
      if (node.facts()[node.slot_list()].empty()) {
        return {.run = MEANING(make_sloppy_arguments(rt, a, list, nullptr, {})), .takes_own_arguments = true};
      }
      return {.run = MEANING(make_sloppy_arguments(rt, a, list, b.as<Context>(), self.numbers)),
              .takes_own_arguments = true};
    case Op::JSCreateRestParameter:
      return {.run = MEANING(make_rest_parameter(rt, list.from(self.number))), .takes_own_arguments = true};

#define TYPED_OP(name, ...) case Op::name:
#define MACHINE_OP(name, ...) case Op::name:
#include "ir/ops.def"
      break;
  }
  SEAFAN_UNREACHABLE();
}

}  // namespace seafan
