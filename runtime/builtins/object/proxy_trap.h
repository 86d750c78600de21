// One trap of a proxy, looked up and ready to be called.
#pragma once

#include "runtime/builtins/builtin.h"
#include "runtime/interpreter/caches/named_access.h"

namespace seafan {

struct ProxyTrap {
  // Throws if the proxy is revoked.
  [[gnu::always_inline]] static Maybe<ProxyTrap> find(Runtime& rt, JSObject* object, PropertyKey name) {
    JS_TRY(check_stack(rt));
    const auto* proxy = static_cast<JSProxy*>(object);
    if (!proxy->handler) return refuse_revoked(rt, name);
    ProxyTrap trap{proxy->target.get(), proxy->handler.get(), name};
    if (!load_shared_quickly(rt, trap.handler, name, trap.function) ||
        !(trap.function.is_callable() || trap.function.is_undefined()))
      trap.function = JS_TRY(get_method(rt, trap.handler, name));
    return trap;
  }
  [[gnu::cold]] static Thrown refuse_revoked(Runtime& rt, PropertyKey name);

  JSObject* target;
  JSObject* handler;
  PropertyKey name;
  Value function;

  bool is_absent() const { return function.is_undefined(); }
  // The target goes before the other arguments.
  template <class... Values>
  Value operator()(Runtime& rt, Values... values) const {
    return call(rt, function, handler, {target, values...});
  }
  // Throws for a result that breaks an invariant.
  template <class... Values>
  Thrown fail(Runtime& rt, std::string_view format, const Values&... values) const {
    return throw_type_error(rt, "'" + name.describe() + "' on proxy: " + std::string(format), values...);
  }
};

}  // namespace seafan
