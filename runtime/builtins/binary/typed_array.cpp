// The typed array constructors, and the other ways to make and fill a typed array.
#include "runtime/builtins/array/array_like.h"
#include "runtime/builtins/binary/views.h"
#include "runtime/interpreter/intrinsic_table.h"
#include "runtime/interpreter/sites.h"
#include "runtime/objects/bigint.h"

namespace seafan {
namespace {

constexpr const char* kBadLength = "Invalid typed array length: {}";

Maybe<JSTypedArray*> make_view(Runtime& rt, ElementsKind kind, JSObject* prototype, JSArrayBuffer* buffer,
                               uint32_t offset, uint32_t length, bool tracks_length = false) {
  Shape* shape = Shape::root(rt, prototype, ObjectLayout::of<JSTypedArray>(CellKind::TypedArray), 0, kind);
  auto* array = static_cast<JSTypedArray*>(JSObject::make(rt, shape));
  array->attach(rt, buffer, offset, length, tracks_length);
  return array;
}

Maybe<JSTypedArray*> allocate(Runtime& rt, ElementsKind kind, JSObject* prototype, uint64_t length) {
  if (length > JSArrayBuffer::kMaxByteLength / element_size(kind)) return throw_range_error(rt, kBadLength, length);
  JSArrayBuffer* buffer =
      JS_TRY(JSArrayBuffer::make(rt, length * element_size(kind), rt.prototype(Builtin::ArrayBuffer)));
  return make_view(rt, kind, prototype, buffer, 0, length);
}

Maybe<JSTypedArray*> view_buffer(Runtime& rt, const NativeCall& call, ElementsKind kind, JSObject* prototype) {
  constexpr const char* kBadOffset = "Start offset {} is outside the bounds of the buffer";
  constexpr const char* kMisaligned = "{} of {} should be a multiple of {}";
  auto* buffer = call[0].as<JSArrayBuffer>();
  const char* name = call.callee->info->builtin_name;
  const uint32_t size = element_size(kind);
  const uint64_t offset = JS_TRY(to_index(rt, call[1], kBadOffset));
  if (offset % size != 0) return throw_range_error(rt, kMisaligned, "start offset", name, size);
  const uint64_t length = JS_TRY(to_index(rt, call[2], kBadLength));
  JS_TRY(require_attached(rt, buffer));
  const uint64_t available = buffer->byte_length.value;
  if (call[2].is_undefined()) {
    if (available % size != 0 && !buffer->is_resizable())
      return throw_range_error(rt, kMisaligned, "byte length", name, size);
    if (offset > available) return throw_range_error(rt, kBadOffset, offset);
    return make_view(rt, kind, prototype, buffer, offset, (available - offset) / size, buffer->is_resizable());
  }
  if (offset + length * size > available) return throw_range_error(rt, kBadLength, length);
  return make_view(rt, kind, prototype, buffer, offset, length);
}

Value construct_typed_array(Runtime& rt, const NativeCall& call, ElementsKind kind) {
  JS_TRY(require_new(rt, call));
  const uint64_t length = call[0].is_object() ? 0 : JS_TRY(to_index(rt, call[0], kBadLength));
  JSObject* prototype = JS_TRY(prototype_from_constructor(rt, call.new_target, typed_array_class(kind)));
  if (!call[0].is_object()) return JS_TRY(allocate(rt, kind, prototype, length));
  if (call[0].is<JSArrayBuffer>()) return JS_TRY(view_buffer(rt, call, kind, prototype));
  if (auto* source = call[0].try_as<JSTypedArray>()) {
    JS_TRY(require_in_bounds(rt, source));
    JSTypedArray* array = JS_TRY(allocate(rt, kind, prototype, source->length.value));
    JS_TRY(copy_typed_elements(rt, array, 0, source, source->length.value));
    return array;
  }
  const ArrayLike source =
      JS_TRY(ArrayLike::of(rt, JS_TRY(intrinsic_CollectIfIterable(rt, call.arguments)).as<JSObject>()));
  JSTypedArray* array = JS_TRY(allocate(rt, kind, prototype, source.length));
  JS_TRY(copy_array_like(rt, array, 0, source.object, source.length));
  return array;
}

template <ElementsKind kind>
Value typed_array_constructor(Runtime& rt, const NativeCall& call) {
  return construct_typed_array(rt, call, kind);
}

Value abstract_constructor(Runtime& rt, const NativeCall&) {
  return throw_type_error(rt, "Abstract class TypedArray not directly constructable");
}

// TypedArrayCreate.
Maybe<JSTypedArray*> create(Runtime& rt, Value constructor, Arguments arguments) {
  JSTypedArray* array = JS_TRY(as_valid_typed_array(rt, JS_TRY(construct(rt, constructor, arguments))));
  if (arguments.size() == 1 && array->length.value < arguments[0].as_number()) {
    return throw_type_error(rt, "Derived TypedArray constructor created an array which was too small");
  }
  return array;
}

Value typed_array_of(Runtime& rt, const NativeCall& call) {
  JSTypedArray* array = JS_TRY(create(rt, call.receiver, {Value::smi(call.arguments.size())}));
  for (size_t i = 0; i < call.arguments.size(); ++i) {
    array->set_element(i, JS_TRY(to_element(rt, array->elements_kind(), call[i])));
  }
  return array;
}

Status check_same_content(Runtime& rt, const JSTypedArray* a, const JSTypedArray* b) {
  if (holds_bigints(a->elements_kind()) == holds_bigints(b->elements_kind())) return Done{};
  return throw_type_error(rt, "Cannot mix BigInt and other types, use explicit conversions");
}

template <ElementsKind... kinds>
void install_classes(Runtime& rt) {
  for (const auto& [kind, constructor] :
       {std::pair<ElementsKind, NativeFunction>{kinds, typed_array_constructor<kinds>}...}) {
    const Value size = Value::smi(element_size(kind));
    Installer::for_constructor(rt, typed_array_class(kind), 3, constructor).value("BYTES_PER_ELEMENT", size);
    Installer::for_prototype(rt, typed_array_class(kind)).value("BYTES_PER_ELEMENT", size);
  }
}

}  // namespace

Value to_element(Runtime& rt, ElementsKind kind, Value value) {
  if (holds_bigints(kind)) return JS_TRY(to_bigint(rt, value));
  return value.is_number() ? value : Value::number(rt, JS_TRY(to_number(rt, value)));
}

Maybe<JSTypedArray*> as_typed_array(Runtime& rt, Value value) {
  if (value.is<JSTypedArray>()) return value.as<JSTypedArray>();
  return throw_type_error(rt, "this is not a typed array.");
}

Maybe<JSTypedArray*> as_valid_typed_array(Runtime& rt, Value value) {
  JSTypedArray* array = JS_TRY(as_typed_array(rt, value));
  JS_TRY(require_in_bounds(rt, array));
  return array;
}

Maybe<JSTypedArray*> create_typed_species(Runtime& rt, JSTypedArray* exemplar, Arguments arguments) {
  const Value species = JS_TRY(species_constructor(rt, exemplar, typed_array_class(exemplar->elements_kind())));
  JSTypedArray* array = JS_TRY(create(rt, species, arguments));
  JS_TRY(check_same_content(rt, array, exemplar));
  return array;
}

Status copy_typed_elements(Runtime& rt, JSTypedArray* target, uint32_t to, JSTypedArray* source, uint32_t count) {
  JS_TRY(check_same_content(rt, target, source));
  const ElementsKind kind = target->elements_kind();
  if (count == 0) return Done{};
  if (kind == source->elements_kind() || holds_bigints(kind)) {
    std::memmove(target->data + to * element_size(kind), source->data, count * element_size(kind));
    return Done{};
  }
  if (target->buffer.get() == source->buffer.get())
    source = JS_TRY(intrinsic_CopyElements(rt, {source})).as<JSTypedArray>();
  for (uint32_t i = 0; i < count; ++i) target->set_element(to + i, source->element(rt, i));
  return Done{};
}

Status copy_array_like(Runtime& rt, JSTypedArray* target, uint32_t to, JSObject* source, uint32_t count) {
  const ArrayLike items(rt, source, count);
  const ElementsKind kind = target->elements_kind();
  for (uint32_t i = 0; i < count; ++i) target->set_element(to + i, JS_TRY(to_element(rt, kind, JS_TRY(items.get(i)))));
  return Done{};
}

// An array of what an iterable yields; anything else as an object.
Value intrinsic_CollectIfIterable(Runtime& rt, Arguments arguments) {
  const Value iterable = JS_TRY(intrinsic_AsIterable(rt, arguments));
  return iterable.is_undefined() ? JS_TRY(to_object(rt, arguments[0])) : create_array_from_iterable(rt, iterable);
}

Value intrinsic_TypedArrayLength(Runtime& rt, Arguments arguments) {
  return Value::smi(JS_TRY(as_valid_typed_array(rt, arguments[0]))->length.value);
}

Value intrinsic_TypedArrayCreate(Runtime& rt, Arguments arguments) {
  return JS_TRY(create(rt, arguments[0], arguments.from(1)));
}

Value intrinsic_TypedArraySpeciesCreate(Runtime& rt, Arguments arguments) {
  return JS_TRY(create_typed_species(rt, arguments[0].as<JSTypedArray>(), arguments.from(1)));
}

void install_typed_arrays(Runtime& rt) {
  Installer::for_hidden_constructor(rt, Builtin::TypedArray, 0, abstract_constructor)
      .methods({{"of", 0, typed_array_of}})
      .self_hosted("builtins/binary/typed_array.js", {{"from", 1}})
      .species();
  using enum ElementsKind;
  install_classes<Int8, Uint8, Uint8Clamped, Int16, Uint16, Int32, Uint32, Float16, Float32, Float64, BigInt64,
                  BigUint64>(rt);
}

}  // namespace seafan
