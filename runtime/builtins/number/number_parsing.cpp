// parseInt and parseFloat.
#include <cmath>

#include "runtime/builtins/builtin.h"
#include "runtime/builtins/number/decimal_prefix.h"
#include "support/characters.h"

namespace seafan {
namespace {

template <class Char>
std::span<const Char> skip_spaces(std::span<const Char> text) {
  while (!text.empty() && is_js_space(text.front())) text = text.subspan(1);
  return text;
}

// Correctly rounded in radix 10 and in powers of two, as the specification asks.
template <class Char>
double digits_to_number(std::span<const Char> digits, int radix) {
  uint64_t leading = 0;
  double scale = 1;
  for (const Char digit : digits) {
    if (leading >> 58 == 0) {
      leading = leading * radix + digit_value(digit);
    } else {
      leading |= digit != '0';
      scale *= radix;
    }
  }
  return radix == 10 && scale > 1 ? decimal_prefix(digits) : static_cast<double>(leading) * scale;
}

template <class Char>
double integer_prefix(std::span<const Char> text, int radix) {
  const bool negative = !text.empty() && text[0] == '-';
  if (negative || (!text.empty() && text[0] == '+')) text = text.subspan(1);
  if ((radix == 0 || radix == 16) && text.size() >= 2 && text[0] == '0' && (text[1] | 0x20) == 'x') {
    text = text.subspan(2);
    radix = 16;
  }
  if (radix == 0) radix = 10;
  size_t length = 0;
  while (length < text.size() && digit_value(text[length]) < radix) ++length;
  if (length == 0 || radix < 2 || radix > 36) return NAN;
  const double magnitude = digits_to_number(text.first(length), radix);
  return negative ? -magnitude : magnitude;
}

Value parse_int(Runtime& rt, const NativeCall& call) {
  if (call[0].is_number() && (call[1].is_undefined() || call[1] == Value::smi(10))) {
    if (call[0].is_smi()) return call[0];
    // Between these a number is written without an exponent, and its integer part exactly.
    const double number = call[0].as_number();
    if (std::abs(number) >= 1e-6 && std::abs(number) <= kMaxSafeInteger) return Value::number(rt, std::trunc(number));
  }
  String* text = JS_TRY(to_string(rt, call[0]));
  const int32_t radix = JS_TRY(to_int32(rt, call[1]));
  return Value::number(rt,
                       text->flatten(rt).visit([&](auto units) { return integer_prefix(skip_spaces(units), radix); }));
}

Value parse_float(Runtime& rt, const NativeCall& call) {
  String* text = JS_TRY(to_string(rt, call[0]));
  return Value::number(rt, text->flatten(rt).visit([](auto units) { return decimal_prefix(skip_spaces(units)); }));
}

}  // namespace

void install_number_parsing(Runtime& rt) {
  Installer::for_globals(rt).methods({{"parseFloat", 1, parse_float}, {"parseInt", 2, parse_int}});
}

}  // namespace seafan
