// Refuses the locales and options that cannot be obeyed.
#include "runtime/builtins/locale.h"

#include <algorithm>

#include "support/characters.h"

namespace seafan {
namespace {

// Of a list, the first counts: node knows nearly every locale, and so would take that one. Undefined if it is empty.
Value preferred_locale(Runtime& rt, Value locales) {
  if (locales.is_undefined() || locales.is_string()) return locales;
  JSObject* list = JS_TRY(to_object(rt, locales));
  const uint64_t length = JS_TRY(length_of_array_like(rt, list));
  if (length == 0) return Value::undefined();
  const Value first = JS_TRY(list->get(rt, PropertyKey::index(0)));
  if (!first.is_string() && !first.is_object()) return throw_type_error(rt, "Language ID should be string or object.");
  return JS_TRY(to_string(rt, first));
}

// "default" is no language, and is the common way to ask for the default one.
bool means_american_english(std::string tag) {
  std::ranges::transform(tag, tag.begin(), [](char unit) { return is_ascii_letter(unit) ? unit | 0x20 : unit; });
  return tag == "en-us" || tag == "en" || tag == "default";
}

}  // namespace

Maybe<JSObject*> read_locale_arguments(Runtime& rt, const NativeCall& call, Value locales, Value options,
                                       RefusedOptions refused) {
  const char* method = call.callee->info->builtin_name;
  if (const Value locale = JS_TRY(preferred_locale(rt, locales)); locale.is_string()) {
    const std::string tag = locale.as<String>()->to_utf8();
    if (!means_american_english(tag))
      return throw_range_error(rt, "{}: the locale '{}' is not supported; only 'en-US' is", method, tag);
  }
  if (options.is_undefined()) return nullptr;
  JSObject* object = JS_TRY(to_object(rt, options));
  for (const char* name : refused) {
    if (!JS_TRY(object->get(rt, PropertyKey::name(String::intern(rt, name)))).is_undefined())
      return throw_range_error(rt, "{}: the option '{}' is not supported", method, name);
  }
  return object;
}

}  // namespace seafan
