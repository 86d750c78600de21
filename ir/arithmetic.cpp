#include "ir/arithmetic.h"

#include <cmath>

#include "ir/compute.h"
#include "support/numbers.h"

namespace seafan {
namespace {

std::optional<double> only_int32(double number, bool refuses_minus_zero = true) {
  if (number == 0 && !refuses_minus_zero) return 0.0;
  return is_int32(number) ? std::optional(number) : std::nullopt;
}

std::optional<double> evaluate_machine_op(Op op, double a, double b) {
  const OpInfo& row = info(op);
  const bool takes_doubles = row.inputs[0] == Rep::Float64;
  if ((!takes_doubles && row.inputs[0] != Rep::Int32) || row.result == Rep::Word) return std::nullopt;
  const auto held = [&](double number) { return takes_doubles ? Bits(number) : Bits(wrap_to_int32(number)); };
  const std::optional<Bits> result = compute(op, held(a), held(b));
  if (!result) return std::nullopt;
  return row.result == Rep::Float64 ? result->float64() : result->int32();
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
  if (info(op).level == Level::Machine) return evaluate_machine_op(op, a, b);
  switch (op) {
    case Op::TruncateToInt32: return wrap_to_int32(a);
    case Op::ClampToUint8: return clamp_to_uint8(a);
    case Op::CheckFloat64IsInt32: return only_int32(a, parameter);
    case Op::CheckUint32IsInt32: return only_int32(static_cast<uint32_t>(wrap_to_int32(a)));
    case Op::CheckedInt32Mul: return only_int32(a * b, parameter);
    case Op::CheckedInt32Div: return only_int32(a / b);
    case Op::CheckedInt32Mod: return only_int32(number_modulo(a, b));
    case Op::Float64Mod: return number_modulo(a, b);
    case Op::Float64Pow: return number_power(a, b);
    case Op::Float64Round: return number_round(a);
    // Any other op is just not folded.
    default: return std::nullopt;
  }
}

}  // namespace seafan
