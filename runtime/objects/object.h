// JavaScript objects and the specification's internal methods on them.
#pragma once

#include "runtime/heap/heap.h"
#include "runtime/objects/shape.h"

namespace seafan {

using KeyVector = RootedVector<PropertyKey>;

// An absent field is the hole, or an empty optional.
struct PropertyDescriptor {
  Value value = Value::hole();
  Value getter = Value::hole();
  Value setter = Value::hole();
  std::optional<bool> writable;
  std::optional<bool> enumerable;
  std::optional<bool> configurable;

  static PropertyDescriptor data(Value value, Attributes attributes = kDefaultAttributes);
  static PropertyDescriptor accessor(Value getter, Value setter, Attributes attributes);

  bool is_accessor() const { return !getter.is_hole() || !setter.is_hole(); }
  bool is_data() const { return !value.is_hole() || writable.has_value(); }
};

// Whether an operation that JavaScript's rules refuse throws a TypeError, in V8's words, or gives false.
enum class OnRefusal : bool { ReturnFalse, Throw };

enum class IntegrityLevel : uint8_t { Sealed, Frozen };

class JSObject : public Cell {
 public:
  static constexpr uint64_t kRawWords = 0;
  static bool matches(CellKind kind) { return is_object_kind(kind); }

  // Internal fields and in-object slots start as Smi 0.
  static JSObject* make(Runtime& rt, Shape* shape);
  // `{}`
  static JSObject* make(Runtime& rt);
  // Object.create
  static JSObject* make_with_prototype(Runtime& rt, JSObject* prototype_or_null);
  // For a built-in class T that derives from JSObject.
  template <class T>
  static T* make(Runtime& rt, JSObject* prototype, CellKind kind = T::kKind) {
    return static_cast<T*>(make(rt, Shape::root(rt, prototype, ObjectLayout::of<T>(kind))));
  }

  Ref<Cell> properties;  // a FixedArray of overflow properties, or a dictionary
  Ref<Cell> elements;    // as the elements kind says; outside arrays, fast elements are always holey

  ElementsKind elements_kind() const { return shape()->elements_kind(); }
  void set_shape(Shape* shape) {
    shape_id = shape->id();
    write_barrier(this);
  }

  // The internal methods. Each dispatches to ExoticBehaviour where the kind has one.
  Maybe<JSObject*> get_prototype_of(Runtime& rt);
  Maybe<bool> set_prototype_of(Runtime& rt, JSObject* prototype_or_null, OnRefusal refusal);
  Maybe<bool> is_extensible(Runtime& rt);
  Maybe<bool> prevent_extensions(Runtime& rt, OnRefusal refusal);
  Maybe<std::optional<PropertyDescriptor>> get_own_property(Runtime& rt, PropertyKey key);
  Maybe<bool> define_own_property(Runtime& rt, PropertyKey key, const PropertyDescriptor& descriptor,
                                  OnRefusal refusal);
  Maybe<bool> has_property(Runtime& rt, PropertyKey key);
  Value get(Runtime& rt, PropertyKey key, Value receiver);
  Maybe<bool> set(Runtime& rt, PropertyKey key, Value value, Value receiver, OnRefusal refusal);
  Maybe<bool> delete_property(Runtime& rt, PropertyKey key, OnRefusal refusal);
  Status own_keys(Runtime& rt, KeyVector& keys);

  Value get(Runtime& rt, PropertyKey key) { return get(rt, key, this); }
  Maybe<bool> set(Runtime& rt, PropertyKey key, Value value, OnRefusal refusal = OnRefusal::Throw) {
    return set(rt, key, value, this, refusal);
  }
  // `o[key] = value`, which turns an object into a dictionary sooner than `o.name = value` does.
  Maybe<bool> set_keyed(Runtime& rt, PropertyKey key, Value value, OnRefusal refusal);
  Maybe<bool> has_own_property(Runtime& rt, PropertyKey key);
  Maybe<bool> create_data_property(Runtime& rt, PropertyKey key, Value value, OnRefusal refusal = OnRefusal::Throw);
  Maybe<bool> set_integrity_level(Runtime& rt, IntegrityLevel level);
  Maybe<bool> test_integrity_level(Runtime& rt, IntegrityLevel level);
  // The own enumerable string keys as strings, indices included. The list may be cached on the shape: never change it.
  Maybe<FixedArray*> enumerable_own_names(Runtime& rt);

  // Add or overwrite an own property of an ordinary object that the engine is building. They cannot fail.
  void put(Runtime& rt, PropertyKey key, Value value, Attributes attributes = kDefaultAttributes);
  void put_accessor(Runtime& rt, PropertyKey key, Value getter, Value setter, Attributes attributes = kConfigurable);
  // The value of a data property on the prototype chain, found without running JavaScript; else the hole.
  Value peek(Runtime& rt, PropertyKey key);

  // The value of a Data field, or the AccessorPair of an Accessor.
  Value read_field(Runtime& rt, FieldInfo field);
  // Makes the overflow store fit `next`, a transition from the current shape.
  void grow_overflow_for(Runtime& rt, Shape* next);
  // Leaves a deprecated shape for its replacement.
  void migrate(Runtime& rt);

  // Widens fast elements to `kind`.
  void transition_elements(Runtime& rt, ElementsKind kind);
  // Grows fast elements by V8's rule until `index` is within their capacity. False if they should become a dictionary.
  bool grow_elements_for(Runtime& rt, uint32_t index);
};

static_assert(sizeof(JSObject) == layout::kObjectSize);

// Number, Boolean, Symbol and BigInt objects; with the kind StringWrapper, String objects.
struct JSPrimitiveWrapper : JSObject {
  static bool matches(CellKind kind) { return kind == CellKind::PrimitiveWrapper || kind == CellKind::StringWrapper; }
  static JSPrimitiveWrapper* make(Runtime& rt, Value primitive, JSObject* prototype);

  Slot primitive;
};

}  // namespace seafan
