// Bytecode for calls, `new`, `super()` and natives.
#include <algorithm>

#include "frontend/bytecode/generator.h"
#include "frontend/bytecode/natives.h"
#include "support/intrinsics.h"
#include "support/object_model.h"
#include "support/unicode.h"

namespace seafan {
namespace {

bool has_spread(ast::Nodes arguments) {
  return std::any_of(arguments.begin(), arguments.end(), [](const ast::Node* node) { return node->is<ast::Spread>(); });
}

}  // namespace

void BytecodeGenerator::load_call(ast::Call& call) {
  if (call.callee->is<ast::Super>()) return load_super_call(call);
  Callee callee = prepare_callee(call.callee, call.end);
  if (call.is_optional) skip_if_nullish(callee.function);
  const ast::Nodes arguments = call.arguments;
  if (!call.may_be_direct_eval && !has_spread(arguments)) return call_with(callee, arguments, call, call.callee);

  if (!callee.receiver) {
    code_.emit(LdaUndefined);
    callee.receiver = save_accumulator();
  }
  if (call.may_be_direct_eval || has_spread(arguments.first(arguments.size() - 1)))
    return call_with_array(callee, call);
  const RegisterList list = load_arguments(arguments, callee.receiver);
  code_.quote(call.callee, arguments.back()->as<ast::Spread>().operand);
  at(call).emit(CallWithSpread, callee.function, list);
}

BytecodeGenerator::Callee BytecodeGenerator::prepare_callee(Node* callee, SourceOffset until) {
  if (auto* member = callee->try_as<ast::Member>()) {
    if (const auto* super = member->object->try_as<ast::Super>()) {
      load_super_member(*member);
      return {save_accumulator(), variable_operand(super->receiver.variable)};
    }
    const Register object = operand(member->object, until);
    load_member(*member, object);
    return {save_accumulator(), object};
  }
  if (auto* optional = callee->try_as<ast::OptionalChain>(); optional && optional->chain->is<ast::Member>()) {
    const Callee result{allocate_register(), allocate_register()};
    const auto prepare = [&] {
      const Callee found = prepare_callee(optional->chain, until);
      code_.emit(Mov, found.function, result.function);
      code_.emit(Mov, *found.receiver, *result.receiver);
    };
    guard_optional_chain(prepare, [&] {
      code_.emit(LdaUndefined);
      code_.emit(Star, result.function);
      code_.emit(Star, *result.receiver);
    });
    return result;
  }
  if (auto* identifier = callee->try_as<ast::Identifier>(); identifier && identifier->binding.is_dynamic) {
    const Register receiver = allocate_register();
    load_reference(find_dynamic(*identifier, receiver));
    return {save_accumulator(), receiver};
  }
  return {operand(callee, until)};
}

// For arguments without a spread.
void BytecodeGenerator::call_with(const Callee& callee, ast::Nodes arguments, const Node& site, const Node* quoted) {
  const auto emit_call = [&](Bytecode bytecode, auto... operands) {
    code_.quote(quoted, nullptr);
    at(site).emit(bytecode, callee.function, operands...);
  };
  const std::optional<Register> receiver = callee.receiver;
  if (arguments.size() > 2) {
    return emit_call(receiver ? CallProperty : CallUndefinedReceiver, load_arguments(arguments, receiver));
  }
  if (arguments.empty()) return receiver ? emit_call(CallProperty0, *receiver) : emit_call(CallUndefinedReceiver0);
  const Register first = operand(arguments[0], site.end);
  if (arguments.size() == 1) {
    return receiver ? emit_call(CallProperty1, *receiver, first) : emit_call(CallUndefinedReceiver1, first);
  }
  const Register second = operand(arguments[1], site.end);
  receiver ? emit_call(CallProperty2, *receiver, first, second) : emit_call(CallUndefinedReceiver2, first, second);
}

// A spread stands for its operand.
RegisterList BytecodeGenerator::load_arguments(ast::Nodes arguments, std::optional<Register> receiver) {
  const RegisterList list = allocate_registers(arguments.size() + receiver.has_value());
  size_t next = 0;
  if (receiver) code_.emit(Mov, *receiver, list[next++]);
  for (Node* argument : arguments) {
    load_into(argument->is<ast::Spread>() ? argument->as<ast::Spread>().operand : argument, list[next++]);
  }
  return list;
}

void BytecodeGenerator::call_with_array(const Callee& callee, ast::Call& call) {
  load_array(call.arguments);
  const Register arguments = save_accumulator();
  Register function = callee.function;
  // If the callee is eval, the intrinsic gives a closure of the compiled text to call instead.
  if (call.may_be_direct_eval) {
    const bool is_strict = function_.is_strict || scope_->is_in_class();
    const uint32_t scope = add_constant(std::make_shared<const EvalScope>(EvalScope{program_, scope_, is_strict}));
    call_runtime_with(Intrinsic::ResolveDirectEval,
                      {[&] { code_.emit(Ldar, function); }, [&] { code_.emit(Ldar, arguments); },
                       [&] { code_.emit(Ldar, Register::closure()); }, [&] { code_.emit(Ldar, Register::context()); },
                       [&] { at(call).emit(LdaSmi, scope); }});
    function = save_accumulator();
  }
  code_.quote(call.callee, nullptr);
  at(call).emit(CallWithArrayLike, function, *callee.receiver, arguments);
}

void BytecodeGenerator::construct(Register constructor, ast::Nodes arguments, const Node& site, const Node* quoted,
                                  Emit load_new_target) {
  const bool uses_array = has_spread(arguments);
  if (uses_array) load_array(arguments);
  const RegisterList list = uses_array ? RegisterList{save_accumulator(), 1} : load_arguments(arguments, std::nullopt);
  load_new_target();
  code_.quote(quoted, nullptr);
  uses_array ? at(site).emit(ConstructWithArrayLike, constructor, list.first)
             : at(site).emit(Construct, constructor, list);
}

void BytecodeGenerator::load_super_call(ast::Call& call) {
  const ast::Function& owner = *scope_->receiver_function();
  load_variable(owner.closure);
  code_.emit(GetSuperConstructor);
  const Register instance = save_accumulator();
  construct(instance, call.arguments, call, call.callee, [&] { load_variable(owner.new_target); });
  code_.emit(Star, instance);
  load_variable(owner.receiver);
  code_.emit(ThrowSuperAlreadyCalledIfNotHole);
  code_.emit(Ldar, instance);
  store_variable(owner.receiver);
  initialize_instance(*owner.constructor_of, instance);
  code_.emit(Ldar, instance);
}

void BytecodeGenerator::load_import_call(ast::ImportCall& call) {
  const RegisterList arguments = allocate_registers(2);
  Node* given[] = {call.specifier, call.options};
  load_array({given, call.options ? 2U : 1U});
  code_.emit(Star, arguments[0]);
  code_.emit(Mov, Register::closure(), arguments[1]);
  at(call);
  call_runtime(Intrinsic::ImportDynamically, arguments);
}

void BytecodeGenerator::load_native_call(ast::NativeCall& call) {
  const std::string name = to_utf8(call.name->text);
  const ast::Nodes arguments = call.arguments;
  const std::optional<InlineNative> native = program_->options.is_builtin ? find_inline_native(name) : std::nullopt;
  if (!native) {
    const RegisterList list = arguments.size() == 1 ? RegisterList{operand(arguments[0], call.end), 1}
                                                    : load_arguments(arguments, std::nullopt);
    at(call);
    return call_runtime(*find_intrinsic(name), list);
  }
  if (*native == InlineNative::Call || *native == InlineNative::CreateDataProperty) {
    const Register first = operand(arguments[0], call.end);
    const Register second = operand(arguments[1], call.end);
    if (*native == InlineNative::Call) return call_with({first, second}, arguments.subspan(2), call, nullptr);
    load(arguments[2]);
    return at(call).emit(DefineKeyedOwnProperty, first, second);
  }
  if (*native == InlineNative::EnterGenerator) {
    const Register generator = operand(arguments[0], call.end);
    return at(call).emit(EnterGenerator, generator);
  }
  load(arguments[0]);
  switch (*native) {
    case InlineNative::ToObject: return at(call).emit(ToObject);
    case InlineNative::ToString: return at(call).emit(ToString);
    case InlineNative::ToNumber: return at(call).emit(ToNumber);
    case InlineNative::IsCallable: return code_.emit(TestTypeOf, TypeofResult::Function);
    default: break;
  }
  const Label is_object = code_.make_label();
  const Label done = code_.make_label();
  code_.emit(JumpIfJSReceiver, is_object);
  code_.emit(LdaFalse);
  code_.jump(done);
  code_.bind(is_object);
  code_.emit(LdaTrue);
  code_.bind(done);
}

}  // namespace seafan
