// Intrinsics that throw the errors of the language.
#include "frontend/bytecode/call_site_text.h"
#include "runtime/builtins/builtin.h"
#include "runtime/interpreter/intrinsic_table.h"
#include "runtime/operations/stack_trace.h"

namespace seafan {

Value intrinsic_ThrowConstAssignError(Runtime& rt, Arguments) {
  return throw_type_error(rt, "Assignment to constant variable.");
}

Value intrinsic_RaiseTypeError(Runtime& rt, Arguments arguments) {
  return throw_type_error(rt, "{}", arguments[0].as<String>()->to_utf8());
}

Value intrinsic_RaiseReferenceError(Runtime& rt, Arguments arguments) {
  return throw_error(rt, Builtin::ReferenceError, "{}", arguments[0].as<String>()->to_utf8());
}

// (null or undefined)
Value intrinsic_ThrowCannotDestructure(Runtime& rt, Arguments arguments) {
  const std::string value = describe(rt, arguments[0]);
  std::string source;
  std::string key;
  if (const Activation caller = calling_bytecode(rt); caller.function) {
    source = iterable_text(*caller.function->bytecode, caller.bytecode_offset);
    key = destructured_key_text(*caller.function->bytecode, caller.bytecode_offset);
  }
  if (source.empty()) source = value;
  if (key.empty()) return throw_type_error(rt, "Cannot destructure '{}' as it is {}.", source, value);
  return throw_type_error(rt, "Cannot destructure property '{}' of '{}' as it is {}.", key, source, value);
}

Value intrinsic_ThrowIteratorNotAnObject(Runtime& rt, Arguments) {
  return throw_type_error(rt, "Result of the Symbol.iterator method is not an object");
}

Value intrinsic_ThrowIteratorResultNotAnObject(Runtime& rt, Arguments arguments) {
  return throw_type_error(rt, "Iterator result {} is not an object", describe(rt, arguments[0]));
}

}  // namespace seafan
