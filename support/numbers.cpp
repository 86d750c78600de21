#include "support/numbers.h"

#include <double-conversion/double-conversion.h>

#include <bit>
#include <charconv>
#include <cmath>

namespace seafan {
namespace {

constexpr int kFractionBits = 52, kExponentBias = 1023;

struct Scaled {
  uint64_t odd;
  int exponent;
};

// For a positive, normal number.
Scaled scaled(double number) {
  const auto bits = std::bit_cast<uint64_t>(number);
  const uint64_t leading_one = uint64_t{1} << kFractionBits, digits = (bits & (leading_one - 1)) | leading_one;
  const int zeros = std::countr_zero(digits);
  return {digits >> zeros, static_cast<int>(bits >> kFractionBits) - kExponentBias - kFractionBits + zeros};
}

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
  const double whole = std::fabs(dividend), part = std::fabs(divisor);
  if (whole < part) return dividend;
  if (!(whole < INFINITY && part > 0)) return NAN;
  constexpr double kLeast = 0x1p-900;
  if (part < kLeast) return std::fmod(dividend, divisor);
  // fmod takes a step for each bit of the quotient. Each number is an odd integer times a power of two, so integer
  // division can take many bits at once.
  const Scaled first = scaled(whole), second = scaled(part);
  const int unit = std::min(first.exponent, second.exponent);
  const uint64_t modulus = second.odd << (second.exponent - unit);
  uint64_t rest = first.odd;
  int zeros = first.exponent - unit;
  do {
    const int step = std::min(zeros, std::countl_zero(rest));
    rest = (rest << step) % modulus;
    zeros -= step;
  } while (zeros > 0 && rest != 0);
  const auto scale = std::bit_cast<double>(static_cast<uint64_t>(unit + kExponentBias) << kFractionBits);
  return std::copysign(static_cast<double>(static_cast<int64_t>(rest)) * scale, dividend);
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
  // Here JavaScript's form is the shortest plain decimal, which the standard library is quicker to find.
  if (std::fabs(number) >= 1e-6 && std::fabs(number) < 1e15)
    return {buffer, std::to_chars(buffer, std::end(buffer), number, std::chars_format::fixed).ptr};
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
