// Strings: Latin-1 or UTF-16; flat, a rope of two others, or a slice of another.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "runtime/objects/maybe.h"
#include "support/characters.h"

namespace seafan {

using Latin1Char = uint8_t;

// A string's characters in one run. It points into the cell that owns them, so on the stack it keeps that alive.
struct FlatView {
  const void* characters;
  uint32_t length;
  bool is_two_byte;

  std::span<const Latin1Char> latin1() const { return {static_cast<const Latin1Char*>(characters), length}; }
  std::span<const char16_t> utf16() const { return {static_cast<const char16_t*>(characters), length}; }
  char16_t operator[](uint32_t index) const { return is_two_byte ? utf16()[index] : latin1()[index]; }
  // Calls `use` with the span of the right width.
  template <class Use>
  decltype(auto) visit(Use&& use) const {
    return is_two_byte ? use(utf16()) : use(latin1());
  }
};

class String : public Cell {
 public:
  static constexpr CellKind kKind = CellKind::String;
  static constexpr uint32_t kMaxLength = (1 << 29) - 24;
  static constexpr uint16_t kTwoByteFlag = 1;  // the width of the storage: the characters may still all be Latin-1
  static constexpr uint16_t kInternedFlag = 2;

  // Lengths are at most kMaxLength; a StringBuilder checks that for text of any size.
  static String* from_latin1(Runtime& rt, std::string_view text);
  static String* from_utf8(Runtime& rt, std::string_view text);
  static String* from_utf16(Runtime& rt, std::u16string_view text);
  static String* from_code_unit(Runtime& rt, char16_t unit);
  // For the caller to fill. Char is Latin1Char or char16_t.
  template <class Char>
  static String* make_uninitialized(Runtime& rt, uint32_t length, Char*& characters);
  static Maybe<String*> concat(Runtime& rt, String* left, String* right);

  static String* intern(Runtime& rt, std::string_view latin1);
  static String* intern(Runtime& rt, std::u16string_view text);
  String* intern(Runtime& rt) { return is_interned() ? this : intern_slowly(rt); }

  // Null if finding it would take a look-up.
  const String* known_interned() const {
    return is_interned() ? this : flags & kForwardedFlag ? interned_twin() : nullptr;
  }
  // For one that is no rope. A wide unit may be mistaken for a digit.
  bool starts_with_digit() const { return length_ > 0 && is_decimal_digit(*static_cast<const char*>(characters_)); }

  uint32_t length() const { return length_; }
  bool is_two_byte() const { return flags & kTwoByteFlag; }
  bool is_interned() const { return flags & kInternedFlag; }
  bool is_rope() const { return !characters_; }

  FlatView flatten(Runtime& rt) {
    if (is_rope()) [[unlikely]]
      flatten_rope(rt);
    return {characters_, length_, is_two_byte()};
  }
  // The same for equal strings of either width; never zero.
  uint32_t hash(Runtime& rt) { return hash_ ? hash_ : compute_hash(rt); }
  String* substring(Runtime& rt, uint32_t begin, uint32_t end);
  bool equals(Runtime& rt, String* other) {
    if (this == other) return true;
    return length_ == other->length_ && !(flags & other->flags & kInternedFlag) && has_characters_of(rt, other);
  }
  // Negative, zero or positive, by code units.
  int compare(Runtime& rt, String* other);

  // These two allocate nothing in the heap.
  std::u16string to_utf16() const;
  std::string to_utf8() const;

  // The strings that this one refers to: a rope's halves, the owner of a slice's characters, its interned twin.
  template <class Visit>
  void for_each_part(Visit&& visit) const {
    if (flags & kIndirectFlag) visit(parts()[0]);
    if (is_rope()) visit(parts()[1]);
    if (flags & kForwardedFlag) visit(interned_twin());
  }

 private:
  friend class StringTable;
  static constexpr uint16_t kIndirectFlag = 4;   // parts() follow the cell's fields, instead of characters
  static constexpr uint16_t kForwardedFlag = 8;  // characters_ are now those of an equal, interned string
  static constexpr uint16_t kBufferFlag = 16;    // only holds flattened ropes' characters; hash_ is its capacity

  static String* allocate(Runtime& rt, size_t extra_bytes, uint32_t length, uint16_t flags);
  String** parts() const { return reinterpret_cast<String**>(const_cast<String*>(this) + 1); }
  String* interned_twin() const { return static_cast<String*>(const_cast<void*>(characters_)) - 1; }
  template <class Char>
  void write_to(Char* target) const;
  template <class Char>
  void write_flat_to(Char* target) const;
  template <class Char>
  void flatten_as(Runtime& rt);
  void flatten_rope(Runtime& rt);
  bool has_characters_of(Runtime& rt, String* other);
  uint32_t compute_hash(Runtime& rt);
  String* intern_slowly(Runtime& rt);

  uint32_t hash_;
  uint32_t length_;
  const void* characters_;  // null in a rope
};

}  // namespace seafan
