// Intrinsics for object literals and object patterns: `__proto__:`, spread and rest.
#include <algorithm>

#include "runtime/builtins/builtin.h"
#include "runtime/interpreter/intrinsic_table.h"
#include "runtime/objects/named_properties.h"

namespace seafan {
namespace {

using Exclusions = std::span<const PropertyKey>;

bool contains(Exclusions keys, PropertyKey key) { return std::find(keys.begin(), keys.end(), key) != keys.end(); }

// Whether its shape lists all that it has, in the order of own_keys, and reading that runs no JavaScript.
bool has_only_named_fields(JSObject* object) {
  const Shape* shape = object->shape();
  if (object->kind != CellKind::Object || shape->is_dictionary() || !is_fast(shape->elements_kind())) return false;
  bool is_plain = object->elements->shape_id == 0;
  shape->for_each_property(
      [&](PropertyKey key, FieldInfo field) { is_plain &= field.kind == PropertyKind::Data && !key.is_symbol(); });
  return is_plain;
}

// CopyDataProperties.
Value copy_properties(Runtime& rt, JSObject* target, Value from, Exclusions excluded) {
  if (from.is_nullish()) return target;
  JSObject* source = JS_TRY(to_object(rt, from));
  if (has_only_named_fields(source)) {
    source->shape()->for_each_property([&](PropertyKey key, FieldInfo field) {
      if ((field.attributes & kEnumerable) && !contains(excluded, key))
        target->put(rt, key, source->read_field(rt, field));
    });
    return target;
  }
  KeyVector keys(rt.heap);
  JS_TRY(source->own_keys(rt, keys));
  for (const PropertyKey key : keys) {
    if (contains(excluded, key)) continue;
    const std::optional<PropertyDescriptor> property = JS_TRY(source->get_own_property(rt, key));
    if (property && *property->enumerable) JS_TRY(target->create_data_property(rt, key, JS_TRY(source->get(rt, key))));
  }
  return target;
}

}  // namespace

// (literal, prototype)
Value intrinsic_SetLiteralPrototype(Runtime& rt, Arguments arguments) {
  auto* literal = arguments[0].as<JSObject>();
  // As in V8, an object with no prototype is taken to be meant for a hash table.
  if (arguments[1].is_null()) normalize_properties(rt, literal);
  if (arguments[1].is_object() || arguments[1].is_null())
    JS_TRY(literal->set_prototype_of(rt, arguments[1].try_as<JSObject>(), OnRefusal::Throw));
  return Value::undefined();
}

// (literal, source)
Value intrinsic_CopyDataProperties(Runtime& rt, Arguments arguments) {
  return copy_properties(rt, arguments[0].as<JSObject>(), arguments[1], {});
}

// (source, the keys to leave out...)
Value intrinsic_CreateRestObject(Runtime& rt, Arguments arguments) {
  KeyVector excluded(rt.heap);
  for (const Value key : arguments.from(1)) excluded.push_back(JS_TRY(to_property_key(rt, key)));
  return copy_properties(rt, JSObject::make(rt), arguments[0], excluded);
}

}  // namespace seafan
