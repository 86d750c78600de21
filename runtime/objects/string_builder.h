// Collects text outside the heap, as Latin-1 until it meets a wider character.
#pragma once

#include <memory>

#include "runtime/objects/string_table.h"

namespace seafan {

class StringBuilder {
 public:
  explicit StringBuilder(Runtime& rt) : rt_(rt) {}
  StringBuilder(const StringBuilder&) = delete;

  void append(char16_t unit) {
    if (length_ == capacity_ || (unit > 0xFF && !is_two_byte_)) [[unlikely]] {
      if (!make_room(1, unit > 0xFF)) return;
    }
    if (is_two_byte_) {
      units_[length_++] = unit;
    } else {
      latin1()[length_++] = static_cast<Latin1Char>(unit);
    }
  }
  void append(std::span<const Latin1Char> text) {
    if (text.size() > capacity_ - length_ && !make_room(text.size(), false)) [[unlikely]]
      return;
    if (is_two_byte_) {
      std::copy(text.begin(), text.end(), units_ + length_);
    } else {
      std::copy(text.begin(), text.end(), latin1() + length_);
    }
    length_ += text.size();
  }
  void append(std::string_view latin1) { append(latin1_span(latin1)); }
  void append(std::span<const char16_t> text);
  void append(FlatView text, uint32_t begin, uint32_t end) {
    text.visit([&](auto units) { append(units.subspan(begin, end - begin)); });
  }
  void append(String* string) { append(string->flatten(rt_), 0, string->length()); }
  void append_code_point(char32_t code_point);
  void append_integer(int32_t integer);

  size_t length() const { return length_; }
  // Past String::kMaxLength it stops growing, and finish() throws a RangeError.
  bool has_overflowed() const { return has_overflowed_; }
  Maybe<String*> finish();

 private:
  static constexpr size_t kInlineUnits = 128;

  Latin1Char* latin1() { return reinterpret_cast<Latin1Char*>(units_); }
  // False if the text would be too long.
  bool make_room(size_t count, bool needs_two_bytes);

  Runtime& rt_;
  char16_t* units_ = inline_units_;
  size_t length_ = 0;
  size_t capacity_ = 2 * kInlineUnits;  // in characters of the present width
  bool is_two_byte_ = false;
  bool has_overflowed_ = false;
  std::unique_ptr<char16_t[]> grown_units_;
  char16_t inline_units_[kInlineUnits];
};

}  // namespace seafan
