// Arrays and arguments objects.
#pragma once

#include "runtime/objects/object.h"
#include "runtime/runtime.h"

namespace seafan {

// Fast elements hold the hole from `length` up to their capacity.
class JSArray : public JSObject {
 public:
  static constexpr CellKind kKind = CellKind::Array;

  // Of length 0.
  static JSArray* make(Runtime& rt, ElementsKind kind = ElementsKind::PackedSmi, uint32_t capacity = 0);
  // In the narrowest kind, at least `kind`, that holds the values, which may include the hole.
  static JSArray* from_values(Runtime& rt, Arguments values, ElementsKind kind = ElementsKind::PackedSmi);
  // Over a store of that kind which nothing else holds.
  static JSArray* with_store(Runtime& rt, ElementsKind kind, Cell* store, uint32_t length) {
    auto* array = static_cast<JSArray*>(rt.heap.allocate_uninitialized(sizeof(JSArray)));
    *static_cast<Cell*>(array) = {rt.array_shape(kind)->id(), CellKind::Array};
    array->properties.init(rt.empty_fixed_array);
    array->elements.init(store);
    array->length_field = {0, length};
    return array;
  }
  // `[first, second]`, in the kind that holds anything.
  static JSArray* pair(Runtime& rt, Value first, Value second) {
    auto* store = static_cast<FixedArray*>(rt.heap.allocate_uninitialized(sizeof(FixedArray) + 2 * sizeof(Value)));
    *static_cast<Cell*>(store) = {2, CellKind::FixedArray};
    store->slots()[0].init(first);
    store->slots()[1].init(second);
    return with_store(rt, ElementsKind::Packed, store, 2);
  }
  // `new Array(length)`
  static JSArray* with_length(Runtime& rt, uint32_t length, ElementsKind kind = ElementsKind::HoleySmi);

  SmiField<uint32_t> length_field;

  uint32_t length() const { return length_field.value; }
  uint32_t capacity() const { return elements->shape_id; }
  // It has fast elements that may be written and added to, it inherits straight from Array.prototype, and
  // Protector::NoElements holds: so its elements are all there is to it.
  bool is_plain(Runtime& rt) const {
    const Shape* own = shape();
    return is_fast(own->elements_kind()) && !own->restrictions() && !own->is_prototype() &&
           own->prototype() == rt.prototype(Builtin::Array) && rt.protector(Protector::NoElements)->holds();
  }
  // For fast elements, below the length. The hole for a hole.
  Value element(Runtime& rt, uint32_t index);
  // These widen the kind and grow the store as needed. For an extensible array with a writable length.
  void set_element(Runtime& rt, uint32_t index, Value value);
  void push(Runtime& rt, Value value);
  // Removes the first elements of a plain array and renumbers the rest; in constant time if the array is large.
  void drop_front(uint32_t count);
  // False if an element that cannot be deleted stopped it.
  bool set_length(Runtime& rt, uint32_t length);
};

static_assert(sizeof(JSArray) == layout::kArraySize);

// The narrowest packed kind that holds `value`; HoleySmi for the hole.
inline ElementsKind elements_kind_for(Value value) {
  if (value.is_smi()) return ElementsKind::PackedSmi;
  if (value.is_hole()) return ElementsKind::HoleySmi;
  return value.is_number() ? ElementsKind::PackedDouble : ElementsKind::Packed;
}

// Remembers the widest kind that the arrays made at one site came to, so that later ones start there.
struct AllocationSite : Cell {
  static constexpr CellKind kKind = CellKind::Record;

  static AllocationSite* make(Runtime& rt, ElementsKind kind);

  ElementsKind elements_kind() const { return static_cast<ElementsKind>(flags); }
  // Reports the transitions of a new array to this site.
  void track(Runtime&, JSArray* array) { array->flags = shape_id; }
  // Tells the site that tracks `array`, if any.
  static void report(Runtime& rt, const JSObject* array, ElementsKind kind);
};

// Both have holey elements. Unless parameters are mapped, the kind is Arguments and the in-object fields are
// `length`, then for sloppy functions `callee`: see Runtime::arguments_shape.
JSObject* make_strict_arguments(Runtime& rt, Arguments values);
JSObject* make_sloppy_arguments(Runtime& rt, Value callee, Arguments values, Context* context,
                                std::span<const int32_t> parameter_slots);

}  // namespace seafan
