// Number and BigInt: their constructors and prototypes.
#include <cfloat>
#include <cmath>

#include "runtime/builtins/intl/intl.h"
#include "runtime/builtins/number/number_format.h"
#include "runtime/builtins/wrappers.h"
#include "runtime/objects/bigint.h"
#include "runtime/objects/string_builder.h"
#include "runtime/operations/operators.h"

namespace seafan {
namespace {

bool is_finite(double number) { return std::isfinite(number); }
bool is_nan(double number) { return std::isnan(number); }
bool is_integer(double number) { return std::isfinite(number) && std::trunc(number) == number; }
bool is_safe_integer(double number) { return is_integer(number) && std::abs(number) <= kMaxSafeInteger; }

template <bool (*test)(double)>
Value number_test(Runtime&, const NativeCall& call) {
  return Value::boolean(call[0].is_number() && test(call[0].as_number()));
}

template <bool (*test)(double)>
Value converting_test(Runtime& rt, const NativeCall& call) {
  return Value::boolean(test(JS_TRY(to_number(rt, call[0]))));
}

Value number_constructor(Runtime& rt, const NativeCall& call) {
  Value number = call.arguments.size() == 0 ? Value::smi(0) : JS_TRY(to_numeric(rt, call[0]));
  if (number.is_bigint()) number = Value::number(rt, number.as<BigInt>()->to_double());
  return wrap_if_constructing(rt, call, number, Builtin::Number);
}

Value number_value_of(Runtime& rt, const NativeCall& call) {
  return primitive_receiver(rt, call, &Value::is_number, "Number");
}

Maybe<int> to_radix(Runtime& rt, Value argument) {
  const double radix = argument.is_undefined() ? 10 : JS_TRY(to_integer_or_infinity(rt, argument));
  if (radix < 2 || radix > 36) return throw_range_error(rt, "toString() radix must be between 2 and 36");
  return static_cast<int>(radix);
}

Value number_to_string_method(Runtime& rt, const NativeCall& call) {
  const double number = JS_TRY(number_value_of(rt, call)).as_number();
  const int radix = JS_TRY(to_radix(rt, call[0]));
  if (radix == 10 || !std::isfinite(number)) return number_to_string(rt, number);
  return String::from_latin1(rt, number_to_radix(number, radix));
}

Maybe<int> check_digits(Runtime& rt, double digits, int least, const char* what) {
  if (digits >= least && digits <= kMaxFractionDigits) return static_cast<int>(digits);
  return throw_range_error(rt, "{} argument must be between {} and {}", what, least, kMaxFractionDigits);
}

Value to_fixed(Runtime& rt, const NativeCall& call) {
  const double number = JS_TRY(number_value_of(rt, call)).as_number();
  const int digits = JS_TRY(check_digits(rt, JS_TRY(to_integer_or_infinity(rt, call[0])), 0, "toFixed() digits"));
  return String::from_latin1(rt, number_to_fixed(number, digits));
}

Value to_exponential(Runtime& rt, const NativeCall& call) {
  const double number = JS_TRY(number_value_of(rt, call)).as_number();
  const double wanted = JS_TRY(to_integer_or_infinity(rt, call[0]));
  if (!std::isfinite(number)) return number_to_string(rt, number);
  const int digits = JS_TRY(check_digits(rt, wanted, 0, "toExponential()"));
  return String::from_latin1(rt,
                             number_to_exponential(number, call[0].is_undefined() ? kAsManyDigitsAsNeeded : digits));
}

Value to_precision(Runtime& rt, const NativeCall& call) {
  const double number = JS_TRY(number_value_of(rt, call)).as_number();
  const double wanted = JS_TRY(to_integer_or_infinity(rt, call[0]));
  if (call[0].is_undefined() || !std::isfinite(number)) return number_to_string(rt, number);
  return String::from_latin1(rt, number_to_precision(number, JS_TRY(check_digits(rt, wanted, 1, "toPrecision()"))));
}

Value number_to_locale_string(Runtime& rt, const NativeCall& call) {
  const Value value = JS_TRY(number_value_of(rt, call));
  if (needs_intl(rt, call.arguments))
    return call_intl(rt, "number_format", "toLocaleString", {value, call[0], call[1]});
  const double number = value.as_number();
  if (std::isinf(number)) return String::from_utf8(rt, number < 0 ? "-∞" : "∞");
  return String::from_latin1(rt, std::isnan(number) ? "NaN" : number_to_grouped(number));
}

Value shift_left(Runtime& rt, int64_t integer, int64_t bits) {
  BigInt* value = BigInt::from_int64(rt, integer);
  return BigInt::apply(rt, BinaryOperator::ShiftLeft, value, BigInt::from_int64(rt, bits));
}

Value bigint_constructor(Runtime& rt, const NativeCall& call) {
  if (!call.new_target.is_undefined()) return throw_type_error(rt, "BigInt is not a constructor");
  const Value primitive = JS_TRY(to_primitive(rt, call[0], PrimitiveHint::Number));
  if (!primitive.is_number()) return JS_TRY(to_bigint(rt, primitive));
  const double number = primitive.as_number();
  if (!is_integer(number)) {
    return throw_range_error(rt, "The number {} cannot be converted to a BigInt because it is not an integer",
                             number_to_string(number));
  }
  if (is_safe_integer(number)) return BigInt::from_int64(rt, number);
  const int low_zeros = std::ilogb(number) - (DBL_MANT_DIG - 1);
  return shift_left(rt, std::ldexp(number, -low_zeros), low_zeros);
}

template <bool is_signed>
Value bigint_truncate(Runtime& rt, const NativeCall& call) {
  const double bits = JS_TRY(to_integer_or_infinity(rt, call[0]));
  if (bits < 0 || bits > kMaxSafeInteger) {
    return throw_range_error(rt, "Invalid value: not (convertible to) a safe integer");
  }
  BigInt* value = JS_TRY(to_bigint(rt, call[1]));
  if (bits == 0) return BigInt::from_int64(rt, 0);
  if (bits <= 64) {
    const int unused = 64 - bits;
    const uint64_t raised = value->to_uint64() << unused;
    return is_signed ? BigInt::from_int64(rt, static_cast<int64_t>(raised) >> unused)
                     : BigInt::from_uint64(rt, raised >> unused);
  }
  // The value less its high part. When signed, the top kept bit rounds that part up.
  const auto apply = [&](BinaryOperator op, Value left, Value right) {
    return BigInt::apply(rt, op, left.as<BigInt>(), right.as<BigInt>());
  };
  Value high = JS_TRY(apply(BinaryOperator::ShiftRight, value, BigInt::from_int64(rt, bits - 1)));
  if (is_signed) high = JS_TRY(BigInt::apply(rt, UnaryOperator::Inc, high.as<BigInt>()));
  high = JS_TRY(apply(BinaryOperator::ShiftRight, high, BigInt::from_int64(rt, 1)));
  return apply(BinaryOperator::Sub, value,
               JS_TRY(apply(BinaryOperator::ShiftLeft, high, BigInt::from_int64(rt, bits))));
}

Value bigint_value_of(Runtime& rt, const NativeCall& call) {
  return primitive_receiver(rt, call, &Value::is_bigint, "BigInt");
}

Value bigint_to_string(Runtime& rt, const NativeCall& call) {
  const BigInt* value = JS_TRY(bigint_value_of(rt, call)).as<BigInt>();
  return JS_TRY(value->to_string(rt, JS_TRY(to_radix(rt, call[0]))));
}

Value bigint_to_locale_string(Runtime& rt, const NativeCall& call) {
  const BigInt* value = JS_TRY(bigint_value_of(rt, call)).as<BigInt>();
  if (needs_intl(rt, call.arguments))
    return call_intl(rt, "number_format", "toLocaleString", {value, call[0], call[1]});
  StringBuilder text(rt);
  text.append(group_thousands(JS_TRY(value->to_string(rt))->to_utf8()));
  return JS_TRY(text.finish());
}

}  // namespace

// After install_number_parsing, whose global functions Number shares.
void install_number(Runtime& rt) {
  Installer::for_globals(rt).methods(
      {{"isFinite", 1, converting_test<is_finite>}, {"isNaN", 1, converting_test<is_nan>}});
  Installer number = Installer::for_constructor(rt, Builtin::Number, 1, number_constructor);
  number
      .methods({
          {"isFinite", 1, number_test<is_finite>},
          {"isInteger", 1, number_test<is_integer>},
          {"isNaN", 1, number_test<is_nan>},
          {"isSafeInteger", 1, number_test<is_safe_integer>},
      })
      .value("parseFloat", rt.global_object->get(rt, rt.name<"parseFloat">()), kMethodAttributes)
      .value("parseInt", rt.global_object->get(rt, rt.name<"parseInt">()), kMethodAttributes);
  const std::pair<const char*, double> constants[] = {{"MAX_VALUE", DBL_MAX},
                                                      {"MIN_VALUE", DBL_TRUE_MIN},
                                                      {"NaN", NAN},
                                                      {"NEGATIVE_INFINITY", -INFINITY},
                                                      {"POSITIVE_INFINITY", INFINITY},
                                                      {"MAX_SAFE_INTEGER", kMaxSafeInteger},
                                                      {"MIN_SAFE_INTEGER", -kMaxSafeInteger},
                                                      {"EPSILON", DBL_EPSILON}};
  for (const auto& [name, constant] : constants) number.value(name, Value::from_double(rt, constant));
  Installer::for_prototype(rt, Builtin::Number)
      .methods({
          {"toExponential", 1, to_exponential},
          {"toFixed", 1, to_fixed},
          {"toPrecision", 1, to_precision},
          {"toString", 1, number_to_string_method},
          {"valueOf", 0, number_value_of},
          {"toLocaleString", 0, number_to_locale_string},
      });
}

void install_bigint(Runtime& rt) {
  Installer::for_constructor(rt, Builtin::BigInt, 1, bigint_constructor)
      .methods({{"asUintN", 2, bigint_truncate<false>}, {"asIntN", 2, bigint_truncate<true>}});
  Installer::for_prototype(rt, Builtin::BigInt)
      .methods({
          {"toLocaleString", 0, bigint_to_locale_string},
          {"toString", 0, bigint_to_string},
          {"valueOf", 0, bigint_value_of},
      })
      .to_string_tag("BigInt");
}

}  // namespace seafan
