// Globals that cost nothing until they are used.
#pragma once

#include "runtime/builtins/builtin.h"

namespace seafan {

// A lazy global is an accessor that replaces itself with a data property when it is first read or assigned.
using MakeGlobal = Value (*)(Runtime& rt, PropertyKey name);

template <MakeGlobal make>
Value access_lazy_global(Runtime& rt, const NativeCall& call) {
  const PropertyKey name = PropertyKey::name(call.callee->captured(0));
  const Value value = call.arguments.size() > 0 ? call[0] : JS_TRY(make(rt, name));
  const std::optional<PropertyDescriptor> current = JS_TRY(rt.global_object->get_own_property(rt, name));
  if (current && current->getter == Value(call.callee)) {
    JS_TRY(rt.global_object->define_own_property(rt, name, {.value = value, .writable = true}, OnRefusal::ReturnFalse));
  }
  return value;
}

template <MakeGlobal make>
void define_lazy_globals(Runtime& rt, std::initializer_list<const char*> names) {
  for (const char* text : names) {
    String* name = String::intern(rt, text);
    JSFunction* accessor = JSFunction::make_native(rt, access_lazy_global<make>, text, 0, {name});
    rt.global_object->put_accessor(rt, PropertyKey::name(name), accessor, accessor);
  }
}

}  // namespace seafan
