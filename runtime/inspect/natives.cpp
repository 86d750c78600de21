// V8's natives that look at, or rearrange, values and objects.
#include "runtime/inspect/inspect.h"
#include "runtime/interpreter/intrinsic_table.h"
#include "runtime/objects/elements.h"
#include "runtime/objects/named_properties.h"
#include "runtime/operations/errors.h"

namespace seafan {
namespace {

Maybe<JSObject*> expect_object(Runtime& rt, const char* native, Value argument) {
  if (argument.is_object()) return argument.as<JSObject>();
  return throw_type_error(rt, "%{} expects an object, but got {}", native, brief_text(rt, argument));
}

Value test_elements(Runtime& rt, const char* native, Value argument, bool (*test)(ElementsKind)) {
  return Value::boolean(test(JS_TRY(expect_object(rt, native, argument))->elements_kind()));
}

bool holds_objects(ElementsKind kind) { return kind == ElementsKind::Packed || kind == ElementsKind::Holey; }

}  // namespace

Value intrinsic_DebugPrint(Runtime& rt, Arguments arguments) {
  fmt::print("{}\n", debug_text(rt, arguments[0]));
  return arguments[0];
}

Value intrinsic_IsSmi(Runtime&, Arguments arguments) { return Value::boolean(arguments[0].is_smi()); }

Value intrinsic_HaveSameMap(Runtime& rt, Arguments arguments) {
  const JSObject* first = JS_TRY(expect_object(rt, "HaveSameMap", arguments[0]));
  return Value::boolean(first->shape() == JS_TRY(expect_object(rt, "HaveSameMap", arguments[1]))->shape());
}

Value intrinsic_HasFastProperties(Runtime& rt, Arguments arguments) {
  return Value::boolean(!JS_TRY(expect_object(rt, "HasFastProperties", arguments[0]))->shape()->is_dictionary());
}

Value intrinsic_HasSmiElements(Runtime& rt, Arguments arguments) {
  return test_elements(rt, "HasSmiElements", arguments[0], holds_smis);
}

Value intrinsic_HasDoubleElements(Runtime& rt, Arguments arguments) {
  return test_elements(rt, "HasDoubleElements", arguments[0], holds_doubles);
}

Value intrinsic_HasObjectElements(Runtime& rt, Arguments arguments) {
  return test_elements(rt, "HasObjectElements", arguments[0], holds_objects);
}

Value intrinsic_HasSmiOrObjectElements(Runtime& rt, Arguments arguments) {
  return test_elements(rt, "HasSmiOrObjectElements", arguments[0],
                       [](ElementsKind kind) { return holds_smis(kind) || holds_objects(kind); });
}

Value intrinsic_HasHoleyElements(Runtime& rt, Arguments arguments) {
  return test_elements(rt, "HasHoleyElements", arguments[0], is_holey);
}

Value intrinsic_HasPackedElements(Runtime& rt, Arguments arguments) {
  return test_elements(rt, "HasPackedElements", arguments[0],
                       [](ElementsKind kind) { return is_fast(kind) && !is_holey(kind); });
}

Value intrinsic_HasDictionaryElements(Runtime& rt, Arguments arguments) {
  return test_elements(rt, "HasDictionaryElements", arguments[0],
                       [](ElementsKind kind) { return kind == ElementsKind::Dictionary; });
}

// Libraries call it on any value.
Value intrinsic_ToFastProperties(Runtime& rt, Arguments arguments) {
  auto* object = arguments[0].try_as<JSObject>();
  if (object && can_make_properties_fast(object)) make_properties_fast(rt, object);
  return arguments[0];
}

Value intrinsic_NormalizeElements(Runtime& rt, Arguments arguments) {
  JSObject* object = JS_TRY(expect_object(rt, "NormalizeElements", arguments[0]));
  if (is_typed(object->elements_kind())) return throw_type_error(rt, "%NormalizeElements cannot take a typed array");
  normalize_elements(rt, object);
  return object;
}

Value intrinsic_FlattenString(Runtime& rt, Arguments arguments) {
  if (!arguments[0].is_string())
    return throw_type_error(rt, "%FlattenString expects a string, but got {}", brief_text(rt, arguments[0]));
  arguments[0].as<String>()->flatten(rt);
  return arguments[0];
}

Value intrinsic_InYoungGeneration(Runtime& rt, Arguments arguments) {
  return Value::boolean(arguments[0].is_cell() && rt.heap.is_young(arguments[0].as_cell()));
}

Value intrinsic_CollectGarbage(Runtime& rt, Arguments) {
  rt.heap.collect(Collection::Full, "runtime");
  return Value::undefined();
}

Value intrinsic_SystemBreak(Runtime&, Arguments) {
  std::fflush(stdout);
  __builtin_debugtrap();
  return Value::undefined();
}

Value intrinsic_AbortJS(Runtime& rt, Arguments arguments) {
  if (!arguments[0].is_string())
    return throw_type_error(rt, "%AbortJS expects a string, but got {}", brief_text(rt, arguments[0]));
  std::fflush(stdout);
  fmt::print(stderr, "abort: {}\n", arguments[0].as<String>()->to_utf8());
  std::abort();
}

}  // namespace seafan
