// Carries ICU's objects, texts and errors over to JavaScript.
#include "runtime/builtins/intl/icu.h"

#include <unicode/locid.h>

namespace seafan {
namespace {

Value make_string(Runtime& rt, std::u16string_view text) {
  if (text.size() > String::kMaxLength) return throw_range_error(rt, "Invalid string length");
  return String::from_utf16(rt, text);
}

}  // namespace

std::string locale_of(Value tag) {
  IcuStatus status;
  return icu::Locale::forLanguageTag(utf8_of(tag), status).getName();
}

Status IcuStatus::check(Runtime& rt) const {
  if (has_failed()) return throw_range_error(rt, "ICU refused the request: {}", u_errorName(code));
  return Done{};
}

Value IcuHandle::make(Runtime& rt, std::unique_ptr<Payload> payload, size_t more_bytes) {
  constexpr size_t kTypicalBytes = 4096;
  Foreign* foreign = rt.heap.allocate_foreign(std::move(payload), kTypicalBytes + more_bytes);
  auto* handle = JSObject::make<IcuHandle>(rt, nullptr);
  handle->owned.init(foreign);
  return handle;
}

Value read_text(Runtime& rt, FunctionRef<int32_t(char16_t*, int32_t, UErrorCode*)> write) {
  constexpr size_t kUsuallyEnough = 128;
  std::u16string text(kUsuallyEnough, u'\0');
  IcuStatus status;
  do {
    status = {};
    text.resize(write(text.data(), static_cast<int32_t>(text.size()), status));
  } while (status.code == U_BUFFER_OVERFLOW_ERROR);
  JS_TRY(status.check(rt));
  return make_string(rt, text);
}

Value read_names(Runtime& rt, UEnumeration* names, IcuStatus& status) {
  const icu::LocalUEnumerationPointer owner(names);
  JSArray* list = JSArray::make(rt);
  while (const char* name = uenum_next(names, nullptr, status)) list->push(rt, String::from_latin1(rt, name));
  JS_TRY(status.check(rt));
  return list;
}

void push_field(Runtime& rt, JSArray* fields, int32_t category, int32_t kind, int32_t start, int32_t end) {
  for (const int32_t number : {category, kind, start, end}) fields->push(rt, Value::smi(number));
}

Value read_formatted(Runtime& rt, const UFormattedValue* formatted, Value wants_fields, IcuStatus& status) {
  int32_t length = 0;
  const char16_t* units = ufmtval_getString(formatted, &length, status);
  JS_TRY(status.check(rt));
  const Value text = JS_TRY(make_string(rt, {units, static_cast<size_t>(length)}));
  if (!wants_fields.is_true()) return text;
  JSArray* fields = JSArray::from_values(rt, {text});
  const icu::LocalUConstrainedFieldPositionPointer owner(ucfpos_open(status));
  for (auto* field = owner.getAlias(); ufmtval_nextPosition(formatted, field, status);) {
    int32_t start = 0, end = 0;
    ucfpos_getIndexes(field, &start, &end, status);
    push_field(rt, fields, ucfpos_getCategory(field, status), ucfpos_getField(field, status), start, end);
  }
  return fields;
}

}  // namespace seafan
