// The Math object.
#include <unistd.h>

#include <cmath>
#include <numbers>

#include "runtime/builtins/builtin.h"
#include "runtime/builtins/number/exact_sum.h"
#include "runtime/operations/iteration.h"
#include "support/flags.h"

namespace seafan {
namespace {

// SplitMix64.
class RandomSource : public RuntimeState {
 public:
  explicit RandomSource(Runtime& rt) {
    if (!rt.flags.predictable) SEAFAN_CHECK(getentropy(&state_, sizeof state_) == 0);
  }

  double next() {
    uint64_t bits = state_ += 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return static_cast<int64_t>((bits ^ bits >> 31) >> 11) * 0x1p-53;
  }

 private:
  uint64_t state_ = 0;
};

template <double (*function)(double)>
Value unary(Runtime& rt, const NativeCall& call) {
  return Value::number(rt, function(JS_TRY(to_number(rt, call[0]))));
}

template <double (*function)(double)>
Value rounding(Runtime& rt, const NativeCall& call) {
  return call[0].is_smi() ? call[0] : unary<function>(rt, call);
}

template <double (*function)(double, double)>
Value binary(Runtime& rt, const NativeCall& call) {
  const double left = JS_TRY(to_number(rt, call[0]));
  return Value::number(rt, function(left, JS_TRY(to_number(rt, call[1]))));
}

template <bool is_max>
Value extreme(Runtime& rt, const NativeCall& call) {
  if (call.arguments.size() > 0 && std::ranges::all_of(call.arguments, &Value::is_smi)) {
    int32_t best = call[0].as_smi();
    for (const Value argument : call.arguments)
      best = is_max ? std::max(best, argument.as_smi()) : std::min(best, argument.as_smi());
    return Value::smi(best);
  }
  double result = is_max ? -INFINITY : INFINITY;
  for (const Value argument : call.arguments) {
    result = (is_max ? number_max : number_min)(result, JS_TRY(to_number(rt, argument)));
  }
  return Value::number(rt, result);
}

double fround(double number) { return static_cast<float>(number); }
double f16round(double number) { return static_cast<_Float16>(number); }
double clz32(double number) { return std::countl_zero(static_cast<uint32_t>(wrap_to_int32(number))); }
double imul(double a, double b) { return static_cast<int32_t>(int64_t{wrap_to_int32(a)} * wrap_to_int32(b)); }
// The C library's double version misses some exact cubes.
double cube_root(double number) { return std::cbrt(static_cast<long double>(number)); }

// Scaled against overflow, and summed with Kahan's compensation.
Value math_hypot(Runtime& rt, const NativeCall& call) {
  constexpr size_t kFew = 8;
  std::array<double, kFew> few;
  std::vector<double> many(call.arguments.size() > kFew ? call.arguments.size() : 0);
  const std::span sides(many.empty() ? few.data() : many.data(), call.arguments.size());
  double longest = 0;
  bool has_nan = false;
  for (size_t i = 0; i < sides.size(); ++i) {
    sides[i] = std::abs(JS_TRY(to_number(rt, call[i])));
    longest = std::max(longest, sides[i]);
    has_nan |= std::isnan(sides[i]);
  }
  if (std::isinf(longest) || (longest == 0 && !has_nan)) return Value::number(rt, longest);
  double sum = 0, lost = 0;
  for (const double side : sides) {
    const double term = (side / longest) * (side / longest) - lost;
    lost = ((sum + term) - sum) - term;
    sum += term;
  }
  return Value::number(rt, std::sqrt(sum) * longest);
}

Value sum_precise(Runtime& rt, const NativeCall& call) {
  ExactSum sum;
  JS_TRY(iterate(rt, call[0], [&](Value item) -> Status {
    if (!item.is_number())
      return throw_type_error(rt, "Math.sumPrecise takes only numbers, and got a value of type {}",
                              kTypeofNames[static_cast<int>(type_of(item))]);
    sum.add(item.as_number());
    return Done{};
  }));
  return Value::number(rt, sum.rounded());
}

Value math_random(Runtime& rt, const NativeCall&) { return Value::from_double(rt, rt.state<RandomSource>().next()); }

}  // namespace

void install_math(Runtime& rt) {
  using namespace std::numbers;
  Installer math = Installer::for_namespace(rt, "Math");
  math.methods({
      {"abs", 1, unary<::fabs>},       {"acos", 1, unary<::acos>},
      {"acosh", 1, unary<::acosh>},    {"asin", 1, unary<::asin>},
      {"asinh", 1, unary<::asinh>},    {"atan", 1, unary<::atan>},
      {"atanh", 1, unary<::atanh>},    {"atan2", 2, binary<::atan2>},
      {"ceil", 1, rounding<::ceil>},   {"cbrt", 1, unary<cube_root>},
      {"expm1", 1, unary<::expm1>},    {"clz32", 1, unary<clz32>},
      {"cos", 1, unary<::cos>},        {"cosh", 1, unary<::cosh>},
      {"exp", 1, unary<::exp>},        {"floor", 1, rounding<::floor>},
      {"fround", 1, unary<fround>},    {"hypot", 2, math_hypot},
      {"imul", 2, binary<imul>},       {"log", 1, unary<::log>},
      {"log1p", 1, unary<::log1p>},    {"log2", 1, unary<::log2>},
      {"log10", 1, unary<::log10>},    {"max", 2, extreme<true>},
      {"min", 2, extreme<false>},      {"pow", 2, binary<number_power>},
      {"random", 0, math_random},      {"round", 1, rounding<number_round>},
      {"sign", 1, unary<number_sign>}, {"sin", 1, unary<::sin>},
      {"sinh", 1, unary<::sinh>},      {"sqrt", 1, unary<::sqrt>},
      {"tan", 1, unary<::tan>},        {"tanh", 1, unary<::tanh>},
      {"trunc", 1, rounding<::trunc>},
  });
  math.methods({{"f16round", 1, unary<f16round>}, {"sumPrecise", 1, sum_precise}});
  const std::pair<const char*, double> constants[] = {
      {"E", e},         {"LN10", ln10}, {"LN2", ln2},           {"LOG10E", log10e},
      {"LOG2E", log2e}, {"PI", pi},     {"SQRT1_2", sqrt2 / 2}, {"SQRT2", sqrt2}};
  for (const auto& [name, number] : constants) math.value(name, Value::from_double(rt, number));
  math.to_string_tag("Math");
}

}  // namespace seafan
