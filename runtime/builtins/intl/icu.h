// What the natives behind Intl share. The scripts have checked every argument that they pass.
#pragma once

#include <unicode/uenum.h>
#include <unicode/uformattedvalue.h>

#include <memory>
#include <string>

#include "runtime/builtins/builtin.h"

namespace seafan {

// Each adds some of the functions of `icu`.
void add_locale_natives(Installer& icu);
void add_number_natives(Installer& icu);
void add_date_natives(Installer& icu);
void add_phrase_natives(Installer& icu);
void add_collation_natives(Installer& icu);
void add_segment_natives(Installer& icu);

inline std::string utf8_of(Value string) { return string.as<String>()->to_utf8(); }
inline std::u16string utf16_of(Value string) { return string.as<String>()->to_utf16(); }
// ICU's name for a language tag.
std::string locale_of(Value tag);

// Passes as the last argument of any number of ICU's functions; after one fails, the rest do nothing.
struct IcuStatus {
  operator UErrorCode*() { return &code; }
  operator UErrorCode&() { return code; }
  bool has_failed() const { return U_FAILURE(code); }
  Status check(Runtime& rt) const;

  UErrorCode code = U_ZERO_ERROR;
};

// An object that owns something of ICU's, and that only the scripts see.
struct IcuHandle : JSObject {
  static constexpr CellKind kKind = CellKind::HostObject;
  static Value make(Runtime& rt, std::unique_ptr<Payload> payload, size_t more_bytes = 0);

  Ref<Foreign> owned;
};

template <class Pointer>
struct IcuPayload final : Payload {
  explicit IcuPayload(Pointer owner) : pointer(std::move(owner)) {}
  Pointer pointer;
};

// `Pointer` is one of ICU's owning pointers.
template <class Pointer>
Value make_handle(Runtime& rt, Pointer pointer, const IcuStatus& status) {
  JS_TRY(status.check(rt));
  return IcuHandle::make(rt, std::make_unique<IcuPayload<Pointer>>(std::move(pointer)));
}

template <class Pointer>
auto* open_handle(Value handle) {
  return handle.as<IcuHandle>()->owned->as<IcuPayload<Pointer>>().pointer.getAlias();
}

// Runs a function of the shape (target, capacity, status), which returns the length that it needs.
Value read_text(Runtime& rt, FunctionRef<int32_t(char16_t*, int32_t, UErrorCode*)> write);
// An array of its strings. It closes the enumeration.
Value read_names(Runtime& rt, UEnumeration* names, IcuStatus& status);

// The text alone, or an array of it and then four numbers for each field: its category, its kind, its start and end.
Value read_formatted(Runtime& rt, const UFormattedValue* formatted, Value wants_fields, IcuStatus& status);
void push_field(Runtime& rt, JSArray* fields, int32_t category, int32_t kind, int32_t start, int32_t end);

}  // namespace seafan
