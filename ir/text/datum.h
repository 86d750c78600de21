// The values that text IR and recordings are both made of, each with its place in the file.
#pragma once

#include <fmt/core.h>

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace seafan {

inline constexpr int kTextVersion = 1;

struct Datum {
  enum class Kind : uint8_t {
    Word,    // 12, Smi, @point
    String,  // "x"
    Choice,  // Smi|Hole
    List,    // [1, 2]
    Record,  // {size=32 is_dictionary}
  };

  static Datum word(std::string_view text) { return {Kind::Word, std::string(text)}; }
  static Datum string(std::string_view text) { return {Kind::String, std::string(text)}; }
  static Datum record() { return {Kind::Record}; }

  bool operator==(const Datum&) const = default;
  bool is_scalar() const { return kind == Kind::Word || kind == Kind::String; }
  bool is_word(std::string_view wanted) const { return kind == Kind::Word && text == wanted; }
  // The items of a list or a choice. Anything else stands for a list of itself.
  std::span<const Datum> elements() const;
  // Of a record. Null if it has none.
  const Datum* find(std::string_view wanted) const;
  void set(std::string_view name, Datum value);

  Kind kind = Kind::Word;
  std::string text;
  std::vector<Datum> items;
  std::string key;    // within a record
  size_t offset = 0;  // in bytes
};

// One fact, such as `shape @point size=40`.
struct Declaration {
  Datum table;
  std::vector<Datum> subject;
  Datum fields = Datum::record();
};

std::string to_text(const Datum& datum);
std::string to_text(std::span<const Datum> items, std::string_view separator);

// What every reader of a file throws.
struct InputError {
  size_t offset;
  std::string message;

  // "name:line:column: error: message", then the line and a caret.
  std::string describe(std::string_view name, std::string_view text) const;
};

template <class... Values>
[[noreturn]] void reject(const Datum& place, fmt::string_view format, const Values&... values) {
  throw InputError{place.offset, fmt::vformat(format, fmt::make_format_args(values...))};
}

// To follow "unknown ...": "; did you mean X?", or all of `known` if they are few, or nothing.
std::string suggest(std::string_view wrong, std::span<const std::string_view> known);

}  // namespace seafan
