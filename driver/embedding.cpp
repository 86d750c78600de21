#include "driver/embedding.h"

#include "driver/command_line.h"
#include "driver/engine.h"
#include "driver/optimizer/optimizer.h"
#include "ir/text/printer.h"
#include "runtime/host/host.h"
#include "runtime/language/scripts.h"
#include "runtime/operations/calls.h"
#include "runtime/operations/conversions.h"
#include "support/unicode.h"

namespace seafan {
namespace {

Flags parse_flags(const std::vector<std::string>& words) {
  Flags flags;
  for (const std::string& word : words) {
    if (const std::optional<std::string> error = apply_flag(flags, word)) throw VmError(*error);
  }
  return flags;
}

struct ToJavaScript {
  Value operator()(std::monostate) const { return Value::undefined(); }
  Value operator()(bool truth) const { return Value::boolean(truth); }
  Value operator()(double number) const { return Value::number(rt, number); }
  Value operator()(const std::string& text) const { return String::from_utf8(rt, text); }

  Runtime& rt;
};

}  // namespace

struct Vm::State {
  [[noreturn]] void fail() { throw VmError(describe_uncaught(rt, rt.take_exception())); }

  Value checked(Value result) {
    if (result.is_exception()) fail();
    return result;
  }

  Value evaluate(std::string_view source, std::string_view file_name) {
    return checked(run_script(rt, std::make_shared<Source>(std::string(file_name), to_utf16(source))));
  }

  JSFunction* find_function(std::string_view expression) {
    const Value value = evaluate('(' + std::string(expression) + "\n)", "[function]");
    if (!value.is_callable()) throw VmError(std::string(expression) + " is not a function");
    return value.as<JSFunction>();
  }

  HostValue settle(Value result) {
    if (run_pending_work(rt).is_exception()) fail();
    if (result.is_undefined()) return {};
    if (result.is_boolean()) return result.is_true();
    if (result.is_number()) return result.as_number();
    const Value text = checked(seafan::call(rt, rt.constructor(Builtin::String), Value::undefined(), {result}));
    return text.as<String>()->to_utf8();
  }

  Engine engine;
  Runtime& rt = engine.runtime();
};

Vm::Vm(const std::vector<std::string>& flags) {
  try {
    state_.reset(new State{Engine(parse_flags(flags))});
  } catch (const UsageError& error) {
    throw VmError(error.message);
  }
}

Vm::~Vm() { state_->engine.finish(); }

HostValue Vm::run(std::string_view source, std::string_view file_name) {
  return state_->settle(state_->evaluate(source, file_name));
}

HostValue Vm::call(std::string_view function, const std::vector<HostValue>& arguments) {
  Runtime& rt = state_->rt;
  JSFunction* callee = state_->find_function(function);
  ValueVector values(rt.heap);
  for (const HostValue& argument : arguments) values.push_back(std::visit(ToJavaScript{rt}, argument));
  return state_->settle(state_->checked(seafan::call(rt, callee, Value::undefined(), {values.data(), values.size()})));
}

std::string Vm::graph(std::string_view function) {
  JSFunction* closure = state_->find_function(function);
  if (!closure->info->bytecode) {
    throw VmError(
        fmt::format("{} has no graph: {}", function, closure->info->code ? "it has never run" : "it is native"));
  }
  return print_ir(*state_->engine.optimizer().compiler().optimized_graph(closure));
}

}  // namespace seafan
