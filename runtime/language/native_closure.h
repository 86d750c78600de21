// Anonymous native closures that are made often, and so share one FunctionInfo.
#pragma once

#include "runtime/runtime.h"

namespace seafan {

template <NativeFunction native, uint32_t length>
struct SharedFunctionInfo final : RuntimeState, Root {
  explicit SharedFunctionInfo(Runtime& rt) : Root(rt.heap) {
    info = FunctionInfo::make_native(rt, native, rt.empty_string, length);
  }
  void trace(Tracer& tracer) override { tracer.visit_cell(info); }

  FunctionInfo* info = nullptr;
};

// What JSFunction::captured reads. Closures that share it see one another's changes.
inline Context* capture(Runtime& rt, Arguments values) {
  Context* context = Context::make(rt, rt.global_context, values.size(), values.size());
  for (size_t i = 0; i < values.size(); ++i) context->slots()[i].init(values[i]);
  return context;
}

template <NativeFunction native, uint32_t length = 1>
JSFunction* make_closure(Runtime& rt, Context* captured) {
  return JSFunction::make(rt, rt.state<SharedFunctionInfo<native, length>>().info, captured);
}

inline bool is_closure_of(Value value, NativeFunction native) {
  return value.is_callable() && value.as<JSFunction>()->info->native == native;
}

}  // namespace seafan
