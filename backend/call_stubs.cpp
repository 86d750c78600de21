#include "backend/call_stubs.h"

#include "runtime/operations/calls.h"

namespace seafan {
namespace {

#define REGISTER_FUNCTION(name)                                                                                 \
  __attribute__((preserve_none)) Value name(Runtime& rt, size_t count, JSFunction* callee, Value receiver,      \
                                            Value new_target, Value a0, Value a1, Value a2, Value a3, Value a4, \
                                            Value a5)

REGISTER_FUNCTION(adapt) {
  const Value arguments[] = {a0, a1, a2, a3, a4, a5};
  return callee->info->entry(rt, callee, receiver, new_target, count, arguments);
}

[[gnu::noinline]] REGISTER_FUNCTION(refuse) { return throw_not_callable(rt, std::bit_cast<Value>(callee)); }

template <size_t given>
REGISTER_FUNCTION(call_any) {
  const auto value = std::bit_cast<Value>(callee);
  RegisterEntry target = refuse;
  if (value.is_callable()) [[likely]] {
    callee = value.as<JSFunction>();
    const intptr_t entry = callee->info->register_entry;
    target = entry ? reinterpret_cast<RegisterEntry>(entry) : adapt;
  }
  const auto padded = [](size_t index, Value argument) { return index < given ? argument : Value::undefined(); };
  [[clang::musttail]] return target(rt, given, callee, receiver, Value::undefined(), padded(0, a0), padded(1, a1),
                                    padded(2, a2), padded(3, a3), padded(4, a4), padded(5, a5));
}

template <size_t wanted>
Value enter_registers(Runtime& rt, JSFunction* callee, Value receiver, Value new_target, size_t count,
                      const Value* arguments) {
  const auto padded = [&](size_t index) {
    return index < wanted && index < count ? arguments[index] : Value::undefined();
  };
  return reinterpret_cast<RegisterEntry>(callee->info->register_entry)(
      rt, count, callee, receiver, new_target, padded(0), padded(1), padded(2), padded(3), padded(4), padded(5));
}

}  // namespace

RegisterEntry register_adaptor() { return adapt; }

RegisterEntry call_any_stub(size_t count) {
  static constexpr RegisterEntry kStubs[kRegisterArguments + 1] = {call_any<0>, call_any<1>, call_any<2>, call_any<3>,
                                                                   call_any<4>, call_any<5>, call_any<6>};
  return kStubs[count];
}

Entry entry_to_registers(size_t parameter_count) {
  static constexpr Entry kEntries[kRegisterArguments + 1] = {enter_registers<0>, enter_registers<1>, enter_registers<2>,
                                                             enter_registers<3>, enter_registers<4>, enter_registers<5>,
                                                             enter_registers<6>};
  return kEntries[parameter_count];
}

}  // namespace seafan
