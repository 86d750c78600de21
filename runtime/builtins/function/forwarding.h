// What bound functions and callable proxies share: all of one sort run the same native code.
#pragma once

#include "runtime/builtins/builtin.h"

namespace seafan {

template <NativeFunction forward>
class ForwardingInfos : public RuntimeState, Root {
 public:
  explicit ForwardingInfos(Runtime& rt) : Root(rt.heap) {}

  FunctionInfo* get(Runtime& rt, bool is_constructor) {
    FunctionInfo*& info = infos_[is_constructor];
    if (!info) {
      const ConstructorKind kind = is_constructor ? ConstructorKind::Native : ConstructorKind::None;
      info = FunctionInfo::make_native(rt, forward, rt.empty_string, 0, kind);
      info->entry = enter;
    }
    return info;
  }

 private:
  // Makes no frame, so that stack traces show only the target.
  static Value enter(Runtime& rt, JSFunction* callee, Value receiver, Value new_target, size_t count,
                     const Value* arguments) {
    JS_TRY(check_stack(rt));
    return forward(rt, {callee, receiver, new_target, {arguments, count}});
  }

  void trace(Tracer& tracer) override {
    for (const FunctionInfo* info : infos_) tracer.visit_cell(info);
  }

  FunctionInfo* infos_[2] = {};
};

template <NativeFunction forward>
FunctionInfo* forwarding_info(Runtime& rt, bool is_constructor) {
  return rt.state<ForwardingInfos<forward>>().get(rt, is_constructor);
}

}  // namespace seafan
