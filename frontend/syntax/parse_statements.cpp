// Parses statements and declarations.
#include <algorithm>
#include <utility>

#include "frontend/syntax/parser.h"

namespace seafan::inline syntax {
namespace {

constexpr const char* kLexicalAsBody = "Lexical declaration cannot appear in a single-statement context";

}  // namespace

ast::Node* Parser::parse_statement(StatementPlace place) {
  check_depth();
  if (types_) {
    const SourceOffset begin = token().begin;
    if (types_->erase_declaration(/*needs_statement=*/place != StatementPlace::List)) return make<ast::Empty>(begin);
    types_->erase_abstract();
  }
  switch (token().type) {
    case Token::LeftBrace: return parse_block();
    case Token::Semicolon: return make_from_token<ast::Empty>();
    case Token::If: return parse_if();
    case Token::While:
    case Token::Do: return parse_while();
    case Token::For: return parse_for();
    case Token::Switch: return parse_switch();
    case Token::Break:
    case Token::Continue: return parse_jump();
    case Token::Return:
    case Token::Throw: return parse_return_or_throw();
    case Token::Try: return parse_try();
    case Token::With: return parse_with();
    case Token::Function: return parse_function_statement(place);
    case Token::Debugger: {
      Node* statement = make_from_token<ast::Empty>();
      expect_semicolon();
      return statement;
    }
    case Token::Class:
    case Token::Const:
      if (place != StatementPlace::List) fail_unexpected();
      if (at(Token::Class)) return parse_class_declaration();
      break;
    case Token::Var: break;
    default:
      if (at_async_function()) return parse_function_statement(place);
      if (at_let_declaration(place)) break;
      if (!at_using_declaration(/*in_loop_head=*/false)) return parse_expression_or_labelled(place);
      if (place != StatementPlace::List) fail_syntax(token(), kLexicalAsBody);
  }
  ast::Declaration* declaration = parse_declaration(In::Allowed);
  require_initializers(*declaration);
  expect_semicolon();
  return declaration;
}

ast::Node* Parser::parse_function_statement(StatementPlace place) {
  const SourceRange first = token();
  if (place != StatementPlace::List) {
    if (state_.is_strict) {
      fail_syntax(first, "In strict mode code, functions can only be declared at top level or inside a block.");
    }
    if (place == StatementPlace::Body) {
      fail_syntax(first,
                  "In non-strict mode code, functions can only be declared at top level, inside a block, or as the "
                  "body of an if statement.");
    }
  }
  ast::Identifier* name = nullptr;
  ast::Function* function = parse_function(&name, /*needs_name=*/true);
  if (place != StatementPlace::List && function->is_resumable()) {
    fail_syntax(first, function->is_async() ? "Async functions can only be declared at the top level or inside a block."
                                            : "Generators can only be declared at the top level or inside a block.");
  }
  Node* declaration = make<ast::FunctionDeclaration>(first.begin, name, function);
  return place == StatementPlace::IfBranch ? make<ast::Block>(first.begin, keep_one(declaration)) : declaration;
}

ast::Node* Parser::parse_class_declaration() {
  ast::Identifier* name = nullptr;
  ast::Class* type = parse_class(&name, /*needs_name=*/true);
  return declare(type->begin, Token::Let, name, type);
}

ast::Declaration* Parser::declare(SourceOffset begin, Token keyword, Node* target, Node* value) {
  return make<ast::Declaration>(begin, keyword, std::span(program_.arena.make<ast::Declarator>(target, value), 1));
}

ast::Node* Parser::parse_expression_or_labelled(StatementPlace place) {
  const SourceOffset begin = token().begin;
  Node* expression = parse_expression();
  if (expression->is<ast::Identifier>() && !expression->is_parenthesized && accept(Token::Colon)) {
    return parse_labelled(expression->as<ast::Identifier>(), place);
  }
  expect_semicolon();
  return make<ast::ExpressionStatement>(begin, expression);
}

ast::Node* Parser::parse_labelled(const ast::Identifier& label, StatementPlace place) {
  const bool is_on_loop = at(Token::For) || at(Token::While) || at(Token::Do);
  for (Label& outer : state_.labels) {
    if (outer.name == label.name) fail_syntax(label, "Label '", label.name, "' has already been declared");
    if (outer.body_begin == label.begin) outer = {outer.name, outer.begin, token().begin, is_on_loop};
  }
  state_.labels.push_back({label.name, label.begin, token().begin, is_on_loop});
  Node* body =
      parse_statement(place <= StatementPlace::LabelInList ? StatementPlace::LabelInList : StatementPlace::Body);
  state_.labels.pop_back();
  return body->is<ast::FunctionDeclaration>() ? body : make<ast::Labelled>(label.begin, body);
}

bool Parser::at_let_declaration(StatementPlace place) {
  if (!at_word(Token::Let)) return false;
  const Lexeme next = lexer_.peek();
  const bool starts_binding =
      next.type == Token::LeftBracket || next.type == Token::LeftBrace || next.type == Token::Identifier;
  if (!starts_binding || place == StatementPlace::List) return starts_binding;
  if (next.follows_newline && next.type != Token::LeftBracket) return false;
  fail_syntax(token(), kLexicalAsBody);
}

// `using` or `await using`, with a name on the same line.
bool Parser::at_using_declaration(bool in_loop_head) {
  const bool has_await = state_.allows_await && at_word(Token::Await);
  if (!has_await && !at_word(Token::Using)) return false;
  const Lexeme first = token();
  const auto advance_to_name = [this] {
    lexer_.advance();
    return at(Token::Identifier) && !token().follows_newline;
  };
  bool declares = (!has_await || (advance_to_name() && at_word(Token::Using))) && advance_to_name();
  // `for (using of list)` assigns to a variable of that name.
  if (declares && in_loop_head && !has_await && at_word(Token::Of)) {
    const Token next = lexer_.peek().type;
    declares = next == Token::Assign || next == Token::Colon;
  }
  lexer_.rewind(first);
  return declares;
}

void Parser::refuse_using_declaration(const Node* statement, const char* place) {
  const auto* declaration = statement->try_as<ast::Declaration>();
  if (!declaration || !declaration->is_using()) return;
  fail_syntax(*declaration, std::string("A using declaration cannot appear ") + place + ". Put it in a block");
}

ast::Declaration* Parser::parse_declaration(In in) {
  const SourceOffset begin = token().begin;
  const Token keyword = token().name->word;
  PendingList declarators(pending_declarators_);
  advance();
  if (keyword == Token::Await) {
    state_.suspensions.push_back(begin);
    advance();
  }
  const bool is_using = keyword == Token::Using || keyword == Token::Await;
  do {
    Node* target = is_using ? parse_binding_identifier() : parse_binding_target();
    if (types_) types_->erase_variable_type();
    ast::for_each_target(target, [keyword](Node* name) {
      if (keyword == Token::Var || name->as<ast::Identifier>().name->word != Token::Let) return;
      fail_syntax(*name, "let is disallowed as a lexically bound name");
    });
    declarators.push_back({target, accept(Token::Assign) ? parse_assignment(in) : nullptr});
  } while (accept(Token::Comma));
  return make<ast::Declaration>(begin, keyword, keep(declarators));
}

void Parser::require_initializers(const ast::Declaration& declaration) {
  for (const auto& [target, value] : declaration.declarators) {
    if (value) continue;
    if (ast::is_pattern(target)) fail_syntax(*target, "Missing initializer in destructuring declaration");
    if (declaration.keyword == Token::Const) fail_syntax(*target, "Missing initializer in const declaration");
    if (declaration.is_using()) fail_syntax(*target, "Missing initializer in using declaration");
  }
}

ast::Block* Parser::parse_block() {
  const SourceOffset begin = token().begin;
  NodeList statements(pending_nodes_);
  expect(Token::LeftBrace);
  while (!accept(Token::RightBrace)) statements.push_back(parse_statement(StatementPlace::List));
  return make<ast::Block>(begin, keep(statements));
}

ast::Node* Parser::parse_condition() {
  expect(Token::LeftParen);
  Node* condition = parse_expression();
  expect(Token::RightParen);
  return condition;
}

// Reads a chain of `else if` in a loop.
ast::Node* Parser::parse_if() {
  Node* first = nullptr;
  for (Node** link = &first;;) {
    auto* statement = make_from_token<ast::If>();
    *link = statement;
    statement->condition = parse_condition();
    statement->then = parse_statement(StatementPlace::IfBranch);
    link = &statement->otherwise;
    if (!accept(Token::Else)) break;
    if (at(Token::If)) continue;
    *link = parse_statement(StatementPlace::IfBranch);
    break;
  }
  first->end = previous_end_;
  return first;
}

ast::Node* Parser::parse_loop_body(SourceOffset begin) {
  const auto outer_loop = std::exchange(state_.innermost_loop, begin);
  const auto outer_breakable = std::exchange(state_.innermost_breakable, begin);
  Node* body = parse_statement(StatementPlace::Body);
  state_.innermost_loop = outer_loop;
  state_.innermost_breakable = outer_breakable;
  return body;
}

ast::Node* Parser::parse_while() {
  const bool tests_last = at(Token::Do);
  auto* loop = make_from_token<ast::Loop>();
  loop->tests_last = tests_last;
  if (!tests_last) loop->condition = parse_condition();
  loop->body = parse_loop_body(loop->begin);
  if (tests_last) {
    expect(Token::While);
    loop->condition = parse_condition();
    accept(Token::Semicolon);
  }
  loop->end = previous_end_;
  return loop;
}

ast::Node* Parser::parse_for() {
  const SourceOffset begin = token().begin;
  advance();
  const bool is_await = state_.allows_await && accept_word(Token::Await);
  if (is_await) state_.suspensions.push_back(begin);
  expect(Token::LeftParen);

  Node* initializer = nullptr;
  const Lexeme first = token();
  if (at(Token::Var) || at(Token::Const) || at_let_declaration(StatementPlace::List) ||
      at_using_declaration(/*in_loop_head=*/true)) {
    ast::Declaration* declaration = parse_declaration(In::Forbidden);
    if (at(Token::In) || at_word(Token::Of)) return parse_for_each(begin, declaration, is_await);
    require_initializers(*declaration);
    initializer = declaration;
  } else if (!at(Token::Semicolon)) {
    const bool starts_with_let = at_word(Token::Let);
    const bool starts_with_async = at_word(Token::Async);
    const CoverError outer = std::exchange(cover_error_, {});
    Node* expression = parse_assignment_or_pattern(In::Forbidden);
    if (at_word(Token::Of) && (starts_with_let || (starts_with_async && !is_await && previous_end_ == first.end))) {
      fail_syntax(first, "The left-hand side of a for-of loop may not be '", first.name, "'.");
    }
    const bool is_for_each = at(Token::In) || at_word(Token::Of);
    if (!is_for_each) report_cover_error();
    cover_error_ = outer;
    if (is_for_each) return parse_for_each(begin, expression, is_await);
    expression = parse_rest_of_sequence(first.begin, expression, In::Forbidden);
    initializer = make<ast::ExpressionStatement>(first.begin, expression);
  }
  if (is_await) fail_unexpected();
  expect(Token::Semicolon);
  Node* condition = at(Token::Semicolon) ? nullptr : parse_expression();
  expect(Token::Semicolon);
  Node* update = at(Token::RightParen) ? nullptr : parse_expression();
  expect(Token::RightParen);
  return make<ast::Loop>(begin, initializer, condition, update, parse_loop_body(begin));
}

ast::Node* Parser::parse_for_each(SourceOffset begin, Node* left, bool is_await) {
  using Mode = ast::ForEach::Mode;
  const bool is_in = at(Token::In);
  if (is_in && is_await) fail_unexpected();
  const char* loop = is_in ? "for-in loop" : "for-of loop";
  if (const auto* declaration = left->try_as<ast::Declaration>()) {
    if (declaration->declarators.size() > 1) {
      fail_syntax(*left, std::string("Invalid left-hand side in ") + loop + ": Must have a single binding.");
    }
    if (is_in && declaration->is_using()) fail_syntax(*left, "Invalid 'using' in for-in loop");
    const auto [target, value] = declaration->declarators[0];
    const bool is_legacy = is_in && !state_.is_strict && declaration->keyword == Token::Var && !ast::is_pattern(target);
    if (value && !is_legacy)
      fail_syntax(*left, std::string(loop) + " variable declaration may not have an initializer.");
  } else if (ast::is_pattern(left)) {
    check_target(left, TargetUse::Assignment);
  } else {
    check_simple_target(left, "Invalid left-hand side in for-loop", /*tolerates_call=*/true);
  }
  advance();
  Node* subject = is_in ? parse_expression() : parse_assignment();
  expect(Token::RightParen);
  const Mode mode = is_in ? Mode::In : is_await ? Mode::AwaitOf : Mode::Of;
  return make<ast::ForEach>(begin, mode, left, subject, parse_loop_body(begin));
}

ast::Node* Parser::parse_switch() {
  const SourceOffset begin = token().begin;
  advance();
  Node* subject = parse_condition();
  const auto outer_breakable = std::exchange(state_.innermost_breakable, begin);
  std::vector<ast::SwitchCase> cases;
  bool has_default = false;
  expect(Token::LeftBrace);
  while (!accept(Token::RightBrace)) {
    Node* label = nullptr;
    if (at(Token::Default)) {
      if (std::exchange(has_default, true)) fail_syntax(token(), "More than one default clause in switch statement");
      advance();
    } else {
      expect(Token::Case);
      label = parse_expression(In::AllowedBeforeColon);
    }
    expect(Token::Colon);
    NodeList statements(pending_nodes_);
    while (!at(Token::Case) && !at(Token::Default) && !at(Token::RightBrace)) {
      statements.push_back(parse_statement(StatementPlace::List));
      refuse_using_declaration(statements.back(), "directly in a case of a switch");
    }
    cases.push_back({label, keep(statements)});
  }
  state_.innermost_breakable = outer_breakable;
  return make<ast::Switch>(begin, subject, keep(cases));
}

ast::Node* Parser::parse_jump() {
  const SourceRange keyword = token();
  const bool is_continue = at(Token::Continue);
  advance();
  std::optional<SourceOffset> target = is_continue ? state_.innermost_loop : state_.innermost_breakable;
  if (!at_statement_end()) {
    const ast::Identifier& name = *parse_identifier();
    const auto label = std::find_if(state_.labels.begin(), state_.labels.end(),
                                    [&](const Label& candidate) { return candidate.name == name.name; });
    if (label == state_.labels.end()) fail_syntax(name, "Undefined label '", name.name, "'");
    if (is_continue && !label->is_on_loop) {
      fail_syntax(name, "Illegal continue statement: '", name.name, "' does not denote an iteration statement");
    }
    target = is_continue ? label->body_begin : label->begin;
  }
  if (!target) {
    fail_syntax(keyword, is_continue ? "Illegal continue statement: no surrounding iteration statement"
                                     : "Illegal break statement");
  }
  expect_semicolon();
  return make<ast::Jump>(keyword.begin, is_continue, *target);
}

ast::Node* Parser::parse_return_or_throw() {
  const SourceRange keyword = token();
  const bool is_throw = at(Token::Throw);
  if (!is_throw && !state_.allows_return) fail_syntax(keyword, "Illegal return statement");
  advance();
  if (is_throw && token().follows_newline) fail_syntax(keyword, "Illegal newline after throw");
  Node* value = !is_throw && at_statement_end() ? nullptr : parse_expression();
  expect_semicolon();
  if (is_throw) return make<ast::Throw>(keyword.begin, value);
  // An async generator awaits what it returns.
  if (value && state_.allows_await && state_.allows_yield) state_.suspensions.push_back(value->end - 1);
  return make<ast::Return>(keyword.begin, value);
}

ast::Node* Parser::parse_try() {
  auto* statement = make_from_token<ast::Try>();
  statement->body = parse_block();
  if (!at(Token::Catch) && !at(Token::Finally)) fail_syntax(token(), "Missing catch or finally after try");
  if (accept(Token::Catch)) {
    if (accept(Token::LeftParen)) {
      statement->parameter = parse_binding_target();
      if (types_) types_->erase_annotation();
      expect(Token::RightParen);
    }
    statement->handler = parse_block();
  }
  if (accept(Token::Finally)) statement->finalizer = parse_block();
  statement->end = previous_end_;
  return statement;
}

ast::Node* Parser::parse_with() {
  const SourceOffset begin = token().begin;
  if (state_.is_strict) fail_syntax(token(), "Strict mode code may not include a with statement");
  advance();
  last_dynamic_scope_ = token().begin;
  Node* object = parse_condition();
  return make<ast::With>(begin, object, parse_statement(StatementPlace::Body));
}

}  // namespace seafan::inline syntax
