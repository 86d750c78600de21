#include "driver/embedding.h"

#include "driver/command_line.h"
#include "driver/engine.h"
#include "driver/optimizer/optimizer.h"
#include "host/host.h"
#include "ir/text/printer.h"
#include "runtime/language/scripts.h"
#include "runtime/operations/calls.h"
#include "runtime/operations/conversions.h"
#include "support/unicode.h"

namespace seafan {
namespace {

Flags parse_flags(const std::vector<std::string>& words) {
  const CommandLine line = parse_command_line(words);
  if (line.error) throw VmError(*line.error);
  if (!line.operands.empty()) throw VmError(fmt::format("'{}' is not a flag", line.operands[0]));
  const Flags& flags = line.flags;
  if (line.code || line.prints_result || line.is_interactive || line.wants_markdown || flags.help || flags.version ||
      flags.list_passes || flags.bisect)
    throw VmError("-e, --help, --version, --list-passes and --bisect are only for the seafan command");
  if (!flags.emit.empty() || !flags.target.empty() || flags.run || !flags.reduce.empty())
    throw VmError("--emit, --target, --run and --reduce are flags of seafan-opt");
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

  // Only a call in the same expression gives a method its receiver, so what may name one is wrapped in such a call.
  JSFunction* find_callee(std::string_view expression, size_t argument_count) {
    if (expression.find_first_of(".[") == expression.npos) return find_function(expression);
    std::string arguments;
    for (size_t i = 0; i < argument_count; ++i) arguments += fmt::format("arguments[{}],", i);
    return find_function(fmt::format("function () {{ return ({}\n)({}); }}", expression, arguments));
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
  JSFunction* callee = state_->find_callee(function, arguments.size());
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
  const std::shared_ptr<Graph> graph = state_->engine.optimizer().compiler().optimized_graph(closure);
  if (!graph) throw VmError(fmt::format("{} has no graph: its compilation exceeded --max-compile-work", function));
  return print_ir(*graph);
}

}  // namespace seafan
