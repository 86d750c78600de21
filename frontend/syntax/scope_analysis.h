// Builds a program's scopes, binds every name and decides where each variable lives. It throws a ParseError for each
// early error that depends on scopes.
#pragma once

#include <vector>

#include "frontend/syntax/program.h"
#include "frontend/syntax/skimmed_body.h"

namespace seafan::inline syntax {

class ScopeAnalysis {
 public:
  ScopeAnalysis(Program& program, uintptr_t stack_limit) : program_(program), stack_limit_(stack_limit) {
    scopes_.reserve(16);
    uses_.reserve(24);
  }

  // `caller` is the scope around a direct eval.
  void run(Scope* caller);
  // For a function whose body was skimmed, and has now been parsed again.
  void run_on_called(ast::Function& function);
  // Checks a function alone, before anything around it is known, and notes what it needs from there.
  void summarize(ast::Function function, SkimmedBody& summary);

 private:
  using Node = ast::Node;

  // Names are bound only after the walk, when all declarations are known.
  struct Use {
    const Name* name;
    SourceRange range;
    ast::Binding* binding;  // null for a use within a skimmed function
    Scope* scope;
    Access access;
    bool stores_primitive = false;
  };

  struct HoistedVar {
    ast::Identifier* identifier;
    Scope* block;
  };

  struct BlockFunction {
    ast::FunctionDeclaration* declaration;
    Scope* block;
  };

  // The walk: scope_walk.cpp
  void bind_names(ast::Function& function, Scope* outer, SourceOffset created_at);
  void place_variables();
  void visit(Node* node);
  void visit_compound(Node* node);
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
  void use_name(ast::Identifier& identifier, Access access, bool stores_primitive = false) {
    uses_.push_back({identifier.name, identifier, &identifier.binding, scope_, access, stores_primitive});
  }
  void use_receiver(ast::Binding& binding, SourceOffset position);
  void use_new_target(SourceRange range);
  void use_super_property(ast::Binding& receiver, SourceRange range);
  void use_super_call(SourceRange range);
  void use_instance_setup(const ast::Class& type);
  Variable* use_private_name(const Name* name, SourceRange range);
  void note_direct_eval(SourceOffset position);
  Variable* find_in(Scope* scope, const Name* name, SourceRange range);
  void resolve(const Use& use);
  void bind(ast::Binding& binding, Variable* variable, Scope* from, SourceOffset position);
  void link_body_vars(ast::Function& function);
  void decide_arguments_mapping(ast::Function& function);
  void allocate(Scope& scope);

  // Skimmed functions: scope_summaries.cpp
  bool is_beyond_summary(const ast::Function* owner) const { return summarized_ && (!owner || owner == summarized_); }
  void note_outer_use(const OuterUse& use);
  void repeat_outer_uses(const SkimmedBody& body);

  Program& program_;
  const uintptr_t stack_limit_;
  Scope* scope_ = nullptr;
  ast::Function* function_ = nullptr;
  uint32_t loop_depth_ = 0;
  std::vector<Scope*> scopes_;
  std::vector<Use> uses_;
  std::vector<HoistedVar> hoisted_vars_;  // those declared in a block
  std::vector<BlockFunction> block_functions_;
  const ast::Function* summarized_ = nullptr;
  std::vector<OuterUse> outer_uses_;  // of that function
};

}  // namespace seafan::inline syntax
