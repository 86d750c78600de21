// Decimal text to a number, for either width of string.
#pragma once

#include <double-conversion/string-to-double.h>

#include <cmath>
#include <span>

namespace seafan {

// The longest prefix that is a decimal literal; NaN if there is none.
template <class Char>
double decimal_prefix(std::span<const Char> text) {
  using Converter = double_conversion::StringToDoubleConverter;
  using ConverterChar = std::conditional_t<sizeof(Char) == 1, char, uint16_t>;
  int used = 0;
  return Converter(Converter::ALLOW_TRAILING_JUNK, NAN, NAN, "Infinity", nullptr)
      .StringToDouble(reinterpret_cast<const ConverterChar*>(text.data()), text.size(), &used);
}

}  // namespace seafan
