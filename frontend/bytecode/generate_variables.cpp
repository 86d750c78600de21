// Bytecode for scopes and variables, wherever they live.
#include <cmath>

#include "frontend/bytecode/generator.h"
#include "frontend/bytecode/intrinsic_arguments.h"
#include "support/intrinsics.h"

namespace seafan {
namespace {

GlobalDeclaration declaration_of(const Variable& variable) {
  switch (variable.kind) {
    case VariableKind::TopLevelFunction: return GlobalDeclaration::Function;
    case VariableKind::Let: return GlobalDeclaration::Let;
    case VariableKind::Const: return GlobalDeclaration::Const;
    default: return variable.is_legacy ? GlobalDeclaration::LegacyVar : GlobalDeclaration::Var;
  }
}

}  // namespace

// Takes registers, which the caller gives back. This and close_scope accept null.
void BytecodeGenerator::open_scope(Scope* scope) {
  if (!scope) return;
  scope_ = scope;
  for (Variable* variable : scope->variables) {
    if (variable->location != Location::Register || variable->index < 0) continue;
    variable->index = allocate_register().index;
    if (!variable->has_dead_zone || !variable->is_hole_checked) continue;
    code_.emit(LdaTheHole);
    store_variable(variable);
  }
  // The linker makes a module's context.
  if (scope->has_context() && scope->kind != ScopeKind::Module) {
    outer_contexts_.push_back(allocate_register());
    push_context(*scope);
  }
  if (!scope->holds_vars()) hoist_functions(*scope);
}

void BytecodeGenerator::push_context(const Scope& scope) {
  const Within within(code_, scope.holds_vars() ? function_.parameters_begin : scope.begin);
  code_.emit(scope.holds_vars() ? CreateFunctionContext : CreateBlockContext, scope.slot_count,
             scope.undefined_slot_count);
  code_.emit(PushContext, outer_contexts_.back());
}

// Leaves the accumulator alone.
void BytecodeGenerator::close_scope(Scope* scope) {
  if (!scope) return;
  scope_ = scope->outer;
  if (!scope->has_context()) return;
  code_.emit(PopContext, outer_contexts_.back());
  outer_contexts_.pop_back();
}

void BytecodeGenerator::hoist_functions(const Scope& scope) {
  for (ast::FunctionDeclaration* declaration : scope.functions) {
    load_closure(*declaration->function);
    if (declaration->target->binding.variable->location == Location::Caller) {
      store_in_var_scope(declaration->target->name, Intrinsic::InitializeGlobal);
    } else {
      store_static(*declaration->target, Store::Initialize);
    }
  }
}

void BytecodeGenerator::declare_globals(const Scope& scope) {
  ArrayLiteralValues declarations;
  for (const Variable* variable : scope.variables) {
    if (variable->location != Location::Global && variable->location != Location::Caller) continue;
    declarations.values.emplace_back(std::u16string(variable->name->text));
    declarations.values.emplace_back(static_cast<double>(declaration_of(*variable)));
  }
  if (declarations.values.empty()) return;
  call_runtime_with(Intrinsic::DeclareGlobals,
                    {[&] { code_.emit(CreateArrayLiteral, add_constant(std::move(declarations))); },
                     [&] { code_.emit(scope.kind == ScopeKind::Eval ? LdaTrue : LdaFalse); }});
}

void BytecodeGenerator::declare_in_caller(Scope& scope) {
  const Scope& destination = *scope.var_scope();
  for (const Variable* variable : scope.variables) {
    if (variable->location != Location::Caller || destination.find(variable->name)) continue;
    call_runtime_with(Intrinsic::DeclareEvalVariable,
                      {[&] { load_variable(destination.object); }, [&] { load_string(variable->name->text); }});
  }
}

// Stores to the var of this name, past anything that hides it.
void BytecodeGenerator::store_in_var_scope(const Name* name, Intrinsic if_global) {
  const Temporaries temporaries(*this);
  const Scope* destination = scope_->var_scope();
  if (!destination) return call_runtime_with(if_global, {[] {}, [&] { load_string(name->text); }});
  if (const Variable* variable = destination->find(name)) return store_variable(variable);
  const Register value = save_accumulator();
  const Register object = variable_operand(destination->object);
  code_.emit(Ldar, value);
  code_.emit(SetNamedProperty, object, name_constant(name));
}

void BytecodeGenerator::access_slot(const Variable& variable, Bytecode current, Bytecode outer) {
  size_t depth = 0;
  for (const Scope* scope = scope_; scope != variable.scope; scope = scope->outer) depth += scope->has_context();
  if (depth == 0) return code_.emit(current, variable.index);
  // A context that this function has replaced is still in a register.
  const size_t skipped = std::min(depth, outer_contexts_.size());
  const Register start = skipped ? outer_contexts_[outer_contexts_.size() - skipped] : Register::context();
  code_.emit(outer, start, variable.index, depth - skipped);
}

// This and store_variable check nothing.
void BytecodeGenerator::load_variable(const Variable* variable) {
  if (variable->location == Location::Register) return code_.emit(Ldar, Register{variable->index});
  if (variable->is_reassigned) return access_slot(*variable, LdaCurrentContextSlot, LdaContextSlot);
  access_slot(*variable, LdaImmutableCurrentContextSlot, LdaImmutableContextSlot);
}

void BytecodeGenerator::store_variable(const Variable* variable) {
  if (!variable || variable->location == Location::None) return;
  if (variable->location == Location::Register) return code_.emit(Star, Register{variable->index});
  access_slot(*variable, StaCurrentContextSlot, StaContextSlot);
}

Register BytecodeGenerator::variable_operand(const Variable* variable) {
  if (variable->location == Location::Register) return {variable->index};
  load_variable(variable);
  return save_accumulator();
}

void BytecodeGenerator::load_identifier(ast::Identifier& identifier, bool inside_typeof) {
  if (!identifier.binding.is_dynamic) return load_static(identifier, inside_typeof);
  const Temporaries temporaries(*this);
  const Reference reference = find_dynamic(identifier);
  choose_binding(
      reference, [&] { call_runtime(Intrinsic::LoadBinding, reference.arguments.prefix(3)); },
      [&] { load_static(identifier, inside_typeof); });
}

void BytecodeGenerator::load_static(ast::Identifier& identifier, bool inside_typeof) {
  const Variable* variable = identifier.binding.variable;
  if (!variable) {
    // These three can be neither changed nor hidden by another global.
    const std::u16string_view name = identifier.name->text;
    if (name == u"undefined") return code_.emit(LdaUndefined);
    if (name == u"NaN" || name == u"Infinity") return load_number(name == u"NaN" ? NAN : INFINITY);
    return at(identifier).emit(inside_typeof ? LdaGlobalInsideTypeof : LdaGlobal, name_constant(identifier.name));
  }
  bool needs_hole_check = identifier.binding.needs_hole_check;
  if (const Variable* imported = variable->imported) {
    const Temporaries temporaries(*this);
    const Register exporter = variable_operand(variable);
    code_.emit(imported->is_reassigned ? LdaContextSlot : LdaImmutableContextSlot, exporter, imported->index, 0);
    needs_hole_check = imported->has_dead_zone;
  } else {
    load_variable(variable);
  }
  if (needs_hole_check) at(identifier).emit(ThrowReferenceErrorIfHole, name_constant(identifier.name));
}

// An assignment leaves the accumulator as it was.
void BytecodeGenerator::store_static(ast::Identifier& identifier, Store store) {
  const Variable* variable = identifier.binding.variable;
  if (!variable) return code_.emit(StaGlobal, name_constant(identifier.name));
  if (variable->location == Location::Global) {
    return call_runtime_with(Intrinsic::InitializeGlobal, {[] {}, [&] { load_string(identifier.name->text); }});
  }
  if (store == Store::Initialize) return store_variable(variable);
  if (identifier.binding.needs_hole_check) {
    const Temporaries temporaries(*this);
    const Register value = save_accumulator();
    load_static(identifier, /*inside_typeof=*/false);
    code_.emit(Ldar, value);
  }
  const VariableKind kind = variable->kind;
  if (kind == VariableKind::OwnName && !function_.is_strict) return;
  if (kind == VariableKind::Const || kind == VariableKind::Import || kind == VariableKind::OwnName) {
    return call_runtime(Intrinsic::ThrowConstAssignError);
  }
  store_variable(variable);
}

void BytecodeGenerator::load_receiver(const ast::Binding& binding, const Node& node) {
  load_variable(binding.variable);
  if (binding.needs_hole_check) at(node).emit(ThrowSuperNotCalledIfHole);
}

// The arguments are the object that has the name or else undefined, the name, the strictness, and room for a value.
// `receiver` gets that object too if it belongs to a `with`.
BytecodeGenerator::Reference BytecodeGenerator::find_dynamic(ast::Identifier& identifier,
                                                             std::optional<Register> receiver) {
  const RegisterList arguments = allocate_registers(4);
  const Label found = code_.make_label();
  const Label found_receiver = receiver ? code_.make_label() : found;
  load_string(identifier.name->text);
  code_.emit(Star, arguments[1]);
  code_.emit(function_.is_strict ? LdaTrue : LdaFalse);
  code_.emit(Star, arguments[2]);
  code_.emit(LdaUndefined);
  if (receiver) code_.emit(Star, *receiver);

  const Scope* end = identifier.binding.variable ? identifier.binding.variable->scope : nullptr;
  for (const Scope* scope = scope_; scope != end; scope = scope->outer) {
    if (!scope->object) continue;
    load_variable(scope->object);
    code_.emit(Star, arguments[0]);
    at(identifier);
    call_runtime(Intrinsic::HasBinding, arguments.prefix(2));
    code_.emit(JumpIfTrue, scope->kind == ScopeKind::With ? found_receiver : found);
  }
  code_.emit(LdaUndefined);
  code_.emit(Star, arguments[0]);
  if (receiver) {
    code_.bind(found_receiver);
    code_.emit(Mov, arguments[0], *receiver);
  }
  code_.bind(found);
  return {.kind = Reference::Kind::Dynamic, .node = &identifier, .arguments = arguments};
}

void BytecodeGenerator::choose_binding(const Reference& reference, Emit in_object, Emit in_scope) {
  const Label is_static = code_.make_label();
  const Label done = code_.make_label();
  code_.emit(Ldar, reference.arguments[0]);
  code_.emit(JumpIfUndefined, is_static);
  in_object();
  code_.jump(done);
  code_.bind(is_static);
  in_scope();
  code_.bind(done);
}

}  // namespace seafan
