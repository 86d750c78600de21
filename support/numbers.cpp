#include "support/numbers.h"

#include <double-conversion/double-conversion.h>

#include <cmath>

namespace seafan {
namespace {

// Digits in a radix of 2^bits, rounded once, to even.
double parse_power_of_two_radix(std::u16string_view digits, int bits) {
  if (digits.empty()) return NAN;
  uint64_t leading = 0;
  int dropped_bits = 0;
  for (char16_t unit : digits) {
    const int lower = unit | 0x20;
    const int digit = unit >= '0' && unit <= '9' ? unit - '0' : lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : 16;
    if (digit >> bits) return NAN;
    if (leading >> 60) {
      leading |= digit != 0;  // far below the 53rd bit, where it only breaks a tie
      if (dropped_bits < 2048) dropped_bits += bits;
    } else {
      leading = leading << bits | digit;
    }
  }
  return std::ldexp(static_cast<double>(leading), dropped_bits);
}

}  // namespace

int32_t wrap_large_to_int32(double number) {
  if (!std::isfinite(number)) return 0;
  return static_cast<int32_t>(static_cast<int64_t>(std::fmod(number, 0x1p32)));
}

uint8_t clamp_to_uint8(double number) {
  if (!(number > 0)) return 0;
  return number >= 255 ? 255 : static_cast<uint8_t>(std::nearbyint(number));
}

double number_modulo(double dividend, double divisor) {
  // fmod takes a step for each bit of the quotient; most operands are integers.
  if (dividend > 0 && dividend < 0x1p63 && divisor >= 1 && divisor < 0x1p63) {
    const auto a = static_cast<int64_t>(dividend), b = static_cast<int64_t>(divisor);
    if (static_cast<double>(a) == dividend && static_cast<double>(b) == divisor) return static_cast<double>(a % b);
  }
  return std::fmod(dividend, divisor);
}

double number_power(double base, double exponent) {
  if (std::isnan(exponent) || (std::fabs(base) == 1 && std::isinf(exponent))) return NAN;
  // The C library may round a square differently from a product, to which the optimizer folds it.
  return exponent == 2 ? base * base : std::pow(base, exponent);
}

double number_round(double number) {
  const double up = std::ceil(number);
  return up - 0.5 > number ? up - 1 : up;
}

double number_sign(double number) { return number > 0 ? 1 : number < 0 ? -1 : number; }

double number_min(double a, double b) {
  if (std::isnan(a) || std::isnan(b)) return NAN;
  return a < b || (a == b && std::signbit(a)) ? a : b;
}

double number_max(double a, double b) { return -number_min(-a, -b); }

std::string number_to_string(double number) {
  char buffer[32];
  double_conversion::StringBuilder builder(buffer, sizeof buffer);
  double_conversion::DoubleToStringConverter::EcmaScriptConverter().ToShortest(number, &builder);
  return builder.Finalize();
}

double string_to_number(std::u16string_view text) {
  while (!text.empty() && is_js_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_js_space(text.back())) text.remove_suffix(1);
  if (text.size() >= 2 && text[0] == '0') {
    const int prefix = text[1] | 0x20;
    const int bits = prefix == 'x' ? 4 : prefix == 'o' ? 3 : prefix == 'b' ? 1 : 0;
    if (bits) return parse_power_of_two_radix(text.substr(2), bits);
  }
  for (char16_t unit : text) {
    if (unit > 0x7F) return NAN;
  }
  using Converter = double_conversion::StringToDoubleConverter;
  const Converter converter(Converter::NO_FLAGS, 0.0, NAN, "Infinity", nullptr);
  int used = 0;
  return converter.StringToDouble(reinterpret_cast<const uint16_t*>(text.data()), static_cast<int>(text.size()), &used);
}

bool is_js_space(char16_t unit) {
  if (unit < 0x80) return unit == ' ' || (unit >= '\t' && unit <= '\r');
  return unit == 0xA0 || unit == 0x1680 || (unit >= 0x2000 && unit <= 0x200A) || unit == 0x2028 || unit == 0x2029 ||
         unit == 0x202F || unit == 0x205F || unit == 0x3000 || unit == 0xFEFF;
}

}  // namespace seafan
