// The prototypes of built-in iterators.
#pragma once

#include "runtime/builtins/builtin.h"
#include "runtime/operations/iteration.h"

namespace seafan {

template <CellKind kind, IteratorStep step>
Value next_by_step(Runtime& rt, const NativeCall& call) {
  if (!call.receiver.has_kind(kind)) return throw_incompatible_receiver(rt, call);
  const Value value = JS_TRY(step(rt, call.receiver.as<JSObject>()));
  return make_iterator_result(rt, value.is_hole() ? Value::undefined() : value, value.is_hole());
}

template <CellKind kind, IteratorStep step>
void install_iterator(Runtime& rt, Builtin prototype, const char* tag, IteratorDrain drain = nullptr) {
  Installer::for_prototype(rt, prototype).methods({{"next", 0, next_by_step<kind, step>}}).to_string_tag(tag);
  declare_iterator_step(rt, kind, next_by_step<kind, step>, step, drain);
}

}  // namespace seafan
