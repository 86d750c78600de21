// JavaScript's number semantics, shared by the runtime and by constant folding.
#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

namespace seafan {

inline constexpr double kMaxSafeInteger = 9007199254740991.0;

inline bool is_minus_zero(double number) { return std::bit_cast<uint64_t>(number) == uint64_t{1} << 63; }

// False for -0.
inline bool is_int32(double number) {
  return number >= INT32_MIN && number <= INT32_MAX && static_cast<int32_t>(number) == number && !is_minus_zero(number);
}

int32_t wrap_large_to_int32(double number);

// ToInt32.
inline int32_t wrap_to_int32(double number) {
  if (__builtin_fabs(number) < 0x1p63) return static_cast<int32_t>(static_cast<int64_t>(number));
  return wrap_large_to_int32(number);
}

// ToUint8Clamp.
uint8_t clamp_to_uint8(double number);

double number_modulo(double dividend, double divisor);
double number_power(double base, double exponent);
double number_round(double number);
double number_sign(double number);
double number_min(double a, double b);
double number_max(double a, double b);

// Number::toString in radix 10.
std::string number_to_string(double number);
// StringToNumber: NaN for anything but a numeric literal between white space.
double string_to_number(std::u16string_view text);

// WhiteSpace or LineTerminator.
bool is_js_space(char16_t unit);

}  // namespace seafan
