// Language tags, and what each locale has.
#include <unicode/locid.h>
#include <unicode/ucal.h>
#include <unicode/ucol.h>
#include <unicode/unumsys.h>

#include "runtime/builtins/intl/icu.h"

namespace seafan {
namespace {

// Undefined if ICU cannot read it.
Value canonicalize(Runtime& rt, const NativeCall& call) {
  IcuStatus status;
  icu::Locale locale = icu::Locale::forLanguageTag(utf8_of(call[0]), status);
  locale.canonicalize(status);
  const auto tag = locale.toLanguageTag<std::string>(status);
  return status.has_failed() ? Value::undefined() : String::from_latin1(rt, tag);
}

// By ICU's names, such as en_US.
Value available_locales(Runtime& rt, const NativeCall&) {
  IcuStatus status;
  return read_names(rt, uloc_openAvailableByType(ULOC_AVAILABLE_WITH_LEGACY_ALIASES, status), status);
}

// ICU lists some by older names, such as "gregorian" for "gregory".
Value as_extension_values(Runtime& rt, const char* key, Value names) {
  auto* list = JS_TRY(names).as<JSArray>();
  for (uint32_t i = 0; i < list->length(); ++i) {
    const std::string name = utf8_of(list->element(rt, i));
    if (const char* value = uloc_toUnicodeLocaleType(key, name.c_str()))
      list->set_element(rt, i, String::from_latin1(rt, value));
  }
  return list;
}

// The locale's own comes first.
Value calendars(Runtime& rt, const NativeCall& call) {
  IcuStatus status;
  UEnumeration* names = ucal_getKeywordValuesForLocale("calendar", locale_of(call[0]).c_str(), false, status);
  return as_extension_values(rt, "ca", read_names(rt, names, status));
}

Value collations(Runtime& rt, const NativeCall& call) {
  IcuStatus status;
  UEnumeration* names = ucol_getKeywordValuesForLocale("collation", locale_of(call[0]).c_str(), false, status);
  return as_extension_values(rt, "co", read_names(rt, names, status));
}

Value default_numbering_system(Runtime& rt, const NativeCall& call) {
  IcuStatus status;
  const icu::LocalUNumberingSystemPointer system(unumsys_open(locale_of(call[0]).c_str(), status));
  JS_TRY(status.check(rt));
  return String::from_latin1(rt, unumsys_getName(system.getAlias()));
}

// Only those with ten digits count.
Value is_numbering_system(Runtime&, const NativeCall& call) {
  IcuStatus status;
  const icu::LocalUNumberingSystemPointer system(unumsys_openByName(utf8_of(call[0]).c_str(), status));
  return Value::boolean(!status.has_failed() && !unumsys_isAlgorithmic(system.getAlias()));
}

}  // namespace

void add_locale_natives(Installer& icu) {
  icu.methods({{"canonicalize", 1, canonicalize},
               {"availableLocales", 0, available_locales},
               {"calendars", 1, calendars},
               {"collations", 1, collations},
               {"defaultNumberingSystem", 1, default_numbering_system},
               {"isNumberingSystem", 1, is_numbering_system}});
}

}  // namespace seafan
