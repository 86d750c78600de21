// \p{...} through ICU, restricted to the properties and exact spellings that JavaScript allows.
#include <unicode/uchar.h>
#include <unicode/uscript.h>
#include <unicode/uset.h>

#include <string>

#include <unicode/utf16.h>
#include "runtime/regexp/char_set.h"
#include "runtime/regexp/class_set.h"
#include "support/function_ref.h"

namespace seafan::regexp {
namespace {

// clang-format off
constexpr UProperty kBinaryProperties[] = {
    UCHAR_ALPHABETIC, UCHAR_ASCII_HEX_DIGIT, UCHAR_BIDI_CONTROL, UCHAR_BIDI_MIRRORED, UCHAR_CASED, UCHAR_CASE_IGNORABLE,
    UCHAR_CHANGES_WHEN_CASEFOLDED, UCHAR_CHANGES_WHEN_CASEMAPPED, UCHAR_CHANGES_WHEN_LOWERCASED,
    UCHAR_CHANGES_WHEN_NFKC_CASEFOLDED, UCHAR_CHANGES_WHEN_TITLECASED, UCHAR_CHANGES_WHEN_UPPERCASED, UCHAR_DASH,
    UCHAR_DEFAULT_IGNORABLE_CODE_POINT, UCHAR_DEPRECATED, UCHAR_DIACRITIC, UCHAR_EMOJI, UCHAR_EMOJI_COMPONENT,
    UCHAR_EMOJI_MODIFIER, UCHAR_EMOJI_MODIFIER_BASE, UCHAR_EMOJI_PRESENTATION, UCHAR_EXTENDED_PICTOGRAPHIC,
    UCHAR_EXTENDER, UCHAR_GRAPHEME_BASE, UCHAR_GRAPHEME_EXTEND, UCHAR_HEX_DIGIT, UCHAR_IDEOGRAPHIC,
    UCHAR_IDS_BINARY_OPERATOR, UCHAR_IDS_TRINARY_OPERATOR, UCHAR_ID_CONTINUE, UCHAR_ID_START, UCHAR_JOIN_CONTROL,
    UCHAR_LOGICAL_ORDER_EXCEPTION, UCHAR_LOWERCASE, UCHAR_MATH, UCHAR_NONCHARACTER_CODE_POINT, UCHAR_PATTERN_SYNTAX,
    UCHAR_PATTERN_WHITE_SPACE, UCHAR_QUOTATION_MARK, UCHAR_RADICAL, UCHAR_REGIONAL_INDICATOR, UCHAR_SOFT_DOTTED,
    UCHAR_S_TERM, UCHAR_TERMINAL_PUNCTUATION, UCHAR_UNIFIED_IDEOGRAPH, UCHAR_UPPERCASE, UCHAR_VARIATION_SELECTOR,
    UCHAR_WHITE_SPACE, UCHAR_XID_CONTINUE, UCHAR_XID_START};
// clang-format on

// ICU's own look-up ignores case and underscores, so its answer is checked against the listed aliases.
bool is_alias(std::string_view name, FunctionRef<const char*(UPropertyNameChoice)> alias_at) {
  for (int choice = U_SHORT_PROPERTY_NAME;; ++choice) {
    const char* alias = alias_at(static_cast<UPropertyNameChoice>(choice));
    if (alias && name == alias) return true;
    if (!alias && choice != U_SHORT_PROPERTY_NAME) return false;
  }
}

CharSet characters_with(UProperty property, int32_t value) {
  UErrorCode status = U_ZERO_ERROR;
  USet* found = uset_openEmpty();
  uset_applyIntPropertyValue(found, property, value, &status);
  CharSet set;
  for (int32_t index = 0; index < uset_getRangeCount(found); ++index) {
    UChar32 first = 0, last = 0;
    uset_getItem(found, index, &first, &last, nullptr, 0, &status);
    set.add(first, last);
  }
  uset_close(found);
  return set;
}

std::optional<CharSet> enumerated_property(UProperty property, std::string_view name) {
  const UProperty naming = property == UCHAR_SCRIPT_EXTENSIONS ? UCHAR_SCRIPT : property;
  const int32_t value = u_getPropertyValueEnum(naming, std::string(name).c_str());
  if (value == UCHAR_INVALID_CODE) return std::nullopt;
  if (!is_alias(name, [&](auto choice) { return u_getPropertyValueName(naming, value, choice); })) return std::nullopt;
  CharSet set = characters_with(property, value);
  // ICU also names scripts that Unicode does not encode.
  if (set.empty()) return std::nullopt;
  return set;
}

std::optional<CharSet> binary_property(std::string_view name) {
  if (name == "Any") return CharSet{{0, kMaxCodePoint}};
  if (name == "ASCII") return CharSet{{0, 0x7F}};
  if (name == "Assigned") return characters_with(UCHAR_GENERAL_CATEGORY_MASK, U_GC_CN_MASK).complement();
  for (const UProperty property : kBinaryProperties) {
    if (is_alias(name, [&](auto choice) { return u_getPropertyName(property, choice); })) {
      return characters_with(property, true);
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<CharSet> unicode_property(std::string_view name, std::string_view value) {
  if (name.empty()) {
    if (auto category = enumerated_property(UCHAR_GENERAL_CATEGORY_MASK, value)) return category;
    return binary_property(value);
  }
  if (name == "General_Category" || name == "gc") return enumerated_property(UCHAR_GENERAL_CATEGORY_MASK, value);
  if (name == "Script" || name == "sc") return enumerated_property(UCHAR_SCRIPT, value);
  if (name == "Script_Extensions" || name == "scx") return enumerated_property(UCHAR_SCRIPT_EXTENSIONS, value);
  return std::nullopt;
}

std::optional<ClassSet> unicode_string_property(std::string_view name) {
  for (int property = UCHAR_BASIC_EMOJI; property <= UCHAR_RGI_EMOJI; ++property) {
    if (name != u_getPropertyName(static_cast<UProperty>(property), U_LONG_PROPERTY_NAME)) continue;
    UErrorCode status = U_ZERO_ERROR;
    const USet* found = u_getBinaryPropertySet(static_cast<UProperty>(property), &status);
    ClassSet set{.may_have_strings = true};
    for (int32_t index = 0; U_SUCCESS(status) && index < uset_getItemCount(found); ++index) {
      UChar32 first = 0, last = 0;
      char16_t units[64];
      const int32_t length = uset_getItem(found, index, &first, &last, units, std::size(units), &status);
      std::u32string text;
      for (int32_t at = 0; at < length;) {
        UChar32 character = 0;
        U16_NEXT(units, at, length, character);
        text += static_cast<char32_t>(character);
      }
      length == 0 ? set.characters.add(first, last) : set.add(std::move(text));
    }
    return set;
  }
  return std::nullopt;
}

}  // namespace seafan::regexp
