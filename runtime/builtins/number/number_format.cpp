// Decimal digits come from double-conversion; other radixes are worked out here.
#include "runtime/builtins/number/number_format.h"

#include <double-conversion/double-conversion.h>
#include <gmp.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>
#include <vector>

#include "support/numbers.h"

namespace seafan {
namespace {

using double_conversion::DoubleToStringConverter;

template <class Method>
std::string convert(Method method, double number, int digits) {
  char buffer[2 * kMaxFractionDigits];
  double_conversion::StringBuilder builder(buffer, sizeof buffer);
  (DoubleToStringConverter::EcmaScriptConverter().*method)(number, digits, &builder);
  return builder.Finalize();
}

std::string integer_digits(double integer, int radix) {
  if (integer <= kMaxSafeInteger) {
    char digits[64];
    return {digits, std::to_chars(digits, std::end(digits), static_cast<uint64_t>(integer), radix).ptr};
  }
  mpz_t exact;
  mpz_init_set_d(exact, integer);
  std::string digits(mpz_sizeinbase(exact, radix) + 1, '\0');
  digits.resize(std::strlen(mpz_get_str(digits.data(), radix, exact)));
  mpz_clear(exact);
  return digits;
}

}  // namespace

std::string number_to_fixed(double number, int fraction_digits) {
  if (std::abs(number) >= 1e21) return number_to_string(number);
  return convert(&DoubleToStringConverter::ToFixed, number, fraction_digits);
}

std::string number_to_exponential(double number, int fraction_digits) {
  return convert(&DoubleToStringConverter::ToExponential, number, fraction_digits);
}

std::string number_to_precision(double number, int digits) {
  return convert(&DoubleToStringConverter::ToPrecision, number, digits);
}

// Stops as soon as the digits tell the number from its neighbours.
std::string number_to_radix(double number, int radix) {
  if (number < 0) return "-" + number_to_radix(-number, radix);
  double integer = std::floor(number);
  double rest = number - integer;
  double tolerance = std::max((std::nextafter(number, INFINITY) - number) / 2, std::nextafter(0.0, 1.0));
  std::vector<int> fraction;
  bool round_up = false;
  while (rest >= tolerance && !round_up) {
    rest *= radix;
    tolerance *= radix;
    fraction.push_back(static_cast<int>(rest));
    rest -= fraction.back();
    round_up = (rest > 0.5 || (rest == 0.5 && fraction.back() % 2 == 1)) && rest + tolerance > 1;
  }
  if (round_up) {
    while (!fraction.empty() && ++fraction.back() == radix) fraction.pop_back();
    if (fraction.empty()) ++integer;
  }
  std::string text = integer_digits(integer, radix);
  if (!fraction.empty()) text += '.';
  for (const int digit : fraction) text += static_cast<char>(digit < 10 ? '0' + digit : 'a' + digit - 10);
  return text;
}

// Rounds the shortest decimal form, not the exact value: so 1.005 becomes 1.01, where toFixed gives 1.00.
std::string number_to_grouped(double number) {
  constexpr int kMostFractionDigits = 3;
  char shortest[DoubleToStringConverter::kBase10MaximalLength + 1];
  bool negative = false;
  int length = 0, point = 0;
  DoubleToStringConverter::DoubleToAscii(number, DoubleToStringConverter::SHORTEST, 0, shortest, sizeof shortest,
                                         &negative, &length, &point);
  // A leading zero takes the carry.
  const int zeros = std::max(1, 1 - point);
  std::string digits = std::string(zeros, '0') + shortest;
  const size_t whole = point + zeros;
  digits.resize(whole + kMostFractionDigits + 1, '0');
  bool carry = digits.back() >= '5';
  digits.pop_back();
  for (auto digit = digits.rbegin(); carry; ++digit) {
    carry = *digit == '9';
    *digit = carry ? '0' : *digit + 1;
  }
  while (digits.size() > whole && digits.back() == '0') digits.pop_back();
  if (digits.size() > whole) digits.insert(whole, ".");
  return (negative ? "-" : "") + group_thousands(digits.substr(whole > 1 && digits[0] == '0'));
}

std::string group_thousands(std::string_view decimal) {
  const size_t first_digit = decimal.starts_with('-');
  const size_t point = std::min(decimal.find('.'), decimal.size());
  std::string grouped;
  for (size_t index = 0; index < decimal.size(); ++index) {
    if (index > first_digit && index < point && (point - index) % 3 == 0) grouped += ',';
    grouped += decimal[index];
  }
  return grouped;
}

}  // namespace seafan
