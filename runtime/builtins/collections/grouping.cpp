// The groups of Object.groupBy and Map.groupBy. Their loops are in object.js and map.js.
#include "runtime/builtins/builtin.h"
#include "runtime/builtins/collections/collection.h"
#include "runtime/interpreter/intrinsic_table.h"

namespace seafan {

Value intrinsic_CreateMap(Runtime& rt, Arguments) { return JSCollection::make(rt, CellKind::Map); }

// (groups, key, value), where the groups are a Map, or an object without a prototype, that no program has seen yet.
Value intrinsic_AddToGroup(Runtime& rt, Arguments arguments) {
  auto* map = arguments[0].try_as<JSCollection>();
  auto* object = arguments[0].as<JSObject>();
  const PropertyKey name = map ? rt.name<"">() : JS_TRY(to_property_key(rt, arguments[1]));
  Value group = map ? collection_get(rt, map, arguments[1]) : object->get(rt, name);
  if (group.is_undefined()) {
    group = JSArray::make(rt);
    if (map) JS_TRY(collection_set_or_throw(rt, map, arguments[1], group));
    if (!map) object->put(rt, name, group);
  }
  group.as<JSArray>()->push(rt, arguments[2]);
  return Value::undefined();
}

void install_grouping(Runtime& rt) {
  Installer(rt, rt.constructor(Builtin::Object), "Object").self_hosted("builtins/object/object.js", {{"groupBy", 2}});
  Installer(rt, rt.constructor(Builtin::Map), "Map").self_hosted("builtins/collections/map.js", {{"groupBy", 2}});
}

}  // namespace seafan
