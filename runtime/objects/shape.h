// Shapes, which V8 calls maps: what objects with the same layout share.
#pragma once

#include <optional>

#include "runtime/objects/property_key.h"
#include "runtime/objects/watchpoint.h"
#include "support/function_ref.h"

namespace seafan {

class Dictionary;
class JSObject;
struct ShapeField;
struct FunctionInfo;
struct PrototypeInfo;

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

// The step from a shape to one of its children.
struct Transition {
  enum class Type : uint8_t {
    Root,
    Add,           // key, kind, attributes
    Reconfigure,   // key, kind, attributes
    Elements,      // detail: the ElementsKind
    Prototype,     // key: the prototype, or null
    Restrict,      // detail: Shape::Restriction bits
    ToDictionary,  // only from a root
  };

  Type type;
  PropertyKind kind = PropertyKind::Data;
  uint8_t detail = 0;  // for Add and Reconfigure, the attributes
  Value key = Value::smi(0);

  bool operator==(const Transition&) const = default;
};

class Shape : public Cell {
 public:
  static constexpr CellKind kKind = CellKind::Shape;
  static constexpr uint32_t kMaxInObjectSlots = 128;
  static constexpr uint32_t kMaxFastProperties = 1020;
  static constexpr uint32_t kOverflowGrowth = 3;
  static constexpr uint32_t kFirstTracedWord = 6;

  enum Restriction : uint8_t { kNotExtensible = 16, kSealed = 32, kFrozen = 64, kReadOnlyLength = 128 };
  // On a typed array, that last bit means that its length has changed.
  static constexpr Restriction kChangedLength = kReadOnlyLength;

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
  uint32_t property_count() const { return property_count_; }
  // Every object of this shape has an overflow store of exactly this length.
  uint32_t overflow_capacity() const { return overflow_capacity_; }

  // Its objects keep their named properties in a hash table, so it says nothing of them.
  bool is_dictionary() const { return flags & kDictionary; }
  // Replaced by a shape with a more general field. JSObject::migrate moves an object over.
  bool is_deprecated() const { return flags & kDeprecated; }
  // No object has left it yet.
  bool is_stable() const { return !(flags & kUnstable); }
  // It belongs to one object that is some other's prototype. Stores to such an object are never cached.
  bool is_prototype() const { return flags & kPrototype; }
  bool is_extensible() const { return !(flags & kNotExtensible); }
  // Some property was given attributes that are not configurable. Sealing does not count.
  bool may_pin_properties() const { return flags & kHasPinned; }
  // Each property was added as data, with the default attributes and a string for its name.
  bool has_only_plain_properties() const { return !(flags & kHasSpecial); }
  // Its fast elements may be overwritten, and an array's length changed: it is not frozen, nor its length read-only.
  bool has_writable_elements() const { return !(flags & (kFrozen | kReadOnlyLength)); }

  std::optional<FieldInfo> find(Runtime& rt, PropertyKey name);
  bool has(PropertyKey name) const;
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

  // The rest serves runtime/objects and the tools that inspect it.

  // A root that no other caller gets.
  static Shape* make_root(Runtime& rt, JSObject* prototype_or_null, ObjectLayout layout, uint32_t in_object_slots,
                          ElementsKind elements = ElementsKind::Holey);

  // Counts the runtime's shapes from 1, so that traces can name them without addresses.
  uint32_t serial() const { return serial_; }
  // Null for a root, and for a prototype's shape, which is in no tree.
  Shape* parent() const { return parent_.get_or_null(); }
  Transition transition() const { return {step_type_, step_kind_, step_detail_, step_key_}; }
  // In no fixed order; deprecated ones too. `visit` must not add a child.
  void for_each_child(FunctionRef<void(Shape*)> visit) const;
  uint32_t child_count() const { return child_count_.value; }
  // The function whose bytecode at origin_offset() made this shape; null if the engine did.
  FunctionInfo* origin() const { return origin_.get_or_null(); }
  uint32_t origin_offset() const { return origin_offset_; }

  ObjectLayout layout() const;
  uint32_t in_object_slots() const { return (instance_size_ - fixed_size_) / layout::kWord; }
  uint32_t used_slots() const { return used_slots_; }
  uint8_t restrictions() const { return flags & (kNotExtensible | kSealed | kFrozen | kReadOnlyLength); }
  // What sealing and freezing have left of the attributes.
  Attributes restricted(Attributes attributes) const {
    return attributes & ~(flags & kSealed ? kConfigurable : 0) & ~(flags & kFrozen ? kWritable : 0);
  }
  // Steps from the root that added no property.
  uint32_t detour_count() const { return detour_count_; }
  PrototypeInfo* prototype_info() const { return prototype_info_.get_or_null(); }

  Shape* find_child(Transition step) const;
  // The child, made or generalized as needed so that a field that it adds admits `representation`.
  Shape* follow(Runtime& rt, Transition step, FieldRepresentation representation = FieldRepresentation::Tagged);
  Shape* with_prototype(Runtime& rt, JSObject* prototype_or_null);
  // The same object without its named properties: for one that will keep them in a hash table.
  Shape* as_dictionary(Runtime& rt);
  // Likewise, but for the one object that `info` describes.
  Shape* as_bare_prototype(Runtime& rt, PrototypeInfo* info, bool is_dictionary);
  // Widens a field, which deprecates this shape if the field's bits change their meaning.
  void generalize_field(Runtime& rt, PropertyKey name, FieldRepresentation representation);
  void mark_field_mutable(Runtime& rt, PropertyKey name);
  // For a root: cuts the in-object slots that no shape of its tree uses.
  void drop_unused_slots();
  // The enumerable string keys of a shape that is no dictionary.
  FixedArray* enumerable_names(Runtime& rt);

  // The bits of `flags`.
  enum : uint16_t {
    kDictionary = 1,
    kDeprecated = 2,
    kUnstable = 4,
    kPrototype = 8,
    kHasPinned = 256,
    kHasSpecial = 512
  };

 private:
  static Shape* allocate(Runtime& rt);
  Shape* copy(Runtime& rt) const;
  Shape* make_child(Runtime& rt, Transition step, FieldRepresentation representation);
  Shape* replace_step(Runtime& rt, Transition step, bool restores_parent);
  void link_child(Runtime& rt, Shape* child);
  ShapeField* place_field(Runtime& rt, Transition step, FieldRepresentation representation, const ShapeField* replaced);
  ShapeField* find_field(PropertyKey name) const;
  FieldInfo describe(uint32_t index) const;
  void for_each_in_tree(FunctionRef<void(Shape*)> visit);

  uint64_t raw_words_;
  uint32_t instance_size_;
  CellKind instance_kind_;
  ElementsKind elements_kind_;
  uint16_t fixed_size_;  // the bytes before the in-object slots
  uint32_t property_count_;
  uint32_t used_slots_;  // in the object, then in the overflow store
  uint32_t overflow_capacity_;
  uint32_t serial_;
  uint32_t origin_offset_;
  uint8_t detour_count_;
  Transition::Type step_type_;
  PropertyKind step_kind_;
  uint8_t step_detail_;

  Ref<JSObject> prototype_;
  Ref<Dictionary> fields_;  // name to ShapeField. Descendants append to it, so only the first property_count_ are ours.
  Ref<Shape> parent_;
  Slot step_key_;
  Slot children_;                   // Smi 0, one weak shape, or a FixedArray that is a hash table of them
  SmiField<uint32_t> child_count_;  // dead ones count until the table is rebuilt
  Ref<Watchpoint> stability_;
  Ref<FixedArray> enumerable_names_;
  Ref<PrototypeInfo> prototype_info_;
  Ref<FunctionInfo> origin_;
};

}  // namespace seafan
