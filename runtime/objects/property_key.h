// Symbols, and what names a property: an array index, an interned string or a symbol.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "runtime/objects/string.h"

namespace seafan {

struct Symbol : Cell {
  static constexpr CellKind kKind = CellKind::Symbol;
  // A `#name` or an engine-internal key: always an own property, unseen by proxies and by key lists, and added even
  // to an object that is not extensible.
  static constexpr uint16_t kPrivateFlag = 1;
  static constexpr uint16_t kRegisteredFlag = 2;

  static Symbol* make(Runtime& rt, String* description_or_null, uint16_t flags = 0);

  SmiField<uint32_t> hash;  // where a string has its length
  Ref<String> description;

  bool is_private() const { return flags & kPrivateFlag; }
};

class PropertyKey {
 public:
  static constexpr uint32_t kMaxIndex = 0xFFFFFFFE;

  PropertyKey() = default;
  PropertyKey(Symbol* symbol) : word_(symbol) {}

  static PropertyKey index(uint32_t index) { return PropertyKey(Value::smi(static_cast<int32_t>(index))); }
  // For a symbol, or an interned string that is known to be no array index.
  static PropertyKey name(Value name) { return PropertyKey(name); }
  static PropertyKey from_string(Runtime& rt, String* string);
  static PropertyKey from_latin1(Runtime& rt, std::string_view text);
  static PropertyKey from_number(Runtime& rt, double number);

  bool operator==(const PropertyKey&) const = default;
  bool is_index() const { return word_.is_smi(); }
  bool is_symbol() const { return word_.is_symbol(); }
  bool is_private() const { return is_symbol() && word_.as<Symbol>()->is_private(); }
  uint32_t as_index() const { return static_cast<uint32_t>(word_.as_smi()); }
  // The string or symbol of a key that is no index.
  Value as_name() const { return word_; }

  // The string or symbol that JavaScript sees.
  Value to_value(Runtime& rt) const { return is_index() ? index_to_string(rt) : word_; }
  // For messages: `x`, `3`, `Symbol(x)`, `#x`.
  std::string describe() const;

 private:
  explicit PropertyKey(Value word) : word_(word) {}
  Value index_to_string(Runtime& rt) const;

  Value word_;
};

}  // namespace seafan
