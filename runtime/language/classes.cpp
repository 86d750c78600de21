// Intrinsics for classes, methods and `super`.
#include "frontend/bytecode/intrinsic_arguments.h"
#include "runtime/builtins/builtin.h"
#include "runtime/interpreter/intrinsic_table.h"
#include "runtime/objects/named_properties.h"
#include "runtime/objects/string_builder.h"

namespace seafan {
namespace {

Status set_function_name(Runtime& rt, Value function, std::string_view prefix, PropertyKey key) {
  StringBuilder name(rt);
  name.append(prefix);
  if (!key.is_symbol()) {
    name.append(key.to_value(rt).as<String>());
  } else if (String* description = key.as_name().as<Symbol>()->description.get_or_null()) {
    name.append(u'[');
    name.append(description);
    name.append(u']');
  }
  const auto descriptor = PropertyDescriptor::data(JS_TRY(name.finish()), kConfigurable);
  JS_TRY(function.as<JSObject>()->define_own_property(rt, rt.name<"name">(), descriptor, OnRefusal::Throw));
  return Done{};
}

// The prototype that the instances of a class with this heritage inherit from.
Maybe<JSObject*> parent_prototype(Runtime& rt, Value heritage) {
  if (heritage.is_null()) return static_cast<JSObject*>(nullptr);
  if (!is_constructor(heritage)) {
    return throw_type_error(rt, "Class extends value {} is not a constructor or null", describe(rt, heritage));
  }
  const Value prototype = JS_TRY(heritage.as<JSObject>()->get(rt, rt.name<"prototype">()));
  if (prototype.is_object() || prototype.is_null()) return prototype.try_as<JSObject>();
  return throw_type_error(rt, "Class extends value does not have valid prototype property {}", describe(rt, prototype));
}

}  // namespace

// (constructor, heritage or the hole): the prototype.
Value intrinsic_DefineClass(Runtime& rt, Arguments arguments) {
  auto* constructor = arguments[0].as<JSFunction>();
  const Value heritage = arguments[1];
  const Value prototype = JS_TRY(constructor->get(rt, rt.name<"prototype">()));
  if (heritage.is_hole()) return prototype;
  JS_TRY(prototype.as<JSObject>()->set_prototype_of(rt, JS_TRY(parent_prototype(rt, heritage)), OnRefusal::Throw));
  if (heritage.is_object()) JS_TRY(constructor->set_prototype_of(rt, heritage.as<JSObject>(), OnRefusal::Throw));
  return prototype;
}

// (object, key, function, method_flag bits)
Value intrinsic_DefineMethod(Runtime& rt, Arguments arguments) {
  using namespace method_flag;
  const PropertyKey key = JS_TRY(to_property_key(rt, arguments[1]));
  const Value function = arguments[2];
  const int32_t flags = arguments[3].as_smi();
  if (flags & kNamedByKey) {
    JS_TRY(set_function_name(rt, function, flags & kGetter ? "get " : flags & kSetter ? "set " : "", key));
  }
  PropertyDescriptor descriptor{.enumerable = (flags & method_flag::kEnumerable) != 0, .configurable = true};
  (flags & kGetter ? descriptor.getter : flags & kSetter ? descriptor.setter : descriptor.value) = function;
  if (descriptor.is_data()) descriptor.writable = true;
  // V8's rule for an accessor in an object literal.
  if (descriptor.is_accessor() && *descriptor.enumerable && !(flags & kNamedByKey))
    normalize_properties(rt, arguments[0].as<JSObject>());
  JS_TRY(arguments[0].as<JSObject>()->define_own_property(rt, key, descriptor, OnRefusal::Throw));
  return Value::undefined();
}

// (function, key): the function.
Value intrinsic_SetFunctionName(Runtime& rt, Arguments arguments) {
  JS_TRY(set_function_name(rt, arguments[0], "", JS_TRY(to_property_key(rt, arguments[1]))));
  return arguments[0];
}

Value intrinsic_CreatePrivateName(Runtime& rt, Arguments arguments) {
  return Symbol::make(rt, arguments[0].as<String>(), Symbol::kPrivateFlag);
}

// (home object), which is never a proxy.
Value intrinsic_GetSuperBase(Runtime&, Arguments arguments) {
  JSObject* prototype = arguments[0].as<JSObject>()->shape()->prototype();
  return prototype ? Value(prototype) : Value::null();
}

// (receiver, base, key)
Value intrinsic_LoadFromSuper(Runtime& rt, Arguments arguments) {
  if (arguments[1].is_null()) return throw_type_error(rt, "Cannot read properties of null");
  return arguments[1].as<JSObject>()->get(rt, JS_TRY(to_property_key(rt, arguments[2])), arguments[0]);
}

// (receiver, base, key, is strict, value)
Value intrinsic_StoreToSuper(Runtime& rt, Arguments arguments) {
  if (arguments[1].is_null()) return throw_type_error(rt, "Cannot set properties of null");
  const PropertyKey key = JS_TRY(to_property_key(rt, arguments[2]));
  const OnRefusal refusal = arguments[3].is_true() ? OnRefusal::Throw : OnRefusal::ReturnFalse;
  JS_TRY(arguments[1].as<JSObject>()->set(rt, key, arguments[4], arguments[0], refusal));
  return arguments[4];
}

}  // namespace seafan
