// Collects text outside the heap.
#include "runtime/objects/string_table.h"
#include "runtime/operations/errors.h"

namespace seafan {
namespace {

template <class Text, class Char>
void append_converted(Text& text, std::span<const Char> units) {
  const size_t start = text.size();
  text.resize(start + units.size());
  std::copy(units.begin(), units.end(), text.begin() + start);
}

}  // namespace

bool StringBuilder::has_room_for(size_t count) {
  has_overflowed_ |= length() + count > String::kMaxLength;
  return !has_overflowed_;
}

void StringBuilder::widen() {
  if (std::exchange(is_two_byte_, true)) return;
  append_converted(wide_, latin1_span(narrow_));
  narrow_ = std::string();
}

void StringBuilder::append(char16_t unit) {
  if (!has_room_for(1)) return;
  if (unit > 0xFF) widen();
  is_two_byte_ ? wide_.push_back(unit) : narrow_.push_back(static_cast<char>(unit));
}

void StringBuilder::append_code_point(char32_t code_point) {
  if (code_point <= 0xFFFF) return append(static_cast<char16_t>(code_point));
  append(static_cast<char16_t>(0xD800 + ((code_point - 0x10000) >> 10)));
  append(static_cast<char16_t>(0xDC00 + (code_point & 0x3FF)));
}

void StringBuilder::append(std::string_view latin1) { append(latin1_span(latin1)); }

void StringBuilder::append(std::span<const Latin1Char> latin1) {
  if (!has_room_for(latin1.size())) return;
  if (is_two_byte_) return append_converted(wide_, latin1);
  narrow_.append(reinterpret_cast<const char*>(latin1.data()), latin1.size());
}

void StringBuilder::append(std::span<const char16_t> utf16) {
  if (!has_room_for(utf16.size())) return;
  if (!is_two_byte_ && fits_latin1(utf16)) return append_converted(narrow_, utf16);
  widen();
  wide_.append(utf16.data(), utf16.size());
}

void StringBuilder::append(String* string) {
  if (has_room_for(string->length())) append(string->flatten(rt_), 0, string->length());
}

void StringBuilder::append(FlatView text, uint32_t begin, uint32_t end) {
  text.visit([&](auto units) { append(units.subspan(begin, end - begin)); });
}

Maybe<String*> StringBuilder::finish() {
  if (has_overflowed_) return throw_range_error(rt_, "Invalid string length");
  return is_two_byte_ ? String::from_utf16(rt_, wide_) : String::from_latin1(rt_, narrow_);
}

}  // namespace seafan
