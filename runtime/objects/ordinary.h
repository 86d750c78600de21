// The specification's Ordinary... operations, which exotic objects fall back on. Arrays count as ordinary here.
#pragma once

#include "runtime/objects/exotic.h"
#include "runtime/objects/own_property.h"
#include "runtime/objects/upcalls.h"

namespace seafan {

using OptionalDescriptor = std::optional<PropertyDescriptor>;

// Null if the object treats `key` in the ordinary way.
const ExoticBehaviour* exotic_behaviour_for(const JSObject* object, PropertyKey key);
const ExoticBehaviour* exotic_behaviour(const JSObject* object);

// False, or a TypeError with the message that `explain` gives.
template <class Explain>
Maybe<bool> refuse(Runtime& rt, OnRefusal refusal, Explain explain) {
  if (refusal == OnRefusal::ReturnFalse) return false;
  return throw_type_error(rt, "{}", explain());
}
// The same with a message in which {0} is the key and {1} the object.
Maybe<bool> refuse(Runtime& rt, OnRefusal refusal, const char* message, PropertyKey key, Value object);

inline constexpr char kCannotRedefine[] = "Cannot redefine property: {0}";
inline constexpr char kCannotDelete[] = "Cannot delete property '{0}' of {1}";

namespace ordinary {

Maybe<bool> set_prototype_of(Runtime& rt, JSObject* object, JSObject* prototype, OnRefusal refusal);
// Applies Shape::Restriction bits to the object and all its properties.
void restrict(Runtime& rt, JSObject* object, uint8_t restrictions);
OptionalDescriptor get_own_property(Runtime& rt, JSObject* object, PropertyKey key);
Maybe<bool> define_own_property(Runtime& rt, JSObject* object, PropertyKey key, const PropertyDescriptor& descriptor,
                                OnRefusal refusal);
Value get(Runtime& rt, JSObject* object, PropertyKey key, Value receiver);
Maybe<bool> set(Runtime& rt, JSObject* object, PropertyKey key, Value value, Value receiver, OnRefusal refusal,
                StoreOrigin origin = StoreOrigin::Named);
// OrdinarySetWithOwnDescriptor, once the property has been found or the chain has ended.
Maybe<bool> set_with_descriptor(Runtime& rt, const PropertyDescriptor& found, PropertyKey key, Value value,
                                Value receiver, OnRefusal refusal);
Maybe<bool> delete_property(Runtime& rt, JSObject* object, PropertyKey key, OnRefusal refusal);
void own_keys(JSObject* object, KeyVector& keys);

// Whether a new property would lengthen an array whose length is read-only.
bool is_past_read_only_length(const JSObject* object, PropertyKey key);

}  // namespace ordinary
}  // namespace seafan
