// What js/inspect.js must know of an object that JavaScript cannot ask.
#include "runtime/builtins/collections/collection.h"
#include "runtime/host/host_scripts.h"
#include "runtime/language/promise.h"

namespace seafan {
namespace {

Value kind_of(Runtime& rt, const NativeCall& call) {
  if (!call[0].is_object()) return Value::undefined();
  return String::intern(rt, kCellKindNames[static_cast<int>(call[0].as_cell()->kind)]);
}

// What is behind any number of proxies; a revoked one stays.
Value proxy_target(Runtime&, const NativeCall& call) {
  Value value = call[0];
  while (value.is<JSProxy>() && value.as<JSProxy>()->target) value = value.as<JSProxy>()->target.get();
  return value;
}

Value unbox(Runtime&, const NativeCall& call) {
  return call[0].is<JSPrimitiveWrapper>() ? call[0].as<JSPrimitiveWrapper>()->primitive.get() : call[0];
}

bool shows_indices_as_items(CellKind kind) {
  return kind == CellKind::Array || kind == CellKind::TypedArray || kind == CellKind::StringWrapper;
}

// (object, whether hidden ones count): the own keys that are shown as items of a list, or all the others.
template <bool wants_items>
Value list_keys(Runtime& rt, const NativeCall& call) {
  JSObject* object = JS_TRY(to_object(rt, call[0]));
  KeyVector keys(rt.heap);
  JS_TRY(object->own_keys(rt, keys));
  JSArray* list = JSArray::make(rt);
  for (const PropertyKey key : keys) {
    if ((key.is_index() && shows_indices_as_items(object->kind)) != wants_items) continue;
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
                  {"proxyTarget", 1, proxy_target},
                  {"unbox", 1, unbox},
                  {"namedKeys", 2, list_keys<false>},
                  {"indexKeys", 2, list_keys<true>},
                  {"remainingItems", 1, remaining_items},
                  {"promiseState", 1, promise_state}});
}

}  // namespace seafan
