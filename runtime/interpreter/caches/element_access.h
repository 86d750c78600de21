// What the element handlers do for an index that is within bounds and holds no hole.
#pragma once

#include "runtime/interpreter/caches/named_access.h"

namespace seafan {

constexpr Action typed_action(ElementsKind kind) {
  return static_cast<Action>(static_cast<int>(Action::FirstTypedElement) + static_cast<int>(kind) -
                             static_cast<int>(ElementsKind::Int8));
}

inline ElementsKind typed_kind(Handler handler) {
  return static_cast<ElementsKind>(static_cast<int>(handler.action()) - static_cast<int>(Action::FirstTypedElement) +
                                   static_cast<int>(ElementsKind::Int8));
}

template <class Element>
Element& typed_element(JSTypedArray* array, uint32_t index) {
  return reinterpret_cast<Element*>(array->data)[index];
}

inline bool is_typed_access(Handler handler) {
  return !handler.is_guarded() && handler.action() >= Action::FirstTypedElement;
}

// False if it cannot be done without a call. A negative index, read as unsigned, is out of bounds.
[[gnu::always_inline]] inline bool load_element_quickly(Handler handler, Cell* cell, uint32_t index, Value& result) {
  // Past an array's length its store holds holes, so the capacity will do as the bound.
  if (handler.is(Action::TaggedElement)) [[likely]] {
    const auto* store = static_cast<FixedArray*>(static_cast<JSObject*>(cell)->elements.get());
    return index < store->length() && !(result = store->get(index)).is_hole();
  }
  if (handler.is(Action::DoubleElement)) {
    auto* store = static_cast<FixedDoubleArray*>(static_cast<JSObject*>(cell)->elements.get());
    return index < store->length() && !store->is_hole(index) && encode_double(store->get(index), result);
  }
  auto* array = static_cast<JSTypedArray*>(cell);
  if (!is_typed_access(handler) || index >= array->length.value) return false;
  const auto give = [&](int32_t integer) {
    result = Value::smi(integer);
    return true;
  };
  switch (typed_kind(handler)) {
    case ElementsKind::Int8: return give(typed_element<int8_t>(array, index));
    case ElementsKind::Uint8:
    case ElementsKind::Uint8Clamped: return give(typed_element<uint8_t>(array, index));
    case ElementsKind::Int16: return give(typed_element<int16_t>(array, index));
    case ElementsKind::Uint16: return give(typed_element<uint16_t>(array, index));
    case ElementsKind::Int32: return give(typed_element<int32_t>(array, index));
    case ElementsKind::Uint32: {
      const uint32_t element = typed_element<uint32_t>(array, index);
      return element <= INT32_MAX ? give(static_cast<int32_t>(element)) : encode_double(element, result);
    }
    case ElementsKind::Float32: return encode_double(typed_element<float>(array, index), result);
    case ElementsKind::Float64: return encode_double(typed_element<double>(array, index), result);
    default: return false;
  }
}

[[gnu::always_inline]] inline bool store_typed_quickly(ElementsKind kind, JSTypedArray* array, uint32_t index,
                                                       Value value) {
  const double number = value.is_smi() ? value.as_smi() : value.as_immediate_double();
  if (kind == ElementsKind::Float64) {
    typed_element<double>(array, index) = number;
    return true;
  }
  if (kind == ElementsKind::Float32) {
    typed_element<float>(array, index) = static_cast<float>(number);
    return true;
  }
  if (!value.is_smi() && !(__builtin_fabs(number) < 0x1p63)) return false;
  const auto integer = value.is_smi() ? value.as_smi() : static_cast<int32_t>(static_cast<int64_t>(number));
  switch (kind) {
    case ElementsKind::Int32:
    case ElementsKind::Uint32: typed_element<int32_t>(array, index) = integer; return true;
    case ElementsKind::Int16:
    case ElementsKind::Uint16: typed_element<uint16_t>(array, index) = integer; return true;
    case ElementsKind::Int8:
    case ElementsKind::Uint8: typed_element<uint8_t>(array, index) = integer; return true;
    case ElementsKind::Uint8Clamped:
      if (value.is_smi()) typed_element<uint8_t>(array, index) = std::clamp(integer, 0, UINT8_MAX);
      return value.is_smi();
    default: return false;
  }
}

// False if it cannot be done without a call to the runtime.
[[gnu::always_inline]] inline bool store_element_quickly(Handler handler, Cell* cell, uint32_t index, Value value) {
  const bool is_smi_store = handler.is(Action::SmiElement) && value.is_smi();
  if (is_smi_store || handler.is(Action::TaggedElement)) {
    auto* store = static_cast<FixedArray*>(static_cast<JSObject*>(cell)->elements.get());
    if (index >= store->length() || store->get(index).is_hole()) return false;
    value.is_cell() ? store->set(index, value) : store->slots()[index].init(value);
    return true;
  }
  if (!value.is_smi() && !value.is_immediate_double()) return false;
  if (handler.is(Action::DoubleElement)) {
    auto* store = static_cast<FixedDoubleArray*>(static_cast<JSObject*>(cell)->elements.get());
    if (index >= store->length() || store->is_hole(index)) return false;
    store->set(index, value.is_smi() ? value.as_smi() : value.as_immediate_double());
    return true;
  }
  auto* array = static_cast<JSTypedArray*>(cell);
  return is_typed_access(handler) && index < array->length.value &&
         store_typed_quickly(typed_kind(handler), array, index, value);
}

}  // namespace seafan
