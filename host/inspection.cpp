// What js/inspect.js must know of an object that JavaScript cannot ask.
#include "frontend/bytecode/function_template.h"
#include "host/host_scripts.h"
#include "runtime/builtins/collections/collection.h"
#include "runtime/language/promise.h"
#include "runtime/objects/ordinary.h"

namespace seafan {
namespace {

Value kind_of(Runtime& rt, const NativeCall& call) {
  if (!call[0].is_object()) return Value::undefined();
  return String::intern(rt, kCellKindNames[static_cast<int>(call[0].as_cell()->kind)]);
}

// What is behind any number of proxies; a revoked one stays.
Value behind_proxies(Value value) {
  while (value.is<JSProxy>() && value.as<JSProxy>()->target) value = value.as<JSProxy>()->target.get();
  return value;
}

Value proxy_target(Runtime&, const NativeCall& call) { return behind_proxies(call[0]); }

Value is_proxy(Runtime&, const NativeCall& call) { return Value::boolean(call[0].is<JSProxy>()); }

// [target, handler], which are null once it is revoked.
Value proxy_parts(Runtime& rt, const NativeCall& call) {
  const auto* proxy = call[0].as<JSProxy>();
  if (!proxy->target) return JSArray::from_values(rt, {Value::null(), Value::null()});
  return JSArray::from_values(rt, {proxy->target.get(), proxy->handler.get()});
}

// The name of the constructor that makes such functions, whatever its prototype now is; undefined for other values.
Value function_type(Runtime& rt, const NativeCall& call) {
  if (!call[0].is_callable()) return Value::undefined();
  const FunctionTemplate* code = call[0].has_kind(CellKind::Function) ? call[0].as<JSFunction>()->info->code : nullptr;
  switch (code ? code->kind : FunctionKind::Normal) {
    case FunctionKind::Generator: return rt.string<"GeneratorFunction">();
    case FunctionKind::Async:
    case FunctionKind::AsyncArrow: return rt.string<"AsyncFunction">();
    case FunctionKind::AsyncGenerator: return rt.string<"AsyncGeneratorFunction">();
    default: return rt.string<"Function">();
  }
}

Value unbox(Runtime&, const NativeCall& call) {
  return call[0].is<JSPrimitiveWrapper>() ? call[0].as<JSPrimitiveWrapper>()->primitive.get() : call[0];
}

// (object, whether hidden ones count): an array's indices, or else the own keys that are not those of the
// items of an array, a typed array or a string.
template <bool wants_items>
Value list_keys(Runtime& rt, const NativeCall& call) {
  JSObject* object = JS_TRY(to_object(rt, call[0]));
  KeyVector keys(rt.heap);
  // The items of these are not among their ordinary keys, so they need not be listed only to be dropped.
  if (object->kind == CellKind::TypedArray || object->kind == CellKind::StringWrapper) {
    ordinary::own_keys(object, keys);
  } else {
    JS_TRY(object->own_keys(rt, keys));
  }
  JSArray* list = JSArray::make(rt);
  const bool is_array = behind_proxies(object).has_kind(CellKind::Array);
  for (const PropertyKey key : keys) {
    if ((key.is_index() && is_array) != wants_items) continue;
    if (!to_boolean(call[1])) {
      const std::optional<PropertyDescriptor> property = JS_TRY(object->get_own_property(rt, key));
      if (!property || !*property->enumerable) continue;
    }
    list->push(rt, key.to_value(rt));
  }
  return list;
}

// What an iterator over a Map or Set has yet to give. It stays where it is.
Value remaining_items(Runtime& rt, const NativeCall& call) {
  const auto* original = call[0].as<JSCollectionIterator>();
  JSCollectionIterator* iterator = JSObject::make<JSCollectionIterator>(rt, nullptr, original->kind);
  iterator->table.init(original->table.get_or_null());
  iterator->next_index = original->next_index;
  const IterationKind kind = original->iteration_kind.value;
  JSArray* items = JSArray::make(rt);
  while (iterator->advance()) {
    const Value key = iterator->current().key;
    const Value value = iterator->current().value;
    items->push(rt, kind == IterationKind::Entries ? JSArray::from_values(rt, {key, value})
                    : kind == IterationKind::Keys  ? key
                                                   : value);
  }
  JSObject* result = JSObject::make(rt);
  result->put(rt, rt.name<"items">(), items);
  result->put(rt, rt.name<"hasPairs">(), Value::boolean(kind == IterationKind::Entries));
  return result;
}

Value promise_state(Runtime& rt, const NativeCall& call) {
  constexpr const char* kStateNames[] = {"pending", "fulfilled", "rejected"};
  const auto* promise = call[0].as<JSPromise>();
  JSObject* result = JSObject::make(rt);
  result->put(rt, rt.name<"state">(), String::intern(rt, kStateNames[static_cast<int>(promise->state())]));
  if (promise->state() != JSPromise::State::Pending) result->put(rt, rt.name<"result">(), promise->result());
  return result;
}

}  // namespace

void add_inspection_natives(Installer& native) {
  native.methods({{"kindOf", 1, kind_of},
                  {"functionType", 1, function_type},
                  {"isProxy", 1, is_proxy},
                  {"proxyParts", 1, proxy_parts},
                  {"proxyTarget", 1, proxy_target},
                  {"unbox", 1, unbox},
                  {"namedKeys", 2, list_keys<false>},
                  {"indexKeys", 2, list_keys<true>},
                  {"remainingItems", 1, remaining_items},
                  {"promiseState", 1, promise_state}});
}

}  // namespace seafan
