// Searching in flat strings, and `$` patterns in replacements.
#include "runtime/builtins/string/text.h"

#include <algorithm>
#include <cstring>

#include "runtime/objects/string_builder.h"
#include "support/characters.h"

namespace seafan {
namespace {

const Latin1Char* find_unit(const Latin1Char* begin, const Latin1Char* end, char16_t unit) {
  return unit > 0xFF ? nullptr : static_cast<const Latin1Char*>(std::memchr(begin, unit, end - begin));
}

// memchr for the unit's larger byte, since zero bytes abound.
const char16_t* find_unit(const char16_t* begin, const char16_t* end, char16_t unit) {
  const int byte = std::max(unit & 0xFF, unit >> 8);
  for (; begin < end; ++begin) {
    const auto* found = static_cast<const char*>(std::memchr(begin, byte, (end - begin) * sizeof(char16_t)));
    if (!found) break;
    begin += (found - reinterpret_cast<const char*>(begin)) / sizeof(char16_t);
    if (*begin == unit) return begin;
  }
  return nullptr;
}

// Texts mostly differ within a few units, sooner than a call of memcmp would return.
template <class Wanted, class Char>
bool starts_with(const Char* text, std::span<const Wanted> wanted) {
  constexpr size_t kFew = 8;
  if (wanted.size() > kFew) return text[0] == wanted[0] && std::equal(wanted.begin(), wanted.end(), text);
  for (size_t i = 0; i < wanted.size(); ++i) {
    if (text[i] != wanted[i]) return false;
  }
  return true;
}

// memmem stays linear on repetitive text. In UTF-16 it may also hit between two units.
template <class Char>
const Char* find_bytes(const Char* begin, const Char* end, const void* needle, size_t length) {
  const auto* stop = reinterpret_cast<const char*>(end);
  for (const auto* from = reinterpret_cast<const char*>(begin);; ++from) {
    from = static_cast<const char*>(memmem(from, stop - from, needle, length * sizeof(Char)));
    if (!from || (stop - from) % sizeof(Char) == 0) return reinterpret_cast<const Char*>(from);
  }
}

template <class Char>
const Char* find_run(const Char* begin, const Char* end, FlatView needle) {
  // memmem first builds a table, which a short text does not repay; nor does a short needle repay changing its width.
  constexpr ptrdiff_t kShortText = 256;
  constexpr uint32_t kShortNeedle = 16;
  if (needle.length > 1 && end - begin > kShortText) {
    if (needle.is_two_byte == (sizeof(Char) == 2)) return find_bytes(begin, end, needle.characters, needle.length);
    if (needle.length > kShortNeedle) {
      if (needle.is_two_byte && !fits_latin1(needle.utf16())) return nullptr;
      const auto converted = needle.visit([](auto wanted) { return std::vector<Char>(wanted.begin(), wanted.end()); });
      return find_bytes(begin, end, converted.data(), converted.size());
    }
  }
  return needle.visit([&](auto wanted) {
    const Char* const last = end - wanted.size() + 1;
    const Char* found = find_unit(begin, last, wanted[0]);
    while (found && !starts_with(found + 1, wanted.subspan(1))) found = find_unit(found + 1, last, wanted[0]);
    return found;
  });
}

// For `$1` to `$99` at `index`, after the dollar sign. Returns how many digits it took.
uint32_t substitute_group(FlatView replacement, uint32_t index, const Substitution& match) {
  const auto exists = [&](uint32_t group) { return group >= 1 && group < match.group_count; };
  const uint32_t first = replacement[index] - '0';
  if (index + 1 < replacement.length && is_decimal_digit(replacement[index + 1])) {
    if (const uint32_t both = first * 10 + (replacement[index + 1] - '0'); exists(both)) {
      match.append_group(both);
      return 2;
    }
  }
  if (!exists(first)) return 0;
  match.append_group(first);
  return 1;
}

Maybe<uint32_t> substitute_named_group(Runtime& rt, StringBuilder& result, FlatView replacement, uint32_t index,
                                       Value groups) {
  if (groups.is_undefined()) return 0;
  const std::optional<uint32_t> close = find_text(replacement, {">", 1, false}, index);
  if (!close) return 0;
  StringBuilder name(rt);
  name.append(replacement, index + 1, *close);
  const Value group = JS_TRY(get_property(rt, groups, PropertyKey::from_string(rt, JS_TRY(name.finish()))));
  if (!group.is_undefined()) result.append(JS_TRY(to_string(rt, group)));
  return *close + 1 - index;
}

// Expands the pattern whose dollar sign is before `index`. Returns how many more characters it has; 0 if it is none.
Maybe<uint32_t> substitute_one(Runtime& rt, StringBuilder& result, FlatView replacement, uint32_t index,
                               const Substitution& match) {
  switch (replacement[index]) {
    case '$': result.append(u'$'); return 1;
    case '&': match.append_group(0); return 1;
    case '`': result.append(match.subject, 0, match.begin); return 1;
    case '\'': result.append(match.subject, match.end, match.subject.length); return 1;
    case '0' ... '9': return substitute_group(replacement, index, match);
    case '<': return substitute_named_group(rt, result, replacement, index, match.named_groups);
    default: return 0;
  }
}

}  // namespace

bool occurs_at(FlatView text, FlatView needle, uint32_t index) {
  return text.visit(
      [&](auto units) { return needle.visit([&](auto wanted) { return starts_with(units.data() + index, wanted); }); });
}

std::optional<uint32_t> find_text(FlatView text, FlatView needle, uint32_t from) {
  if (uint64_t{from} + needle.length > text.length) return std::nullopt;
  if (needle.length == 0) return from;
  return text.visit([&](auto units) -> std::optional<uint32_t> {
    const auto* found = find_run(units.data() + from, units.data() + units.size(), needle);
    if (!found) return std::nullopt;
    return found - units.data();
  });
}

bool has_dollar(FlatView replacement) {
  return replacement.visit([](auto units) { return std::find(units.begin(), units.end(), '$') != units.end(); });
}

Status append_substitution(Runtime& rt, StringBuilder& result, FlatView replacement, const Substitution& match) {
  uint32_t copied = 0;
  for (uint32_t index = 0; index + 1 < replacement.length; ++index) {
    if (replacement[index] != '$') continue;
    result.append(replacement, copied, index);
    const uint32_t taken = JS_TRY(substitute_one(rt, result, replacement, index + 1, match));
    index += taken;
    copied = index + (taken != 0);
  }
  result.append(replacement, copied, replacement.length);
  return Done{};
}

}  // namespace seafan
