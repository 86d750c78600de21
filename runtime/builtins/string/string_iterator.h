// The iterator over a string's code points.
#pragma once

#include "runtime/builtins/string/text.h"

namespace seafan {

struct JSStringIterator : JSObject {
  static constexpr CellKind kKind = CellKind::StringIterator;

  // The next code point as a string, or the hole.
  Value step(Runtime& rt) {
    const uint32_t begin = position.value;
    if (begin == string->length()) return Value::hole();
    const char32_t code_point = code_point_at(string->flatten(rt), begin);
    position.value += utf16_length(code_point);
    return code_point <= 0xFF ? rt.one_character_strings[code_point] : string->substring(rt, begin, position.value);
  }

  Ref<String> string;
  SmiField<uint32_t> position;
};

}  // namespace seafan
