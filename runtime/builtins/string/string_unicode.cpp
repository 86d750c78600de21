// The String methods that need Unicode's tables: case, normalization and collation.
#include <unicode/unorm2.h>
#include <unicode/ustring.h>

#include <algorithm>

#include "runtime/builtins/intl/intl.h"
#include "runtime/builtins/string/text.h"

namespace seafan {
namespace {

// Runs an ICU function of the shape (source, length, target, capacity, status), which returns the length that it needs.
template <class Transform>
Value transform_with_icu(Runtime& rt, String* string, Transform transform) {
  const std::u16string source = string->to_utf16();
  std::u16string target(source.size(), u'\0');
  for (size_t capacity = 0; capacity < target.size();) {
    capacity = target.size();
    UErrorCode status = U_ZERO_ERROR;
    const size_t needed = transform(source.data(), source.size(), target.data(), capacity, &status);
    if (needed > String::kMaxLength) return throw_range_error(rt, "Invalid string length");
    target.resize(needed);
  }
  return String::from_utf16(rt, target);
}

template <bool to_upper, class Char>
String* change_ascii_case(Runtime& rt, String* string, std::span<const Char> units) {
  const auto must_change = [](Char unit) { return static_cast<uint8_t>(unit - (to_upper ? 'a' : 'A')) < 26; };
  if (std::none_of(units.begin(), units.end(), must_change)) return string;
  if (units.size() == 1) return rt.one_character_strings[units[0] ^ 0x20];
  Latin1Char* changed = nullptr;
  String* result = String::make_uninitialized(rt, units.size(), changed);
  std::transform(units.begin(), units.end(), changed,
                 [&](Char unit) { return must_change(unit) ? unit ^ 0x20 : unit; });
  return result;
}

template <bool to_upper, bool takes_locale = false>
Value change_case(Runtime& rt, const NativeCall& call) {
  String* string = JS_TRY(string_receiver(rt, call));
  std::string language;
  if (takes_locale && !call[0].is_undefined())
    language = JS_TRY(call_intl(rt, "locales", "languageForCase", {call[0]})).as<String>()->to_utf8();
  return string->flatten(rt).visit([&](auto units) -> Value {
    char16_t all_bits = 0;
    for (const char16_t unit : units) all_bits |= unit;
    if (all_bits < 0x80 && language.empty()) return change_ascii_case<to_upper>(rt, string, units);
    return transform_with_icu(rt, string, [&](auto source, int length, auto target, int capacity, auto status) {
      return (to_upper ? u_strToUpper : u_strToLower)(target, capacity, source, length, language.c_str(), status);
    });
  });
}

Value normalize(Runtime& rt, const NativeCall& call) {
  String* string = JS_TRY(string_receiver(rt, call));
  const std::string form = call[0].is_undefined() ? "NFC" : JS_TRY(to_string(rt, call[0]))->to_utf8();
  const auto load = form == "NFC"    ? unorm2_getNFCInstance
                    : form == "NFD"  ? unorm2_getNFDInstance
                    : form == "NFKC" ? unorm2_getNFKCInstance
                    : form == "NFKD" ? unorm2_getNFKDInstance
                                     : nullptr;
  if (!load) return throw_range_error(rt, "The normalization form should be one of NFC, NFD, NFKC, NFKD.");
  return transform_with_icu(rt, string, [&](auto source, int length, auto target, int capacity, auto status) {
    return unorm2_normalize(load(status), source, length, target, capacity, status);
  });
}

// The length of the text if there is none.
uint32_t find_lone_surrogate(FlatView text, uint32_t index) {
  if (!text.is_two_byte) return text.length;
  while (index < text.length && !is_surrogate(code_point_at(text, index)))
    index += utf16_length(code_point_at(text, index));
  return index;
}

Value is_well_formed(Runtime& rt, const NativeCall& call) {
  const FlatView text = JS_TRY(string_receiver(rt, call))->flatten(rt);
  return Value::boolean(find_lone_surrogate(text, 0) == text.length);
}

Value to_well_formed(Runtime& rt, const NativeCall& call) {
  String* string = JS_TRY(string_receiver(rt, call));
  const FlatView text = string->flatten(rt);
  uint32_t index = find_lone_surrogate(text, 0);
  if (index == text.length) return string;
  std::u16string mended = string->to_utf16();
  for (; index < text.length; index = find_lone_surrogate(text, index + 1)) mended[index] = u'\uFFFD';
  return String::from_utf16(rt, mended);
}

}  // namespace

void install_string_unicode(Runtime& rt) {
  Installer::for_prototype(rt, Builtin::String)
      .methods({
          {"isWellFormed", 0, is_well_formed},
          {"toWellFormed", 0, to_well_formed},
          {"localeCompare", 1, locale_compare},
          {"normalize", 0, normalize},
          {"toLocaleLowerCase", 0, change_case<false, true>},
          {"toLocaleUpperCase", 0, change_case<true, true>},
          {"toLowerCase", 0, change_case<false>},
          {"toUpperCase", 0, change_case<true>},
      });
}

}  // namespace seafan
