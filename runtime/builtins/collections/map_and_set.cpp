// Map, Set and their iterators.
#include "runtime/builtins/collections/collection.h"
#include "runtime/builtins/collections/population.h"
#include "runtime/builtins/native_iterator.h"
#include "runtime/interpreter/intrinsic_table.h"
#include "runtime/operations/iteration.h"

namespace seafan {
namespace {

template <CellKind kind>
struct Methods {
  static constexpr bool kIsMap = kind == CellKind::Map;
  static constexpr const char* kName = kIsMap ? "Map" : "Set";
  static constexpr Builtin kClass = kIsMap ? Builtin::Map : Builtin::Set;

  static Maybe<JSCollection*> receiver(Runtime& rt, const NativeCall& call) {
    return receiver_of_kind<JSCollection>(rt, call, kind);
  }

  static Value constructor(Runtime& rt, const NativeCall& call) {
    JSCollection* collection = JS_TRY(create_from_constructor<JSCollection>(rt, call, kClass, kind));
    collection_clear(rt, collection);
    return populate(rt, collection, call[0], kIsMap);
  }

  static Value get(Runtime& rt, const NativeCall& call) {
    return collection_get(rt, JS_TRY(receiver(rt, call)), call[0]);
  }

  static Value has(Runtime& rt, const NativeCall& call) {
    return Value::boolean(collection_has(rt, JS_TRY(receiver(rt, call)), call[0]));
  }

  static Value set(Runtime& rt, const NativeCall& call) {
    JS_TRY(collection_set_or_throw(rt, JS_TRY(receiver(rt, call)), call[0], call[1]));
    return call.receiver;
  }

  template <bool is_computed>
  static Value get_or_insert(Runtime& rt, const NativeCall& outer) {
    JSCollection* map = JS_TRY(receiver(rt, outer));
    if (is_computed && !outer[1].is_callable()) return throw_not_a_function(rt, outer[1]);
    const Value key = outer[0].is_number() && outer[0].as_number() == 0 ? Value::smi(0) : outer[0];
    Value value = collection_get(rt, map, key);
    if (!value.is_undefined() || collection_has(rt, map, key)) return value;
    value = is_computed ? JS_TRY(call(rt, outer[1], Value::undefined(), {key})) : outer[1];
    JS_TRY(collection_set_or_throw(rt, map, key, value));
    return value;
  }

  static Value remove(Runtime& rt, const NativeCall& call) {
    return Value::boolean(collection_remove(rt, JS_TRY(receiver(rt, call)), call[0]));
  }

  static Value clear(Runtime& rt, const NativeCall& call) {
    collection_clear(rt, JS_TRY(receiver(rt, call)));
    return Value::undefined();
  }

  static Value size(Runtime& rt, const NativeCall& call) { return Value::smi(JS_TRY(receiver(rt, call))->size.value); }

  template <IterationKind iteration>
  static Value iterator(Runtime& rt, const NativeCall& call) {
    return JSCollectionIterator::make(rt, JS_TRY(receiver(rt, call)), iteration);
  }

  static Value step(Runtime& rt, JSObject* iterator) { return static_cast<JSCollectionIterator*>(iterator)->step(rt); }
  static JSArray* drain(Runtime& rt, JSObject* iterator) {
    return static_cast<JSCollectionIterator*>(iterator)->drain(rt);
  }

  static Value open_cursor(Runtime& rt, Value collection) {
    if (collection.has_kind(kind))
      return JSCollectionIterator::make(rt, collection.as<JSCollection>(), IterationKind::Keys);
    return throw_type_error(rt, "Method {}.prototype.forEach called on incompatible receiver {}", kName,
                            describe(rt, collection));
  }

  // Installs what the two classes have in common, and returns the installer of the prototype.
  static Installer install(Runtime& rt) {
    Installer::for_constructor(rt, kClass, 0, constructor).species();
    install_iterator<kIsMap ? CellKind::MapIterator : CellKind::SetIterator, step>(
        rt, kIsMap ? Builtin::MapIterator : Builtin::SetIterator, kIsMap ? "Map Iterator" : "Set Iterator", drain);
    return Installer::for_prototype(rt, kClass)
        .methods({
            {"has", 1, has},
            {"delete", 1, remove},
            {"clear", 0, clear},
            {"entries", 0, iterator<IterationKind::Entries>},
            {"values", 0, iterator<IterationKind::Values>},
        })
        .self_hosted(kIsMap ? "builtins/collections/map.js" : "builtins/collections/set.js", {{"forEach", 1}})
        .accessors({{"size", size}})
        .to_string_tag(kName);
  }
};

using Map = Methods<CellKind::Map>;
using Set = Methods<CellKind::Set>;

}  // namespace

JSCollection* JSCollection::make(Runtime& rt, CellKind kind) {
  JSObject* prototype = rt.prototype(kind == CellKind::Map ? Builtin::Map : Builtin::Set);
  auto* collection = JSObject::make<JSCollection>(rt, prototype, kind);
  collection_clear(rt, collection);
  return collection;
}

Status collection_set_or_throw(Runtime& rt, JSCollection* collection, Value key, Value value) {
  if (collection_set(rt, collection, key, value)) return Done{};
  return throw_range_error(rt, "{} maximum size exceeded", collection->kind == CellKind::Map ? "Map" : "Set");
}

Value populate(Runtime& rt, JSObject* collection, Value iterable, bool has_values) {
  if (iterable.is_nullish()) return collection;
  const PropertyKey name = has_values ? rt.name<"set">() : rt.name<"add">();
  const Value adder = JS_TRY(collection->get(rt, name));
  if (!adder.is_callable()) {
    return throw_type_error(rt, "'{}' returned for property '{}' of object '{}' is not a function", describe(rt, adder),
                            name.describe(), describe(rt, collection));
  }
  const auto add = [&](auto... values) -> Status {
    JS_TRY(call(rt, adder, collection, {values...}));
    return Done{};
  };
  JS_TRY(has_values ? iterate_entries(rt, iterable, add) : iterate(rt, iterable, add));
  return collection;
}

Value intrinsic_OpenMapCursor(Runtime& rt, Arguments arguments) { return Map::open_cursor(rt, arguments[0]); }
Value intrinsic_OpenSetCursor(Runtime& rt, Arguments arguments) { return Set::open_cursor(rt, arguments[0]); }

Value intrinsic_AdvanceCursor(Runtime&, Arguments arguments) {
  return Value::boolean(arguments[0].as<JSCollectionIterator>()->advance());
}

Value intrinsic_CursorKey(Runtime&, Arguments arguments) {
  return arguments[0].as<JSCollectionIterator>()->current().key;
}

Value intrinsic_CursorValue(Runtime&, Arguments arguments) {
  return arguments[0].as<JSCollectionIterator>()->current().value;
}

void install_map_and_set(Runtime& rt) {
  Map::install(rt)
      .methods({{"get", 1, Map::get}, {"set", 2, Map::set}, {"keys", 0, Map::iterator<IterationKind::Keys>}})
      .methods({{"getOrInsert", 2, Map::get_or_insert<false>}, {"getOrInsertComputed", 2, Map::get_or_insert<true>}})
      .alias("@@iterator", "entries");
  Set::install(rt).methods({{"add", 1, Set::set}}).alias("keys", "values").alias("@@iterator", "values");
}

}  // namespace seafan
