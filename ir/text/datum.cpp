#include "ir/text/datum.h"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <utility>

#include "support/source.h"
#include "support/unicode.h"

namespace seafan {
namespace {

std::string quote(std::string_view text) {
  std::string quoted = "\"";
  for (const unsigned char letter : text) {
    if (letter == '"' || letter == '\\') quoted += '\\';
    if (letter == '\n') {
      quoted += "\\n";
    } else if (letter < ' ' || letter == 0x7f) {
      quoted += fmt::format("\\x{:02x}", letter);
    } else {
      quoted += static_cast<char>(letter);
    }
  }
  return quoted + '"';
}

size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const unsigned char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t i = 1; i < row.size(); ++i) {
      const size_t replaced = diagonal + (std::tolower(letter) != std::tolower(static_cast<unsigned char>(b[i - 1])));
      diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

std::span<const Datum> Datum::elements() const {
  return kind == Kind::List || kind == Kind::Choice ? std::span(items) : std::span(this, 1);
}

const Datum* Datum::find(std::string_view wanted) const {
  const auto found = std::ranges::find(items, wanted, &Datum::key);
  return found == items.end() ? nullptr : &*found;
}

void Datum::set(std::string_view name, Datum value) {
  value.key = name;
  items.push_back(std::move(value));
}

std::string to_text(const Datum& datum) {
  switch (datum.kind) {
    case Datum::Kind::Word: return datum.text;
    case Datum::Kind::String: return quote(datum.text);
    case Datum::Kind::Choice: return datum.items.empty() ? "[]" : to_text(datum.items, "|");
    case Datum::Kind::List: return '[' + to_text(datum.items, ", ") + ']';
    case Datum::Kind::Record: return '{' + to_text(datum.items, " ") + '}';
  }
  return {};
}

std::string to_text(std::span<const Datum> items, std::string_view separator) {
  std::string text;
  for (const Datum& item : items) {
    if (&item != items.data()) text += separator;
    text += item.key.empty() ? to_text(item) : item.is_word("true") ? item.key : item.key + '=' + to_text(item);
  }
  return text;
}

std::string InputError::describe(std::string_view name, std::string_view text) const {
  const Source source(std::string(name), to_utf16(text));
  const auto place = static_cast<SourceOffset>(to_utf16(text.substr(0, offset)).size());
  const std::string excerpt = source.excerpt(place, place + 1);
  return fmt::format("{}: error: {}{}", source.describe(place), message, excerpt.substr(excerpt.find('\n')));
}

std::string suggest(std::string_view wrong, std::span<const std::string_view> known) {
  constexpr size_t kFew = 16;
  if (known.empty()) return {};
  const auto distance = [&](std::string_view name) { return edit_distance(wrong, name); };
  const std::string_view nearest = std::ranges::min(known, {}, distance);
  if (distance(nearest) <= (wrong.size() + 1) / 3) return fmt::format("; did you mean '{}'?", nearest);
  if (known.size() > kFew) return {};
  std::string all;
  for (std::string_view name : known) all += fmt::format("{} {}", all.empty() ? "; the choices are" : ",", name);
  return all;
}

}  // namespace seafan
