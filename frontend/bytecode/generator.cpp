// The generator's registers and constants, and the code at the start and end of a function.
#include "frontend/bytecode/generator.h"

#include <algorithm>

#include "support/intrinsics.h"
#include "support/numbers.h"

namespace seafan {

RegisterList BytecodeGenerator::allocate_registers(size_t count) {
  const RegisterList list{{next_register_}, static_cast<uint32_t>(count)};
  next_register_ += static_cast<int32_t>(count);
  result_.register_count = std::max<uint32_t>(result_.register_count, next_register_);
  return list;
}

Register BytecodeGenerator::save_accumulator() {
  const Register saved = allocate_register();
  code_.emit(Star, saved);
  return saved;
}

uint32_t BytecodeGenerator::add_constant(PoolConstant constant) {
  result_.constants.push_back(std::move(constant));
  return result_.constants.size() - 1;
}

uint32_t BytecodeGenerator::name_constant(const Name* name) {
  if (name->list_index >= name_constants_.size() || name_constants_[name->list_index].first != name) {
    name->list_index = name_constants_.size();
    name_constants_.emplace_back(name, add_constant(std::u16string(name->text)));
  }
  return name_constants_[name->list_index].second;
}

void BytecodeGenerator::load_number(double number) {
  if (is_int32(number)) return number == 0 ? code_.emit(LdaZero) : code_.emit(LdaSmi, number);
  const auto [entry, is_new] = number_constants_.try_emplace(std::bit_cast<uint64_t>(number), result_.constants.size());
  if (is_new) add_constant(number);
  code_.emit(LdaConstant, entry->second);
}

void BytecodeGenerator::load_string(std::u16string_view text) {
  code_.emit(LdaConstant, name_constant(program_->names.intern_copy(text)));
}

void BytecodeGenerator::call_runtime(Intrinsic intrinsic, RegisterList arguments) {
  code_.emit(CallRuntime, intrinsic, arguments);
}

void BytecodeGenerator::call_runtime_with(Intrinsic intrinsic, std::initializer_list<Emit> loads) {
  const Temporaries temporaries(*this);
  const RegisterList arguments = allocate_registers(loads.size());
  for (size_t i = 0; i < loads.size(); ++i) {
    loads.begin()[i]();
    code_.emit(Star, arguments[i]);
  }
  call_runtime(intrinsic, arguments);
}

void BytecodeGenerator::raise(Intrinsic intrinsic, std::u16string_view message) {
  call_runtime_with(intrinsic, {[&] { load_string(message); }});
}

BytecodeAssembler& BytecodeGenerator::at(const Node& node) {
  code_.set_position(node.position);
  return code_;
}

BytecodeArray BytecodeGenerator::generate() {
  const ast::Nodes parameters = function_.parameters;
  const bool has_rest = !parameters.empty() && parameters.back()->is<ast::Spread>();
  const bool is_derived = function_.function_kind == FunctionKind::DerivedConstructor;
  result_.parameter_count = parameters.size() - has_rest;
  result_.is_strict = function_.is_strict;
  result_.converts_receiver = !function_.is_strict && function_.receiver && function_.receiver->is_used;
  result_.is_class_constructor = function_.constructor_of;
  result_.has_direct_eval = function_.has_direct_eval;

  name_constants_.reserve(32);
  code_.set_position(function_.parameters_begin);
  if (function_.is_resumable()) dispatch_resumption();
  open_function_scope();
  Register rest;
  if (has_rest || (is_derived && function_.is_default_constructor)) {
    result_.reads_arguments = true;
    code_.emit(CreateRestParameter);
    rest = save_accumulator();
  }
  create_eval_variables(*function_.scope);
  if (function_.is_async() && !function_.is_generator()) {
    generate_async_function(rest);
  } else if (is_derived) {
    function_.is_default_constructor ? generate_default_constructor(rest) : generate_derived_constructor(rest);
  } else {
    generate_body(rest);
    code_.set_statement_position(function_.end - (function_.end > function_.begin));
    code_.emit(Return);
  }
  code_.finish(result_);
  return std::move(result_);
}

void BytecodeGenerator::open_function_scope() {
  std::vector<std::pair<Variable*, Register>> incoming;
  if (function_.function_kind != FunctionKind::DerivedConstructor) {
    incoming.emplace_back(function_.receiver, Register::receiver());
  }
  incoming.emplace_back(function_.new_target, Register::new_target());
  incoming.emplace_back(function_.closure, Register::closure());
  if (function_.name_scope) incoming.emplace_back(function_.name_scope->variables[0], Register::closure());
  for (uint32_t i = 0; function_.has_simple_parameters && i < result_.parameter_count; ++i) {
    incoming.emplace_back(function_.parameters[i]->as<ast::Identifier>().binding.variable, Register::parameter(i));
  }
  std::erase_if(incoming, [](const auto& entry) { return !entry.first || !entry.first->is_used; });

  // What arrives in a register stays there, unless the function is resumed, which passes nothing.
  for (const auto& [variable, source] : incoming) {
    if (variable->location == Location::Register && !function_.is_resumable()) variable->index = source.index;
  }
  scope_ = (function_.name_scope ? function_.name_scope : function_.scope)->outer;
  open_scope(function_.name_scope);
  open_scope(function_.scope);
  for (const auto& [variable, source] : incoming) keep_incoming(variable, source);
  if (function_.arguments) create_arguments();
}

void BytecodeGenerator::create_eval_variables(const Scope& scope) {
  if (!scope.object) return;
  call_runtime(Intrinsic::CreateEvalVariables);
  store_variable(scope.object);
}

void BytecodeGenerator::keep_incoming(Variable* variable, Register incoming) {
  if (variable->location == Location::Context) {
    code_.emit(Ldar, incoming);
    store_variable(variable);
  } else if (function_.is_resumable()) {
    code_.emit(Mov, incoming, Register{variable->index});
  }
}

void BytecodeGenerator::create_arguments() {
  result_.reads_arguments = true;
  if (function_.is_strict || !function_.has_simple_parameters) {
    code_.emit(CreateUnmappedArguments);
    return store_variable(function_.arguments);
  }
  ParameterSlots mapping;
  std::vector<bool> is_taken(function_.scope->slot_count);
  if (function_.maps_arguments) mapping.slots.resize(function_.parameters.size());
  // Of two parameters with one name, only the last is mapped.
  for (size_t i = mapping.slots.size(); i-- > 0;) {
    const int32_t slot = function_.parameters[i]->as<ast::Identifier>().binding.variable->index;
    mapping.slots[i] = is_taken[slot] ? ParameterSlots::kUnmapped : slot;
    is_taken[slot] = true;
  }
  code_.emit(CreateMappedArguments, add_constant(std::move(mapping)));
  store_variable(function_.arguments);
}

void BytecodeGenerator::bind_parameters(Register rest) {
  if (function_.has_simple_parameters) return;
  for (uint32_t i = 0; i < function_.parameters.size(); ++i) {
    Node* parameter = function_.parameters[i];
    auto* spread = parameter->try_as<ast::Spread>();
    code_.set_statement_position(parameter->begin);
    assign_element(spread ? spread->operand : parameter, Store::Initialize,
                   [&] { code_.emit(Ldar, spread ? rest : Register::parameter(i)); });
  }

  Scope& body = *function_.body_scope;
  open_scope(&body);
  for (const Variable* variable : body.variables) {
    if (variable->kind != VariableKind::Var || !variable->is_used) continue;
    const Variable* parameter = function_.scope->find(variable->name);
    parameter ? load_variable(parameter) : code_.emit(LdaUndefined);
    store_variable(variable);
  }
  create_eval_variables(body);
}

// Leaves in the accumulator what the function returns if it runs off its end.
void BytecodeGenerator::generate_body(Register rest) {
  if (function_.function_kind == FunctionKind::BaseConstructor) {
    const Temporaries temporaries(*this);
    initialize_instance(*function_.constructor_of, Register::receiver());
  }
  bind_parameters(rest);
  if (function_.function_kind == FunctionKind::Script || function_.function_kind == FunctionKind::Eval) {
    return generate_top_level();
  }
  if (function_.function_kind != FunctionKind::Module) hoist_functions(*scope_);
  if (function_.is_generator()) {
    call_runtime(Intrinsic::CreateGenerator, Register::closure());
    code_.emit(Star, kGenerator);
    suspend();
  }
  generate_statement_list(function_.body);
  code_.emit(LdaUndefined);
}

void BytecodeGenerator::generate_top_level() {
  const Register completion = allocate_register();
  code_.emit(LdaUndefined);
  code_.emit(Star, completion);
  if (scope_->kind == ScopeKind::Script || scope_->is_sloppy_eval()) {
    scope_->var_scope() ? declare_in_caller(*scope_) : declare_globals(*scope_);
  }
  hoist_functions(*scope_);

  // The value of the last statement that is sure to have one replaces all earlier values.
  const ast::Nodes body = function_.body;
  size_t first_counted = body.size();
  while (first_counted > 0 && !body[--first_counted]->is<ast::ExpressionStatement>()) {
  }
  with_disposal(body, [&] {
    generate_statements(body.first(first_counted));
    completion_ = completion;
    generate_statements(body.subspan(first_counted));
  });
  code_.emit(Ldar, completion);
}

void BytecodeGenerator::generate_default_constructor(Register rest) {
  code_.emit(Ldar, Register::closure());
  code_.emit(GetSuperConstructor);
  const Register constructor = save_accumulator();
  code_.emit(Ldar, Register::new_target());
  at(*function_.constructor_of).emit(ConstructWithArrayLike, constructor, rest);
  const Register instance = save_accumulator();
  initialize_instance(*function_.constructor_of, instance);
  code_.emit(Ldar, instance);
  code_.emit(Return);
}

// What it returns is checked outside any try block of the body.
void BytecodeGenerator::generate_derived_constructor(Register rest) {
  const Label returns_this = code_.make_label();
  const Label done = code_.make_label();
  const Control cleanup = with_cleanup([&] {
    generate_body(rest);
    if (function_.body_scope != function_.scope) close_scope(function_.body_scope);
  });
  code_.set_statement_position(function_.end - 1);
  if (!cleanup.deferred.empty()) {
    code_.jump(returns_this);
    code_.bind(cleanup.deferred[0].label);
    code_.emit(Ldar, cleanup.return_value);
    code_.emit(JumpIfJSReceiver, done);
    code_.emit(JumpIfUndefined, returns_this);
    raise(Intrinsic::RaiseTypeError, u"Derived constructors may only return object or undefined");
  }
  code_.bind(returns_this);
  load_variable(function_.receiver);
  code_.emit(ThrowSuperNotCalledIfHole);
  code_.bind(done);
  code_.emit(Return);
}

}  // namespace seafan
