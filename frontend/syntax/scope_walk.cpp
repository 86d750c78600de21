// Scope analysis, first part: one walk over the tree that opens scopes and notes declarations and uses.
#include <algorithm>
#include <utility>

#include "frontend/syntax/scope_analysis.h"

namespace seafan::inline syntax {
namespace {

using ast::Kind;
using Role = ast::Property::Role;

bool declares_lexically(const ast::Node* statement) {
  if (const auto* declaration = statement->try_as<ast::Declaration>()) return declaration->keyword != Token::Var;
  return statement->is<ast::FunctionDeclaration>();
}

bool is_method(const ast::Property& property) { return property.role >= Role::Method && property.role <= Role::Setter; }

ScopeKind scope_kind_of(const ast::Function& function) {
  switch (function.function_kind) {
    case FunctionKind::Script: return ScopeKind::Script;
    case FunctionKind::Eval: return ScopeKind::Eval;
    case FunctionKind::Module: return ScopeKind::Module;
    default: return ScopeKind::Function;
  }
}

// Past a `super()` that is a statement of the constructor itself, `this` is certain to be there.
SourceOffset end_of_super_call(const ast::Function& constructor) {
  for (const ast::Node* node : constructor.body) {
    const auto* statement = node->try_as<ast::ExpressionStatement>();
    const auto* call = statement ? statement->expression->try_as<ast::Call>() : nullptr;
    if (call && call->callee->is<ast::Super>()) return call->end;
  }
  return Variable::kNever;
}

template <class Branch, class Visit>
void visit_chain(ast::Node* node, const Visit& visit) {
  for (; node && node->is<Branch>(); node = node->as<Branch>().otherwise) {
    visit(node->as<Branch>().condition);
    visit(node->as<Branch>().then);
  }
  visit(node);
}

// Each name tests every `with` object around it, so the bytecode grows with the square of their depth.
void check_with_depth(const ast::With& with, const Scope* scope) {
  constexpr int kDeepest = 255;
  int depth = 1;
  for (; scope; scope = scope->outer) depth += scope->kind == ScopeKind::With;
  if (depth > kDeepest) fail_syntax({with.begin, with.object->end}, "'with' statements are nested more than 255 deep");
}

}  // namespace

void ScopeAnalysis::run(Scope* caller) {
  bind_names(*program_.root, caller, 0);
  place_variables();
}

void ScopeAnalysis::bind_names(ast::Function& function, Scope* outer, SourceOffset created_at) {
  scopes_.clear();
  uses_.clear();
  hoisted_vars_.clear();
  block_functions_.clear();
  scope_ = outer;
  visit_function(function, created_at);
  check_hoisted_vars();
  if (function.function_kind == FunctionKind::Eval) check_eval_vars();
  for (const BlockFunction& candidate : block_functions_) hoist_block_function(candidate);
  for (const Use& use : uses_) resolve(use);
}

void ScopeAnalysis::place_variables() {
  for (const Scope* scope : scopes_) {
    if (scope->kind != ScopeKind::Function || scope->function->skimmed) continue;
    link_body_vars(*scope->function);
    decide_arguments_mapping(*scope->function);
  }
  for (Scope* scope : scopes_) allocate(*scope);
}

// Half of all nodes are names and literals, which take no call this way.
[[gnu::always_inline]] inline void ScopeAnalysis::visit(Node* node) {
  if (!node || node->kind <= Kind::RegExp) return;
  node->is<ast::Identifier>() ? use_name(node->as<ast::Identifier>(), Access::Read) : visit_compound(node);
}

void ScopeAnalysis::visit_all(ast::Nodes nodes) {
  for (Node* node : nodes) visit(node);
}

void ScopeAnalysis::visit_compound(Node* node) {
  check_stack(stack_limit_, node->begin);
  switch (node->kind) {
    case Kind::PrivateName: {
      auto& name = node->as<ast::PrivateName>();
      name.variable = use_private_name(name.name, name);
      return;
    }
    case Kind::This: return use_receiver(node->as<ast::This>().binding, node->begin);
    case Kind::NewTarget: return use_new_target(*node);
    case Kind::Super: return use_super_property(node->as<ast::Super>().receiver, *node);
    case Kind::Template: return visit_all(node->as<ast::Template>().substitutions);
    case Kind::ImportCall:
      visit(node->as<ast::ImportCall>().specifier);
      return visit(node->as<ast::ImportCall>().options);
    case Kind::Array: return visit_all(node->as<ast::Array>().elements);
    case Kind::Object: return visit_object(node->as<ast::Object>());
    case Kind::Function: return visit_function(node->as<ast::Function>(), node->begin);
    case Kind::Class: return visit_class(node->as<ast::Class>());
    case Kind::Spread: return visit(node->as<ast::Spread>().operand);
    case Kind::Member: return visit_member(node->as<ast::Member>(), /*is_only_read=*/true);
    case Kind::Call: return visit_call(node->as<ast::Call>());
    case Kind::New: visit(node->as<ast::New>().callee); return visit_all(node->as<ast::New>().arguments);
    case Kind::NativeCall: return visit_all(node->as<ast::NativeCall>().arguments);
    case Kind::OptionalChain: {
      Node* chain = node->as<ast::OptionalChain>().chain;
      return chain->is<ast::Member>() ? visit_member(chain->as<ast::Member>(), /*is_only_read=*/false) : visit(chain);
    }
    case Kind::Unary: {
      const auto& unary = node->as<ast::Unary>();
      if (unary.op != Token::Delete || !unary.operand->is<ast::Member>()) return visit(unary.operand);
      return visit_member(unary.operand->as<ast::Member>(), /*is_only_read=*/false);
    }
    case Kind::Update: return visit_target(node->as<ast::Update>().target, Access::Write, /*stores_primitive=*/true);
    case Kind::Binary:
      for (; node->is<ast::Binary>(); node = node->as<ast::Binary>().left) visit(node->as<ast::Binary>().right);
      return visit(node);
    case Kind::Logical: return visit_all(node->as<ast::Logical>().operands);
    case Kind::Conditional: return visit_chain<ast::Conditional>(node, [this](Node* part) { visit(part); });
    case Kind::Assignment: return visit_assignment(node->as<ast::Assignment>());
    case Kind::Sequence: return visit_all(node->as<ast::Sequence>().expressions);
    case Kind::Yield: return visit(node->as<ast::Yield>().operand);
    case Kind::Await: return visit(node->as<ast::Await>().operand);
    default: return visit_statement(node);
  }
}

void ScopeAnalysis::visit_statement(Node* node) {
  switch (node->kind) {
    case Kind::ExpressionStatement: return visit(node->as<ast::ExpressionStatement>().expression);
    case Kind::Declaration: return visit_declaration(node->as<ast::Declaration>());
    case Kind::FunctionDeclaration:
      declare_function(node->as<ast::FunctionDeclaration>());
      return visit_function(*node->as<ast::FunctionDeclaration>().function, scope_->begin);
    case Kind::Block: return visit_block(node->as<ast::Block>());
    case Kind::If: return visit_chain<ast::If>(node, [this](Node* part) { visit(part); });
    case Kind::Loop: return visit_loop(node->as<ast::Loop>());
    case Kind::ForEach: return visit_for_each(node->as<ast::ForEach>());
    case Kind::Switch: return visit_switch(node->as<ast::Switch>());
    case Kind::Labelled: return visit(node->as<ast::Labelled>().body);
    case Kind::Return: return visit(node->as<ast::Return>().value);
    case Kind::Throw: return visit(node->as<ast::Throw>().value);
    case Kind::Try: return visit_try(node->as<ast::Try>());
    case Kind::With: {
      auto& with = node->as<ast::With>();
      check_with_depth(with, scope_);
      visit(with.object);
      add_object_variable(with.scope = push_scope(ScopeKind::With, with.begin));
      visit(with.body);
      return pop_scope();
    }
    case Kind::ClassElementStatement: {
      const ast::Property& element = *node->as<ast::ClassElementStatement>().element;
      use(function_->receiver);
      if (element.role == Role::StaticBlock) element.value->as<ast::Function>().home = function_->home;
      element.is_computed ? use(element.computed_key) : visit(element.key);
      return visit_named(element.value, element.is_computed ? nullptr : element.key);
    }
    default: return;
  }
}

void ScopeAnalysis::visit_function(ast::Function& function, SourceOffset created_at) {
  Scope* const outer_scope = scope_;
  ast::Function* const outer_function = std::exchange(function_, &function);
  const uint32_t outer_loop_depth = std::exchange(loop_depth_, 0);
  if (function.own_binding && !function.skimmed) {
    function.name_scope = push_scope(ScopeKind::Block, created_at);
    add_variable(scope_, function.own_binding, VariableKind::OwnName);
  }
  function.scope = push_scope(scope_kind_of(function), created_at);
  const bool is_direct_eval = function.function_kind == FunctionKind::Eval && outer_scope;
  if (!function.is_arrow() && !is_direct_eval) function.receiver = add_hidden(scope_);
  if (function.function_kind == FunctionKind::DerivedConstructor) {
    function.receiver->has_dead_zone = function.receiver->is_used = function.receiver->is_hole_checked = true;
    function.receiver->initialized_at = end_of_super_call(function);
  }
  if (function.constructor_of &&
      (function.function_kind == FunctionKind::BaseConstructor || function.is_default_constructor)) {
    use_instance_setup(*function.constructor_of);
  }
  if (scope_->kind == ScopeKind::Module) declare_imports();
  function.skimmed ? repeat_outer_uses(*function.skimmed) : visit_parameters(function);
  visit_all(function.body);
  if (scope_->kind == ScopeKind::Module) check_exports();
  scope_ = outer_scope;
  function_ = outer_function;
  loop_depth_ = outer_loop_depth;
}

void ScopeAnalysis::visit_parameters(ast::Function& function) {
  for (Node* parameter : function.parameters) {
    ast::for_each_target(parameter,
                         [&](Node* name) { declare_parameter(name->as<ast::Identifier>(), parameter->end); });
    visit_pattern_parts(parameter);
  }
  function.body_scope =
      function.has_simple_parameters ? scope_ : push_scope(ScopeKind::FunctionBody, function.parameters.back()->end);
}

// An anonymous function takes its name from its target, which is null if it has none to give.
void ScopeAnalysis::visit_named(Node* value, const Node* target) {
  ast::Function* function = value && target ? ast::anonymous_function(value) : nullptr;
  if (function && !function->name) {
    if (target->is<ast::Identifier>() && !target->is_parenthesized) function->name = target->as<ast::Identifier>().name;
    if (target->is<ast::String>()) function->name = target->as<ast::String>().value;
    if (target->is<ast::PrivateName>()) function->name = target->as<ast::PrivateName>().name;
    if (target->is<ast::Member>()) function->assigned_to = target;
  }
  visit(value);
}

void ScopeAnalysis::visit_object(ast::Object& object) {
  if (std::any_of(object.properties.begin(), object.properties.end(), is_method)) {
    object.home = add_hidden(object.scope = push_scope(ScopeKind::Block, object.begin));
  }
  for (const ast::Property& property : object.properties) {
    visit(property.key);
    if (is_method(property)) property.value->as<ast::Function>().home = object.home;
    if (property.role <= Role::Method && property.value->is<ast::Function>())
      property.value->as<ast::Function>().member_of = &object;
    visit_named(property.value, property.is_computed || property.role == Role::Prototype ? nullptr : property.key);
  }
  if (object.scope) pop_scope();
}

void ScopeAnalysis::visit_class(ast::Class& type) {
  type.scope = push_scope(ScopeKind::Class, type.body_begin);
  if (type.own_binding) {
    // No method can run before the binding is made, so only the heritage and computed keys can come first.
    const bool has_computed_key = std::any_of(type.elements.begin(), type.elements.end(),
                                              [](const ast::Property& element) { return element.is_computed; });
    Variable* name = add_variable(scope_, type.own_binding, VariableKind::Const);
    name->has_dead_zone = true;
    name->initialized_at = has_computed_key ? type.end : type.body_begin;
  }
  type.instance_side.home = add_hidden(scope_);
  type.static_side.home = add_hidden(scope_);
  if (type.instance_side.initializer) type.instance_initializer = add_hidden(scope_);
  for (ast::Property& element : type.elements) {
    if (element.is_computed && element.role == Role::Field) element.computed_key = add_hidden(scope_);
    if (!element.is_computed && element.key && element.key->is<ast::PrivateName>()) declare_private_name(type, element);
  }

  visit(type.heritage);
  visit_class_function(type.constructor, type.instance_side);
  for (const ast::Property& element : type.elements) {
    if (element.is_computed) visit(element.key);
    if (!is_method(element)) continue;
    element.value->as<ast::Function>().home = type.side_of(element).home;
    if (element.role == Role::Method) element.value->as<ast::Function>().member_of = &type;
    visit_named(element.value, element.is_computed ? nullptr : element.key);
  }
  visit_class_function(type.instance_side.initializer, type.instance_side);
  visit_class_function(type.static_side.initializer, type.static_side);
  pop_scope();
}

void ScopeAnalysis::visit_class_function(Node* function, ast::Class::Side& side) {
  if (!function) return;
  function->as<ast::Function>().home = side.home;
  visit(function);
}

void ScopeAnalysis::visit_member(ast::Member& member, bool is_only_read) {
  const auto* name = member.key->try_as<ast::String>();
  const bool inspects = is_only_read && (member.is_computed || (name && name->value->text == u"length"));
  if (auto* object = member.object->try_as<ast::Identifier>(); object && inspects) {
    use_name(*object, Access::Inspect);
  } else {
    visit(member.object);
  }
  visit(member.key);
}

void ScopeAnalysis::visit_call(ast::Call& call) {
  if (call.may_be_direct_eval) note_direct_eval(call.begin);
  if (auto* super = call.callee->try_as<ast::Super>()) {
    use_super_call(*super);
  } else if (auto* member = call.callee->try_as<ast::Member>()) {
    visit_member(*member, /*is_only_read=*/false);
  } else {
    visit(call.callee);
  }
  visit_all(call.arguments);
}

void ScopeAnalysis::visit_assignment(ast::Assignment& assignment) {
  const bool stores_value = assignment.op == Token::Assign || is_logical(assignment.op);
  const auto* member = assignment.target->try_as<ast::Member>();
  if (member && member->object->is<ast::This>() && !member->is_computed && assignment.op == Token::Assign) {
    ++function_->expected_property_count;
  }
  visit_target(assignment.target, Access::Write, !stores_value || ast::gives_primitive(assignment.value));
  visit_named(assignment.value, stores_value ? assignment.target : nullptr);
}

void ScopeAnalysis::visit_target(Node* target, Access access, bool stores_primitive) {
  ast::for_each_target(target, [&](Node* part) {
    if (auto* identifier = part->try_as<ast::Identifier>()) {
      use_name(*identifier, access, stores_primitive && part == target);
    } else if (auto* member = part->try_as<ast::Member>()) {
      visit_member(*member, /*is_only_read=*/false);
    } else {
      visit(part);
    }
  });
  visit_pattern_parts(target);
}

// The computed keys and default values.
void ScopeAnalysis::visit_pattern_parts(Node* pattern) {
  if (!pattern) return;
  if (auto* array = pattern->try_as<ast::Array>()) {
    for (Node* element : array->elements) visit_pattern_parts(element);
  } else if (auto* object = pattern->try_as<ast::Object>()) {
    for (const ast::Property& property : object->properties) {
      visit(property.key);
      visit_pattern_parts(property.value);
    }
  } else if (auto* defaulted = pattern->try_as<ast::Assignment>()) {
    visit_pattern_parts(defaulted->target);
    visit_named(defaulted->value, defaulted->target);
  } else if (auto* rest = pattern->try_as<ast::Spread>()) {
    visit_pattern_parts(rest->operand);
  }
}

void ScopeAnalysis::visit_declaration(ast::Declaration& declaration, bool stores_primitives) {
  for (const ast::Declarator& declarator : declaration.declarators) {
    Node* const target = declarator.target;
    Node* const value = declarator.value;
    const bool is_primitive = !ast::is_pattern(target) && (value ? ast::gives_primitive(value) : stores_primitives);
    ast::for_each_target(target, [&](Node* name) {
      if (declaration.keyword == Token::Var) return void(declare_var(name->as<ast::Identifier>(), VariableKind::Var));
      const VariableKind kind = declaration.keyword == Token::Let ? VariableKind::Let : VariableKind::Const;
      const SourceOffset end = value ? std::max(value->end, target->end) : target->end;
      declare_lexical(name->as<ast::Identifier>(), kind, end)->may_hold_object = !is_primitive;
    });
    if (declaration.keyword == Token::Var && value) {
      visit_target(target, loop_depth_ ? Access::Write : Access::WriteOnce, is_primitive);
    } else if (declaration.keyword != Token::Var) {
      visit_pattern_parts(target);
    }
    visit_named(value, target);
  }
}

void ScopeAnalysis::visit_block(ast::Block& block, const Scope* catch_scope) {
  if (std::none_of(block.statements.begin(), block.statements.end(), declares_lexically)) {
    return visit_all(block.statements);
  }
  block.scope = push_scope(ScopeKind::Block, block.begin);
  visit_all(block.statements);
  pop_scope();
  if (!catch_scope) return;
  for (const Variable* parameter : catch_scope->variables) {
    if (!block.scope->find(parameter->name)) continue;
    fail_syntax({block.begin, block.begin + 1}, "Identifier '", parameter->name, "' has already been declared");
  }
}

void ScopeAnalysis::visit_loop(ast::Loop& loop) {
  if (loop.initializer && declares_lexically(loop.initializer)) loop.scope = push_scope(ScopeKind::Block, loop.begin);
  visit(loop.initializer);
  ++loop_depth_;
  for (Node* part : {loop.condition, loop.body, loop.update}) visit(part);
  --loop_depth_;
  if (loop.scope) pop_scope();
}

void ScopeAnalysis::visit_for_each(ast::ForEach& loop) {
  const bool gives_keys = loop.mode == ast::ForEach::Mode::In;
  auto* declaration = loop.left->try_as<ast::Declaration>();
  Node* target = declaration ? declaration->declarators[0].target : loop.left;
  const bool is_lexical = declares_lexically(loop.left);
  if (is_lexical) {
    loop.subject_scope = push_scope(ScopeKind::Block, loop.begin);
    ast::for_each_target(target, [this](Node* name) {
      declare_lexical(name->as<ast::Identifier>(), VariableKind::Let, Variable::kNever)->is_used = false;
    });
  }
  visit(loop.subject);
  if (is_lexical) {
    pop_scope();
    loop.scope = push_scope(ScopeKind::Block, loop.begin);
  }
  ++loop_depth_;
  if (declaration) visit_declaration(*declaration, gives_keys);
  if (!is_lexical) visit_target(target, Access::Write, gives_keys);
  visit(loop.body);
  --loop_depth_;
  if (is_lexical) pop_scope();
}

void ScopeAnalysis::visit_switch(ast::Switch& statement) {
  visit(statement.subject);
  statement.scope = push_scope(ScopeKind::Switch, statement.begin);
  for (const ast::SwitchCase& clause : statement.cases) {
    visit(clause.label);
    visit_all(clause.statements);
  }
  pop_scope();
}

void ScopeAnalysis::visit_try(ast::Try& statement) {
  visit(statement.body);
  if (Node* parameter = statement.parameter) {
    statement.parameter_scope = push_scope(ScopeKind::Block, parameter->begin);
    const VariableKind kind = ast::is_pattern(parameter) ? VariableKind::Let : VariableKind::CatchParameter;
    ast::for_each_target(parameter,
                         [&](Node* name) { declare_lexical(name->as<ast::Identifier>(), kind, parameter->end); });
    visit_pattern_parts(parameter);
  }
  if (statement.handler) visit_block(*statement.handler, statement.parameter_scope);
  if (statement.parameter) pop_scope();
  visit(statement.finalizer);
}

}  // namespace seafan::inline syntax
