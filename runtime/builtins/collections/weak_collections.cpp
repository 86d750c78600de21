// WeakMap and WeakSet.
#include "runtime/builtins/collections/collection.h"
#include "runtime/builtins/collections/population.h"
#include "runtime/builtins/collections/weak_references.h"
#include "runtime/objects/ephemeron_table.h"

namespace seafan {
namespace {

template <CellKind kind>
struct Methods {
  static constexpr bool kIsMap = kind == CellKind::WeakMap;
  static constexpr Builtin kClass = kIsMap ? Builtin::WeakMap : Builtin::WeakSet;

  static Maybe<EphemeronTable*> table(Runtime& rt, const NativeCall& call) {
    return JS_TRY(receiver_of_kind<JSWeakCollection>(rt, call, kind))->table.get();
  }

  static Value constructor(Runtime& rt, const NativeCall& call) {
    auto* collection = JS_TRY(create_from_constructor<JSWeakCollection>(rt, call, kClass, kind));
    collection->table.set(collection, EphemeronTable::make(rt));
    return populate(rt, collection, call[0], kIsMap);
  }

  static Value find(Runtime& rt, const NativeCall& call) {
    const EphemeronTable* pairs = JS_TRY(table(rt, call));
    return call[0].is_cell() ? pairs->get(call[0].as_cell()) : Value::hole();
  }

  static Value get(Runtime& rt, const NativeCall& call) {
    const Value value = find(rt, call);
    return value.is_hole() ? Value::undefined() : value;
  }

  static Value has(Runtime& rt, const NativeCall& call) { return Value::boolean(!JS_TRY(find(rt, call)).is_hole()); }

  static Status check_key(Runtime& rt, Value key) {
    if (can_be_held_weakly(key)) return Done{};
    return throw_type_error(rt, "Invalid value used {}", kIsMap ? "as weak map key" : "in weak set");
  }

  static void store(Runtime& rt, JSWeakCollection* collection, Value key, Value value) {
    EphemeronTable* pairs = collection->table.get();
    EphemeronTable* grown = pairs->set(rt, key.as_cell(), value);
    if (grown != pairs) collection->table.set(collection, grown);
  }

  static Value set(Runtime& rt, const NativeCall& call) {
    auto* collection = JS_TRY(receiver_of_kind<JSWeakCollection>(rt, call, kind));
    JS_TRY(check_key(rt, call[0]));
    store(rt, collection, call[0], kIsMap ? call[1] : Value::undefined());
    return call.receiver;
  }

  template <bool is_computed>
  static Value get_or_insert(Runtime& rt, const NativeCall& outer) {
    Value value = JS_TRY(find(rt, outer));
    JS_TRY(check_key(rt, outer[0]));
    if (is_computed && !outer[1].is_callable()) return throw_not_a_function(rt, outer[1]);
    if (!value.is_hole()) return value;
    value = is_computed ? JS_TRY(call(rt, outer[1], Value::undefined(), {outer[0]})) : outer[1];
    store(rt, outer.receiver.as<JSWeakCollection>(), outer[0], value);
    return value;
  }

  static Value remove(Runtime& rt, const NativeCall& call) {
    EphemeronTable* pairs = JS_TRY(table(rt, call));
    return Value::boolean(call[0].is_cell() && pairs->remove(call[0].as_cell()));
  }

  static Installer install(Runtime& rt) {
    Installer::for_constructor(rt, kClass, 0, constructor);
    return Installer::for_prototype(rt, kClass)
        .methods({{"delete", 1, remove}, {"has", 1, has}})
        .to_string_tag(kIsMap ? "WeakMap" : "WeakSet");
  }
};

using WeakMap = Methods<CellKind::WeakMap>;
using WeakSet = Methods<CellKind::WeakSet>;

}  // namespace

void install_weak_collections(Runtime& rt) {
  WeakMap::install(rt).methods({{"get", 1, WeakMap::get},
                                {"set", 2, WeakMap::set},
                                {"getOrInsert", 2, WeakMap::get_or_insert<false>},
                                {"getOrInsertComputed", 2, WeakMap::get_or_insert<true>}});
  WeakSet::install(rt).methods({{"add", 1, WeakSet::set}});
}

}  // namespace seafan
