// Stores to named properties, and definitions of them.
#include "runtime/interpreter/caches/named_access.h"
#include "runtime/interpreter/shape_watcher.h"
#include "runtime/interpreter/sites.h"
#include "runtime/objects/prototype.h"
#include "runtime/operations/calls.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"

namespace seafan {
namespace {

// What a store will do, as far as can be told before it is done.
struct StorePlan {
  enum class Kind : uint8_t { Ready, Overwrite, Add };

  Kind kind = Kind::Ready;
  Handler handler = Action::Generic;  // for Ready
  Watchpoint* guard = nullptr;        // for Add
};

struct Unconditional : RuntimeState, Root {
  explicit Unconditional(Runtime& rt) : Root(rt.heap) { watchpoint = Watchpoint::make(rt); }
  void trace(Tracer& tracer) override { tracer.visit_cell(watchpoint); }

  Watchpoint* watchpoint = nullptr;  // never revoked
};

bool is_writable_data(FieldInfo field) { return field.kind == PropertyKind::Data && field.attributes & kWritable; }

StorePlan plan_store(Runtime& rt, Value receiver, PropertyKey name, SiteKind kind) {
  Shape* shape = shape_of(rt, receiver);
  const bool defines = kind == SiteKind::Define;
  if (!receiver.is_object() || !may_cache_store(rt, shape, name)) return {};
  if (!describes_property(shape, name)) {
    return {.handler = has_plain_dictionary(shape) && !defines ? Action::Dictionary : Action::Generic};
  }
  if (const std::optional<FieldInfo> own = shape->find(rt, name)) {
    if (own->kind == PropertyKind::Accessor && !defines) return {.handler = {Action::OwnAccessor, *own}};
    if (!is_writable_data(*own) || (defines && (own->attributes != kDefaultAttributes || name.is_private()))) return {};
    return {StorePlan::Kind::Overwrite};
  }
  if (!shape->is_extensible()) return {};
  if (defines) return {.kind = StorePlan::Kind::Add, .guard = rt.state<Unconditional>().watchpoint};
  if (name.is_private()) return {};
  const auto [guard, holder, field] = find_inherited(rt, shape, name);
  if (!guard) return {};
  if (!holder || is_writable_data(field)) return {.kind = StorePlan::Kind::Add, .guard = guard};
  if (field.kind != PropertyKind::Accessor) return {};
  const Value pair = holder->read_field(rt, field);
  return {.handler = Guarded::make(rt, guard, Action::PrototypeAccessor, Value::weak(pair.as_cell()))};
}

// None while the field counts as constant, since only the runtime may be the first to change it.
Handler overwrite_handler(Runtime& rt, Shape* shape, PropertyKey name) {
  if (shape->is_dictionary()) return Action::Dictionary;
  const FieldInfo field = *shape->find(rt, name);
  return field.is_constant ? Handler() : Handler(Action::InObjectField, field);
}

Handler add_handler(Runtime& rt, Shape* before, Shape* after, PropertyKey name, Watchpoint* guard) {
  if (after != before->find_transition(rt, name)) return Action::Generic;
  before->mark_unstable(rt);
  show_made_shape(rt, after);
  const bool grows = after->overflow_capacity() != before->overflow_capacity();
  const Handler add(grows ? Action::GrowAndAddField : Action::AddField, *after->find(rt, name));
  return Guarded::make(rt, guard, add, weak_feedback(rt, after));
}

void remember(Runtime& rt, InlineCache cache, SiteKind kind, Shape* shape, PropertyKey name, Handler handler) {
  cache.update(rt, shape, handler, {kind, name.as_name()});
  if (cache.is_megamorphic()) rt.state<MegamorphicCache>().add(rt, kind, shape, name, handler);
}

[[gnu::noinline]] Value store_and_learn(Runtime& rt, Value receiver, PropertyKey name, Value value, InlineCache cache,
                                        StoreMode mode) {
  Shape* before = migrated_shape_of(rt, receiver);
  const StorePlan plan = plan_store(rt, receiver, name, mode.kind);
  if (plan.kind == StorePlan::Kind::Ready) {
    remember(rt, cache, mode.kind, before, name, plan.handler);
    return store_generically(rt, receiver, name, value, mode);
  }
  JS_TRY(store_generically(rt, receiver, name, value, mode));
  Shape* after = receiver.as_cell()->shape();
  if (plan.kind == StorePlan::Kind::Overwrite) {
    remember(rt, cache, mode.kind, after, name, overwrite_handler(rt, after, name));
  } else {
    remember(rt, cache, mode.kind, before, name, add_handler(rt, before, after, name, plan.guard));
  }
  return value;
}

Value call_setter(Runtime& rt, const AccessorPair* pair, Value receiver, PropertyKey name, Value value,
                  StoreMode mode) {
  if (pair->setter->is_undefined()) return store_generically(rt, receiver, name, value, mode);
  JS_TRY(call(rt, pair->setter, receiver, {value}));
  return value;
}

bool grow_and_add(Runtime& rt, const Guarded& guarded, JSObject* object, Value value) {
  Shape* next = guarded.target.as_weak<Shape>();
  Value word;
  if (!next || next->is_deprecated() || !encode_field(guarded.inner.representation(), value, word)) return false;
  object->grow_overflow_for(rt, next);
  object->set_shape(next);
  Cell* host = object->properties.get();
  guarded.inner.slot_in(host).set(host, word);
  return true;
}

Value store_private(Runtime& rt, Value receiver, PropertyKey name, Value value, SiteKind kind) {
  auto* object = receiver.try_as<JSObject>();
  const bool exists = object && JS_TRY(object->has_own_property(rt, name));
  const std::string text = exists == (kind == SiteKind::Store) ? "" : name.describe();
  if (kind == SiteKind::Store && !exists) {
    return throw_type_error(rt, "Cannot write private member {} to an object whose class did not declare it", text);
  }
  if (kind == SiteKind::Define && exists) {
    if (!text.starts_with('#'))
      return throw_type_error(rt, "Cannot initialize private methods twice on the same object");
    return throw_type_error(rt, "Cannot initialize {} twice on the same object", text);
  }
  JS_TRY(exists ? object->set(rt, name, value) : object->create_data_property(rt, name, value));
  return value;
}

Value store_into_dictionary(Runtime& rt, JSObject* object, PropertyKey name, Value value, StoreMode mode) {
  const Shape* shape = object->shape();
  // A store to a prototype may have to revoke a protector.
  if (shape->is_prototype()) return store_generically(rt, object, name, value, mode);
  Dictionary* table = named_dictionary(object);
  Dictionary::Entry* entry = table->find(name);
  if (entry && entry->kind == PropertyKind::Data && entry->attributes & kWritable) {
    entry->value.set(table, value);
    return value;
  }
  const bool adds = !entry && object->kind == CellKind::Object && shape->is_extensible() && !name.is_private() &&
                    is_lacked_by_object_prototype(rt, shape->prototype(), name);
  if (!adds) return store_generically(rt, object, name, value, mode);
  object->properties.set(object, table->add(rt, name, value));
  return value;
}

[[gnu::always_inline]] inline bool store_by_cache(Runtime& rt, Value receiver, PropertyKey name, Value value,
                                                  InlineCache cache, SiteKind kind) {
  return receiver.is_cell() &&
         store_quickly(cache.find_or_share(rt, kind, receiver.as_cell()->shape(), name), receiver.as_cell(), value);
}

}  // namespace

bool may_cache_store(Runtime& rt, const Shape* shape, PropertyKey name) {
  return !shape->is_prototype() || (!shape->is_dictionary() && shape->has(name) && !is_protected_name(rt, name));
}

Value store_generically(Runtime& rt, Value receiver, PropertyKey key, Value value, StoreMode mode) {
  if (key.is_private()) return store_private(rt, receiver, key, value, mode.kind);
  const auto refusal = static_cast<OnRefusal>(mode.is_strict);
  JSObject* object = JS_TRY(to_object(rt, receiver));
  if (mode.kind == SiteKind::Define) {
    JS_TRY(object->create_data_property(rt, key, value));
  } else if (mode.is_keyed && receiver.is_object()) {
    JS_TRY(object->set_keyed(rt, key, value, refusal));
  } else {
    JS_TRY(object->set(rt, key, value, receiver, refusal));
  }
  return value;
}

[[gnu::noinline]] Value store_name(Runtime& rt, Value receiver, PropertyKey name, Value value, InlineCache cache,
                                   StoreMode mode) {
  if (receiver.is_nullish()) return throw_nullish_receiver(rt, receiver, cache, {mode.kind, name.as_name()});
  const Shape* shape = shape_of(rt, receiver);
  // A hash table's keys would crowd everything else out of the shared cache.
  const bool skips_cache = cache.is_megamorphic() && has_plain_dictionary(shape) && mode.kind == SiteKind::Store;
  const Handler handler = skips_cache ? Action::Dictionary : cache.find_or_share(rt, mode.kind, shape, name);
  if (handler.is(Action::Generic)) return store_generically(rt, receiver, name, value, mode);
  if (!handler) return store_and_learn(rt, receiver, name, value, cache, mode);

  auto* object = receiver.as<JSObject>();
  if (store_quickly(handler, object, value)) return value;
  if (handler.is(Action::Dictionary)) return store_into_dictionary(rt, object, name, value, mode);
  if (handler.is(Action::OwnAccessor)) {
    return call_setter(rt, handler.slot_in(handler.host_in(object))->as<AccessorPair>(), receiver, name, value, mode);
  }
  if (handler.is_guarded() && Guarded::of(handler).guard->holds()) {
    const Guarded& guarded = Guarded::of(handler);
    if (guarded.inner.is(Action::PrototypeAccessor)) {
      return call_setter(rt, guarded.live_target<AccessorPair>(), receiver, name, value, mode);
    }
    if (guarded.inner.is(Action::GrowAndAddField) && grow_and_add(rt, guarded, object, value)) return value;
  }
  return store_and_learn(rt, receiver, name, value, cache, mode);
}

Value set_named(Runtime& rt, Value receiver, PropertyKey name, Value value, FeedbackSite site, bool is_strict) {
  watch_access(rt, receiver, site);
  if (store_by_cache(rt, receiver, name, value, InlineCache(site), SiteKind::Store)) return value;
  return store_name(rt, receiver, name, value, InlineCache(site), {SiteKind::Store, is_strict, false});
}

Value define_named(Runtime& rt, Value receiver, PropertyKey name, Value value, FeedbackSite site) {
  watch_access(rt, receiver, site);
  if (store_by_cache(rt, receiver, name, value, InlineCache(site), SiteKind::Define)) return value;
  return store_name(rt, receiver, name, value, InlineCache(site), {SiteKind::Define, true, false});
}

Status store_without_site(Runtime& rt, JSObject* object, PropertyKey key, Value value, SiteKind kind) {
  StorePlan plan;
  if (!key.is_index() && !object->shape()->is_dictionary()) {
    const Handler handler = MegamorphicCache::find(rt, kind, object->shape(), key);
    if (handler && store_quickly(handler, object, value)) return Done{};
    const Guarded* guarded = handler.is_guarded() ? &Guarded::of(handler) : nullptr;
    if (guarded && guarded->guard->holds() && guarded->inner.is(Action::GrowAndAddField) &&
        grow_and_add(rt, *guarded, object, value)) {
      return Done{};
    }
    object->migrate(rt);
    plan = plan_store(rt, object, key, kind);
  }
  Shape* before = object->shape();
  JS_TRY(store_generically(rt, object, key, value, {kind, true, false}));
  Shape* after = object->shape();
  MegamorphicCache& cache = rt.state<MegamorphicCache>();
  if (plan.kind == StorePlan::Kind::Add) {
    cache.add(rt, kind, before, key, add_handler(rt, before, after, key, plan.guard));
  } else if (plan.kind == StorePlan::Kind::Overwrite) {
    cache.add(rt, kind, after, key, overwrite_handler(rt, after, key));
  }
  return Done{};
}

}  // namespace seafan
