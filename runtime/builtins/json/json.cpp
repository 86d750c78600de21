// The JSON object, and the reviver's walk.
#include "runtime/builtins/json/json.h"

#include "runtime/builtins/builtin.h"

namespace seafan {
namespace {

Value revive(Runtime& rt, JSObject* holder, PropertyKey key, Value reviver);

Status revive_property(Runtime& rt, JSObject* object, PropertyKey key, Value reviver) {
  const Value revived = JS_TRY(revive(rt, object, key, reviver));
  JS_TRY(revived.is_undefined() ? object->delete_property(rt, key, OnRefusal::ReturnFalse)
                                : object->create_data_property(rt, key, revived, OnRefusal::ReturnFalse));
  return Done{};
}

// InternalizeJSONProperty.
Value revive(Runtime& rt, JSObject* holder, PropertyKey key, Value reviver) {
  JS_TRY(check_stack(rt));
  const Value value = JS_TRY(holder->get(rt, key));
  auto* object = value.try_as<JSObject>();
  if (JS_TRY(is_array(rt, value))) {
    const uint64_t length = JS_TRY(length_of_array_like(rt, object));
    for (uint64_t index = 0; index < length; ++index) {
      JS_TRY(revive_property(rt, object, PropertyKey::from_number(rt, index), reviver));
    }
  } else if (object) {
    const FixedArray* names = JS_TRY(object->enumerable_own_names(rt));
    for (uint32_t index = 0; index < names->length(); ++index) {
      JS_TRY(revive_property(rt, object, PropertyKey::from_string(rt, names->get(index).as<String>()), reviver));
    }
  }
  return call(rt, reviver, holder, {key.to_value(rt), value});
}

Value parse(Runtime& rt, const NativeCall& call) {
  const Value value = JS_TRY(parse_json(rt, JS_TRY(to_string(rt, call[0]))));
  if (!call[1].is_callable()) return value;
  JSObject* holder = JSObject::make(rt);
  holder->put(rt, rt.name<"">(), value);
  return revive(rt, holder, rt.name<"">(), call[1]);
}

Value stringify(Runtime& rt, const NativeCall& call) { return stringify_json(rt, call[0], call[1], call[2]); }

}  // namespace

void install_json(Runtime& rt) {
  Installer::for_namespace(rt, "JSON")
      .methods({{"parse", 2, parse}, {"stringify", 3, stringify}})
      .to_string_tag("JSON");
}

}  // namespace seafan
