// The methods that combine or compare a Set with anything that has `size`, `has` and `keys`.
#include <cmath>

#include "runtime/builtins/collections/collection.h"
#include "runtime/builtins/collections/population.h"
#include "runtime/operations/iteration.h"

namespace seafan {
namespace {

// Gives whether to go on. So does each walk below: false if it was stopped.
using Visit = FunctionRef<Maybe<bool>(Value)>;

// It sees what `visit` adds to the set.
Maybe<bool> walk_set(Runtime& rt, JSCollection* set, Visit visit) {
  JSCollectionIterator* cursor = JSCollectionIterator::make(rt, set, IterationKind::Keys);
  while (cursor->advance()) {
    if (!JS_TRY(visit(cursor->current().key))) return false;
  }
  return true;
}

Maybe<bool> walk_iterator(Runtime& rt, const IteratorRecord& keys, Visit visit) {
  while (true) {
    const Value key = JS_TRY(iterator_step(rt, keys));
    if (key.is_hole()) return true;
    if (!JS_TRY(visit(key))) break;
  }
  JS_TRY(close_iterator(rt, keys.iterator));
  return false;
}

// The specification's Set Record.
struct SetLike {
  static Maybe<SetLike> of(Runtime& rt, const NativeCall& call) {
    const char* method = call.callee->info->builtin_name;
    auto* object = call[0].try_as<JSObject>();
    if (!object) return throw_type_error(rt, "{} argument must be an object", method);
    const double size = std::trunc(JS_TRY(to_number(rt, JS_TRY(object->get(rt, rt.name<"size">())))));
    if (std::isnan(size)) return throw_type_error(rt, "The .size property must not be NaN");
    if (size < 0) return throw_range_error(rt, "'{}' is an invalid size", number_to_string(size));
    const auto method_named = [&](PropertyKey name) -> Value {
      const Value value = JS_TRY(object->get(rt, name));
      return value.is_callable() ? value : throw_type_error(rt, "The .{} method is not callable", name.describe());
    };
    const Value has = JS_TRY(method_named(rt.name<"has">()));
    return SetLike{object, size, has, JS_TRY(method_named(rt.name<"keys">()))};
  }

  Maybe<bool> has(Runtime& rt, Value key) const { return to_boolean(JS_TRY(call(rt, has_method, object, {key}))); }
  Maybe<IteratorRecord> keys(Runtime& rt) const { return get_iterator_from_method(rt, object, keys_method); }

  JSObject* object;
  double size;
  Value has_method;
  Value keys_method;
};

Maybe<bool> add(Runtime& rt, JSCollection* set, Value key) {
  JS_TRY(collection_set_or_throw(rt, set, key, key));
  return true;
}

Maybe<bool> remove(Runtime& rt, JSCollection* set, Value key) {
  collection_remove(rt, set, key);
  return true;
}

Maybe<JSCollection*> copy_of(Runtime& rt, JSCollection* set) {
  JSCollection* copy = JSCollection::make(rt, CellKind::Set);
  JS_TRY(walk_set(rt, set, [&](Value key) { return add(rt, copy, key); }));
  return copy;
}

Value unite(Runtime& rt, JSCollection* set, const SetLike& other) {
  const IteratorRecord keys = JS_TRY(other.keys(rt));
  JSCollection* result = JS_TRY(copy_of(rt, set));
  JS_TRY(walk_iterator(rt, keys, [&](Value key) { return add(rt, result, key); }));
  return result;
}

// Shows the keys that both have, walking whichever is smaller.
Maybe<bool> walk_common(Runtime& rt, JSCollection* set, const SetLike& other, Visit visit) {
  if (set->size.value <= other.size) {
    return walk_set(rt, set, [&](Value key) -> Maybe<bool> { return JS_TRY(other.has(rt, key)) ? visit(key) : true; });
  }
  return walk_iterator(rt, JS_TRY(other.keys(rt)),
                       [&](Value key) -> Maybe<bool> { return collection_has(rt, set, key) ? visit(key) : true; });
}

Value intersection(Runtime& rt, JSCollection* set, const SetLike& other) {
  JSCollection* result = JSCollection::make(rt, CellKind::Set);
  JS_TRY(walk_common(rt, set, other, [&](Value key) { return add(rt, result, key); }));
  return result;
}

Value difference(Runtime& rt, JSCollection* set, const SetLike& other) {
  JSCollection* result = JS_TRY(copy_of(rt, set));
  JS_TRY(walk_common(rt, result, other, [&](Value key) { return remove(rt, result, key); }));
  return result;
}

Value symmetric_difference(Runtime& rt, JSCollection* set, const SetLike& other) {
  const IteratorRecord keys = JS_TRY(other.keys(rt));
  JSCollection* result = JS_TRY(copy_of(rt, set));
  JS_TRY(walk_iterator(rt, keys,
                       [&](Value key) { return (collection_has(rt, set, key) ? remove : add)(rt, result, key); }));
  return result;
}

Value is_subset_of(Runtime& rt, JSCollection* set, const SetLike& other) {
  if (set->size.value > other.size) return Value::boolean(false);
  return Value::boolean(JS_TRY(walk_set(rt, set, [&](Value key) { return other.has(rt, key); })));
}

Value is_superset_of(Runtime& rt, JSCollection* set, const SetLike& other) {
  if (set->size.value < other.size) return Value::boolean(false);
  const auto is_member = [&](Value key) -> Maybe<bool> { return collection_has(rt, set, key); };
  return Value::boolean(JS_TRY(walk_iterator(rt, JS_TRY(other.keys(rt)), is_member)));
}

Value is_disjoint_from(Runtime& rt, JSCollection* set, const SetLike& other) {
  return Value::boolean(JS_TRY(walk_common(rt, set, other, [](Value) -> Maybe<bool> { return false; })));
}

template <Value (*method)(Runtime&, JSCollection*, const SetLike&)>
Value with_operands(Runtime& rt, const NativeCall& call) {
  auto* set = JS_TRY(receiver_of_kind<JSCollection>(rt, call, CellKind::Set));
  return method(rt, set, JS_TRY(SetLike::of(rt, call)));
}

}  // namespace

void install_set_algebra(Runtime& rt) {
  Installer::for_prototype(rt, Builtin::Set)
      .methods({
          {"union", 1, with_operands<unite>},
          {"intersection", 1, with_operands<intersection>},
          {"difference", 1, with_operands<difference>},
          {"symmetricDifference", 1, with_operands<symmetric_difference>},
          {"isSubsetOf", 1, with_operands<is_subset_of>},
          {"isSupersetOf", 1, with_operands<is_superset_of>},
          {"isDisjointFrom", 1, with_operands<is_disjoint_from>},
      });
}

}  // namespace seafan
