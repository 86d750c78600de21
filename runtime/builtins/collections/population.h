// What the constructors of Map, Set, WeakMap and WeakSet share.
#pragma once

#include "runtime/builtins/builtin.h"

namespace seafan {

// Passes what the iterable yields, if there is one, to the collection's `set` method if `has_values`, else to `add`.
// Returns the collection.
Value populate(Runtime& rt, JSObject* collection, Value iterable, bool has_values);

// The receiver, where one class T has several kinds.
template <class T>
Maybe<T*> receiver_of_kind(Runtime& rt, const NativeCall& call, CellKind kind) {
  if (call.receiver.has_kind(kind)) return call.receiver.as<T>();
  return throw_incompatible_receiver(rt, call);
}

}  // namespace seafan
