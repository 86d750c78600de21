// The ways to print a finite number other than the shortest decimal one.
#pragma once

#include <string>
#include <string_view>

namespace seafan {

inline constexpr int kMaxFractionDigits = 100;
inline constexpr int kAsManyDigitsAsNeeded = -1;

std::string number_to_fixed(double number, int fraction_digits);
std::string number_to_exponential(double number, int fraction_digits);
std::string number_to_precision(double number, int digits);
std::string number_to_radix(double number, int radix);
// As en-US writes it, such as "1,234.5".
std::string number_to_grouped(double number);
// Puts commas between the thousands of a plain decimal such as "-1234.5".
std::string group_thousands(std::string_view decimal);

}  // namespace seafan
