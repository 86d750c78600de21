// Makes and throws errors.
#include "runtime/operations/errors.h"

#include "frontend/bytecode/function_template.h"
#include "runtime/objects/bigint.h"
#include "runtime/operations/stack_trace.h"
#include "support/activity.h"
#include "support/unicode.h"

namespace seafan {
namespace {

std::string peek_text(Runtime& rt, Value holder, PropertyKey key) {
  const Value value = holder.is_object() ? holder.as<JSObject>()->peek(rt, key) : Value::hole();
  return value.is_string() ? value.as<String>()->to_utf8() : "";
}

std::string describe_function(const FunctionInfo& function) {
  constexpr size_t kLongest = 128;
  constexpr size_t kKeptHead = 111;
  constexpr size_t kKeptTail = 2;
  const FunctionTemplate* code = function.code;
  if (!code || code->is_builtin) {
    return fmt::format("function {}() {{ [native code] }}", function.name ? function.name->to_utf8() : "");
  }
  const std::u16string_view text = code->source->text().substr(code->begin, code->end - code->begin);
  if (text.size() <= kLongest) return to_utf8(text);
  return to_utf8(text.substr(0, kKeptHead)) + "...<omitted>..." + to_utf8(text.substr(text.size() - kKeptTail));
}

std::string describe_object(Runtime& rt, JSObject* object) {
  if (is_callable_kind(object->kind)) return describe_function(*static_cast<JSFunction*>(object)->info.get());
  if (object->kind == CellKind::Error) return error_heading(rt, object);
  const Value constructor = object->peek(rt, rt.name<"constructor">());
  const std::string name = constructor.is<JSFunction>() && constructor.as<JSFunction>()->info->name
                               ? constructor.as<JSFunction>()->info->name->to_utf8()
                               : "";
  const bool has_plain_text =
      object->peek(rt, rt.name<"toString">()) == rt.prototype(Builtin::Object)->peek(rt, rt.name<"toString">());
  if (has_plain_text && !name.empty()) return fmt::format("#<{}>", name);
  const std::string tag = peek_text(rt, object, rt.symbol(WellKnown::toStringTag));
  if (!tag.empty()) return fmt::format("[object {}]", tag);
  const CellKind kind = object->kind;
  const bool has_own_tag = kind == CellKind::Array || kind == CellKind::Date || kind == CellKind::RegExp;
  return fmt::format("[object {}]", has_own_tag ? kCellKindNames[static_cast<int>(kind)] : "Object");
}

}  // namespace

JSObject* make_error(Runtime& rt, Builtin type, std::string_view utf8_message) {
  const ChoreScope scope(Chore::Throwing);
  constexpr uint32_t kInObjectSlots = 4;
  const ObjectLayout layout = ObjectLayout::of<JSObject>(CellKind::Error);
  JSObject* error = JSObject::make(rt, Shape::root(rt, rt.prototype(type), layout, kInObjectSlots));
  error->put(rt, rt.name<"message">(), String::from_utf8(rt, utf8_message), kMethodAttributes);
  capture_stack_trace(rt, error);
  return error;
}

Thrown throw_value(Runtime& rt, Value exception) {
  const ChoreScope scope(Chore::Throwing);
  note_throw(rt, exception);
  rt.pending_exception = exception;
  return {};
}

Thrown throw_formatted(Runtime& rt, Builtin type, fmt::string_view format, fmt::format_args values) {
  return throw_value(rt, make_error(rt, type, fmt::vformat(format, values)));
}

Thrown throw_stack_overflow(Runtime& rt) {
  return throw_value(rt, make_error(rt, Builtin::RangeError, "Maximum call stack size exceeded"));
}

Thrown throw_invalid_array_length(Runtime& rt) { return throw_range_error(rt, "Invalid array length"); }

Thrown throw_uninitialized(Runtime& rt, PropertyKey variable) {
  return throw_error(rt, Builtin::ReferenceError, "Cannot access '{}' before initialization", variable.describe());
}

Thrown throw_super_not_called(Runtime& rt) {
  return throw_error(rt, Builtin::ReferenceError,
                     "Must call super constructor in derived class before accessing 'this' or returning from derived "
                     "constructor");
}

Thrown throw_super_already_called(Runtime& rt) {
  return throw_error(rt, Builtin::ReferenceError, "Super constructor may only be called once");
}

Thrown throw_constructor_needs_new(Runtime& rt, JSFunction* constructor) {
  const std::string name = constructor->info->name->to_utf8();
  if (name.empty()) return throw_type_error(rt, "Class constructors cannot be invoked without 'new'");
  return throw_type_error(rt, "Class constructor {} cannot be invoked without 'new'", name);
}

std::string describe(Runtime& rt, Value value) {
  if (value.is_number()) return number_to_string(value.as_number());
  if (value.is_boolean()) return value.is_true() ? "true" : "false";
  if (value.is_string()) return value.as<String>()->to_utf8();
  if (value.is_symbol()) return PropertyKey(value.as<Symbol>()).describe();
  if (value.is_bigint()) return value.as<BigInt>()->describe();
  if (value.is_object()) return describe_object(rt, value.as<JSObject>());
  return value.is_null() ? "null" : "undefined";
}

}  // namespace seafan
