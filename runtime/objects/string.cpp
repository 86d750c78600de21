// Makes, joins, cuts, flattens and compares strings.
#include "runtime/objects/string.h"

#include <algorithm>

#include "runtime/objects/string_table.h"
#include "runtime/objects/upcalls.h"
#include "support/activity.h"
#include "support/short_copy.h"
#include "support/unicode.h"

namespace seafan {
namespace {

// A shorter string is no larger flat than as a rope or slice.
constexpr uint32_t kMinIndirectLength = 17;

bool is_ascii(std::string_view text) {
  return std::all_of(text.begin(), text.end(), [](char unit) { return static_cast<Latin1Char>(unit) < 0x80; });
}

template <class Char, class Source>
void copy_text(std::span<const Source> text, Char* target) {
  if constexpr (sizeof(Char) == sizeof(Source)) {
    copy_bytes(target, text.data(), text.size_bytes());
  } else {
    std::copy(text.begin(), text.end(), target);
  }
}

template <class Char, class Source>
String* copy_as(Runtime& rt, std::span<const Source> text) {
  if (text.empty()) return rt.empty_string;
  if (text.size() == 1 && sizeof(Char) == 1) return rt.one_character_strings[text[0]];
  Char* characters;
  String* string = String::make_uninitialized(rt, text.size(), characters);
  copy_text(text, characters);
  return string;
}

}  // namespace

[[gnu::always_inline]] inline String* String::allocate(Runtime& rt, size_t extra_bytes, uint32_t length,
                                                       uint16_t flags) {
  static_assert(offsetof(String, length_) == layout::kStringLength);
  static_assert(offsetof(String, characters_) == layout::kStringCharacters);
  const size_t size = (sizeof(String) + extra_bytes + layout::kWord - 1) & -size_t{layout::kWord};
  auto* string = static_cast<String*>(rt.heap.allocate_uninitialized(size));
  *static_cast<Cell*>(string) = {rt.string_shape->id(), kKind, 0, flags};
  string->hash_ = 0;
  string->length_ = length;
  string->characters_ = string + 1;
  return string;
}

template <class Char>
String* String::make_uninitialized(Runtime& rt, uint32_t length, Char*& characters) {
  String* string = allocate(rt, size_t{length} * sizeof(Char), length, sizeof(Char) == 2 ? kTwoByteFlag : 0);
  characters = reinterpret_cast<Char*>(string + 1);
  return string;
}

template String* String::make_uninitialized(Runtime&, uint32_t, Latin1Char*&);
template String* String::make_uninitialized(Runtime&, uint32_t, char16_t*&);

String* String::from_latin1(Runtime& rt, std::string_view text) { return copy_as<Latin1Char>(rt, latin1_span(text)); }

String* String::from_utf8(Runtime& rt, std::string_view text) {
  return is_ascii(text) ? from_latin1(rt, text) : from_utf16(rt, seafan::to_utf16(text));
}

String* String::from_utf16(Runtime& rt, std::u16string_view text) {
  const std::span<const char16_t> units = text;
  return fits_latin1(units) ? copy_as<Latin1Char>(rt, units) : copy_as<char16_t>(rt, units);
}

String* String::from_code_unit(Runtime& rt, char16_t unit) {
  return unit <= 0xFF ? rt.one_character_strings[unit] : from_utf16(rt, {&unit, 1});
}

template <class Char>
[[gnu::always_inline]] inline void String::write_flat_to(Char* target) const {
  if (characters_ != target)
    FlatView{characters_, length_, is_two_byte()}.visit([=](auto text) { copy_text(text, target); });
}

// Recurses into the shorter half only, so the depth is logarithmic.
template <class Char>
void String::write_to(Char* target) const {
  const String* string = this;
  while (string->is_rope()) {
    const String* left = string->parts()[0];
    const String* right = string->parts()[1];
    const bool is_left_shorter = left->length_ < right->length_;
    const String* shorter = is_left_shorter ? left : right;
    Char* place = is_left_shorter ? target : target + left->length_;
    shorter->is_rope() ? shorter->write_to(place) : shorter->write_flat_to(place);
    target += is_left_shorter ? left->length_ : 0;
    string = is_left_shorter ? right : left;
  }
  string->write_flat_to(target);
}

Maybe<String*> String::concat(Runtime& rt, String* left, String* right) {
  if (left->length_ == 0) return right;
  if (right->length_ == 0) return left;
  const uint32_t length = left->length_ + right->length_;
  if (length > kMaxLength) [[unlikely]]
    return throw_range_error(rt, "Invalid string length");
  const uint16_t width = (left->flags | right->flags) & kTwoByteFlag;
  if (length < kMinIndirectLength) {
    const auto join = [&](auto* characters) {
      String* joined = make_uninitialized(rt, length, characters);
      // Neither is long enough to be a rope.
      left->write_flat_to(characters);
      right->write_flat_to(characters + left->length_);
      return joined;
    };
    return width ? join(static_cast<char16_t*>(nullptr)) : join(static_cast<Latin1Char*>(nullptr));
  }
  String* rope = allocate(rt, 2 * sizeof(String*), length, width | kIndirectFlag);
  rope->characters_ = nullptr;
  rope->parts()[0] = left;
  rope->parts()[1] = right;
  return rope;
}

// A loop that appends to a string and reads it in turn would copy it again and again. So when the leftmost leaf was a
// rope itself, the new buffer gets spare room, and the next flattening appends in place.
template <class Char>
void String::flatten_as(Runtime& rt) {
  const String* leaf = this;
  while (leaf->is_rope()) leaf = leaf->parts()[0];
  String* buffer = leaf->flags & kIndirectFlag ? leaf->parts()[0] : nullptr;
  const auto* leaf_begin = static_cast<const Char*>(leaf->characters_);
  const bool ends_buffer =
      buffer && (buffer->flags & kBufferFlag) && buffer->is_two_byte() == is_two_byte() &&
      leaf_begin + leaf->length_ == static_cast<const Char*>(buffer->characters_) + buffer->length_;
  const uint32_t added = length_ - leaf->length_;
  Char* characters = const_cast<Char*>(leaf_begin);
  if (ends_buffer && added <= buffer->hash_ - buffer->length_) {
    buffer->length_ += added;
  } else {
    const uint32_t capacity = ends_buffer && added < leaf->length_ ? length_ + length_ / 2 : length_;
    buffer = make_uninitialized(rt, capacity, characters);
    buffer->flags |= kBufferFlag;
    buffer->hash_ = capacity;
    buffer->length_ = length_;
  }
  write_to(characters);
  characters_ = characters;
  parts()[0] = buffer;
  write_barrier_for_all();
}

void String::flatten_rope(Runtime& rt) {
  const ChoreScope scope(Chore::Flattening);
  is_two_byte() ? flatten_as<char16_t>(rt) : flatten_as<Latin1Char>(rt);
}

String* String::substring(Runtime& rt, uint32_t begin, uint32_t end) {
  const uint32_t length = end - begin;
  if (length == length_) return this;
  const FlatView text = flatten(rt);
  if (length < kMinIndirectLength) {
    if (text.is_two_byte) return from_utf16(rt, {text.utf16().data() + begin, length});
    return copy_as<Latin1Char>(rt, text.latin1().subspan(begin, length));
  }
  String* slice = allocate(rt, sizeof(String*), length, (flags & kTwoByteFlag) | kIndirectFlag);
  slice->characters_ = static_cast<const char*>(characters_) + (size_t{begin} << text.is_two_byte);
  slice->parts()[0] = flags & kForwardedFlag ? interned_twin() : flags & kIndirectFlag ? parts()[0] : this;
  return slice;
}

uint32_t String::compute_hash(Runtime& rt) {
  return hash_ = flatten(rt).visit([](auto text) { return hash_characters(text); });
}

bool String::has_characters_of(Runtime& rt, String* other) {
  if (hash_ && other->hash_ && hash_ != other->hash_) return false;
  const FlatView mine = flatten(rt);
  const FlatView theirs = other->flatten(rt);
  return mine.visit([&](auto text) { return has_characters(theirs, text); });
}

int String::compare(Runtime& rt, String* other) {
  const FlatView mine = flatten(rt);
  const FlatView theirs = other->flatten(rt);
  const uint32_t shared = std::min(mine.length, theirs.length);
  const int order = mine.visit([&](auto left) {
    return theirs.visit([&](auto right) -> int {
      if (sizeof(left[0]) == 1 && sizeof(right[0]) == 1) return std::memcmp(left.data(), right.data(), shared);
      const auto [a, b] = std::mismatch(left.begin(), left.begin() + shared, right.begin());
      return a == left.begin() + shared ? 0 : *a - *b;
    });
  });
  return order ? order : static_cast<int>(mine.length - theirs.length);
}

std::u16string String::to_utf16() const {
  std::u16string text(length_, u'\0');
  write_to(text.data());
  return text;
}

std::string String::to_utf8() const {
  if (!is_two_byte()) {
    std::string text(length_, '\0');
    write_to(reinterpret_cast<Latin1Char*>(text.data()));
    if (is_ascii(text)) return text;
  }
  return seafan::to_utf8(to_utf16());
}

}  // namespace seafan
