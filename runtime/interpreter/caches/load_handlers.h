// Finding and running the handler of a load, for the files that load by name.
#pragma once

#include "runtime/interpreter/caches/named_access.h"
#include "runtime/objects/function_prototype.h"

namespace seafan {

Handler make_load_handler(Runtime& rt, Value start, PropertyKey name);

inline bool is_usable(Handler handler) {
  return handler && (!handler.is_guarded() || Guarded::of(handler).guard->holds());
}

Handler learn_shared_handler(Runtime& rt, Value start, PropertyKey name);

[[gnu::always_inline]] inline Handler shared_handler(Runtime& rt, Value start, PropertyKey name) {
  const Handler known = MegamorphicCache::find(rt, SiteKind::Load, shape_of(rt, start), name);
  return is_usable(known) ? known : learn_shared_handler(rt, start, name);
}

// `start` is where the lookup starts: the receiver, except after `super` and in Reflect.get.
Value run_load(Runtime& rt, Handler handler, Value start, PropertyKey name, Value receiver);

}  // namespace seafan
