// Parses operators, from the comma down to calls and member access.
#include <ranges>
#include <utility>

#include "frontend/syntax/parser.h"
#include "support/numbers.h"

namespace seafan::inline syntax {
namespace {

bool is_bare_arrow(const ast::Node* node) {
  return node->is<ast::Function>() && node->as<ast::Function>().is_arrow() && !node->is_parenthesized;
}

bool is_bare_pattern(const ast::Node* node) { return ast::is_pattern(node) && !node->is_parenthesized; }

bool is_private_member(const ast::Node* node) {
  if (auto* optional = node->try_as<ast::OptionalChain>()) node = optional->chain;
  return node->is<ast::Member>() && node->as<ast::Member>().key->is<ast::PrivateName>();
}

// Arithmetic on two number literals, so that `x & (1 << 8) - 1` takes one bytecode.
std::optional<double> fold(Token op, const ast::Node* left, const ast::Node* right) {
  if (!left->is<ast::Number>() || !right->is<ast::Number>()) return std::nullopt;
  const double a = left->as<ast::Number>().value;
  const double b = right->as<ast::Number>().value;
  switch (op) {
    case Token::Add: return a + b;
    case Token::Sub: return a - b;
    case Token::Mul: return a * b;
    case Token::Div: return a / b;
    case Token::BitOr: return wrap_to_int32(a) | wrap_to_int32(b);
    case Token::BitAnd: return wrap_to_int32(a) & wrap_to_int32(b);
    case Token::ShiftLeft: return wrap_to_int32(a) << (wrap_to_int32(b) & 31);
    case Token::ShiftRight: return wrap_to_int32(a) >> (wrap_to_int32(b) & 31);
    default: return std::nullopt;
  }
}

}  // namespace

ast::Node* Parser::parse_expression(In in) {
  const SourceOffset begin = token().begin;
  return parse_rest_of_sequence(begin, parse_assignment(in), in);
}

ast::Node* Parser::parse_rest_of_sequence(SourceOffset begin, Node* first, In in) {
  if (!at(Token::Comma)) return first;
  NodeList expressions(pending_nodes_);
  expressions.push_back(first);
  while (accept(Token::Comma)) expressions.push_back(parse_assignment(in));
  return make<ast::Sequence>(begin, keep(expressions));
}

ast::Node* Parser::parse_assignment(In in) {
  const CoverError outer = std::exchange(cover_error_, {});
  Node* expression = parse_assignment_or_pattern(in);
  report_cover_error();
  cover_error_ = outer;
  return expression;
}

// Leaves a cover error pending if the result is a literal that may yet become part of a pattern.
ast::Node* Parser::parse_assignment_or_pattern(In in) {
  check_depth();
  if (state_.allows_yield && at_word(Token::Yield)) return parse_yield(in);
  const CoverError outer = std::exchange(cover_error_, {});
  const SourceOffset begin = assignment_begin_ = token().begin;
  assignment_in_ = in;
  Node* expression = parse_binary(1, in);
  if (at(Token::Question) && !is_bare_arrow(expression) && !(types_ && types_->at_optional_mark())) {
    expression = parse_conditional(begin, expression, in);
  } else {
    expression = parse_assignment_tail(begin, expression, in);
  }
  if (!is_bare_pattern(expression)) report_cover_error();
  if (outer.message) cover_error_ = outer;
  return expression;
}

ast::Node* Parser::parse_assignment_tail(SourceOffset begin, Node* left, In in) {
  const Token op = at(Token::Assign) ? Token::Assign : info(token().type).applies;
  if (op == Token::End) {
    if (at(Token::Arrow)) fail_syntax(*left, "Malformed arrow function parameter list");
    return left;
  }
  if (op == Token::Assign && is_bare_pattern(left)) {
    check_target(left, TargetUse::Assignment);
    cover_error_ = {};
  } else {
    check_simple_target(left, "Invalid left-hand side in assignment", !is_logical(op));
  }
  const SourceOffset position = token().begin;
  advance();
  Node* value = parse_assignment(in);
  return make_at<ast::Assignment>(position, begin, op, left, value);
}

ast::Node* Parser::parse_yield(In in) {
  const SourceOffset begin = token().begin;
  state_.suspensions.push_back(begin);
  advance();
  const bool delegates = !token().follows_newline && accept(Token::Mul);
  const bool ends = at_statement_end() || at(Token::RightParen) || at(Token::RightBracket) || at(Token::Comma) ||
                    at(Token::Colon) || at(Token::In);
  Node* operand = delegates || !ends ? parse_assignment(in) : nullptr;
  return make<ast::Yield>(begin, operand, delegates);
}

// Reads `a ? b : c ? d : e` in a loop.
ast::Node* Parser::parse_conditional(SourceOffset begin, Node* condition, In in) {
  NodeList chain(pending_nodes_);
  Node* last = condition;
  do {
    report_cover_error();
    advance();
    chain.push_back(make<ast::Conditional>(begin, last, parse_assignment(In::AllowedBeforeColon)));
    expect(Token::Colon);
    begin = assignment_begin_ = token().begin;
    assignment_in_ = in;
    last = state_.allows_yield && at_word(Token::Yield) ? parse_yield(in) : parse_binary(1, in);
  } while (at(Token::Question) && !is_bare_arrow(last));
  last = parse_assignment_tail(begin, last, in);
  for (Node* link : std::views::reverse(chain.items())) {
    link->as<ast::Conditional>().otherwise = std::exchange(last, link);
    last->end = previous_end_;
  }
  return last;
}

ast::Node* Parser::parse_binary(int lowest_precedence, In in) {
  const SourceOffset begin = token().begin;
  Node* left = nullptr;
  if (at(Token::PrivateName)) {
    const bool fits = in != In::Forbidden && lowest_precedence <= info(Token::In).precedence;
    if (!fits || lexer_.peek().type != Token::In) fail_unexpected();
    left = make_from_token<ast::PrivateName>(token().name);
  } else {
    left = parse_unary();
    if (is_bare_arrow(left)) return left;
  }
  for (;;) {
    const Token op = token().type;
    const int precedence = info(op).precedence;
    if (precedence < lowest_precedence || (op == Token::In && in == In::Forbidden)) {
      if (types_ && erase_assertion_after(left, lowest_precedence)) continue;
      return left;
    }
    if (is_logical(op)) {
      left = parse_logical(begin, left, in);
      continue;
    }
    const SourceOffset position = token().begin;
    advance();
    Node* right = parse_binary(op == Token::Exp ? precedence : precedence + 1, in);
    const std::optional<double> folded = fold(op, left, right);
    left = folded ? static_cast<Node*>(make<ast::Number>(begin, *folded))
                  : make_at<ast::Binary>(position, begin, op, left, right);
  }
}

ast::Node* Parser::parse_logical(SourceOffset begin, Node* first, In in) {
  const Token op = token().type;
  const bool follows_logical = first->is<ast::Logical>() && !first->is_parenthesized;
  if (follows_logical && (op == Token::Nullish || first->as<ast::Logical>().op == Token::Nullish)) fail_unexpected();
  const int operand_precedence = info(op == Token::Or ? Token::And : Token::BitOr).precedence;
  NodeList operands(pending_nodes_);
  operands.push_back(first);
  while (accept(op)) operands.push_back(parse_binary(operand_precedence, in));
  return make<ast::Logical>(begin, op, keep(operands));
}

ast::Node* Parser::parse_unary() {
  check_depth();
  const SourceOffset begin = token().begin;
  const Token op = token().type;
  switch (op) {
    case Token::Increment:
    case Token::Decrement: {
      advance();
      Node* target = parse_unary();
      check_simple_target(target, "Invalid left-hand side expression in prefix operation", /*tolerates_call=*/true);
      return make<ast::Update>(begin, op, /*is_prefix=*/true, target);
    }
    case Token::Not:
    case Token::BitNot:
    case Token::Add:
    case Token::Sub:
    case Token::Typeof:
    case Token::Void:
    case Token::Delete: return parse_prefix_operator();
    default:
      if (state_.allows_await && at_word(Token::Await)) return parse_prefix_operator();
  }
  Node* operand = parse_primary();
  if (is_bare_arrow(operand)) return operand;
  operand = parse_suffixes(begin, operand, /*allows_calls=*/true);
  if (token().follows_newline || !(at(Token::Increment) || at(Token::Decrement))) return operand;
  check_simple_target(operand, "Invalid left-hand side expression in postfix operation", /*tolerates_call=*/true);
  const Token postfix = token().type;
  advance();
  return make<ast::Update>(begin, postfix, /*is_prefix=*/false, operand);
}

ast::Node* Parser::parse_prefix_operator() {
  const SourceOffset begin = token().begin;
  const Token op = token().type;
  const bool is_await = op == Token::Identifier;
  if (is_await) state_.suspensions.push_back(begin);
  advance();
  if (op == Token::Not) called_at_once_ = token().begin;
  Node* operand = parse_unary();
  if (at(Token::Exp)) {
    fail_syntax({begin, token().end},
                "Unary operator used immediately before exponentiation expression. Parenthesis must be used to "
                "disambiguate operator precedence");
  }
  if (is_await) return make<ast::Await>(begin, operand);
  if (op == Token::Delete && state_.is_strict && operand->is<ast::Identifier>()) {
    fail_syntax(*operand, "Delete of an unqualified identifier in strict mode.");
  }
  if (op == Token::Delete && is_private_member(operand)) fail_syntax(*operand, "Private fields can not be deleted");
  if (op == Token::Sub && operand->is<ast::Number>())
    return make<ast::Number>(begin, -operand->as<ast::Number>().value);
  return make<ast::Unary>(begin, op, operand);
}

ast::Node* Parser::parse_suffixes(SourceOffset begin, Node* object, bool allows_calls) {
  bool is_optional_chain = false;
  for (;;) {
    if (at(Token::Dot) || at(Token::LeftBracket)) {
      object = parse_member(begin, object, /*is_optional=*/false);
    } else if (at(Token::LeftParen) && allows_calls) {
      object = parse_call(begin, object, /*is_optional=*/false);
    } else if (at(Token::Template)) {
      if (is_optional_chain) fail_syntax(token(), "Invalid tagged template on optional chain");
      object = parse_template(begin, object);
    } else if (at(Token::QuestionDot)) {
      if (!allows_calls) fail_syntax(token(), "Invalid optional chain from new expression");
      is_optional_chain = true;
      advance();
      if (types_) types_->erase_type_arguments();
      if (at(Token::Template)) continue;
      object = at(Token::LeftParen) ? parse_call(begin, object, /*is_optional=*/true)
                                    : parse_member(begin, object, /*is_optional=*/true);
    } else if (!types_ || !types_->erase_suffix()) {
      return is_optional_chain ? make<ast::OptionalChain>(begin, object) : object;
    }
  }
}

ast::Node* Parser::parse_member(SourceOffset begin, Node* object, bool is_optional) {
  const SourceOffset bracket = token().begin;
  if (accept(Token::LeftBracket)) {
    Node* key = parse_expression();
    expect(Token::RightBracket);
    return make_at<ast::Member>(bracket, begin, object, key, /*is_computed=*/true, is_optional);
  }
  if (!is_optional) advance();
  Node* key = nullptr;
  if (at(Token::PrivateName)) {
    if (object->is<ast::Super>()) fail_syntax(token(), "Unexpected private field");
    key = make_from_token<ast::PrivateName>(token().name);
  } else {
    if (!at_identifier_name()) fail_unexpected();
    key = make_from_token<ast::String>(token().name);
  }
  return make_at<ast::Member>(key->begin, begin, object, key, /*is_computed=*/false, is_optional);
}

ast::Node* Parser::parse_call(SourceOffset begin, Node* callee, bool is_optional) {
  const auto* identifier = callee->try_as<ast::Identifier>();
  const bool follows_name =
      identifier || callee->is<ast::Super>() || (callee->is<ast::Member>() && !callee->as<ast::Member>().is_computed);
  const SourceOffset position = follows_name && !callee->is_parenthesized ? callee->position : token().begin;
  const bool may_be_direct_eval = identifier && identifier->name->word == Token::Eval && !is_optional;
  if (may_be_direct_eval) last_dynamic_scope_ = token().begin;
  const ast::Nodes arguments = parse_arguments(/*may_be_parameters=*/false);
  return make_at<ast::Call>(position, begin, callee, arguments, is_optional, may_be_direct_eval);
}

ast::Nodes Parser::parse_arguments(bool may_be_parameters, bool* has_trailing_comma) {
  constexpr size_t kMostArguments = 65535;
  const CoverError outer = std::exchange(cover_error_, {});
  const bool may_have_types = may_be_parameters && types_;
  bool has_types = false;
  NodeList arguments(pending_nodes_);
  expect(Token::LeftParen);
  const std::optional<SourceOffset> outer_call = called_at_once_;
  if (may_be_parameters) called_at_once_ = token().begin;
  while (!at(Token::RightParen)) {
    arguments.push_back(may_have_types ? parse_typed_element(has_types) : parse_element());
    if (arguments.size() > kMostArguments) {
      fail_syntax(*arguments.back(), "Too many arguments in function call (only 65535 allowed)");
    }
    const bool has_comma = accept(Token::Comma);
    if (has_trailing_comma) *has_trailing_comma = has_comma;
    if (has_comma || at(Token::RightParen)) continue;
    if (may_be_parameters) fail_unexpected();
    fail_unclosed(*arguments.back(), "missing ) after argument list");
  }
  advance();
  if (may_have_types) finish_typed_elements(has_types, arguments.empty());
  if (!may_be_parameters || !at(Token::Arrow)) report_cover_error();
  cover_error_ = outer;
  called_at_once_ = outer_call;
  return keep(arguments);
}

// Of an array or an argument list.
ast::Node* Parser::parse_element() {
  const SourceOffset begin = token().begin;
  if (!accept(Token::Ellipsis)) return parse_assignment_or_pattern();
  return make<ast::Spread>(begin, parse_assignment_or_pattern());
}

ast::Node* Parser::parse_new() {
  check_depth();
  const SourceOffset begin = token().begin;
  advance();
  if (accept(Token::Dot)) {
    expect_word(Token::Target);
    return make<ast::NewTarget>(begin);
  }
  const SourceOffset callee_begin = token().begin;
  Node* callee = parse_suffixes(callee_begin, parse_primary(), /*allows_calls=*/false);
  if (callee->is<ast::Super>()) fail_syntax(*callee, "'super' keyword unexpected here");
  const Node* base = callee;
  while (base->is<ast::Member>() && !base->is_parenthesized) base = base->as<ast::Member>().object;
  if (base->is<ast::ImportCall>() && !base->is_parenthesized) fail_syntax(*base, "Cannot use new with import");
  const ast::Nodes arguments = at(Token::LeftParen) ? parse_arguments(/*may_be_parameters=*/false) : ast::Nodes();
  return make<ast::New>(begin, callee, arguments);
}

}  // namespace seafan::inline syntax
