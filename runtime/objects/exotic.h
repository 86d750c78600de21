// The internal methods of exotic objects. Each defaults to the ordinary one. Private symbols never come here.
#pragma once

#include "runtime/objects/object.h"

namespace seafan {

class ExoticBehaviour {
 public:
  virtual Maybe<JSObject*> get_prototype_of(Runtime& rt, JSObject* object) const;
  virtual Maybe<bool> set_prototype_of(Runtime& rt, JSObject* object, JSObject* prototype, OnRefusal refusal) const;
  virtual Maybe<bool> is_extensible(Runtime& rt, JSObject* object) const;
  virtual Maybe<bool> prevent_extensions(Runtime& rt, JSObject* object, OnRefusal refusal) const;
  virtual Maybe<std::optional<PropertyDescriptor>> get_own_property(Runtime& rt, JSObject* object,
                                                                    PropertyKey key) const;
  virtual Maybe<bool> define_own_property(Runtime& rt, JSObject* object, PropertyKey key,
                                          const PropertyDescriptor& descriptor, OnRefusal refusal) const;
  // The defaults of these three go through get_own_property and define_own_property, as the specification's do.
  virtual Maybe<bool> has_property(Runtime& rt, JSObject* object, PropertyKey key) const;
  virtual Value get(Runtime& rt, JSObject* object, PropertyKey key, Value receiver) const;
  virtual Maybe<bool> set(Runtime& rt, JSObject* object, PropertyKey key, Value value, Value receiver,
                          OnRefusal refusal) const;
  virtual Maybe<bool> delete_property(Runtime& rt, JSObject* object, PropertyKey key, OnRefusal refusal) const;
  virtual Status own_keys(Runtime& rt, JSObject* object, KeyVector& keys) const;
};

const ExoticBehaviour& typed_array_behaviour();
const ExoticBehaviour& string_wrapper_behaviour();
const ExoticBehaviour& mapped_arguments_behaviour();
const ExoticBehaviour& module_namespace_behaviour();
const ExoticBehaviour& proxy_behaviour();

// Adds the keys 0 to count - 1, unless no array could list them.
Status list_indices(Runtime& rt, uint32_t count, KeyVector& keys);

// IsCompatiblePropertyDescriptor.
bool is_compatible_descriptor(Runtime& rt, bool extensible, const PropertyDescriptor& wanted,
                              const std::optional<PropertyDescriptor>& current);

}  // namespace seafan
