// Array buffers, and the elements of typed arrays.
#include "runtime/objects/array_buffer.h"

#include "runtime/objects/bigint.h"
#include "runtime/objects/ordinary.h"
#include "runtime/objects/upcalls.h"

namespace seafan {
namespace {

static_assert(offsetof(JSArrayBufferView, buffer) == layout::kViewBuffer);
static_assert(offsetof(JSArrayBufferView, data) == layout::kViewData);
static_assert(offsetof(JSArrayBufferView, first_length) == layout::kViewLength);
static_assert(offsetof(JSArrayBufferView, length) == layout::kViewCurrentLength);

// A vector load that straddles two lines is slower, and malloc's alignment would leave that to chance.
constexpr size_t kCacheLine = 64;
uint8_t* on_cache_line(uint8_t* bytes) { return bytes + (-reinterpret_cast<uintptr_t>(bytes) & (kCacheLine - 1)); }

template <class T>
T& item(uint8_t* data, uint32_t index) {
  return reinterpret_cast<T*>(data)[index];
}

// CanonicalNumericIndexString: such a key never reaches the named properties or the prototype.
bool is_numeric(Runtime& rt, PropertyKey key) {
  if (key.is_index()) return true;
  auto* name = key.as_name().try_as<String>();
  constexpr uint32_t kLongestNumber = std::string_view("-0.0000012345678901234567").size();
  if (!name || name->length() == 0 || name->length() > kLongestNumber) return false;
  const char16_t first = name->flatten(rt)[0];
  if ((first < '0' || first > '9') && first != '-' && first != 'I' && first != 'N') return false;
  const std::u16string text = name->to_utf16();
  return text == u"-0" || number_to_string(string_to_number(text)) == name->to_utf8();
}

JSTypedArray* as_typed(JSObject* object) { return static_cast<JSTypedArray*>(object); }

bool is_within(JSObject* object, PropertyKey key) {
  return key.is_index() && key.as_index() < as_typed(object)->length.value;
}

// The value is converted even if the index is out of bounds.
Maybe<bool> convert_and_store(Runtime& rt, JSObject* object, PropertyKey key, Value value) {
  const Value numeric = holds_bigints(object->elements_kind()) ? Value(JS_TRY(to_bigint(rt, value)))
                                                               : Value::number(rt, JS_TRY(to_number(rt, value)));
  if (is_within(object, key)) as_typed(object)->set_element(key.as_index(), numeric);
  return true;
}

class TypedArrayBehaviour final : public ExoticBehaviour {
  // Over a resizable buffer it could gain elements later.
  Maybe<bool> prevent_extensions(Runtime& rt, JSObject* object, OnRefusal refusal) const override {
    if (!as_typed(object)->buffer->is_resizable()) return ExoticBehaviour::prevent_extensions(rt, object, refusal);
    return refuse(rt, refusal, [] { return "Cannot prevent extensions of a typed array over a resizable buffer"; });
  }

  Maybe<OptionalDescriptor> get_own_property(Runtime& rt, JSObject* object, PropertyKey key) const override {
    if (!is_within(object, key)) return ordinary::get_own_property(rt, object, key);
    return OptionalDescriptor(PropertyDescriptor::data(as_typed(object)->element(rt, key.as_index())));
  }

  Maybe<bool> define_own_property(Runtime& rt, JSObject* object, PropertyKey key, const PropertyDescriptor& descriptor,
                                  OnRefusal refusal) const override {
    if (!is_numeric(rt, key)) return ordinary::define_own_property(rt, object, key, descriptor, refusal);
    if (!is_within(object, key)) return refuse(rt, refusal, [] { return "Invalid typed array index"; });
    if (descriptor.is_accessor() || descriptor.configurable == false || descriptor.enumerable == false ||
        descriptor.writable == false)
      return refuse(rt, refusal, kCannotRedefine, key, object);
    return descriptor.value.is_hole() ? true : convert_and_store(rt, object, key, descriptor.value);
  }

  Maybe<bool> has_property(Runtime& rt, JSObject* object, PropertyKey key) const override {
    return is_numeric(rt, key) ? is_within(object, key) : ExoticBehaviour::has_property(rt, object, key);
  }

  Value get(Runtime& rt, JSObject* object, PropertyKey key, Value receiver) const override {
    if (is_within(object, key)) return as_typed(object)->element(rt, key.as_index());
    return is_numeric(rt, key) ? Value::undefined() : ordinary::get(rt, object, key, receiver);
  }

  Maybe<bool> set(Runtime& rt, JSObject* object, PropertyKey key, Value value, Value receiver,
                  OnRefusal refusal) const override {
    if (!is_numeric(rt, key)) return ordinary::set(rt, object, key, value, receiver, refusal);
    if (receiver == Value(object)) return convert_and_store(rt, object, key, value);
    return is_within(object, key) ? ExoticBehaviour::set(rt, object, key, value, receiver, refusal) : true;
  }

  Maybe<bool> delete_property(Runtime& rt, JSObject* object, PropertyKey key, OnRefusal refusal) const override {
    if (is_within(object, key)) return refuse(rt, refusal, kCannotDelete, key, object);
    return ordinary::delete_property(rt, object, key, refusal);
  }

  Status own_keys(Runtime& rt, JSObject* object, KeyVector& keys) const override {
    JS_TRY(list_indices(rt, as_typed(object)->length.value, keys));
    return ExoticBehaviour::own_keys(rt, object, keys);
  }
};

}  // namespace

const ExoticBehaviour& typed_array_behaviour() {
  static constexpr TypedArrayBehaviour kBehaviour;
  return kBehaviour;
}

Maybe<JSArrayBuffer*> JSArrayBuffer::make(Runtime& rt, double byte_length, JSObject* prototype) {
  if (byte_length >= 0 && byte_length <= kMaxByteLength) {
    const auto size = static_cast<uint32_t>(byte_length);
    const bool is_small = size <= kMaxSmallStore;
    if (!is_small) rt.heap.expect_external(size);
    ByteArray* owner = ByteArray::make(rt, is_small ? size : 0);
    uint8_t* bytes = is_small ? owner->bytes() : on_cache_line(rt.heap.allocate_external(owner, size + kCacheLine));
    auto* buffer = JSObject::make<JSArrayBuffer>(rt, prototype);
    buffer->store.init(owner);
    buffer->data = bytes;
    buffer->byte_length.value = size;
    if (bytes) return buffer;
  }
  return throw_range_error(rt, "Array buffer allocation failed");
}

Maybe<JSTypedArray*> JSTypedArray::make(Runtime& rt, ElementsKind kind, double length) {
  if (length < 0 || length * element_size(kind) > JSArrayBuffer::kMaxByteLength)
    return throw_range_error(rt, "Invalid typed array length: {}", number_to_string(length));
  JSArrayBuffer* buffer =
      JS_TRY(JSArrayBuffer::make(rt, length * element_size(kind), rt.prototype(Builtin::ArrayBuffer)));
  const auto builtin = static_cast<Builtin>(static_cast<int>(Builtin::Int8Array) + static_cast<int>(kind) -
                                            static_cast<int>(ElementsKind::Int8));
  Shape* shape = Shape::root(rt, rt.prototype(builtin), ObjectLayout::of<JSTypedArray>(kKind), 0, kind);
  auto* array = static_cast<JSTypedArray*>(JSObject::make(rt, shape));
  array->attach(rt, buffer, 0, static_cast<uint32_t>(length));
  return array;
}

Value JSTypedArray::element(Runtime& rt, uint32_t index) {
  if (index >= length.value) return Value::undefined();
  switch (elements_kind()) {
    case ElementsKind::Int8: return Value::smi(item<int8_t>(data, index));
    case ElementsKind::Uint8:
    case ElementsKind::Uint8Clamped: return Value::smi(item<uint8_t>(data, index));
    case ElementsKind::Int16: return Value::smi(item<int16_t>(data, index));
    case ElementsKind::Uint16: return Value::smi(item<uint16_t>(data, index));
    case ElementsKind::Int32: return Value::smi(item<int32_t>(data, index));
    case ElementsKind::Uint32: return Value::number(rt, item<uint32_t>(data, index));
    case ElementsKind::Float16: return Value::number(rt, static_cast<double>(item<_Float16>(data, index)));
    case ElementsKind::Float32: return Value::number(rt, item<float>(data, index));
    case ElementsKind::Float64: return Value::number(rt, item<double>(data, index));
    case ElementsKind::BigInt64: return BigInt::from_int64(rt, item<int64_t>(data, index));
    case ElementsKind::BigUint64: return BigInt::from_uint64(rt, item<uint64_t>(data, index));
    default: SEAFAN_UNREACHABLE();
  }
}

void JSTypedArray::set_element(uint32_t index, Value numeric) {
  if (index >= length.value) return;
  const ElementsKind kind = elements_kind();
  if (holds_bigints(kind)) {
    item<uint64_t>(data, index) = numeric.as<BigInt>()->to_uint64();
  } else if (kind == ElementsKind::Float64) {
    item<double>(data, index) = numeric.as_number();
  } else if (kind == ElementsKind::Float32) {
    item<float>(data, index) = static_cast<float>(numeric.as_number());
  } else if (kind == ElementsKind::Float16) {
    item<_Float16>(data, index) = static_cast<_Float16>(numeric.as_number());
  } else if (kind == ElementsKind::Uint8Clamped) {
    data[index] = clamp_to_uint8(numeric.as_number());
  } else {
    const int32_t bits = numeric.is_smi() ? numeric.as_smi() : wrap_to_int32(numeric.as_number());
    if (element_size(kind) == 1) data[index] = bits;
    if (element_size(kind) == 2) item<uint16_t>(data, index) = bits;
    if (element_size(kind) == 4) item<int32_t>(data, index) = bits;
  }
}

}  // namespace seafan
