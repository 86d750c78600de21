#include "ir/arithmetic.h"

#include <bit>
#include <cmath>

#include "support/numbers.h"

namespace seafan {
namespace {

std::optional<double> only_int32(double number, bool refuses_minus_zero = true) {
  if (number == 0 && !refuses_minus_zero) return 0.0;
  return is_int32(number) ? std::optional(number) : std::nullopt;
}

}  // namespace

MathFunction find_math_function(std::string_view name) {
  static constexpr std::pair<std::string_view, MathFunction> kFunctions[] = {
      {"sin", ::sin},   {"cos", ::cos},   {"tan", ::tan}, {"asin", ::asin},
      {"acos", ::acos}, {"atan", ::atan}, {"exp", ::exp}, {"log", ::log},
  };
  for (const auto& [known, function] : kFunctions) {
    if (known == name) return function;
  }
  return nullptr;
}

std::optional<double> evaluate_arithmetic(Op op, int64_t parameter, double a, double b) {
  const int32_t i = wrap_to_int32(a), j = wrap_to_int32(b);
  const auto u = static_cast<uint32_t>(i), v = static_cast<uint32_t>(j);
  switch (op) {
    case Op::Int32ToFloat64: return a;
    case Op::Uint32ToFloat64: return u;
    case Op::TruncateToInt32: return i;
    case Op::ClampToUint8: return clamp_to_uint8(a);
    case Op::CheckFloat64IsInt32: return only_int32(a, parameter);
    case Op::CheckUint32IsInt32: return only_int32(u);
    case Op::CheckedInt32Add: return only_int32(a + b);
    case Op::CheckedInt32Sub: return only_int32(a - b);
    case Op::CheckedInt32Mul: return only_int32(a * b, parameter);
    case Op::CheckedInt32Div: return only_int32(a / b);
    case Op::CheckedInt32Mod: return only_int32(number_modulo(a, b));
    case Op::Int32Add: return static_cast<int32_t>(u + v);
    case Op::Int32Sub: return static_cast<int32_t>(u - v);
    case Op::Int32Mul: return static_cast<int32_t>(u * v);
    case Op::Int32Div: return wrap_to_int32(a / b);
    case Op::Int32Mod: return wrap_to_int32(number_modulo(a, b));
    case Op::Uint32Div: return v ? static_cast<int32_t>(u / v) : 0;
    case Op::Uint32Mod: return v ? static_cast<int32_t>(u % v) : 0;
    case Op::Int32Or: return i | j;
    case Op::Int32Xor: return i ^ j;
    case Op::Int32And: return i & j;
    case Op::Int32ShiftLeft: return static_cast<int32_t>(u << (v & 31));
    case Op::Int32ShiftRight: return i >> (v & 31);
    case Op::Int32ShiftRightLogical: return static_cast<int32_t>(u >> (v & 31));
    case Op::Int32CountLeadingZeros: return std::countl_zero(u);
    case Op::Uint32LessThan: return u < v;
    case Op::Float64Add: return a + b;
    case Op::Float64Sub: return a - b;
    case Op::Float64Mul: return a * b;
    case Op::Float64Div: return a / b;
    case Op::Float64Mod: return number_modulo(a, b);
    case Op::Float64Pow: return number_power(a, b);
    case Op::Float64Min: return number_min(a, b);
    case Op::Float64Max: return number_max(a, b);
    case Op::Float64Negate: return -a;
    case Op::Float64Abs: return std::fabs(a);
    case Op::Float64Sqrt: return std::sqrt(a);
    case Op::Float64Floor: return std::floor(a);
    case Op::Float64Ceil: return std::ceil(a);
    case Op::Float64Trunc: return std::trunc(a);
    case Op::Float64Round: return number_round(a);
    case Op::Float64Fround: return static_cast<float>(a);
    case Op::Int32Equal:
    case Op::Float64Equal: return a == b;
    case Op::Int32LessThan:
    case Op::Float64LessThan: return a < b;
    case Op::Int32LessThanOrEqual:
    case Op::Float64LessThanOrEqual: return a <= b;
    default: return std::nullopt;
  }
}

}  // namespace seafan
