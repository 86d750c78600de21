// Bytecode for statements, but for loops and try.
#include <algorithm>

#include "frontend/bytecode/generator.h"
#include "support/intrinsics.h"
#include "support/numbers.h"

namespace seafan {

using ast::Kind;

void BytecodeGenerator::generate_statements(ast::Nodes statements) {
  for (Node* statement : statements) generate_statement(statement);
}

void BytecodeGenerator::generate_statement_list(ast::Nodes statements) {
  with_disposal(statements, [&] { generate_statements(statements); });
}

void BytecodeGenerator::generate_statement(Node* node) {
  if (!code_.is_reachable()) return;
  check_stack(stack_limit_, node->begin);
  const Temporaries temporaries(*this);
  const Within within(code_, node->begin);
  const bool always_has_value = (node->kind >= Kind::If && node->kind <= Kind::Switch) || node->is<ast::With>();
  if (always_has_value) reset_completion();
  if (node->kind != Kind::Block && node->kind != Kind::Empty) code_.set_statement_position(node->begin);
  switch (node->kind) {
    case Kind::ExpressionStatement:
      if (!completion_) return discard(node->as<ast::ExpressionStatement>().expression);
      return load_into(node->as<ast::ExpressionStatement>().expression, *completion_);
    case Kind::Declaration: return generate_declaration(node->as<ast::Declaration>());
    case Kind::FunctionDeclaration: {
      const auto& declaration = node->as<ast::FunctionDeclaration>();
      if (!declaration.also_assigns_var) return;
      load_variable(declaration.target->binding.variable);
      return store_in_var_scope(declaration.target->name, Intrinsic::AssignLegacyGlobal);
    }
    case Kind::Block:
      open_scope(node->as<ast::Block>().scope);
      generate_statement_list(node->as<ast::Block>().statements);
      return close_scope(node->as<ast::Block>().scope);
    case Kind::If: return generate_choice(node, [this](Node* arm) { generate_statement(arm); });
    case Kind::Loop: return generate_loop(node->as<ast::Loop>());
    case Kind::ForEach: {
      auto& each = node->as<ast::ForEach>();
      return with_destination({Exit::Kind::Break, each.begin}, [&] {
        each.mode == ast::ForEach::Mode::In ? generate_for_in(each) : generate_for_of(each);
      });
    }
    case Kind::Switch: return generate_switch(node->as<ast::Switch>());
    case Kind::Labelled:
      return with_destination({Exit::Kind::Break, node->begin},
                              [&] { generate_statement(node->as<ast::Labelled>().body); });
    case Kind::Jump: {
      const auto& jump = node->as<ast::Jump>();
      return take_exit({jump.is_continue ? Exit::Kind::Continue : Exit::Kind::Break, jump.target});
    }
    case Kind::Return: return generate_return(node->as<ast::Return>());
    case Kind::Throw: load(node->as<ast::Throw>().value); return at(*node).emit(Throw);
    case Kind::Try: return generate_try(node->as<ast::Try>());
    case Kind::With: return generate_with(node->as<ast::With>());
    case Kind::ClassElementStatement: return generate_class_element(*node->as<ast::ClassElementStatement>().element);
    default: return;
  }
}

void BytecodeGenerator::reset_completion() {
  if (!completion_) return;
  code_.emit(LdaUndefined);
  code_.emit(Star, *completion_);
}

void BytecodeGenerator::generate_declaration(ast::Declaration& declaration) {
  const Store store = declaration.keyword == Token::Var ? Store::Assign : Store::Initialize;
  for (const ast::Declarator& declarator : declaration.declarators) {
    Node* const value = declarator.value;
    if (!value && store == Store::Assign) continue;
    const Temporaries temporaries(*this);
    code_.set_statement_position((value ? value : declarator.target)->begin);
    if (ast::is_pattern(declarator.target)) {
      load(value);
      assign_accumulator(declarator.target, store, value);
    } else {
      const Reference reference = prepare_reference(declarator.target, declaration.end);
      value ? load(value) : code_.emit(LdaUndefined);
      if (declaration.is_using()) add_resource(declarator.target);
      store_reference(reference, store);
    }
  }
}

void BytecodeGenerator::generate_return(ast::Return& statement) {
  statement.value ? load(statement.value) : code_.emit(LdaUndefined);
  if (statement.value && function_.function_kind == FunctionKind::AsyncGenerator) await();
  code_.set_statement_position(statement.end);
  take_exit({Exit::Kind::Return});
}

void BytecodeGenerator::generate_with(ast::With& statement) {
  load(statement.object);
  at(statement).emit(ToObject);
  const Register object = save_accumulator();
  open_scope(statement.scope);
  code_.emit(Ldar, object);
  store_variable(statement.scope->object);
  generate_statement(statement.body);
  close_scope(statement.scope);
}

void BytecodeGenerator::generate_switch(ast::Switch& statement) {
  SourceOffset labels_end = statement.begin;
  for (const ast::SwitchCase& clause : statement.cases) {
    if (clause.label && clause.label->kind > Kind::Identifier) labels_end = clause.label->end;
  }
  const Register subject = operand(statement.subject, labels_end);
  open_scope(statement.scope);
  with_destination({Exit::Kind::Break, statement.begin}, [&] {
    std::vector<Label> bodies;
    const Label end = code_.make_label();
    Label no_match = end;
    for (const ast::SwitchCase& clause : statement.cases) {
      bodies.push_back(code_.make_label());
      if (!clause.label) no_match = bodies.back();
    }
    const bool has_table = dispatch_by_table(statement, subject, bodies);
    for (size_t i = 0; !has_table && i < bodies.size(); ++i) {
      if (!statement.cases[i].label) continue;
      load(statement.cases[i].label);
      at(*statement.cases[i].label).emit(TestEqualStrict, subject);
      code_.emit(JumpIfTrue, bodies[i]);
    }
    code_.jump(no_match);
    for (size_t i = 0; i < bodies.size(); ++i) {
      code_.bind(bodies[i]);
      generate_statements(statement.cases[i].statements);
    }
    code_.bind(end);
  });
  close_scope(statement.scope);
}

// For labels that are all integers, enough of them and close enough together.
bool BytecodeGenerator::dispatch_by_table(const ast::Switch& statement, Register subject,
                                          std::span<const Label> bodies) {
  constexpr size_t kFewestCases = 4;
  constexpr double kMostEntriesForEachCase = 16;
  std::vector<std::pair<int32_t, Label>> cases;
  for (size_t i = 0; i < bodies.size(); ++i) {
    const Node* label = statement.cases[i].label;
    if (!label) continue;
    if (!label->is<ast::Number>() || !is_int32(label->as<ast::Number>().value)) return false;
    cases.emplace_back(static_cast<int32_t>(label->as<ast::Number>().value), bodies[i]);
  }
  if (cases.size() < kFewestCases || !code_.is_reachable()) return false;
  const auto [lowest, highest] = std::minmax_element(cases.begin(), cases.end());
  const double entries = static_cast<double>(highest->first) - lowest->first;
  if (entries > kMostEntriesForEachCase * static_cast<double>(cases.size())) return false;

  const BytecodeAssembler::Table table = code_.make_table(lowest->first);
  for (const auto& [value, body] : cases) code_.add_case(table, value, body);
  code_.emit(Ldar, subject);
  code_.emit(SwitchOnSmiNoFeedback, table);
  return true;
}

}  // namespace seafan
