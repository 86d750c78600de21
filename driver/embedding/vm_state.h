// What stands behind a Vm and its values: the engine, and the table that keeps those values alive.
#pragma once

#include "driver/embedding.h"
#include "driver/engine.h"

namespace seafan {

// It may outlive the Vm, and so holds no Root of its own.
struct JsValue::Reference {
  Reference(std::weak_ptr<VmState> owner, size_t index) : owner(std::move(owner)), index(index) {}
  Reference(const Reference&) = delete;
  ~Reference();

  const std::weak_ptr<VmState> owner;
  const size_t index;  // in VmState::kept
};

struct VmState : std::enable_shared_from_this<VmState> {
  explicit VmState(Flags flags) : engine(std::move(flags)) {}

  // Null for a value that C++ made. Throws if its Vm is gone.
  static std::shared_ptr<VmState> owner_of(const JsValue& value);

  JsValue keep(Value value);
  // The stack keeps the result alive.
  Value open(const JsValue& value);
  void open_all(const std::vector<JsValue>& values, ValueVector& opened);
  PropertyKey key(const JsValue& name);

  // Throws the pending exception as a JsError.
  [[noreturn]] void fail();
  template <class Result>
  auto checked(Result result) {
    if (result.is_exception()) fail();
    return unwrap(result);
  }

  Engine engine;
  Runtime& rt = engine.runtime();
  ValueVector kept{rt.heap};
  std::vector<size_t> free_places;
  size_t host_call_depth = 0;
};

JSFunction* make_host_function(VmState& vm, std::string_view name, uint32_t length, Vm::HostFunction body);

}  // namespace seafan
