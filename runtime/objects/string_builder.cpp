// Collects text outside the heap.
#include "runtime/objects/string_builder.h"

#include <charconv>

#include "runtime/objects/upcalls.h"

namespace seafan {

bool StringBuilder::make_room(size_t count, bool needs_two_bytes) {
  has_overflowed_ |= length_ + count > String::kMaxLength;
  if (has_overflowed_) {
    capacity_ = length_;
    return false;
  }
  const bool is_two_byte = is_two_byte_ || needs_two_bytes;
  const size_t capacity = std::min<size_t>(2 * (length_ + count) + kInlineUnits, String::kMaxLength);
  auto grown = std::make_unique_for_overwrite<char16_t[]>(is_two_byte ? capacity : capacity / 2 + 1);
  if (is_two_byte == is_two_byte_) {
    std::memcpy(grown.get(), units_, length_ << is_two_byte);
  } else {
    std::copy_n(latin1(), length_, grown.get());
  }
  grown_units_ = std::move(grown);
  units_ = grown_units_.get();
  capacity_ = capacity;
  is_two_byte_ = is_two_byte;
  return true;
}

void StringBuilder::append(std::span<const char16_t> text) {
  const bool widens = !is_two_byte_ && !fits_latin1(text);
  if ((widens || text.size() > capacity_ - length_) && !make_room(text.size(), widens)) return;
  if (is_two_byte_) {
    std::copy(text.begin(), text.end(), units_ + length_);
  } else {
    std::copy(text.begin(), text.end(), latin1() + length_);
  }
  length_ += text.size();
}

void StringBuilder::append_code_point(char32_t code_point) {
  if (code_point <= 0xFFFF) return append(static_cast<char16_t>(code_point));
  append(static_cast<char16_t>(0xD800 + ((code_point - 0x10000) >> 10)));
  append(static_cast<char16_t>(0xDC00 + (code_point & 0x3FF)));
}

void StringBuilder::append_integer(int32_t integer) {
  char digits[sizeof("-2147483648")];
  append(std::string_view(digits, std::to_chars(digits, std::end(digits), integer).ptr));
}

Maybe<String*> StringBuilder::finish() {
  if (has_overflowed_) return throw_range_error(rt_, "Invalid string length");
  if (!is_two_byte_) return String::from_latin1(rt_, {reinterpret_cast<const char*>(units_), length_});
  return String::from_utf16(rt_, {units_, length_});
}

}  // namespace seafan
