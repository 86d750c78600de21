// One trap of a proxy, looked up and ready to be called.
#pragma once

#include "runtime/builtins/builtin.h"

namespace seafan {

struct ProxyTrap {
  // Throws if the proxy is revoked.
  static Maybe<ProxyTrap> find(Runtime& rt, JSObject* proxy, PropertyKey name);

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
