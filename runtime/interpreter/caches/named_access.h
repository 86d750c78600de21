// Loads and stores of named properties: what each handler does, and the ways to get one.
#pragma once

#include "runtime/interpreter/caches/inline_cache.h"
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
    result = guarded.live_target<Cell>();
    return guarded.inner.is(Action::Constant) && guarded.guard->holds();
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

// PropertyKey::from_string, without a call for the usual name.
inline PropertyKey key_for(Runtime& rt, String* string) {
  const bool is_name = string->is_interned() && string->length() > 0 && string->flatten(rt)[0] > '9';
  return is_name ? PropertyKey::name(string) : PropertyKey::from_string(rt, string);
}

// Whether the shape alone says which named properties its objects own.
bool describes_property(const Shape* shape, PropertyKey name);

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

// Without any cache, for any key. The receiver is neither null nor undefined.
Value load_generically(Runtime& rt, Value start, PropertyKey key, Value receiver);
Value store_generically(Runtime& rt, Value receiver, PropertyKey key, Value value, StoreMode mode);

[[gnu::cold]] Thrown throw_nullish_receiver(Runtime& rt, Value receiver, InlineCache cache, SiteEvent event);

// For builtins: a strict store or a definition, through the cache that megamorphic sites share.
Status store_without_site(Runtime& rt, JSObject* object, PropertyKey key, Value value, SiteKind kind);

}  // namespace seafan
