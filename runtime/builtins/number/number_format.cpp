// Decimal digits come from double-conversion; other radixes are worked out here.
#include "runtime/builtins/number/number_format.h"

#include <double-conversion/double-conversion.h>
#include <gmp.h>

#include <algorithm>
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

std::string group_thousands(std::string decimal) {
  const size_t first_digit = decimal.starts_with('-');
  for (size_t end = std::min(decimal.find('.'), decimal.size()); end > first_digit + 3;) decimal.insert(end -= 3, ",");
  return decimal;
}

}  // namespace seafan
