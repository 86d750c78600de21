// Scope analysis, last part: binds uses to variables, and gives each variable a register or a context slot.
#include <algorithm>

#include "frontend/syntax/scope_analysis.h"

namespace seafan::inline syntax {
namespace {

constexpr const char* kUnexpectedSuper = "'super' keyword unexpected here";

bool is_mutable(VariableKind kind) {
  return kind <= VariableKind::CatchParameter || kind == VariableKind::BlockFunction || kind == VariableKind::Let;
}

}  // namespace

void ScopeAnalysis::use(Variable* variable) {
  if (!variable) return;
  variable->is_used = true;
  if (variable->scope->function != function_) variable->is_captured = true;
}

void ScopeAnalysis::use_receiver(ast::Binding& binding, SourceOffset position) {
  const ast::Function* owner = scope_->receiver_function();
  if (!owner) return note_outer_use({nullptr, {position, position}, OuterUse::Kind::This});
  bind(binding, owner->receiver, scope_, position);
}

void ScopeAnalysis::use_new_target(SourceRange range) {
  ast::Function* owner = scope_->receiver_function();
  if (!owner) return note_outer_use({nullptr, range, OuterUse::Kind::NewTarget});
  if (owner->is_top_level()) fail_syntax(range, "new.target expression is not allowed here");
  if (!owner->new_target) owner->new_target = add_hidden(owner->scope);
  use(owner->new_target);
}

void ScopeAnalysis::use_super_property(ast::Binding& receiver, SourceRange range) {
  const ast::Function* owner = scope_->receiver_function();
  if (is_beyond_summary(owner)) return note_outer_use({nullptr, range, OuterUse::Kind::SuperProperty});
  if (!owner->home) fail_syntax(range, kUnexpectedSuper);
  use(owner->home);
  use_receiver(receiver, range.begin);
}

void ScopeAnalysis::use_super_call(SourceRange range) {
  ast::Function* owner = scope_->receiver_function();
  if (is_beyond_summary(owner)) return note_outer_use({nullptr, range, OuterUse::Kind::SuperCall});
  if (owner->function_kind != FunctionKind::DerivedConstructor) fail_syntax(range, kUnexpectedSuper);
  if (!owner->closure) owner->closure = add_hidden(owner->scope);
  use(owner->closure);
  use_new_target(range);
  use_instance_setup(*owner->constructor_of);
}

void ScopeAnalysis::use_instance_setup(const ast::Class& type) {
  use(type.constructor->receiver);
  use(type.instance_side.brand);
  use(type.instance_initializer);
}

Variable* ScopeAnalysis::use_private_name(const Name* name, SourceRange range) {
  bool is_same_source = true;
  for (Scope* scope = scope_; scope; scope = scope->outer) {
    if (scope->kind == ScopeKind::Eval) is_same_source = false;
    // The heritage, which comes before the class's body, does not see its private names.
    if (scope->kind != ScopeKind::Class || (is_same_source && range.begin < scope->begin)) continue;
    Variable* found = scope->find(name);
    if (!found) continue;
    for (Variable* variable : {found, found->setter, found->brand}) use(variable);
    return found;
  }
  if (!summarized_) fail_syntax(range, "Private field '", name, "' must be declared in an enclosing class");
  note_outer_use({name, range, OuterUse::Kind::PrivateName});
  return nullptr;
}

// Eval code may use whatever is in reach, so all of that goes into contexts.
void ScopeAnalysis::note_direct_eval(SourceOffset position) {
  function_->has_direct_eval = true;
  for (Scope* scope = scope_; scope && !scope->is_visible_to_eval; scope = scope->outer) {
    scope->is_visible_to_eval = true;
  }
  Scope* var_scope = scope_->var_scope();
  if (var_scope && !function_->is_strict && !scope_->is_in_class()) add_object_variable(var_scope);

  ast::Function* owner = scope_->receiver_function();
  if (!owner->is_top_level() && !owner->new_target) owner->new_target = add_hidden(owner->scope);
  if (owner->function_kind == FunctionKind::DerivedConstructor && !owner->closure) {
    owner->closure = add_hidden(owner->scope);
  }
  for (Variable* variable : {owner->receiver, owner->new_target, owner->closure}) {
    if (variable) variable->is_used = variable->is_captured = true;
  }
  if (owner->is_top_level() || owner->function_kind == FunctionKind::ClassInitializer) return;
  uses_.push_back({program_.names.intern(u"arguments"), {position, position}, nullptr, scope_, Access::Read});
}

// Declares `arguments` when it is first asked for.
inline Variable* ScopeAnalysis::find_in(Scope* scope, const Name* name, SourceRange range) {
  Variable* variable = scope->find(name);
  if (variable && variable->location == Location::Caller) return nullptr;
  ast::Function& function = *scope->function;
  if (name->word != Token::Arguments || scope->kind != ScopeKind::Function || function.is_arrow()) return variable;
  if (function.function_kind == FunctionKind::ClassInitializer) {
    fail_syntax(range, "'arguments' is not allowed in class field initializer or static initialization block");
  }
  if (!variable) variable = add_variable(scope, name, VariableKind::Var);
  if (variable->kind == VariableKind::Var) {
    function.arguments = variable;
    variable->may_hold_object = variable->is_used = true;
  }
  return variable;
}

void ScopeAnalysis::resolve(const Use& use) {
  ast::Binding unused;
  ast::Binding& binding = use.binding ? *use.binding : unused;
  Variable* variable = nullptr;
  for (Scope* scope = use.scope; scope && !(variable = find_in(scope, use.name, use.range)); scope = scope->outer) {
    if (scope->object) binding.is_dynamic = true;
  }
  if (summarized_) {
    const bool stores_object = use.access >= Access::Write && !use.stores_primitive;
    if (!variable) note_outer_use({use.name, use.range, OuterUse::Kind::Name, use.access, stores_object});
    return;
  }
  if (!variable || variable->location == Location::Global) return;
  bind(binding, variable, use.scope, use.range.begin);

  ast::Function& owner = *variable->scope->function;
  if (variable == owner.arguments && use.access != Access::Inspect) owner.maps_arguments = true;
  if (use.access < Access::Write || !is_mutable(variable->kind)) return;
  const bool is_own = use.scope->function == &owner;
  const bool is_only_write = use.access == Access::WriteOnce && is_own && variable->kind == VariableKind::Var &&
                             variable != owner.arguments && variable->writes.empty();
  if (!is_only_write) variable->is_reassigned = true;
  if (!use.stores_primitive) variable->may_hold_object = true;
  if (is_own) variable->writes.push_back(program_.arena, use.range.begin);
}

void ScopeAnalysis::bind(ast::Binding& binding, Variable* variable, Scope* from, SourceOffset position) {
  const ast::Function* owner = variable->scope->function;
  binding.variable = variable;
  variable->is_used = true;
  if (from->function != owner) variable->is_captured = true;
  if (!variable->has_dead_zone) return;

  // Code in an inner function cannot run before the outermost closure around it is made.
  for (const Scope* scope = from; scope->function != owner; scope = scope->outer) position = scope->begin;
  binding.needs_hole_check = position < variable->initialized_at || variable->scope->kind == ScopeKind::Switch;
  if (binding.needs_hole_check) variable->is_hole_checked = true;
}

// With parameter expressions, a var in the body starts as a copy of the parameter that it hides.
void ScopeAnalysis::link_body_vars(ast::Function& function) {
  if (function.body_scope == function.scope) return;
  for (Variable* variable : function.body_scope->variables) {
    if (variable->kind != VariableKind::Var) continue;
    if (!find_in(function.scope, variable->name, function)) continue;
    variable->may_hold_object = true;
    if (!variable->writes.empty()) variable->is_reassigned = true;
  }
}

// So far `maps_arguments` says whether the object escapes. A mapping is needed only if one side can be written.
void ScopeAnalysis::decide_arguments_mapping(ast::Function& function) {
  const auto variable_of = [](Node* parameter) { return parameter->as<ast::Identifier>().binding.variable; };
  const auto is_written = [&](Node* parameter) { return variable_of(parameter)->is_reassigned; };
  function.maps_arguments = function.arguments && !function.is_strict && function.has_simple_parameters &&
                            (function.maps_arguments || !function.scope->functions.empty() ||
                             std::any_of(function.parameters.begin(), function.parameters.end(), is_written));
  if (!function.maps_arguments) return;
  for (Node* parameter : function.parameters) {
    variable_of(parameter)->is_captured = variable_of(parameter)->is_reassigned = true;
  }
}

void ScopeAnalysis::allocate(Scope& scope) {
  for (Variable* variable : scope.variables) {
    if (variable->location != Location::None) continue;
    std::sort(variable->writes.begin(), variable->writes.end());
    if (scope.is_visible_to_eval && (variable->name || !scope.holds_vars())) {
      variable->is_used = variable->is_captured = variable->is_hole_checked = variable->may_hold_object = true;
      variable->is_reassigned = is_mutable(variable->kind);
    }
    if (variable->is_used) variable->location = variable->is_captured ? Location::Context : Location::Register;
  }
  for (const bool starts_as_hole : {false, true}) {
    scope.undefined_slot_count = scope.slot_count;
    for (Variable* variable : scope.variables) {
      if (variable->location != Location::Context || variable->has_dead_zone != starts_as_hole) continue;
      variable->index = static_cast<int32_t>(scope.slot_count++);
    }
  }
}

}  // namespace seafan::inline syntax
