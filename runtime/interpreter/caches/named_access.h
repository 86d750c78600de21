// Loads and stores of named properties: what each handler does, and the ways to get one.
#pragma once

#include "runtime/interpreter/caches/inline_cache.h"
#include "runtime/interpreter/caches/quiet_access.h"
#include "runtime/objects/field.h"
#include "runtime/objects/named_properties.h"

namespace seafan {

// False if it would have to be a heap number.
inline bool encode_double(double number, Value& word) {
  word = Value::from_bits(std::rotl(std::bit_cast<uint64_t>(number) + tagging::kDoubleBias, tagging::kDoubleRotation));
  return word.is_immediate_double();
}

// The commonest loads, which call nothing. False if the handler is another one or none.
[[gnu::always_inline]] inline bool load_quickly(Handler handler, Cell* cell, Value& result) {
  auto* object = static_cast<JSObject*>(cell);
  if (handler.word().is_smi()) [[likely]] {
    result = handler.slot_in(object);
    return true;
  }
  if (handler.is_guarded()) {
    const Guarded& guarded = Guarded::of(handler);
    const bool is_absent = guarded.inner.is(Action::Absent);
    result = is_absent ? Value::undefined() : guarded.live_target<Cell>();
    return (is_absent || guarded.inner.is(Action::Constant)) && guarded.guard->holds();
  }
  if (handler.is(Action::OverflowField)) {
    result = handler.slot_in(object->properties.get());
    return true;
  }
  if (handler.is(Action::ArrayLength)) {
    result = Value::smi(static_cast<int32_t>(static_cast<JSArray*>(object)->length()));
    return result.as_smi() >= 0;
  }
  if (handler.is(Action::DoubleField))
    return encode_double(std::bit_cast<double>(handler.slot_in(object).get()), result);
  if (!handler.is(Action::StringLength)) return false;
  result = Value::smi(static_cast<int32_t>(static_cast<String*>(cell)->length()));
  return true;
}

// Its objects keep named properties, and not cells for them, in a hash table.
inline bool has_plain_dictionary(const Shape* shape) {
  return shape->is_dictionary() && shape->instance_kind() < CellKind::GlobalObject;
}

// False unless the handler is Dictionary and the table has a data property by that name.
[[gnu::always_inline]] inline bool load_own_entry(Handler handler, Cell* cell, PropertyKey name, Value& result) {
  if (!handler.is(Action::Dictionary)) return false;
  const Dictionary::Entry* entry = named_dictionary(static_cast<JSObject*>(cell))->find(name);
  if (!entry || entry->kind != PropertyKind::Data) return false;
  result = entry->value;
  return true;
}

// The same test without a look at the shape, which is seldom in the processor's cache at a megamorphic site.
inline bool has_plain_dictionary(const Cell* cell) {
  return is_object_kind(cell->kind) && cell->kind < CellKind::GlobalObject &&
         static_cast<const JSObject*>(cell)->properties->is<Dictionary>();
}

// A load through the cache that megamorphic sites share. False if it takes a call.
[[gnu::always_inline]] inline bool load_shared_quickly(const Runtime& rt, Cell* cell, PropertyKey name, Value& result) {
  if (has_plain_dictionary(cell)) return load_own_entry(Action::Dictionary, cell, name, result);
  return load_quickly(MegamorphicCache::find(rt, SiteKind::Load, cell->shape(), name), cell, result);
}

// What a load's handler says of whether the object has the property, if anything.
[[gnu::always_inline]] inline std::optional<bool> presence(Handler handler, LookIn look_in) {
  if (!handler.is_guarded()) return handler.action() < Action::Dictionary ? std::optional(true) : std::nullopt;
  const Guarded& guarded = Guarded::of(handler);
  if (look_in == LookIn::Own) return false;
  return guarded.guard->holds() ? std::optional(!guarded.inner.is(Action::Absent)) : std::nullopt;
}

// The same from the shared cache or the object's hash table.
[[gnu::always_inline]] inline std::optional<bool> has_shared_quickly(const Runtime& rt, JSObject* object,
                                                                     PropertyKey name, LookIn look_in) {
  if (!has_plain_dictionary(object))
    return presence(MegamorphicCache::find(rt, SiteKind::Load, object->shape(), name), look_in);
  const bool is_own = named_dictionary(object)->find(name);
  return is_own || look_in == LookIn::Own ? std::optional(is_own) : std::nullopt;
}

// Overwrites a field, or adds one that there is room for. False if the handler is another one or none.
[[gnu::always_inline]] inline bool store_quickly(Handler handler, Cell* cell, Value value) {
  auto* object = static_cast<JSObject*>(cell);
  Value word;
  if (handler.is_guarded()) {
    const Guarded& guarded = Guarded::of(handler);
    handler = guarded.inner;
    Shape* next = guarded.target.as_weak<Shape>();
    if (!handler.is(Action::AddField) || !guarded.guard->holds() || !next || next->is_deprecated() ||
        !encode_field(handler.representation(), value, word)) {
      return false;
    }
    object->set_shape(next);
  } else if (!handler.is(Action::InObjectField) || !encode_field(handler.representation(), value, word)) {
    return false;
  }
  Cell* host = handler.host_in(object);
  handler.slot_in(host).init(word);
  if (handler.representation() != FieldRepresentation::Double && value.is_cell()) {
    host->write_barrier(&handler.slot_in(host));
  }
  return true;
}

// False unless the key is a symbol, or a string that has been interned and starts with no digit.
[[gnu::always_inline]] inline bool is_known_name(Value key, PropertyKey& name) {
  if (!key.is_string()) {
    name = PropertyKey::name(key);
    return key.is_symbol();
  }
  const String* interned = key.as<String>()->known_interned();
  name = PropertyKey::name(interned);
  return interned && !interned->starts_with_digit();
}

// PropertyKey::from_string, without a call for the usual name.
inline PropertyKey key_for(Runtime& rt, String* string) {
  PropertyKey name;
  return is_known_name(string, name) ? name : PropertyKey::from_string(rt, string);
}

// Whether the shape alone says which named properties its objects own.
bool describes_property(const Shape* shape, PropertyKey name);

// Of the stores to a prototype, such as a base class with a static counter, only those that overwrite need no runtime.
bool may_cache_store(Runtime& rt, const Shape* shape, PropertyKey name);

// Whether a lookup that has come to this prototype, which may be null, is over and has found nothing.
inline bool is_lacked_by_object_prototype(Runtime& rt, const JSObject* prototype, PropertyKey name) {
  if (!prototype) return true;
  return prototype == rt.prototype(Builtin::Object) && !prototype->shape()->is_dictionary() &&
         !prototype->shape()->has(name);
}

// Where a named property is found on the prototype chain of a shape.
struct Inherited {
  Watchpoint* guard = nullptr;  // null if shapes cannot say
  JSObject* holder = nullptr;   // null if it is absent
  FieldInfo field{};
};
Inherited find_inherited(Runtime& rt, Shape* shape, PropertyKey name);

// Both try the cache, and update it on a miss.
Value has_name(Runtime& rt, JSObject* object, PropertyKey name, InlineCache cache);

struct StoreMode {
  SiteKind kind;  // Store or Define
  bool is_strict;
  bool is_keyed;
};
Value store_name(Runtime& rt, Value receiver, PropertyKey name, Value value, InlineCache cache, StoreMode mode);

// For builtins, through the cache that megamorphic sites share.
Value load_without_site(Runtime& rt, JSObject* start, PropertyKey key, Value receiver);
Maybe<bool> has_without_site(Runtime& rt, JSObject* object, PropertyKey key, LookIn look_in);

// Without any cache, for any key. The receiver is neither null nor undefined.
Value load_generically(Runtime& rt, Value start, PropertyKey key, Value receiver);
Value store_generically(Runtime& rt, Value receiver, PropertyKey key, Value value, StoreMode mode);

[[gnu::cold]] Thrown throw_nullish_receiver(Runtime& rt, Value receiver, InlineCache cache, SiteEvent event);

// For builtins: a strict store or a definition, through the cache that megamorphic sites share.
Status store_without_site(Runtime& rt, JSObject* object, PropertyKey key, Value value, SiteKind kind);
// The same for each own enumerable property of `source`.
Status copy_own_properties(Runtime& rt, JSObject* target, JSObject* source, SiteKind kind);

}  // namespace seafan
