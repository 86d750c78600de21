// Scope analysis, second part: declares variables, hoists them and reports those that clash.
#include "frontend/syntax/scope_analysis.h"

namespace seafan::inline syntax {
namespace {

using Role = ast::Property::Role;

[[noreturn]] void fail_redeclared(SourceRange range, const Name* name) {
  fail_syntax(range, "Identifier '", name, "' has already been declared");
}

Scope* nearest_var_holder(Scope* scope) {
  while (!scope->holds_vars()) scope = scope->outer;
  return scope;
}

bool has_lexical(const Scope* scope, const Name* name) {
  const Variable* variable = scope->find(name);
  return variable && variable->is_lexical();
}

bool has_parameter(const ast::Function& function, const Name* name) {
  const Variable* variable = function.scope->find(name);
  return variable && variable->kind == VariableKind::Parameter;
}

// Whether a var that a sloppy eval declares would have to pass a binding of the same name on its way out.
bool is_blocked_in_caller(Scope* eval_scope, const Name* name) {
  const Scope* destination = eval_scope->var_scope();
  for (const Scope* scope = eval_scope->outer; scope; scope = scope->outer) {
    if (has_lexical(scope, name)) return true;
    if (scope == destination) return scope != scope->function->body_scope && scope->find(name);
  }
  return false;
}

}  // namespace

Scope* ScopeAnalysis::push_scope(ScopeKind kind, SourceOffset begin) {
  return scope_ = scopes_.emplace_back(program_.arena.make<Scope>(kind, scope_, function_, begin));
}

Variable* ScopeAnalysis::add_variable(Scope* scope, const Name* name, VariableKind kind) {
  auto* variable = program_.arena.make<Variable>(name, scope, kind);
  if (scope->kind == ScopeKind::Script && name) variable->location = Location::Global;
  if (scope->is_sloppy_eval() && kind <= VariableKind::TopLevelFunction) variable->location = Location::Caller;
  scope->add(program_.arena, variable);
  return variable;
}

void ScopeAnalysis::add_object_variable(Scope* scope) {
  if (scope->object) return;
  scope->object = add_hidden(scope);
  scope->object->is_used = scope->object->is_captured = true;
}

Variable* ScopeAnalysis::declare_lexical(ast::Identifier& identifier, VariableKind kind, SourceOffset initialized_at) {
  const Name* name = identifier.name;
  if (scope_->find(name) || (scope_->kind == ScopeKind::FunctionBody && has_parameter(*function_, name))) {
    fail_redeclared(identifier, name);
  }
  Variable* variable = add_variable(scope_, name, kind);
  variable->is_used = true;
  variable->has_dead_zone = kind == VariableKind::Let || kind == VariableKind::Const;
  variable->initialized_at = initialized_at;
  return identifier.binding.variable = variable;
}

Variable* ScopeAnalysis::declare_var(ast::Identifier& identifier, VariableKind kind) {
  Scope* holder = nearest_var_holder(scope_);
  if (holder != scope_) hoisted_vars_.push_back({&identifier, scope_});
  Variable* variable = holder->find(identifier.name);
  if (!variable) {
    variable = add_variable(holder, identifier.name, kind);
    variable->may_hold_object = false;
  }
  if (variable->is_lexical()) fail_redeclared(identifier, identifier.name);
  if (kind == VariableKind::TopLevelFunction) {
    if (variable->kind == VariableKind::Var) variable->kind = kind;
    variable->may_hold_object = variable->is_used = true;
  }
  return variable;
}

void ScopeAnalysis::declare_parameter(ast::Identifier& identifier, SourceOffset initialized_at) {
  Variable* variable = scope_->find(identifier.name);
  const bool is_legacy =
      function_->has_simple_parameters && !function_->is_strict && !function_->is_arrow() && !function_->is_method;
  if (variable && !is_legacy) fail_syntax(identifier, "Duplicate parameter name not allowed in this context");
  if (!variable) variable = add_variable(scope_, identifier.name, VariableKind::Parameter);
  variable->is_used = true;
  variable->has_dead_zone = !function_->has_simple_parameters;
  variable->initialized_at = initialized_at;
  identifier.binding.variable = variable;
}

void ScopeAnalysis::declare_function(ast::FunctionDeclaration& declaration) {
  ast::Identifier& name = *declaration.target;
  if (scope_->holds_vars() && scope_->kind != ScopeKind::Module) {
    name.binding.variable = declare_var(name, VariableKind::TopLevelFunction);
    return scope_->functions.push_back(program_.arena, &declaration);
  }
  // Annex B lets sloppy code repeat a plain function in a block, and makes it visible outside.
  const bool is_legacy = !function_->is_strict && !declaration.function->is_resumable();
  Variable* variable = scope_->find(name.name);
  if (variable && is_legacy && variable->kind == VariableKind::BlockFunction && variable->is_legacy) {
    name.binding.variable = variable;
  } else {
    declare_lexical(name, VariableKind::BlockFunction, 0)->is_legacy = is_legacy;
  }
  // A module's functions are made before it runs, by the linker.
  if (scope_->kind == ScopeKind::Module) name.binding.variable->is_captured = true;
  if (is_legacy) block_functions_.push_back({&declaration, scope_});
  scope_->functions.push_back(program_.arena, &declaration);
}

void ScopeAnalysis::declare_private_name(ast::Class& type, ast::Property& element) {
  auto& key = element.key->as<ast::PrivateName>();
  const bool is_accessor = element.role == Role::Getter || element.role == Role::Setter;
  Variable*& brand = type.side_of(element).brand;
  if (element.role != Role::Field && !brand) {
    brand = add_hidden(scope_);
    brand->is_used = true;
  }

  Variable* variable = scope_->find(key.name);
  if (variable) {
    const bool is_taken = element.role == Role::Getter ? variable->has_getter : variable->setter != nullptr;
    if (!is_accessor || variable->kind != VariableKind::PrivateAccessor || variable->brand != brand || is_taken) {
      fail_redeclared(key, key.name);
    }
  } else if (element.role == Role::Field) {
    variable = add_variable(scope_, key.name, VariableKind::PrivateField);
  } else {
    variable =
        add_variable(scope_, key.name, is_accessor ? VariableKind::PrivateAccessor : VariableKind::PrivateMethod);
    variable->brand = brand;
  }
  if (element.role == Role::Getter) variable->has_getter = true;
  if (element.role == Role::Setter) variable->setter = add_hidden(scope_);
  key.variable = variable;
}

void ScopeAnalysis::declare_imports() {
  for (const ImportEntry& entry : program_.module.imports) {
    if (!entry.local) continue;
    Variable* variable = declare_lexical(*entry.local, entry.imported ? VariableKind::Import : VariableKind::Const, 0);
    variable->is_captured = true;
    variable->has_dead_zone = false;
  }
}

void ScopeAnalysis::check_exports() {
  for (const auto& [exported, local] : program_.module.local_exports) {
    Variable* variable = scope_->find(local->name);
    if (!variable) fail_syntax(*local, "Export '", local->name, "' is not defined in module");
    variable->is_used = variable->is_captured = true;
    local->binding.variable = variable;
  }
}

void ScopeAnalysis::check_hoisted_vars() {
  for (const HoistedVar& var : hoisted_vars_) {
    for (const Scope* scope = var.block; !scope->holds_vars(); scope = scope->outer) {
      if (has_lexical(scope, var.identifier->name)) fail_redeclared(*var.identifier, var.identifier->name);
    }
  }
}

void ScopeAnalysis::check_eval_vars() {
  Scope* scope = program_.root->scope;
  for (const Variable* variable : scope->variables) {
    if (variable->location == Location::Caller && is_blocked_in_caller(scope, variable->name)) {
      fail_redeclared({0, 1}, variable->name);
    }
  }
}

void ScopeAnalysis::hoist_block_function(const BlockFunction& candidate) {
  const Name* name = candidate.declaration->target->name;
  const ast::Function& function = *candidate.block->function;
  Scope* holder = nearest_var_holder(candidate.block);
  for (const Scope* scope = candidate.block->outer; scope != holder->outer; scope = scope->outer) {
    if (has_lexical(scope, name)) return;
  }
  if (has_parameter(function, name) || (holder->is_sloppy_eval() && is_blocked_in_caller(holder, name))) return;
  if (name->word == Token::Arguments && !function.is_arrow() && !function.is_top_level()) return;

  Variable* variable = holder->find(name);
  if (!variable) {
    variable = add_variable(holder, name, VariableKind::Var);
    variable->is_legacy = true;
  }
  variable->is_used = variable->is_reassigned = variable->may_hold_object = true;
  candidate.declaration->also_assigns_var = true;
}

}  // namespace seafan::inline syntax
