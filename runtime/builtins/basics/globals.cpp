// The global values, Boolean, and the prototype of all iterators.
#include <cmath>

#include "runtime/builtins/wrappers.h"

namespace seafan {
namespace {

Value boolean_constructor(Runtime& rt, const NativeCall& call) {
  return wrap_if_constructing(rt, call, Value::boolean(to_boolean(call[0])), Builtin::Boolean);
}

Value boolean_value_of(Runtime& rt, const NativeCall& call) {
  return primitive_receiver(rt, call, &Value::is_boolean, "Boolean");
}

Value boolean_to_string(Runtime& rt, const NativeCall& call) {
  return JS_TRY(to_string(rt, JS_TRY(boolean_value_of(rt, call))));
}

}  // namespace

void install_globals(Runtime& rt) {
  Installer::for_globals(rt)
      .value("globalThis", rt.global_object, kMethodAttributes)
      .value("Infinity", Value::from_double(rt, INFINITY))
      .value("NaN", Value::from_double(rt, NAN))
      .value("undefined", Value::undefined());
  Installer::for_prototype(rt, Builtin::Iterator).methods({{"@@iterator", 0, return_receiver}});
}

void install_boolean(Runtime& rt) {
  Installer::for_constructor(rt, Builtin::Boolean, 1, boolean_constructor);
  Installer::for_prototype(rt, Builtin::Boolean)
      .methods({{"toString", 0, boolean_to_string}, {"valueOf", 0, boolean_value_of}});
}

}  // namespace seafan
