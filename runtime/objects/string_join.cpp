#include "runtime/objects/string_join.h"

#include "runtime/runtime.h"
#include "support/short_copy.h"
#include "support/string_model.h"

namespace seafan {
namespace {

static_assert(kLongestString == String::kMaxLength);

// A longer part may be the text so far of a loop, which must not be copied in each iteration.
constexpr uint32_t kLongestCopied = 64;

bool is_worth_copying(const String* part) { return part->length() <= kLongestCopied && !part->is_rope(); }

template <class Char>
String* copy_parts(Runtime& rt, std::span<const Value> parts, uint32_t length) {
  Char* next = nullptr;
  String* joined = String::make_uninitialized(rt, length, next);
  for (const Value part : parts) {
    const FlatView text = part.as<String>()->flatten(rt);
    if (sizeof(Char) == 1 || text.is_two_byte) {
      copy_bytes(next, text.characters, text.length * sizeof(Char));
    } else {
      std::ranges::copy(text.latin1(), next);
    }
    next += text.length;
  }
  return joined;
}

// Takes from `parts` their first, or as many short ones as they start with.
String* take_piece(Runtime& rt, std::span<const Value>& parts) {
  size_t count = 0;
  uint32_t length = 0;
  bool is_two_byte = false;
  for (; count < parts.size() && is_worth_copying(parts[count].as<String>()); ++count) {
    length += parts[count].as<String>()->length();
    is_two_byte |= parts[count].as<String>()->is_two_byte();
  }
  // The strings of no and of one character are shared.
  if (count < 2 || length < 2) return std::exchange(parts, parts.subspan(1))[0].as<String>();
  const std::span<const Value> taken = std::exchange(parts, parts.subspan(count)).first(count);
  return is_two_byte ? copy_parts<char16_t>(rt, taken, length) : copy_parts<Latin1Char>(rt, taken, length);
}

}  // namespace

String* join_strings(Runtime& rt, std::span<const Value> parts) {
  String* joined = take_piece(rt, parts);
  while (!parts.empty()) {
    String* piece = take_piece(rt, parts);
    if (joined->length() + piece->length() > String::kMaxLength) return rt.empty_string;
    joined = *String::concat(rt, joined, piece);
  }
  return joined;
}

}  // namespace seafan
