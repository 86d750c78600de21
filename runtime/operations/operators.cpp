// The operators, for any operands.
#include "runtime/operations/operators.h"

#include "runtime/objects/bigint.h"
#include "runtime/objects/elements.h"
#include "runtime/operations/calls.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"

namespace seafan {
namespace {

double apply_to_numbers(BinaryOperator op, double left, double right) {
  const auto shift = [right] { return wrap_to_int32(right) & 31; };
  switch (op) {
    case BinaryOperator::Add: return left + right;
    case BinaryOperator::Sub: return left - right;
    case BinaryOperator::Mul: return left * right;
    case BinaryOperator::Div: return left / right;
    case BinaryOperator::Mod: return number_modulo(left, right);
    case BinaryOperator::Exp: return number_power(left, right);
    case BinaryOperator::BitwiseOr: return wrap_to_int32(left) | wrap_to_int32(right);
    case BinaryOperator::BitwiseXor: return wrap_to_int32(left) ^ wrap_to_int32(right);
    case BinaryOperator::BitwiseAnd: return wrap_to_int32(left) & wrap_to_int32(right);
    case BinaryOperator::ShiftLeft: return wrap_to_int32(left) << shift();
    case BinaryOperator::ShiftRight: return wrap_to_int32(left) >> shift();
    case BinaryOperator::ShiftRightLogical: return static_cast<uint32_t>(wrap_to_int32(left)) >> shift();
  }
  SEAFAN_UNREACHABLE();
}

Value concatenate(Runtime& rt, Value left, Value right) {
  String* head = JS_TRY(to_string(rt, left));
  return JS_TRY(String::concat(rt, head, JS_TRY(to_string(rt, right))));
}

// A string is compared with a BigInt as the BigInt that it spells. Undefined stands for one that spells none.
Value numeric_for_comparison(Runtime& rt, Value primitive, Value other) {
  if (!primitive.is_string() || !other.is_bigint()) return to_numeric(rt, primitive);
  const BigInt* parsed = JS_TRY(BigInt::parse(rt, primitive.as<String>()));
  return parsed ? Value(parsed) : Value::undefined();
}

std::partial_ordering compare_numerics(Value left, Value right) {
  if (left.is_undefined() || right.is_undefined()) return std::partial_ordering::unordered;
  if (left.is_bigint() && right.is_bigint()) return left.as<BigInt>()->compare(right.as<BigInt>());
  if (left.is_bigint()) return left.as<BigInt>()->compare(right.as_number());
  if (right.is_bigint()) return 0 <=> right.as<BigInt>()->compare(left.as_number());
  return left.as_number() <=> right.as_number();
}

Value boolean_or_exception(Maybe<bool> result) { return Value::boolean(JS_TRY(result)); }

}  // namespace

Value apply_operator(Runtime& rt, BinaryOperator op, Value left, Value right) {
  if (left.is_number() && right.is_number()) {
    return Value::number(rt, apply_to_numbers(op, left.as_number(), right.as_number()));
  }
  if (op == BinaryOperator::Add) {
    if (left.is_string() && right.is_string()) return JS_TRY(String::concat(rt, left.as<String>(), right.as<String>()));
    left = JS_TRY(to_primitive(rt, left, PrimitiveHint::Default));
    right = JS_TRY(to_primitive(rt, right, PrimitiveHint::Default));
    if (left.is_string() || right.is_string()) return concatenate(rt, left, right);
  }
  left = JS_TRY(to_numeric(rt, left));
  right = JS_TRY(to_numeric(rt, right));
  if (left.is_bigint() != right.is_bigint()) {
    return throw_type_error(rt, "Cannot mix BigInt and other types, use explicit conversions");
  }
  if (left.is_bigint()) return BigInt::apply(rt, op, left.as<BigInt>(), right.as<BigInt>());
  return Value::number(rt, apply_to_numbers(op, left.as_number(), right.as_number()));
}

Value apply_operator(Runtime& rt, UnaryOperator op, Value operand) {
  const Value numeric = JS_TRY(to_numeric(rt, operand));
  if (numeric.is_bigint()) return BigInt::apply(rt, op, numeric.as<BigInt>());
  const double number = numeric.as_number();
  switch (op) {
    case UnaryOperator::Inc: return Value::number(rt, number + 1);
    case UnaryOperator::Dec: return Value::number(rt, number - 1);
    case UnaryOperator::Negate: return Value::number(rt, -number);
    case UnaryOperator::BitwiseNot: return Value::smi(~wrap_to_int32(number));
  }
  SEAFAN_UNREACHABLE();
}

Value apply_operator(Runtime& rt, Comparison op, Value left, Value right) {
  if (op == Comparison::EqualStrict) return Value::boolean(strictly_equal(rt, left, right));
  if (op == Comparison::Equal) return boolean_or_exception(loosely_equal(rt, left, right));
  left = JS_TRY(to_primitive(rt, left, PrimitiveHint::Number));
  right = JS_TRY(to_primitive(rt, right, PrimitiveHint::Number));
  std::partial_ordering order = std::partial_ordering::unordered;
  if (left.is_string() && right.is_string()) {
    order = left.as<String>()->compare(rt, right.as<String>()) <=> 0;
  } else {
    const Value first = JS_TRY(numeric_for_comparison(rt, left, right));
    order = compare_numerics(first, JS_TRY(numeric_for_comparison(rt, right, left)));
  }
  switch (op) {
    case Comparison::LessThan: return Value::boolean(order < 0);
    case Comparison::GreaterThan: return Value::boolean(order > 0);
    case Comparison::LessThanOrEqual: return Value::boolean(order <= 0);
    default: return Value::boolean(order >= 0);
  }
}

bool is_default_has_instance(Runtime& rt, Value method) {
  // The property can be neither changed nor deleted.
  struct Default : RuntimeState {
    explicit Default(Runtime& rt)
        : method(rt.prototype(Builtin::Function)->peek(rt, rt.symbol(WellKnown::hasInstance))) {}
    Value method;
  };
  return method == rt.state<Default>().method;
}

Value instance_of(Runtime& rt, Value value, Value constructor) {
  if (!constructor.is_object()) return throw_type_error(rt, "Right-hand side of 'instanceof' is not an object");
  const Value method = JS_TRY(get_method(rt, constructor, rt.symbol(WellKnown::hasInstance)));
  if (is_default_has_instance(rt, method)) return ordinary_has_instance(rt, constructor, value);
  if (!method.is_undefined()) return Value::boolean(to_boolean(JS_TRY(call(rt, method, constructor, {value}))));
  if (!constructor.is_callable()) return throw_type_error(rt, "Right-hand side of 'instanceof' is not callable");
  return ordinary_has_instance(rt, constructor, value);
}

Value ordinary_has_instance(Runtime& rt, Value constructor, Value value) {
  if (!constructor.is_callable()) return Value::boolean(false);
  if (const auto* bound = constructor.try_as<JSBoundFunction>()) {
    JS_TRY(check_stack(rt));
    return instance_of(rt, value, bound->target.get());
  }
  if (!value.is_object()) return Value::boolean(false);
  const Value prototype = JS_TRY(get_property(rt, constructor, rt.name<"prototype">()));
  if (!prototype.is_object()) {
    return throw_type_error(rt, "Function has non-object prototype '{}' in instanceof check", describe(rt, prototype));
  }
  for (auto* object = value.as<JSObject>(); object;) {
    object = object->is<JSProxy>() ? JS_TRY(object->get_prototype_of(rt)) : object->shape()->prototype();
    if (object == prototype.as<JSObject>()) return Value::boolean(true);
  }
  return Value::boolean(false);
}

Value has_in(Runtime& rt, Value key, Value object) {
  if (!object.is_object()) {
    return throw_type_error(rt, "Cannot use 'in' operator to search for '{}' in {}", describe(rt, key),
                            describe(rt, object));
  }
  return boolean_or_exception(object.as<JSObject>()->has_property(rt, JS_TRY(to_property_key(rt, key))));
}

Value delete_from(Runtime& rt, Value object, Value key, bool is_strict) {
  if (key.is_smi() && object.is_object() && remove_plain_element(rt, object.as<JSObject>(), key.as_smi()))
    return Value::boolean(true);
  JSObject* target = JS_TRY(to_object(rt, object));
  const PropertyKey property = JS_TRY(to_property_key(rt, key));
  return boolean_or_exception(target->delete_property(rt, property, static_cast<OnRefusal>(is_strict)));
}

}  // namespace seafan
