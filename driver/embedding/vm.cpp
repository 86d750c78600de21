// The members of a Vm.
#include "driver/command_line.h"
#include "driver/embedding/vm_state.h"
#include "driver/optimizer/optimizer.h"
#include "host/host.h"
#include "ir/text/printer.h"
#include "runtime/interpreter/interpreter.h"
#include "runtime/language/scripts.h"
#include "runtime/objects/array.h"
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

Value run_source(VmState& vm, std::string_view source, std::string_view file_name) {
  return vm.checked(run_script(vm.rt, std::make_shared<Source>(std::string(file_name), to_utf16(source))));
}

JSFunction* find_function(VmState& vm, std::string_view expression) {
  const Value value = run_source(vm, '(' + std::string(expression) + "\n)", "[function]");
  if (!value.is_callable()) throw VmError(std::string(expression) + " is not a function");
  return value.as<JSFunction>();
}

// Only a call in the same expression gives a method its receiver, so what may name one is wrapped in such a call.
JSFunction* find_callee(VmState& vm, std::string_view expression, size_t argument_count) {
  if (expression.find_first_of(".[") == expression.npos) return find_function(vm, expression);
  std::string arguments;
  for (size_t i = 0; i < argument_count; ++i) arguments += fmt::format("arguments[{}],", i);
  return find_function(vm, fmt::format("function () {{ return ({}\n)({}); }}", expression, arguments));
}

struct ToJsValue {
  JsValue operator()(std::monostate) const { return {}; }
  JsValue operator()(const auto& value) const { return value; }
};

HostValue to_host_value(VmState& vm, const JsValue& value) {
  if (value.type() == JsValue::Type::Undefined) return {};
  if (value.type() == JsValue::Type::Boolean) return value.as_boolean();
  if (value.type() == JsValue::Type::Number) return value.as_number();
  return vm.keep(vm.rt.constructor(Builtin::String)).call({value}).as_string();
}

}  // namespace

Vm::Vm(const std::vector<std::string>& flags) {
  try {
    state_ = std::make_shared<VmState>(parse_flags(flags));
  } catch (const UsageError& error) {
    throw VmError(error.message);
  }
}

Vm::~Vm() { state_->engine.finish(); }

// A job may run only when no other JavaScript is running.
void Vm::run_pending_work() {
  if (state_->host_call_depth == 0) state_->checked(seafan::run_pending_work(state_->rt));
}

JsValue Vm::evaluate(std::string_view source, std::string_view file_name) {
  JsValue result = state_->keep(run_source(*state_, source, file_name));
  run_pending_work();
  return result;
}

HostValue Vm::run(std::string_view source, std::string_view file_name) {
  return to_host_value(*state_, evaluate(source, file_name));
}

HostValue Vm::call(std::string_view function, const std::vector<HostValue>& arguments) {
  std::vector<JsValue> values;
  values.reserve(arguments.size());
  for (const HostValue& argument : arguments) values.push_back(std::visit(ToJsValue(), argument));
  const JsValue result = state_->keep(find_callee(*state_, function, arguments.size())).call(values);
  run_pending_work();
  return to_host_value(*state_, result);
}

JsValue Vm::global() { return state_->keep(state_->rt.global_object); }

JsValue Vm::object(const std::vector<std::pair<JsValue, JsValue>>& properties) {
  JSObject* object = JSObject::make(state_->rt);
  for (const auto& [key, value] : properties)
    state_->checked(object->create_data_property(state_->rt, state_->key(key), state_->open(value)));
  return state_->keep(object);
}

JsValue Vm::array(const std::vector<JsValue>& items) {
  ValueVector values(state_->rt.heap);
  state_->open_all(items, values);
  return state_->keep(JSArray::from_values(state_->rt, values));
}

JsValue Vm::function(std::string_view name, unsigned length, HostFunction body) {
  if (!body) throw VmError(fmt::format("the host function {} has no body", name));
  if (length > kMaxArguments)
    throw VmError(fmt::format("the host function {} cannot have the length {}", name, length));
  return state_->keep(make_host_function(*state_, name, length, std::move(body)));
}

std::string Vm::graph(std::string_view function) {
  JSFunction* closure = find_function(*state_, function);
  if (!closure->info->bytecode) {
    throw VmError(
        fmt::format("{} has no graph: {}", function, closure->info->code ? "it has never run" : "it is native"));
  }
  const std::shared_ptr<Graph> graph = state_->engine.optimizer().compiler().optimized_graph(closure);
  if (!graph) throw VmError(fmt::format("{} has no graph: its compilation exceeded --max-compile-work", function));
  return print_ir(*graph);
}

Vm::Compiled Vm::compile(const JsValue& function) {
  Runtime& rt = state_->rt;
  const Value value = state_->open(function);
  const auto refuse = [&](std::string_view why) {
    return VmError(fmt::format("{} cannot be compiled: {}", describe(rt, value), why));
  };
  if (!value.is_callable() || !value.as<JSFunction>()->info->code)
    throw refuse("it is no function written in JavaScript");
  if (!rt.flags.opt) throw refuse("--no-opt or --jitless is set");
  auto* closure = value.as<JSFunction>();
  state_->checked(prepare_function(rt, closure));
  const FunctionState& state = FunctionState::of(rt, closure->info.get());
  if (state.stays_interpreted || state.keeps_frames) throw refuse("it is never to be optimized");

  Compiler& compiler = state_->engine.optimizer().compiler();
  compiler.finish_all();
  std::shared_ptr<Graph> graph;
  compiler.compile({.closure = closure,
                    .reason = "the host asked for it",
                    .backend = top_backend(rt.flags),
                    .is_generic = closure->info->invocation_count == 0,
                    .final_graph = &graph});
  if (!graph) throw refuse("its compilation exceeded --max-compile-work");
  return {print_ir(*graph), graph};
}

}  // namespace seafan
