// The key lists of for-in. A list ends in the weak shape for which all its keys are sure to exist, or in Smi 0.
#include <unordered_set>

#include "runtime/interpreter/caches/named_access.h"
#include "runtime/interpreter/sites.h"
#include "runtime/operations/errors.h"

namespace seafan {
namespace {

bool may_have_elements(JSObject* object) {
  if (!is_fast(object->elements_kind())) return true;
  return object->is<JSArray>() ? static_cast<JSArray*>(object)->length() != 0 : object->elements->shape_id != 0;
}

// Neither shapes nor their watchpoints follow elements.
bool chain_may_have_elements(Runtime& rt, JSObject* object) {
  const JSObject* last = rt.protector(Protector::NoElements)->holds() ? rt.prototype(Builtin::Object) : nullptr;
  for (; object && object != last; object = object->shape()->prototype()) {
    if (may_have_elements(object)) return true;
  }
  return false;
}

Maybe<bool> inherits_enumerable_keys(Runtime& rt, JSObject* object) {
  for (JSObject* holder = object->shape()->prototype(); holder; holder = holder->shape()->prototype()) {
    if (holder->is<JSProxy>() || JS_TRY(holder->enumerable_own_names(rt))->length() != 0) return true;
  }
  return false;
}

// A key of a prototype is left out if an object before it has that key, enumerable or not.
Status collect_keys_of_chain(Runtime& rt, JSObject* object, ValueVector& keys) {
  constexpr int kLongestChain = 100000;
  KeyVector seen(rt.heap);
  std::unordered_set<uint64_t> is_seen;
  for (int depth = 0; object; object = JS_TRY(object->get_prototype_of(rt))) {
    if (++depth > kLongestChain) return throw_stack_overflow(rt);
    KeyVector own(rt.heap);
    JS_TRY(object->own_keys(rt, own));
    for (const PropertyKey key : own) {
      if (key.is_symbol() || is_seen.contains(key.as_name().bits())) continue;
      const std::optional<PropertyDescriptor> descriptor = JS_TRY(object->get_own_property(rt, key));
      if (!descriptor) continue;
      seen.push_back(key);
      is_seen.insert(key.as_name().bits());
      if (*descriptor->enumerable) keys.push_back(key.to_value(rt));
    }
  }
  return Done{};
}

Maybe<FixedArray*> make_key_list(Runtime& rt, JSObject* object) {
  if (object->is<JSProxy>() || JS_TRY(inherits_enumerable_keys(rt, object))) {
    ValueVector keys(rt.heap);
    JS_TRY(collect_keys_of_chain(rt, object, keys));
    keys.push_back(Value::smi(0));
    return FixedArray::copy_of(rt, keys);
  }
  const FixedArray* names = JS_TRY(object->enumerable_own_names(rt));
  FixedArray* list = FixedArray::make(rt, names->length() + 1, Value::smi(0));
  for (uint32_t i = 0; i < names->length(); ++i) list->set(i, names->get(i));
  Shape* shape = object->shape();
  const bool is_shape_enough = !shape->is_dictionary() && !shape->is_prototype() && !is_exotic_kind(object->kind);
  if (is_shape_enough && !may_have_elements(object)) list->set(names->length(), Value::weak(shape));
  return list;
}

// Generic unless the list depends on nothing but the shape and the prototypes' shapes.
Handler key_list_handler(Runtime& rt, JSObject* object, const FixedArray* list) {
  Shape* shape = object->shape();
  if (shape->is_dictionary() || shape->is_prototype() || is_exotic_kind(object->kind)) return Action::Generic;
  Watchpoint* guard = shape->prototype_chain_watchpoint(rt);
  if (!guard || chain_may_have_elements(rt, object)) return Action::Generic;
  return Guarded::make(rt, guard, Action::Keys, list);
}

}  // namespace

Value for_in_enumerate(Runtime& rt, Value subject, FeedbackSite site) {
  auto* object = subject.as<JSObject>();
  InlineCache cache(site);
  Shape* shape = migrated_shape_of(rt, subject);
  const PropertyKey no_name = PropertyKey::name(rt.empty_string);
  const Handler known = cache.find_or_share(rt, SiteKind::ForIn, shape, no_name);
  if (known.is_guarded() && Guarded::of(known).guard->holds()) {
    return chain_may_have_elements(rt, object) ? JS_TRY(make_key_list(rt, object)) : Guarded::of(known).target;
  }
  if (!known) cache.update(rt, shape, Action::Generic, {SiteKind::ForIn});
  const FixedArray* list = JS_TRY(make_key_list(rt, object));
  const Handler handler = key_list_handler(rt, object, list);
  if (handler.is_guarded() && object->shape() == shape) {
    cache.update(rt, shape, handler, {SiteKind::ForIn});
    if (cache.is_megamorphic()) rt.state<MegamorphicCache>().add(rt, SiteKind::ForIn, shape, no_name, handler);
  }
  return list;
}

Value for_in_next(Runtime& rt, Value object, int32_t index, Value keys) {
  const auto* list = keys.as<FixedArray>();
  const Value key = list->get(index);
  if (list->get(list->length() - 1) == Value::weak(object.as_cell()->shape())) return key;
  auto* holder = object.as<JSObject>();
  if (has_plain_dictionary(holder->shape()) && named_dictionary(holder)->find(PropertyKey::name(key))) return key;
  const bool exists = JS_TRY(holder->has_property(rt, key_for(rt, key.as<String>())));
  return exists ? key : Value::undefined();
}

}  // namespace seafan
