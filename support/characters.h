// Small questions about single characters, for the parsers of patterns, JSON, numbers and dates.
#pragma once

#include <string>

namespace seafan {

constexpr bool is_decimal_digit(char32_t c) { return c >= '0' && c <= '9'; }
constexpr bool is_ascii_letter(char32_t c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }

// As a digit in a radix up to 36; 36 for what is a digit in none.
constexpr int digit_value(char32_t c) {
  if (is_decimal_digit(c)) return c - '0';
  return is_ascii_letter(c) ? (c | 0x20) - 'a' + 10 : 36;
}

inline void append_code_point(std::u16string& text, char32_t code_point) {
  if (code_point > 0xFFFF) {
    text += static_cast<char16_t>(0xD800 + ((code_point - 0x10000) >> 10));
    code_point = 0xDC00 + (code_point & 0x3FF);
  }
  text += static_cast<char16_t>(code_point);
}

}  // namespace seafan
