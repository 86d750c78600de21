// Shapes, which V8 calls maps: what objects with the same layout share.
#pragma once

#include <optional>

#include "runtime/objects/property_key.h"
#include "runtime/objects/watchpoint.h"
#include "support/function_ref.h"

namespace seafan {

class JSObject;

using Attributes = uint8_t;
inline constexpr Attributes kReadOnly = 0;
inline constexpr Attributes kWritable = 1;
inline constexpr Attributes kEnumerable = 2;
inline constexpr Attributes kConfigurable = 4;
inline constexpr Attributes kDefaultAttributes = kWritable | kEnumerable | kConfigurable;
inline constexpr Attributes kMethodAttributes = kWritable | kConfigurable;

enum class PropertyKind : uint8_t {
  Data,
  Accessor,  // the slot holds an AccessorPair
  Computed,  // data to JavaScript, but kept by the engine: an array's `length`; a function's `name`, `length`,
             // `prototype`
};

// Immutable: redefining half of an accessor makes a new pair.
struct AccessorPair : Cell {
  static constexpr CellKind kKind = CellKind::AccessorPair;
  static AccessorPair* make(Runtime& rt, Value getter, Value setter);

  Slot getter;  // or undefined
  Slot setter;
};

// Where a shape keeps one named property, and what is known of its values.
struct FieldInfo {
  PropertyKind kind;
  Attributes attributes;
  FieldRepresentation representation;
  bool is_constant;   // no object has had it overwritten. Only the runtime's own store may do that first.
  bool is_in_object;  // else in the FixedArray of overflow properties
  uint32_t offset;    // in bytes, from the start of the object or of that array
};

// The part of an object that comes before its in-object slots.
struct ObjectLayout {
  CellKind kind;
  uint32_t size;
  uint64_t raw_words;  // bit n: word n is not a Value

  template <class T>
  static constexpr ObjectLayout of(CellKind kind) {
    return {kind, sizeof(T), T::kRawWords};
  }
};

class Shape : public Cell {
 public:
  static constexpr CellKind kKind = CellKind::Shape;

  // The shared root of a transition tree.
  static Shape* root(Runtime& rt, JSObject* prototype_or_null, ObjectLayout layout, uint32_t in_object_slots = 0,
                     ElementsKind elements = ElementsKind::Holey);
  // The root for object literals of this many properties.
  static Shape* literal_root(Runtime& rt, uint32_t property_count);

  uint32_t id() const { return (reinterpret_cast<uintptr_t>(this) - region_base) / layout::kWord; }
  JSObject* prototype() const { return prototype_.get_or_null(); }
  CellKind instance_kind() const { return instance_kind_; }
  ElementsKind elements_kind() const { return elements_kind_; }
  uint32_t instance_size() const { return instance_size_; }
  uint64_t raw_words() const { return raw_words_; }
  uint32_t property_count() const;
  // Every object of this shape has an overflow store of exactly this length.
  uint32_t overflow_capacity() const;

  // Its objects keep their named properties in a hash table, so it says nothing of them.
  bool is_dictionary() const { return flags & kDictionary; }
  // Replaced by a shape with a more general field. JSObject::migrate moves an object over.
  bool is_deprecated() const { return flags & kDeprecated; }
  // No object has left it yet.
  bool is_stable() const { return !(flags & kUnstable); }
  // It belongs to one object that is some other's prototype. Stores to such an object are never cached.
  bool is_prototype() const { return flags & kPrototype; }
  bool is_extensible() const { return !(flags & kNotExtensible); }
  // Its fast elements may be overwritten, and an array's length changed: it is not frozen, nor its length read-only.
  bool has_writable_elements() const { return !(flags & kReadOnlyElements); }

  std::optional<FieldInfo> find(Runtime& rt, PropertyKey name);
  // In the order of their addition.
  void for_each_property(FunctionRef<void(PropertyKey, FieldInfo)> visit) const;

  // The shape after adding a default data property, if some object has already made that step.
  Shape* find_transition(Runtime& rt, PropertyKey name);
  // The same, making it, or generalizing it to hold `value`, as needed.
  Shape* add_property(Runtime& rt, PropertyKey name, Value value, Attributes attributes = kDefaultAttributes);
  Shape* with_elements_kind(Runtime& rt, ElementsKind kind);
  // This shape, or what has replaced it.
  Shape* updated(Runtime& rt);
  // Whoever moves an object to another shape without the runtime's help has called this first.
  void mark_unstable(Runtime& rt);

  // Holds while is_stable().
  Watchpoint* stability_watchpoint(Runtime& rt);
  // Holds while find(name) gives the same FieldInfo and the shape that added the name is not deprecated.
  Watchpoint* field_watchpoint(Runtime& rt, PropertyKey name);
  // Holds while no object on the prototype chain gains, loses, moves or reconfigures a property, has a constant one
  // overwritten, or changes its prototype or elements kind. Null if the chain has an exotic object.
  // Asking turns the chain's dictionary-mode objects fast, where they can be.
  Watchpoint* prototype_chain_watchpoint(Runtime& rt);

 private:
  enum : uint16_t {
    kDictionary = 1,
    kDeprecated = 2,
    kUnstable = 4,
    kPrototype = 8,
    kNotExtensible = 16,
    kReadOnlyElements = 32,
  };

  uint64_t raw_words_;
  uint32_t instance_size_;
  CellKind instance_kind_;
  ElementsKind elements_kind_;
  Ref<JSObject> prototype_;
};

}  // namespace seafan
