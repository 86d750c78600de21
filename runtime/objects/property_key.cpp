// Symbols, and the step from a string or number to a property key.
#include "runtime/objects/property_key.h"

#include "runtime/objects/tables.h"
#include "runtime/objects/upcalls.h"

namespace seafan {
namespace {

constexpr size_t kMaxIndexDigits = 10;

template <class Text>
std::optional<uint32_t> parse_index(Text text) {
  if (text.empty() || text.size() > kMaxIndexDigits || (text[0] == '0' && text.size() > 1)) return std::nullopt;
  uint64_t index = 0;
  for (const auto unit : text) {
    if (unit < '0' || unit > '9') return std::nullopt;
    index = index * 10 + (unit - '0');
  }
  if (index > PropertyKey::kMaxIndex) return std::nullopt;
  return index;
}

}  // namespace

Symbol* Symbol::make(Runtime& rt, String* description_or_null, uint16_t flags) {
  auto* symbol = rt.heap.allocate<Symbol>(kKind, rt.symbol_shape->id());
  symbol->flags = flags;
  symbol->hash.value = hash_word(++rt.state<ObjectTables>().symbol_count);
  symbol->description.init(description_or_null);
  return symbol;
}

PropertyKey PropertyKey::from_string(Runtime& rt, String* string) {
  if (string->length() <= kMaxIndexDigits) {
    if (const auto parsed = string->flatten(rt).visit([](auto text) { return parse_index(text); }))
      return index(*parsed);
  }
  return name(string->intern(rt));
}

PropertyKey PropertyKey::from_latin1(Runtime& rt, std::string_view text) {
  const std::optional<uint32_t> parsed = parse_index(text);
  return parsed ? index(*parsed) : name(String::intern(rt, text));
}

PropertyKey PropertyKey::from_number(Runtime& rt, double number) {
  if (number >= 0 && number <= kMaxIndex && static_cast<uint32_t>(number) == number)
    return index(static_cast<uint32_t>(number));
  return name(number_to_string(rt, number)->intern(rt));
}

Value PropertyKey::index_to_string(Runtime& rt) const { return number_to_string(rt, as_index()); }

std::string PropertyKey::describe() const {
  if (is_index()) return std::to_string(as_index());
  if (!is_symbol()) return word_.as<String>()->to_utf8();
  const String* description = word_.as<Symbol>()->description.get_or_null();
  const std::string text = description ? description->to_utf8() : "";
  return is_private() ? text : "Symbol(" + text + ")";
}

}  // namespace seafan
