// Intrinsics for object literals and object patterns: `__proto__:`, spread and rest.
#include <algorithm>

#include "runtime/builtins/builtin.h"
#include "runtime/interpreter/caches/named_access.h"
#include "runtime/interpreter/intrinsic_table.h"
#include "runtime/objects/named_properties.h"
#include "runtime/operations/properties.h"

namespace seafan {
namespace {

using Exclusions = std::span<const PropertyKey>;

// CopyDataProperties.
Value copy_properties(Runtime& rt, JSObject* target, Value from, Exclusions excluded) {
  if (from.is_nullish()) return target;
  if (excluded.empty()) {
    JS_TRY(copy_own_properties(rt, target, JS_TRY(to_object(rt, from)), SiteKind::Define));
    return target;
  }
  const auto define = [&](PropertyKey key, Value value) {
    return store_without_site(rt, target, key, value, SiteKind::Define);
  };
  JS_TRY(for_each_enumerable(rt, JS_TRY(to_object(rt, from)), KeyKinds::All, define, excluded));
  return target;
}

}  // namespace

// (literal, prototype)
Value intrinsic_SetLiteralPrototype(Runtime& rt, Arguments arguments) {
  auto* literal = arguments[0].as<JSObject>();
  // As in V8, an object with no prototype is taken to be meant for a hash table.
  if (arguments[1].is_null()) normalize_properties(rt, literal);
  if (arguments[1].is_object() || arguments[1].is_null())
    JS_TRY(literal->set_prototype_of(rt, arguments[1].try_as<JSObject>(), OnRefusal::Throw));
  return Value::undefined();
}

// (literal, source)
Value intrinsic_CopyDataProperties(Runtime& rt, Arguments arguments) {
  return copy_properties(rt, arguments[0].as<JSObject>(), arguments[1], {});
}

// (source): a literal that starts with a spread.
Value intrinsic_CloneObject(Runtime& rt, Arguments arguments) {
  JSObject* clone = arguments[0].is_object() ? clone_record(rt, arguments[0].as<JSObject>()) : nullptr;
  return clone ? clone : copy_properties(rt, JSObject::make(rt), arguments[0], {});
}

// (source, the keys to leave out...)
Value intrinsic_CreateRestObject(Runtime& rt, Arguments arguments) {
  KeyVector excluded(rt.heap);
  for (const Value key : arguments.from(1)) excluded.push_back(JS_TRY(to_property_key(rt, key)));
  return copy_properties(rt, JSObject::make(rt), arguments[0], excluded);
}

}  // namespace seafan
