// The Proxy constructor, and calls to proxies of functions.
#include "runtime/builtins/function/forwarding.h"
#include "runtime/builtins/object/proxy_trap.h"

namespace seafan {
namespace {

Value call_proxy(Runtime& rt, const NativeCall& proxy_call) {
  const auto [proxy, receiver, new_target, arguments] = proxy_call;
  if (new_target.is_undefined()) {
    const ProxyTrap trap = JS_TRY(ProxyTrap::find(rt, proxy, rt.name<"apply">()));
    if (trap.is_absent()) return call(rt, trap.target, receiver, arguments);
    return trap(rt, receiver, JSArray::from_values(rt, arguments));
  }
  const ProxyTrap trap = JS_TRY(ProxyTrap::find(rt, proxy, rt.name<"construct">()));
  if (trap.is_absent()) return construct(rt, trap.target, arguments, new_target);
  const Value result = JS_TRY(trap(rt, JSArray::from_values(rt, arguments), new_target));
  return result.is_object() ? result : throw_type_error(rt, "proxy [[Construct]] must return an object");
}

Value make_proxy(Runtime& rt, Value target, Value handler) {
  if (!target.is_object() || !handler.is_object()) {
    return throw_type_error(rt, "Cannot create proxy with a non-object as target or handler");
  }
  auto* proxy = JSObject::make<JSProxy>(rt, nullptr, target.is_callable() ? CellKind::CallableProxy : CellKind::Proxy);
  proxy->target.init(target.as<JSObject>());
  proxy->handler.init(handler.as<JSObject>());
  proxy->context.init(rt.global_context);
  if (target.is_callable()) proxy->info.set(proxy, forwarding_info<call_proxy>(rt, is_constructor(target)));
  return proxy;
}

Value proxy_constructor(Runtime& rt, const NativeCall& call) {
  JS_TRY(require_new(rt, call));
  return make_proxy(rt, call[0], call[1]);
}

Value revoke(Runtime&, const NativeCall& call) {
  auto* proxy = call.callee->captured(0)->as<JSProxy>();
  proxy->target.init(nullptr);
  proxy->handler.init(nullptr);
  return Value::undefined();
}

Value revocable(Runtime& rt, const NativeCall& call) {
  const Value proxy = JS_TRY(make_proxy(rt, call[0], call[1]));
  JSObject* result = JSObject::make(rt);
  result->put(rt, rt.name<"proxy">(), proxy);
  result->put(rt, rt.name<"revoke">(), JSFunction::make_native(rt, revoke, "", 0, {proxy}));
  return result;
}

}  // namespace

Thrown ProxyTrap::refuse_revoked(Runtime& rt, PropertyKey name) {
  return throw_type_error(rt, "Cannot perform '{}' on a proxy that has been revoked", name.describe());
}

// Alone among the constructors, it has no `prototype`.
void install_proxy(Runtime& rt) {
  FunctionInfo* info =
      FunctionInfo::make_native(rt, proxy_constructor, rt.string<"Proxy">(), 2, ConstructorKind::Native);
  JSFunction* constructor = JSFunction::make(rt, info, rt.global_context);
  Installer(rt, constructor, "Proxy").methods({{"revocable", 2, revocable}});
  Installer::for_globals(rt).value("Proxy", constructor, kMethodAttributes);
}

}  // namespace seafan
