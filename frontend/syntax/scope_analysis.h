// Builds a program's scopes, binds every name and decides where each variable lives. It throws a ParseError for each
// early error that depends on scopes.
#pragma once

#include <vector>

#include "frontend/syntax/program.h"

namespace seafan::inline syntax {

class ScopeAnalysis {
 public:
  ScopeAnalysis(Program& program, uintptr_t stack_limit) : program_(program), stack_limit_(stack_limit) {}

  // `caller` is the scope around a direct eval.
  void run(Scope* caller);

 private:
  using Node = ast::Node;

  enum class Access : uint8_t {
    Read,
    Inspect,  // reads an element or the length, so the object does not escape
    Write,
    WriteOnce,  // the initializer of a var, outside any loop
  };

  // Names are bound only after the walk, when all declarations are known.
  struct Use {
    ast::Identifier* identifier;
    Scope* scope;
    Access access;
    bool stores_primitive = false;
  };

  struct BlockFunction {
    ast::FunctionDeclaration* declaration;
    Scope* block;
  };

  // The walk: scope_walk.cpp
  void visit(Node* node);
  void visit_all(ast::Nodes nodes);
  void visit_statement(Node* node);
  void visit_function(ast::Function& function, SourceOffset created_at);
  void visit_parameters(ast::Function& function);
  void visit_object(ast::Object& object);
  void visit_class(ast::Class& type);
  void visit_class_function(Node* function, ast::Class::Side& side);
  void visit_named(Node* value, const Node* target);
  void visit_member(ast::Member& member, bool is_only_read);
  void visit_call(ast::Call& call);
  void visit_assignment(ast::Assignment& assignment);
  void visit_target(Node* target, Access access, bool stores_primitive = false);
  void visit_pattern_parts(Node* pattern);
  void visit_declaration(ast::Declaration& declaration, bool stores_primitives = false);
  void visit_block(ast::Block& block, const Scope* catch_scope = nullptr);
  void visit_loop(ast::Loop& loop);
  void visit_for_each(ast::ForEach& loop);
  void visit_switch(ast::Switch& statement);
  void visit_try(ast::Try& statement);

  // Declarations: scope_declarations.cpp
  Scope* push_scope(ScopeKind kind, SourceOffset begin);
  void pop_scope() { scope_ = scope_->outer; }
  Variable* add_variable(Scope* scope, const Name* name, VariableKind kind);
  Variable* add_hidden(Scope* scope) { return add_variable(scope, nullptr, VariableKind::Hidden); }
  void add_object_variable(Scope* scope);
  Variable* declare_lexical(ast::Identifier& identifier, VariableKind kind, SourceOffset initialized_at);
  Variable* declare_var(ast::Identifier& identifier, VariableKind kind);
  void declare_parameter(ast::Identifier& identifier, SourceOffset initialized_at);
  void declare_function(ast::FunctionDeclaration& declaration);
  void declare_private_name(ast::Class& type, ast::Property& element);
  void declare_imports();
  void check_exports();
  void check_hoisted_vars();
  void check_eval_vars();
  void hoist_block_function(const BlockFunction& candidate);

  // Uses: scope_resolution.cpp
  void use(Variable* variable);
  void use_receiver(ast::Binding& binding, SourceOffset position);
  void use_new_target(const Node& node);
  void use_super_property(ast::Super& super);
  void use_super_call(ast::Super& super);
  void use_instance_setup(const ast::Class& type);
  void use_private_name(ast::PrivateName& name);
  void note_direct_eval(SourceOffset position);
  Variable* find_in(Scope* scope, const ast::Identifier& identifier);
  void resolve(const Use& use);
  void bind(ast::Binding& binding, Variable* variable, Scope* from, SourceOffset position);
  void link_body_vars(ast::Function& function);
  void decide_arguments_mapping(ast::Function& function);
  void allocate(Scope& scope);

  Program& program_;
  const uintptr_t stack_limit_;
  Scope* scope_ = nullptr;
  ast::Function* function_ = nullptr;
  uint32_t loop_depth_ = 0;
  std::vector<Use> uses_;
  std::vector<Use> hoisted_vars_;  // those declared in a block
  std::vector<BlockFunction> block_functions_;
};

}  // namespace seafan::inline syntax
