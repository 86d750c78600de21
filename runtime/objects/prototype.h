// Objects that are prototypes: each has a shape of its own, and a watchpoint for the chain that starts at it.
// One with a fast elements kind has no elements.
#pragma once

#include "runtime/objects/object.h"

namespace seafan {

// It passes from each shape of the prototype to the next.
struct PrototypeInfo : Cell {
  static constexpr CellKind kKind = CellKind::Record;

  Ref<Watchpoint> chain;  // a dependent of the next prototype's
  Ref<FixedArray> roots;  // of Shape::root
  Ref<Shape> latest_root;
  SmiField<uint32_t> times_made_fast;
};

// Makes the object a prototype, unless it is one. Null has a PrototypeInfo too.
PrototypeInfo* ensure_prototype_info(Runtime& rt, JSObject* prototype_or_null);
// Leaves dictionary mode, unless the prototype is too large or keeps going back.
void try_to_make_prototype_fast(Runtime& rt, JSObject* prototype);
// Revokes the watchpoint of every chain through the object, if it is a prototype.
void revoke_chains_through(Runtime& rt, const JSObject* object, const char* reason);

// Whether a protector depends on the value of some property by that name.
bool is_protected_name(Runtime& rt, PropertyKey name);
// These revoke the protectors that a change would break, before it is made.
void protect_against_property(Runtime& rt, const JSObject* object, PropertyKey name);
void protect_against_array_property(Runtime& rt, PropertyKey name);
void protect_against_elements(Runtime& rt, const JSObject* prototype);
void protect_against_new_prototype(Runtime& rt, const JSObject* object);

}  // namespace seafan
