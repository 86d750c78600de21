// Functions that the embedding program writes. No C++ exception may pass through JavaScript's frames, so all end here.
#include "driver/embedding/vm_state.h"
#include "runtime/language/native_closure.h"
#include "runtime/operations/errors.h"
#include "support/unicode.h"

namespace seafan {
namespace {

struct HostBody final : Payload {
  HostBody(VmState& vm, Vm::HostFunction run) : vm(vm), run(std::move(run)) {}

  VmState& vm;
  const Vm::HostFunction run;
};

Value run_body(const HostBody& body, const NativeCall& call) {
  VmState& vm = body.vm;
  std::vector<JsValue> arguments(std::max<size_t>(call.arguments.size(), call.callee->info->length));
  for (size_t i = 0; i < call.arguments.size(); ++i) arguments[i] = vm.keep(call[i]);
  try {
    return vm.open(body.run(arguments, vm.keep(call.receiver)));
  } catch (const JsError& error) {
    return throw_value(vm.rt, vm.open(error.value));
  }
}

Value call_host(Runtime& rt, const NativeCall& call) {
  const Foreign* cell = call.callee->captured(0)->as<Foreign>();
  const auto& body = cell->as<HostBody>();
  Value result = Value::undefined();
  ++body.vm.host_call_depth;
  try {
    result = run_body(body, call);
  } catch (const VmError& error) {
    result = throw_type_error(rt, "{}", error.what());
  } catch (const std::exception& error) {
    result = throw_error(rt, Builtin::Error, "{}", error.what());
  } catch (...) {
    result = throw_error(rt, Builtin::Error, "a host function threw a C++ exception");
  }
  --body.vm.host_call_depth;
  cell->keep_alive();
  return result;
}

}  // namespace

JSFunction* make_host_function(VmState& vm, std::string_view name, uint32_t length, Vm::HostFunction body) {
  Runtime& rt = vm.rt;
  const Foreign* cell = rt.heap.allocate_foreign(std::make_unique<HostBody>(vm, std::move(body)));
  FunctionInfo* info = FunctionInfo::make_native(rt, call_host, String::intern(rt, to_utf16(name)), length);
  return JSFunction::make(rt, info, capture(rt, {Value(cell)}));
}

}  // namespace seafan
