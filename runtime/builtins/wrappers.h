// What the builtins of primitive types share.
#pragma once

#include "runtime/builtins/builtin.h"

namespace seafan {

// thisNumberValue and its kin: the receiver, or the primitive that it wraps, if that is of the wanted type.
inline Value primitive_receiver(Runtime& rt, const NativeCall& call, bool (Value::*is_wanted)() const,
                                const char* type) {
  const auto* wrapper = call.receiver.try_as<JSPrimitiveWrapper>();
  const Value primitive = wrapper ? wrapper->primitive.get() : call.receiver;
  if ((primitive.*is_wanted)()) return primitive;
  return throw_type_error(rt, "{} requires that 'this' be a {}", call.callee->info->builtin_name, type);
}

// What the constructor of a primitive type returns: the primitive itself or, with `new`, a wrapper.
inline Value wrap_if_constructing(Runtime& rt, const NativeCall& call, Value primitive, Builtin type) {
  if (call.new_target.is_undefined()) return primitive;
  return JSPrimitiveWrapper::make(rt, primitive, JS_TRY(prototype_from_constructor(rt, call.new_target, type)));
}

}  // namespace seafan
