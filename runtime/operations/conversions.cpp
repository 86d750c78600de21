// Type conversions and sameness tests.
#include "runtime/operations/conversions.h"

#include <fmt/format.h>

#include <cmath>

#include "runtime/objects/bigint.h"
#include "runtime/operations/calls.h"
#include "runtime/operations/errors.h"
#include "support/characters.h"

namespace seafan {
namespace {

String* hint_name(Runtime& rt, PrimitiveHint hint) {
  if (hint == PrimitiveHint::Default) return rt.string<"default">();
  return hint == PrimitiveHint::Number ? rt.string<"number">() : rt.string<"string">();
}

Thrown throw_no_primitive(Runtime& rt) { return throw_type_error(rt, "Cannot convert object to primitive value"); }

bool may_be_number(FlatView text) {
  uint32_t begin = 0, end = text.length;
  while (begin < end && is_js_space(text[begin])) ++begin;
  while (begin < end && is_js_space(text[end - 1])) --end;
  if (end - begin <= std::string_view("+Infinity").size()) return true;
  const bool has_radix = text[begin] == '0' && is_ascii_letter(text[begin + 1]) && (text[begin + 1] | 0x20) != 'e';
  for (uint32_t i = begin + (has_radix ? 2 : 0); i < end; ++i) {
    const bool is_digit = digit_value(text[i]) < (has_radix ? 16 : 10);
    if (!is_digit && std::u16string_view(u"+-.eE").find(text[i]) == std::u16string_view::npos) return false;
  }
  return true;
}

double parse_number(Runtime& rt, String* string) {
  // Short runs of digits are by far the commonest, and need no copy.
  constexpr uint32_t kMaxExactDigits = 15;
  const FlatView text = string->flatten(rt);
  if (text.length <= kMaxExactDigits) {
    int64_t integer = 0;
    uint32_t i = 0;
    for (; i < text.length && text[i] >= '0' && text[i] <= '9'; ++i) integer = integer * 10 + (text[i] - '0');
    if (i == text.length) return static_cast<double>(integer);
  }
  // Nor does a long text that its start shows to be no number.
  constexpr uint32_t kLong = 64;
  if (text.length > kLong && !may_be_number(text)) return NAN;
  return string_to_number(string->to_utf16());
}

Builtin wrapper_type(Value primitive) {
  if (primitive.is_string()) return Builtin::String;
  if (primitive.is_number()) return Builtin::Number;
  if (primitive.is_boolean()) return Builtin::Boolean;
  return primitive.is_symbol() ? Builtin::Symbol : Builtin::BigInt;
}

// For primitives of different types, neither null, undefined nor a boolean.
Maybe<bool> loosely_equal_primitives(Runtime& rt, Value left, Value right) {
  if (left.is_symbol() || right.is_symbol()) return false;
  if (right.is_bigint()) std::swap(left, right);
  if (!left.is_bigint()) return JS_TRY(to_number(rt, left)) == JS_TRY(to_number(rt, right));
  if (right.is_number()) return left.as<BigInt>()->compare(right.as_number()) == 0;
  const BigInt* parsed = JS_TRY(BigInt::parse(rt, right.as<String>()));
  return parsed && left.as<BigInt>()->compare(parsed) == 0;
}

}  // namespace

bool to_boolean_slowly(Value value) {
  if (value.is_smi()) return value.as_smi() != 0;
  if (value.is_immediate_double()) return std::fabs(value.as_immediate_double()) > 0;
  if (!value.is_cell()) return value.is_true();
  switch (value.as_cell()->kind) {
    case CellKind::String: return value.as<String>()->length() != 0;
    case CellKind::HeapNumber: return std::fabs(value.as<HeapNumber>()->number) > 0;
    case CellKind::BigInt: return !value.as<BigInt>()->is_zero();
    default: return true;
  }
}

Maybe<double> to_number_slowly(Runtime& rt, Value value) {
  if (value.is_number()) return value.as_number();
  if (!value.is_cell()) return value.is_undefined() ? NAN : value.is_true() ? 1.0 : 0.0;
  if (value.is_string()) return parse_number(rt, value.as<String>());
  if (value.is_object()) return to_number(rt, JS_TRY(to_primitive(rt, value, PrimitiveHint::Number)));
  return throw_type_error(rt, "Cannot convert a {} value to a number", value.is_symbol() ? "Symbol" : "BigInt");
}

Value to_primitive(Runtime& rt, Value value, PrimitiveHint hint) {
  if (!value.is_object()) return value;
  const Value method = JS_TRY(get_method(rt, value, rt.symbol(WellKnown::toPrimitive)));
  if (method.is_undefined()) return ordinary_to_primitive(rt, value.as<JSObject>(), hint);
  const Value result = JS_TRY(call(rt, method, value, {hint_name(rt, hint)}));
  return result.is_object() ? throw_no_primitive(rt) : result;
}

Value ordinary_to_primitive(Runtime& rt, JSObject* object, PrimitiveHint hint) {
  PropertyKey names[] = {rt.name<"valueOf">(), rt.name<"toString">()};
  if (hint == PrimitiveHint::String) std::swap(names[0], names[1]);
  for (const PropertyKey name : names) {
    const Value method = JS_TRY(get_property(rt, object, name));
    if (!method.is_callable()) continue;
    const Value result = JS_TRY(call(rt, method, object));
    if (!result.is_object()) return result;
  }
  return throw_no_primitive(rt);
}

Value to_numeric(Runtime& rt, Value value) {
  const Value primitive = JS_TRY(to_primitive(rt, value, PrimitiveHint::Number));
  if (primitive.is_number() || primitive.is_bigint()) return primitive;
  return Value::number(rt, JS_TRY(to_number(rt, primitive)));
}

Maybe<BigInt*> to_bigint(Runtime& rt, Value value) {
  const Value primitive = JS_TRY(to_primitive(rt, value, PrimitiveHint::Number));
  if (primitive.is_bigint()) return primitive.as<BigInt>();
  if (primitive.is_boolean()) return BigInt::from_int64(rt, primitive.is_true());
  if (primitive.is_string()) {
    if (BigInt* parsed = JS_TRY(BigInt::parse(rt, primitive.as<String>()))) return parsed;
  }
  return throw_error(rt, primitive.is_string() ? Builtin::SyntaxError : Builtin::TypeError,
                     "Cannot convert {} to a BigInt", describe(rt, primitive));
}

Maybe<int32_t> to_int32(Runtime& rt, Value value) {
  return value.is_smi() ? value.as_smi() : wrap_to_int32(JS_TRY(to_number(rt, value)));
}

Maybe<uint32_t> to_uint32(Runtime& rt, Value value) { return static_cast<uint32_t>(JS_TRY(to_int32(rt, value))); }

Maybe<double> to_integer_or_infinity(Runtime& rt, Value value) {
  if (value.is_smi()) return static_cast<double>(value.as_smi());
  const double number = JS_TRY(to_number(rt, value));
  // Adding zero turns -0 into 0.
  return std::isnan(number) ? 0.0 : std::trunc(number) + 0.0;
}

Maybe<uint64_t> to_length_slowly(Runtime& rt, Value value) {
  return static_cast<uint64_t>(std::clamp(JS_TRY(to_integer_or_infinity(rt, value)), 0.0, kMaxSafeInteger));
}

Maybe<uint64_t> to_relative_index_slowly(Runtime& rt, Value value, uint64_t length) {
  const double index = JS_TRY(to_integer_or_infinity(rt, value));
  const auto end = static_cast<double>(length);
  return static_cast<uint64_t>(index < 0 ? std::max(end + index, 0.0) : std::min(index, end));
}

Maybe<String*> to_string(Runtime& rt, Value value) {
  if (value.is_string()) return value.as<String>();
  if (value.is_number()) return number_to_string(rt, value.as_number());
  if (value.is_object()) return to_string(rt, JS_TRY(to_primitive(rt, value, PrimitiveHint::String)));
  if (value.is_boolean()) return value.is_true() ? rt.string<"true">() : rt.string<"false">();
  if (value.is_bigint()) return value.as<BigInt>()->to_string(rt);
  if (value.is_symbol()) return throw_type_error(rt, "Cannot convert a Symbol value to a string");
  return value.is_null() ? rt.string<"null">() : rt.string<"undefined">();
}

Maybe<PropertyKey> to_property_key(Runtime& rt, Value value) {
  if (value.is_string()) return PropertyKey::from_string(rt, value.as<String>());
  if (value.is_smi() && value.as_smi() >= 0) return PropertyKey::index(value.as_smi());
  if (value.is_symbol()) return PropertyKey(value.as<Symbol>());
  if (value.is_number()) return PropertyKey::from_number(rt, value.as_number());
  if (value.is_object()) return to_property_key(rt, JS_TRY(to_primitive(rt, value, PrimitiveHint::String)));
  return PropertyKey::from_string(rt, JS_TRY(to_string(rt, value)));
}

Value to_name(Runtime& rt, Value value) {
  if (value.is_number() || value.is_string() || value.is_symbol()) return value;
  return JS_TRY(to_property_key(rt, value)).to_value(rt);
}

Maybe<JSObject*> to_object_slowly(Runtime& rt, Value primitive) {
  if (primitive.is_nullish()) return throw_type_error(rt, "Cannot convert undefined or null to object");
  return JSPrimitiveWrapper::make(rt, primitive, rt.prototype(wrapper_type(primitive)));
}

String* number_to_string(Runtime& rt, double number) {
  if (!is_int32(number)) return String::from_latin1(rt, number_to_string(number));
  const fmt::format_int digits(static_cast<int32_t>(number));
  return String::from_latin1(rt, std::string_view(digits.data(), digits.size()));
}

bool strictly_equal(Runtime& rt, Value left, Value right) {
  if (left.is_number()) return right.is_number() && left.as_number() == right.as_number();
  if (left == right) return true;
  if (left.is_string()) return right.is_string() && left.as<String>()->equals(rt, right.as<String>());
  return left.is_bigint() && right.is_bigint() && left.as<BigInt>()->compare(right.as<BigInt>()) == 0;
}

bool same_value(Runtime& rt, Value left, Value right) {
  if (!same_value_zero(rt, left, right)) return false;
  return !left.is_number() || is_minus_zero(left.as_number()) == is_minus_zero(right.as_number());
}

bool same_value_zero(Runtime& rt, Value left, Value right) {
  const auto is_nan = [](Value value) { return value.is_number() && std::isnan(value.as_number()); };
  return strictly_equal(rt, left, right) || (is_nan(left) && is_nan(right));
}

Maybe<bool> loosely_equal(Runtime& rt, Value left, Value right) {
  if (left.is_nullish() || right.is_nullish()) return left.is_nullish() && right.is_nullish();
  if ((left.is_object() && right.is_object()) || (left.is_smi() && right.is_smi()) ||
      (left.is_symbol() && right.is_symbol()))
    return left == right;
  if (left.is_object() || right.is_object()) {
    left = JS_TRY(to_primitive(rt, left, PrimitiveHint::Default));
    return loosely_equal(rt, left, JS_TRY(to_primitive(rt, right, PrimitiveHint::Default)));
  }
  if (left.is_boolean()) left = Value::smi(left.is_true());
  if (right.is_boolean()) right = Value::smi(right.is_true());
  if (type_of(left) == type_of(right)) return strictly_equal(rt, left, right);
  return loosely_equal_primitives(rt, left, right);
}

}  // namespace seafan
