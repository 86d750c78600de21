// The internal methods of proxies: each calls its trap, then holds the result to the target's invariants.
#include <unordered_set>

#include "runtime/builtins/object/descriptors.h"
#include "runtime/builtins/object/proxy_trap.h"
#include "runtime/interpreter/caches/named_access.h"
#include "runtime/objects/exotic.h"

namespace seafan {
namespace {

using OwnProperty = std::optional<PropertyDescriptor>;

bool is_pinned(const OwnProperty& property) { return property && !*property->configurable; }
bool is_constant(const OwnProperty& property) { return is_pinned(property) && property->writable == false; }

// False if the target can hold a trap to nothing about this key, as nearly every target can.
bool may_constrain(JSObject* target, PropertyKey key) {
  const Shape* shape = target->shape();
  if (target->kind >= CellKind::GlobalObject || shape->restrictions()) return true;
  if (key.is_index()) return !is_fast(shape->elements_kind());
  return shape->is_dictionary() ? named_dictionary(target)->has_special_entries() : shape->may_pin_properties();
}

Maybe<bool> refuse(Runtime& rt, const ProxyTrap& trap, OnRefusal refusal, std::optional<PropertyKey> key = {}) {
  if (refusal == OnRefusal::ReturnFalse) return false;
  if (!key) return trap.fail(rt, "trap returned falsish");
  return trap.fail(rt, "trap returned falsish for property '{}'", key->describe());
}

// For a trap that says that the property does not exist.
Status check_may_be_absent(Runtime& rt, const ProxyTrap& trap, PropertyKey key, const OwnProperty& actual,
                           const char* result) {
  if (!actual) return Done{};
  if (is_pinned(actual)) {
    return trap.fail(rt, "trap returned {} for property '{}' which is non-configurable in the proxy target", result,
                     key.describe());
  }
  if (JS_TRY(trap.target->is_extensible(rt))) return Done{};
  return trap.fail(rt, "trap returned {} for property '{}' but the proxy target is not extensible", result,
                   key.describe());
}

// For a trap that says that the property is, or has become, as `claimed`.
Status check_claim(Runtime& rt, const ProxyTrap& trap, PropertyKey key, const PropertyDescriptor& claimed,
                   const OwnProperty& actual, bool is_extensible) {
  if (!is_compatible_descriptor(rt, is_extensible, claimed, actual)) {
    return trap.fail(rt, "trap reported a descriptor for property '{}' that is incompatible with the proxy target",
                     key.describe());
  }
  if (claimed.configurable == false && !is_pinned(actual)) {
    return trap.fail(rt,
                     "trap reported non-configurability for property '{}' which is either non-existent or configurable "
                     "in the proxy target",
                     key.describe());
  }
  if (is_pinned(actual) && actual->writable == true && claimed.writable == false) {
    return trap.fail(rt,
                     "trap reported non-configurable and non-writable for property '{}' which is writable in the proxy "
                     "target",
                     key.describe());
  }
  return Done{};
}

PropertyDescriptor completed(PropertyDescriptor descriptor) {
  const auto fill = [](Value& field) {
    if (field.is_hole()) field = Value::undefined();
  };
  if (descriptor.is_accessor()) {
    fill(descriptor.getter);
    fill(descriptor.setter);
  } else {
    fill(descriptor.value);
    descriptor.writable = descriptor.writable.value_or(false);
  }
  descriptor.enumerable = descriptor.enumerable.value_or(false);
  descriptor.configurable = descriptor.configurable.value_or(false);
  return descriptor;
}

Status check_prototype(Runtime& rt, const ProxyTrap& trap, const JSObject* claimed) {
  if (JS_TRY(trap.target->is_extensible(rt)) || JS_TRY(trap.target->get_prototype_of(rt)) == claimed) return Done{};
  return trap.fail(rt, "proxy target is non-extensible but the trap did not report its actual prototype");
}

Status read_key_list(Runtime& rt, Value list, KeyVector& keys) {
  if (!list.is_object()) return throw_type_error(rt, "CreateListFromArrayLike called on non-object");
  const uint64_t length = JS_TRY(length_of_array_like(rt, list.as<JSObject>()));
  for (uint64_t i = 0; i < length; ++i) {
    const Value key = JS_TRY(list.as<JSObject>()->get(rt, PropertyKey::from_number(rt, i)));
    if (!key.is_string() && !key.is_symbol()) {
      return throw_type_error(rt, "{} is not a valid property name", describe(rt, key));
    }
    keys.push_back(JS_TRY(to_property_key(rt, key)));
  }
  return Done{};
}

Status check_key_list(Runtime& rt, const ProxyTrap& trap, const KeyVector& claimed) {
  std::unordered_set<uint64_t> unmatched;
  for (const PropertyKey key : claimed) {
    if (unmatched.insert(key.as_name().bits()).second) continue;
    return trap.fail(rt, "trap returned duplicate entries such as '{}'", key.describe());
  }
  const bool is_extensible = JS_TRY(trap.target->is_extensible(rt));
  KeyVector actual(rt.heap);
  JS_TRY(trap.target->own_keys(rt, actual));
  std::optional<PropertyKey> missing;
  for (const PropertyKey key : actual) {
    const bool is_required = is_pinned(JS_TRY(trap.target->get_own_property(rt, key))) || !is_extensible;
    if (is_required && !unmatched.erase(key.as_name().bits()) && !missing) missing = key;
  }
  if (missing) return trap.fail(rt, "trap result did not include '{}'", missing->describe());
  if (is_extensible || unmatched.empty()) return Done{};
  return trap.fail(rt, "trap returned extra keys but proxy target is non-extensible");
}

class ProxyBehaviour final : public ExoticBehaviour {
  Maybe<JSObject*> get_prototype_of(Runtime& rt, JSObject* proxy) const override {
    const ProxyTrap trap = JS_TRY(ProxyTrap::find(rt, proxy, rt.name<"getPrototypeOf">()));
    if (trap.is_absent()) return trap.target->get_prototype_of(rt);
    const Value result = JS_TRY(trap(rt));
    if (!result.is_object() && !result.is_null()) return trap.fail(rt, "trap returned neither object nor null");
    JS_TRY(check_prototype(rt, trap, result.try_as<JSObject>()));
    return result.try_as<JSObject>();
  }

  Maybe<bool> set_prototype_of(Runtime& rt, JSObject* proxy, JSObject* prototype, OnRefusal refusal) const override {
    const ProxyTrap trap = JS_TRY(ProxyTrap::find(rt, proxy, rt.name<"setPrototypeOf">()));
    if (trap.is_absent()) return trap.target->set_prototype_of(rt, prototype, refusal);
    if (!to_boolean(JS_TRY(trap(rt, object_or_null(prototype))))) return refuse(rt, trap, refusal);
    JS_TRY(check_prototype(rt, trap, prototype));
    return true;
  }

  Maybe<bool> is_extensible(Runtime& rt, JSObject* proxy) const override {
    const ProxyTrap trap = JS_TRY(ProxyTrap::find(rt, proxy, rt.name<"isExtensible">()));
    if (trap.is_absent()) return trap.target->is_extensible(rt);
    const bool claimed = to_boolean(JS_TRY(trap(rt)));
    if (claimed == JS_TRY(trap.target->is_extensible(rt))) return claimed;
    return trap.fail(rt, "trap result does not reflect extensibility of proxy target (which is '{}')", !claimed);
  }

  Maybe<bool> prevent_extensions(Runtime& rt, JSObject* proxy, OnRefusal refusal) const override {
    const ProxyTrap trap = JS_TRY(ProxyTrap::find(rt, proxy, rt.name<"preventExtensions">()));
    if (trap.is_absent()) return trap.target->prevent_extensions(rt, refusal);
    if (!to_boolean(JS_TRY(trap(rt)))) return refuse(rt, trap, refusal);
    if (!JS_TRY(trap.target->is_extensible(rt))) return true;
    return trap.fail(rt, "trap returned truish but the proxy target is extensible");
  }

  Maybe<OwnProperty> get_own_property(Runtime& rt, JSObject* proxy, PropertyKey key) const override {
    const ProxyTrap trap = JS_TRY(ProxyTrap::find(rt, proxy, rt.name<"getOwnPropertyDescriptor">()));
    if (trap.is_absent()) return trap.target->get_own_property(rt, key);
    const Value result = JS_TRY(trap(rt, key.to_value(rt)));
    if (!result.is_object() && !result.is_undefined()) {
      return trap.fail(rt, "trap returned neither object nor undefined for property '{}'", key.describe());
    }
    const OwnProperty actual = JS_TRY(trap.target->get_own_property(rt, key));
    if (result.is_undefined()) {
      JS_TRY(check_may_be_absent(rt, trap, key, actual, "undefined"));
      return OwnProperty();
    }
    const bool is_extensible = JS_TRY(trap.target->is_extensible(rt));
    const PropertyDescriptor claimed = completed(JS_TRY(to_descriptor(rt, result)));
    JS_TRY(check_claim(rt, trap, key, claimed, actual, is_extensible));
    return OwnProperty(claimed);
  }

  Maybe<bool> define_own_property(Runtime& rt, JSObject* proxy, PropertyKey key, const PropertyDescriptor& descriptor,
                                  OnRefusal refusal) const override {
    const ProxyTrap trap = JS_TRY(ProxyTrap::find(rt, proxy, rt.name<"defineProperty">()));
    if (trap.is_absent()) return trap.target->define_own_property(rt, key, descriptor, refusal);
    const Value result = JS_TRY(trap(rt, key.to_value(rt), from_descriptor(rt, descriptor)));
    if (!to_boolean(result)) return refuse(rt, trap, refusal, key);
    const OwnProperty actual = JS_TRY(trap.target->get_own_property(rt, key));
    JS_TRY(check_claim(rt, trap, key, descriptor, actual, JS_TRY(trap.target->is_extensible(rt))));
    return true;
  }

  Maybe<bool> has_property(Runtime& rt, JSObject* proxy, PropertyKey key) const override {
    const ProxyTrap trap = JS_TRY(ProxyTrap::find(rt, proxy, rt.name<"has">()));
    if (trap.is_absent()) return has_without_site(rt, trap.target, key, LookIn::Chain);
    if (to_boolean(JS_TRY(trap(rt, key.to_value(rt))))) return true;
    if (!may_constrain(trap.target, key)) return false;
    JS_TRY(check_may_be_absent(rt, trap, key, JS_TRY(trap.target->get_own_property(rt, key)), "falsish"));
    return false;
  }

  Value get(Runtime& rt, JSObject* proxy, PropertyKey key, Value receiver) const override {
    const ProxyTrap trap = JS_TRY(ProxyTrap::find(rt, proxy, rt.name<"get">()));
    if (trap.is_absent()) return load_without_site(rt, trap.target, key, receiver);
    const Value result = JS_TRY(trap(rt, key.to_value(rt), receiver));
    if (!may_constrain(trap.target, key)) return result;
    const OwnProperty actual = JS_TRY(trap.target->get_own_property(rt, key));
    if (is_constant(actual) && !same_value(rt, result, actual->value)) {
      return trap.fail(rt,
                       "property '{}' is a read-only and non-configurable data property on the proxy target but the "
                       "proxy did not return its actual value (expected '{}' but got '{}')",
                       key.describe(), describe(rt, actual->value), describe(rt, result));
    }
    if (is_pinned(actual) && actual->getter.is_undefined() && !result.is_undefined()) {
      return trap.fail(rt,
                       "property '{}' is a non-configurable accessor property on the proxy target and does not have a "
                       "getter function, but the trap did not return 'undefined' (got '{}')",
                       key.describe(), describe(rt, result));
    }
    return result;
  }

  Maybe<bool> set(Runtime& rt, JSObject* proxy, PropertyKey key, Value value, Value receiver,
                  OnRefusal refusal) const override {
    const ProxyTrap trap = JS_TRY(ProxyTrap::find(rt, proxy, rt.name<"set">()));
    if (trap.is_absent()) return trap.target->set(rt, key, value, receiver, refusal);
    if (!to_boolean(JS_TRY(trap(rt, key.to_value(rt), value, receiver)))) return refuse(rt, trap, refusal, key);
    if (!may_constrain(trap.target, key)) return true;
    const OwnProperty actual = JS_TRY(trap.target->get_own_property(rt, key));
    const bool lacks_setter = is_pinned(actual) && actual->setter.is_undefined();
    if (!lacks_setter && (!is_constant(actual) || same_value(rt, value, actual->value))) return true;
    return trap.fail(
        rt, "trap returned truish for property '{}' which exists in the proxy target as a non-configurable {}",
        key.describe(),
        lacks_setter ? "accessor property without a setter" : "and non-writable data property with a different value");
  }

  Maybe<bool> delete_property(Runtime& rt, JSObject* proxy, PropertyKey key, OnRefusal refusal) const override {
    const ProxyTrap trap = JS_TRY(ProxyTrap::find(rt, proxy, rt.name<"deleteProperty">()));
    if (trap.is_absent()) return trap.target->delete_property(rt, key, refusal);
    if (!to_boolean(JS_TRY(trap(rt, key.to_value(rt))))) return refuse(rt, trap, refusal, key);
    JS_TRY(check_may_be_absent(rt, trap, key, JS_TRY(trap.target->get_own_property(rt, key)), "truish"));
    return true;
  }

  Status own_keys(Runtime& rt, JSObject* proxy, KeyVector& keys) const override {
    const ProxyTrap trap = JS_TRY(ProxyTrap::find(rt, proxy, rt.name<"ownKeys">()));
    if (trap.is_absent()) return trap.target->own_keys(rt, keys);
    KeyVector claimed(rt.heap);
    JS_TRY(read_key_list(rt, JS_TRY(trap(rt)), claimed));
    JS_TRY(check_key_list(rt, trap, claimed));
    keys.insert(keys.end(), claimed.begin(), claimed.end());
    return Done{};
  }
};

}  // namespace

const ExoticBehaviour& proxy_behaviour() {
  static const ProxyBehaviour behaviour;
  return behaviour;
}

}  // namespace seafan
