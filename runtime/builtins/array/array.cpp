// The Array constructor, and the array methods that are written in JavaScript with the intrinsics that they use.
#include <numeric>

#include "runtime/builtins/array/array_like.h"
#include "runtime/interpreter/intrinsic_table.h"
#include "runtime/objects/array_buffer.h"
#include "runtime/objects/fast_elements.h"
#include "runtime/operations/iteration.h"

namespace seafan {
namespace {

Maybe<JSArray*> array_for_arguments(Runtime& rt, Arguments arguments) {
  if (arguments.size() != 1 || !arguments[0].is_number()) return JSArray::from_values(rt, arguments);
  const double length = arguments[0].as_number();
  if (static_cast<uint32_t>(wrap_to_int32(length)) != length) return throw_invalid_array_length(rt);
  return JSArray::with_length(rt, length);
}

Value array_constructor(Runtime& rt, const NativeCall& call) {
  if (call.new_target.is_undefined() || call.new_target == Value(call.callee)) {
    return JS_TRY(array_for_arguments(rt, call.arguments));
  }
  JSObject* prototype = JS_TRY(prototype_from_constructor(rt, call.new_target, Builtin::Array));
  JSArray* array = JS_TRY(array_for_arguments(rt, call.arguments));
  JS_TRY(array->set_prototype_of(rt, prototype, OnRefusal::Throw));
  return array;
}

Value array_is_array(Runtime& rt, const NativeCall& call) { return intrinsic_IsArray(rt, call.arguments); }

Value array_of(Runtime& rt, const NativeCall& call) {
  if (call.receiver == Value(rt.constructor(Builtin::Array)) || !is_constructor(call.receiver)) {
    return JSArray::from_values(rt, call.arguments);
  }
  const size_t count = call.arguments.size();
  const ArrayLike result(rt, JS_TRY(construct(rt, call.receiver, {Value::smi(count)})).as<JSObject>(), count);
  for (size_t i = 0; i < count; ++i) JS_TRY(result.define(i, call[i]));
  JS_TRY(result.set_length(count));
  return result.object;
}

JSObject* make_unscopables(Runtime& rt) {
  JSObject* names = JSObject::make_with_prototype(rt, nullptr);
  for (const char* name : {"at", "copyWithin", "entries", "fill", "find", "findIndex", "findLast", "findLastIndex",
                           "flat", "flatMap", "includes", "keys", "toReversed", "toSorted", "toSpliced", "values"}) {
    names->put(rt, PropertyKey::from_latin1(rt, name), Value::boolean(true));
  }
  return names;
}

Value call_captured_method(Runtime& rt, const NativeCall& outer) {
  return call(rt, outer.callee->captured(0), outer.callee->captured(1));
}

// Undefined if `items` has no such method, else a stand-in whose method calls the one that was read here.
Value with_method_read(Runtime& rt, Value items, WellKnown name) {
  if (items.is_nullish()) return throw_type_error(rt, "{} is not iterable", describe(rt, items));
  const Value method = JS_TRY(get_method(rt, items, rt.symbol(name)));
  if (method.is_undefined()) return method;
  JSObject* iterable = JSObject::make<JSObject>(rt, nullptr, CellKind::Object);
  iterable->put(rt, rt.symbol(name), JSFunction::make_native(rt, call_captured_method, "", 0, {method, items}));
  return iterable;
}

}  // namespace

Value intrinsic_IsArray(Runtime& rt, Arguments arguments) { return Value::boolean(JS_TRY(is_array(rt, arguments[0]))); }

Value intrinsic_ArrayConstructor(Runtime& rt, Arguments) { return rt.constructor(Builtin::Array); }

Value intrinsic_HasDefaultSpecies(Runtime& rt, Arguments arguments) {
  return Value::boolean(has_default_species(rt, arguments[0].as<JSObject>()));
}

Value intrinsic_ArraySpeciesCreate(Runtime& rt, Arguments arguments) {
  return JS_TRY(ArrayLike(rt, arguments[0].as<JSObject>(), 0).create_species(arguments[1].as_number())).object;
}

// Reads Symbol.iterator now. Gives undefined if there is none, else something for `for-of` that does not read it again.
Value intrinsic_AsIterable(Runtime& rt, Arguments arguments) {
  const Value items = arguments[0];
  if (is_fast_iterable(rt, items)) return items;
  return with_method_read(rt, items, WellKnown::iterator);
}

// The same for `for await`.
Value intrinsic_AsAsyncIterable(Runtime& rt, Arguments arguments) {
  const Value iterable = JS_TRY(with_method_read(rt, arguments[0], WellKnown::asyncIterator));
  return iterable.is_undefined() ? with_method_read(rt, arguments[0], WellKnown::iterator) : iterable;
}

// Of a typed array, or of a dense array that a builtin has made.
Value intrinsic_CopyElements(Runtime& rt, Arguments arguments) {
  if (auto* array = arguments[0].try_as<JSArray>()) return slice_elements(rt, array, 0, array->length());
  const auto* source = arguments[0].as<JSTypedArray>();
  JSTypedArray* copy = JS_TRY(JSTypedArray::make(rt, source->elements_kind(), source->length.value));
  std::copy_n(source->data, copy->buffer->byte_length.value, copy->data);
  return copy;
}

// (object, length): a copy of a plain array of that length with neither holes nor undefined; else undefined.
Value intrinsic_DenseElements(Runtime& rt, Arguments arguments) {
  JSArray* array = as_plain_array(rt, arguments[0]);
  if (!array || array->length() != arguments[1].as_number()) return Value::undefined();
  const ElementsKind kind = array->elements_kind();
  const auto is_missing = [kind](uint64_t word) {
    return word == hole_word(kind) || word == Value::undefined().bits();
  };
  if (std::any_of(element_words(array), element_words(array) + array->length(), is_missing)) return Value::undefined();
  return slice_elements(rt, array, 0, array->length());
}

// Sorts a dense array in the default order, converting each element only once.
Value intrinsic_SortAsStrings(Runtime& rt, Arguments arguments) {
  auto* items = arguments[0].as<JSArray>();
  const uint32_t length = items->length();
  if (length < 2) return items;
  RootedVector<String*> texts(rt.heap);
  for (uint32_t i = 0; i < length; ++i) texts.push_back(JS_TRY(to_string(rt, items->element(rt, i))));
  std::vector<uint32_t> order(length);
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(), [&](uint32_t a, uint32_t b) {
    const int difference = texts[a]->compare(rt, texts[b]);
    return difference != 0 ? difference < 0 : a < b;
  });
  JSArray* sorted = JSArray::make(rt, items->elements_kind(), length);
  for (const uint32_t index : order) sorted->push(rt, items->element(rt, index));
  return sorted;
}

void install_array(Runtime& rt) {
  constexpr const char* kScript = "builtins/array/array.js";
  Installer::for_constructor(rt, Builtin::Array, 1, array_constructor)
      .methods({{"isArray", 1, array_is_array}, {"of", 0, array_of}})
      .self_hosted(kScript, {{"from", 1}, {"fromAsync", 1}})
      .species();
  Installer::for_prototype(rt, Builtin::Array)
      .self_hosted(kScript, {{"every", 1},
                             {"filter", 1},
                             {"find", 1},
                             {"findIndex", 1},
                             {"findLast", 1},
                             {"findLastIndex", 1},
                             {"flat", 0},
                             {"flatMap", 1},
                             {"forEach", 1},
                             {"map", 1},
                             {"reduce", 1},
                             {"reduceRight", 1},
                             {"some", 1},
                             {"sort", 1},
                             {"toSorted", 1}})
      .value("@@unscopables", make_unscopables(rt), kConfigurable);
}

}  // namespace seafan
