// Reading, searching and substituting in flat strings, for the String and RegExp builtins.
#pragma once

#include <optional>

#include "runtime/builtins/builtin.h"
#include "runtime/objects/string_builder.h"

namespace seafan {

constexpr bool is_surrogate(char32_t c) { return c >= 0xD800 && c <= 0xDFFF; }

// A lone surrogate is its own code point.
inline char32_t code_point_at(FlatView text, uint32_t index) {
  const char32_t unit = text[index];
  if (unit >> 10 != 0xD800 >> 10 || index + 1 == text.length || text[index + 1] >> 10 != 0xDC00 >> 10) return unit;
  return 0x10000 + ((unit & 0x3FF) << 10) + (text[index + 1] & 0x3FF);
}
constexpr uint32_t utf16_length(char32_t code_point) { return code_point > 0xFFFF ? 2 : 1; }

// ToString, without a call for what is a string already.
inline Maybe<String*> as_string(Runtime& rt, Value value) {
  if (value.is_string()) [[likely]]
    return value.as<String>();
  return to_string(rt, value);
}

// The receiver of a String.prototype method: anything but null and undefined.
inline Maybe<String*> string_receiver(Runtime& rt, const NativeCall& call) {
  if (call.receiver.is_string()) [[likely]]
    return call.receiver.as<String>();
  JS_TRY(require_coercible_receiver(rt, call));
  return to_string(rt, call.receiver);
}

// `needle` must fit at `index`.
bool occurs_at(FlatView text, FlatView needle, uint32_t index);
// The first occurrence at or after `from`.
std::optional<uint32_t> find_text(FlatView text, FlatView needle, uint32_t from);

// One match, as `$` patterns in a replacement can refer to it.
struct Substitution {
  FlatView subject;
  uint32_t begin;
  uint32_t end;
  // Counts group 0, the whole match.
  uint32_t group_count;
  FunctionRef<void(uint32_t group)> append_group;
  // The object with the named groups, or undefined.
  Value named_groups = Value::undefined();
};

bool has_dollar(FlatView replacement);
// GetSubstitution.
Status append_substitution(Runtime& rt, StringBuilder& result, FlatView replacement, const Substitution& match);

}  // namespace seafan
