// The parts of the parser that only TypeScript reaches: where types decide what an expression is.
#include "frontend/syntax/parser.h"

namespace seafan::inline syntax {

// An item between parentheses. If it has a type, they hold the parameters of an arrow function.
ast::Node* Parser::parse_typed_element(bool& has_types) {
  const SourceOffset begin = token().begin;
  Node* element = parse_element();
  if (element->is<ast::Assignment>() || !types_->erase_parameter_type()) return element;
  has_types = true;
  const SourceOffset position = token().begin;
  if (!accept(Token::Assign)) return element;
  Node* value = parse_assignment();
  return make_at<ast::Assignment>(position, begin, Token::Assign, element, value);
}

// After the closing parenthesis. Erases the return type if the items can be nothing but parameters.
void Parser::finish_typed_elements(bool has_types, bool is_empty) {
  if (has_types || is_empty || cover_error_.message) types_->erase_arrow_return_type(previous_end_, has_types);
  if (has_types && !at(Token::Arrow)) fail_unexpected();
}

// At a colon after `(a, b)`, which may be an expression. Null if it is.
ast::Node* Parser::parse_arrow_with_return_type(SourceOffset begin, ast::Nodes parameters, bool is_async,
                                                bool has_trailing_comma) {
  const Lexeme colon = token();
  const SourceOffset parameters_end = previous_end_;
  const size_t erasure_count = program_.erasures.size();
  if (not_arrows_.contains(begin) || !types_->erase_arrow_return_type(parameters_end, /*is_certain=*/false)) {
    return nullptr;
  }
  if (assignment_in_ != In::AllowedBeforeColon) return parse_arrow(begin, parameters, is_async, has_trailing_comma);

  // In `a ? (b) : c => d` the colon belongs to the `?`, unless another follows. So the body may be read twice.
  FunctionState state = state_;
  const CoverError cover_error = cover_error_;
  try {
    Node* arrow = parse_arrow(begin, parameters, is_async, has_trailing_comma);
    if (at(Token::Colon)) return arrow;
  } catch (const ParseError& error) {
    if (error.is_stack_overflow) throw;
  }
  not_arrows_.insert(begin);
  lexer_.rewind(colon);
  previous_end_ = parameters_end;
  program_.erasures.resize(erasure_count);
  state_ = std::move(state);
  cover_error_ = cover_error;
  return nullptr;
}

// At a `<` where an operand should be.
ast::Node* Parser::parse_generic_arrow() {
  const SourceRange angle = token();
  const bool may_be_arrow = angle.begin == assignment_begin_;
  if (const std::optional<SourceOffset> begin = may_be_arrow ? types_->erase_arrow_type_parameters() : std::nullopt) {
    assignment_begin_ = token().begin;
    Node* arrow = parse_parenthesized_or_arrow();
    arrow->begin = *begin;
    if (arrow->is<ast::Function>() && !arrow->is_parenthesized) return arrow;
  }
  fail_not_erasable(angle, "angle-bracket type assertion (`<T>a`)", "Write `a as T`.");
}

// `as T` and `satisfies T` bind as `<` does. False if there is neither.
bool Parser::erase_assertion_after(const Node* left, int lowest_precedence) {
  const SourceOffset begin = token().begin;
  if (lowest_precedence > info(Token::Less).precedence || !types_->erase_assertion()) return false;
  const auto* binary = left->try_as<ast::Binary>();
  if (binary && !binary->is_parenthesized && info(token().type).precedence > info(binary->op).precedence) {
    fail_not_erasable({begin, token().end}, "type assertion that regroups the operators around it",
                      "Put it in parentheses.");
  }
  return true;
}

}  // namespace seafan::inline syntax
