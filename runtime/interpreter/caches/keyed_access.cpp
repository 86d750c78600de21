// Sites with a computed key: `o[key]`, its stores and definitions, and `key in o`.
#include "runtime/interpreter/caches/element_access.h"
#include "runtime/interpreter/sites.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/iteration.h"
#include "runtime/operations/operators.h"

namespace seafan {
namespace {

// An int32, which may be negative, and how it arrived.
struct Index {
  int32_t value;
  uint8_t flags;
};

std::optional<Index> as_index(Value key) {
  if (key.is_smi()) return Index{key.as_smi(), key_flag::kIndex};
  if (!key.is_immediate_double()) return std::nullopt;
  const double number = key.as_immediate_double() + 0.0;
  if (!is_int32(number)) return std::nullopt;
  return Index{static_cast<int32_t>(number), key_flag::kIndex | key_flag::kDoubleIndex};
}

PropertyKey key_of(Runtime& rt, Index index) {
  return index.value >= 0 ? PropertyKey::index(index.value) : PropertyKey::from_number(rt, index.value);
}

// For a key that is no Index. Only a string or symbol that is no array index leaves the site a cache.
Maybe<PropertyKey> note_key(Runtime& rt, Value key, InlineCache cache, SiteKind kind) {
  if (key.is_symbol() || key.is_string()) {
    const PropertyKey name = key.is_symbol() ? key.as<Symbol>() : key_for(rt, key.as<String>());
    if (!name.is_index()) {
      // A string that was not interned would fail a comparison of pointers with the site's only name.
      if (name.as_name() != key) cache.note_index(rt, key_flag::kName, {kind, key});
      cache.note_name(rt, {kind, name.as_name()});
      return name;
    }
  }
  cache.note_index(rt, key_flag::kName | key_flag::kIndex, {kind, key});
  return to_property_key(rt, key);
}

Handler element_handler(const Shape* shape, SiteKind site) {
  const CellKind kind = shape->instance_kind();
  const ElementsKind elements = shape->elements_kind();
  const bool stores = site == SiteKind::Store || site == SiteKind::Define;
  if (kind == CellKind::TypedArray && site != SiteKind::Define) return typed_action(elements);
  if (kind == CellKind::String && !stores) return Action::StringElement;
  if (!is_object_kind(kind) || is_exotic_kind(kind) || !is_fast(elements)) return Action::Generic;
  if (stores && (!shape->has_writable_elements() || shape->is_prototype())) return Action::Generic;
  if (site == SiteKind::Define && !shape->is_extensible()) return Action::Generic;
  if (holds_doubles(elements)) return Action::DoubleElement;
  return stores && holds_smis(elements) ? Action::SmiElement : Action::TaggedElement;
}

// Whether the index is out of bounds or a hole, as key flags.
uint8_t probe(Handler handler, Value receiver, uint32_t index) {
  if (handler.is(Action::Generic)) return static_cast<int32_t>(index) < 0 ? key_flag::kOutOfBounds : 0;
  if (handler.is(Action::StringElement)) return index < receiver.as<String>()->length() ? 0 : key_flag::kOutOfBounds;
  if (is_typed_access(handler)) return index < receiver.as<JSTypedArray>()->length.value ? 0 : key_flag::kOutOfBounds;
  Cell* store = receiver.as<JSObject>()->elements.get();
  if (index >= (receiver.is<JSArray>() ? receiver.as<JSArray>()->length() : store->shape_id)) {
    return key_flag::kOutOfBounds;
  }
  const bool is_hole = handler.is(Action::DoubleElement) ? static_cast<FixedDoubleArray*>(store)->is_hole(index)
                                                         : static_cast<FixedArray*>(store)->get(index).is_hole();
  return is_hole ? key_flag::kHole : 0;
}

struct ElementAccess {
  Handler handler;
  bool is_missing;
};

[[gnu::always_inline]] inline ElementAccess note_element(Runtime& rt, Value receiver, Index index, InlineCache cache,
                                                         SiteKind kind) {
  const SiteEvent event{kind, Value::smi(index.value)};
  Shape* shape = shape_of(rt, receiver);
  if (shape->is_deprecated()) shape = migrated_shape_of(rt, receiver);
  const Handler handler = element_handler(shape, kind);
  const uint8_t outcome = probe(handler, receiver, index.value);
  if (!cache.is_megamorphic() && !cache.find(shape)) cache.update(rt, shape, handler, event);
  cache.note_index(rt, index.flags | outcome, event);
  return {handler, outcome != 0};
}

// For an object with fast elements: what it lacks, its prototypes lack too.
bool inherits_no_elements(Runtime& rt, Value object) {
  const JSObject* prototype = object.as_cell()->shape()->prototype();
  return (prototype == rt.prototype(Builtin::Array) || prototype == rt.prototype(Builtin::Object)) &&
         rt.protector(Protector::NoElements)->holds();
}

Value load_index(Runtime& rt, Value receiver, Index index, InlineCache cache) {
  const auto [handler, is_missing] = note_element(rt, receiver, index, cache, SiteKind::Load);
  if (is_missing) {
    if (is_typed_access(handler) || (index.value >= 0 && inherits_no_elements(rt, receiver))) return Value::undefined();
  } else if (handler.is(Action::StringElement)) {
    return String::from_code_unit(rt, receiver.as<String>()->flatten(rt)[index.value]);
  } else if (Value element;
             !handler.is(Action::Generic) && load_element_quickly(handler, receiver.as_cell(), index.value, element)) {
    return element;
  } else if (is_typed_access(handler)) {
    return receiver.as<JSTypedArray>()->element(rt, index.value);
  }
  return load_generically(rt, receiver, key_of(rt, index), receiver);
}

Value store_index(Runtime& rt, Value receiver, Index index, Value value, InlineCache cache, StoreMode mode) {
  const SiteEvent event{mode.kind, Value::smi(index.value)};
  const Handler handler = note_element(rt, receiver, index, cache, mode.kind).handler;
  if (handler.is(Action::Generic)) return store_generically(rt, receiver, key_of(rt, index), value, mode);
  if (store_element_quickly(handler, receiver.as_cell(), index.value, value)) return value;
  if (is_typed_access(handler) && value.is_number() && !holds_bigints(typed_kind(handler))) {
    receiver.as<JSTypedArray>()->set_element(index.value, value);
    return value;
  }
  // Feedback has no other way to say that the value needed a conversion.
  if (is_typed_access(handler) && !value.is_number() && !value.is_bigint()) cache.give_up(rt, event);

  const Shape* before = receiver.as_cell()->shape();
  if (index.value >= 0 && receiver.is<JSArray>() && receiver.as<JSArray>()->is_plain(rt)) {
    receiver.as<JSArray>()->set_element(rt, index.value, value);
  } else {
    JS_TRY(store_generically(rt, receiver, key_of(rt, index), value, mode));
  }
  // The wider kind joins the feedback, so that optimized code expects to make the same transition.
  Shape* after = receiver.as_cell()->shape();
  if (after->elements_kind() != before->elements_kind() && !cache.find(after)) {
    cache.update(rt, after, element_handler(after, mode.kind), event);
  }
  return value;
}

// For a name at a site that has nothing to learn from one.
[[gnu::always_inline]] inline bool is_one_more_name(InlineCache cache, Value key, PropertyKey& name) {
  return cache.key_flags() & key_flag::kName && cache.is_megamorphic() && is_known_name(key, name);
}

[[gnu::noinline]] Value store_keyed(Runtime& rt, Value receiver, Value key, Value value, InlineCache cache,
                                    StoreMode mode) {
  if (receiver.is_nullish()) return throw_nullish_receiver(rt, receiver, cache, {mode.kind, key});
  if (const std::optional<Index> index = as_index(key)) return store_index(rt, receiver, *index, value, cache, mode);
  const PropertyKey name =
      cache.has_only_name(key) ? PropertyKey::name(key) : JS_TRY(note_key(rt, key, cache, mode.kind));
  if (name.is_index()) return store_generically(rt, receiver, name, value, mode);
  return store_name(rt, receiver, name, value, cache, mode);
}

[[gnu::noinline]] Value get_keyed_slowly(Runtime& rt, Value receiver, Value key, FeedbackSite site) {
  const InlineCache cache(site);
  if (receiver.is_nullish()) return throw_nullish_receiver(rt, receiver, cache, {SiteKind::Load, key});
  if (PropertyKey name; is_one_more_name(cache, key, name)) return get_named(rt, receiver, name, site);
  if (const std::optional<Index> index = as_index(key)) return load_index(rt, receiver, *index, cache);
  if (cache.has_only_name(key)) return get_named(rt, receiver, PropertyKey::name(key), site);
  const PropertyKey name = JS_TRY(note_key(rt, key, cache, SiteKind::Load));
  return name.is_index() ? load_generically(rt, receiver, name, receiver) : get_named(rt, receiver, name, site);
}

// A store that fills a plain array's hole or spare room, at a site that has seen the like. False for any other.
[[gnu::always_inline]] inline bool store_into_room(Runtime& rt, Value receiver, Value key, Value value,
                                                   InlineCache cache) {
  auto* array = receiver.try_as<JSArray>();
  if (!array || !key.is_smi() || value.is_hole()) return false;
  const Shape* shape = array->shape();
  const ElementsKind kind = shape->elements_kind();
  if (!is_fast(kind) || shape != rt.array_shape(kind) || holds_doubles(kind) || (holds_smis(kind) && !value.is_smi())) {
    return false;
  }
  const auto index = static_cast<uint32_t>(key.as_smi());
  if (index > array->length() || index >= array->capacity()) return false;
  const bool appends = index == array->length();
  const uint8_t flags = key_flag::kIndex | (appends ? key_flag::kOutOfBounds : key_flag::kHole);
  const bool has_seen = (cache.key_flags() & flags) == flags && (cache.is_megamorphic() || cache.find(shape));
  if (!has_seen || !rt.protector(Protector::NoElements)->holds()) return false;
  static_cast<FixedArray*>(array->elements.get())->set(index, value);
  array->length_field.value += appends;
  return true;
}

// For a megamorphic site that has nothing to learn from this access. False if it takes a call.
[[gnu::always_inline]] inline bool load_without_feedback(Runtime& rt, Cell* cell, Value key, uint8_t flags,
                                                         Value& result) {
  if (key.is_smi()) {
    return flags & key_flag::kIndex &&
           load_element_quickly(element_handler(cell->shape(), SiteKind::Load), cell, key.as_smi(), result);
  }
  PropertyKey name;
  return flags & key_flag::kName && is_known_name(key, name) && load_shared_quickly(rt, cell, name, result);
}

}  // namespace

Value get_keyed(Runtime& rt, Value receiver, Value key, FeedbackSite site) {
  watch_access(rt, receiver, site);
  const InlineCache cache(site);
  Value result;
  if (cache.is_megamorphic() && receiver.is_cell() &&
      load_without_feedback(rt, receiver.as_cell(), key, cache.key_flags(), result)) {
    return result;
  }
  return get_keyed_slowly(rt, receiver, key, site);
}

Value set_keyed(Runtime& rt, Value receiver, Value key, Value value, FeedbackSite site, bool is_strict) {
  watch_access(rt, receiver, site);
  if (store_into_room(rt, receiver, key, value, InlineCache(site))) return value;
  const StoreMode mode{SiteKind::Store, is_strict, true};
  if (PropertyKey name; is_one_more_name(InlineCache(site), key, name))
    return store_name(rt, receiver, name, value, InlineCache(site), mode);
  return store_keyed(rt, receiver, key, value, InlineCache(site), mode);
}

Value define_keyed(Runtime& rt, Value receiver, Value key, Value value, FeedbackSite site) {
  watch_access(rt, receiver, site);
  if (store_into_room(rt, receiver, key, value, InlineCache(site))) return value;
  return store_keyed(rt, receiver, key, value, InlineCache(site), {SiteKind::Define, true, true});
}

Value test_in(Runtime& rt, Value key, Value object, FeedbackSite site) {
  InlineCache cache(site);
  if (!object.is_object()) {
    cache.give_up(rt, {SiteKind::Has, key});
    return has_in(rt, key, object);
  }
  if (PropertyKey name; is_one_more_name(cache, key, name)) return has_name(rt, object.as<JSObject>(), name, cache);
  if (const std::optional<Index> index = as_index(key)) {
    const auto [handler, is_missing] = note_element(rt, object, *index, cache, SiteKind::Has);
    return is_missing || handler.is(Action::Generic) ? has_in(rt, key, object) : Value::boolean(true);
  }
  const PropertyKey name = JS_TRY(note_key(rt, key, cache, SiteKind::Has));
  if (name.is_index()) return Value::boolean(JS_TRY(object.as<JSObject>()->has_property(rt, name)));
  return has_name(rt, object.as<JSObject>(), name, cache);
}

Value test_fast_iterable(Runtime& rt, Value value, FeedbackSite site) {
  InlineCache cache(site);
  if (value.is_nullish()) {
    cache.give_up(rt, {SiteKind::Iterate});
  } else if (!cache.is_megamorphic() && !cache.find(shape_of(rt, value))) {
    cache.update(rt, migrated_shape_of(rt, value), Action::Generic, {SiteKind::Iterate});
  }
  return Value::boolean(is_fast_iterable(rt, value));
}

}  // namespace seafan
