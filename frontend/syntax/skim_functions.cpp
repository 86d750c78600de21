// Decides which function bodies are kept as trees, and which are only skimmed. See skimmed_body.h.
#include <algorithm>
#include <utility>

#include "frontend/syntax/parser.h"

namespace seafan::inline syntax {

void Parser::parse_braced_body(ast::Function& function, const ast::Identifier* name) {
  const SourceOffset begin = token().begin;
  if (!skimmed_ahead_.empty() && skimmed_ahead_.front()->begin == begin) {
    return step_over(function, *skimmed_ahead_.front());
  }
  const bool is_candidate = is_worth_skimming(function);
  const Arena::Mark before_body = program_.arena.mark();
  expect(Token::LeftBrace);
  parse_body(function, Token::RightBrace);
  if (name) check_binding_name(*name);
  check_parameter_names(function);
  // No list of names could tell what an eval will use, and `with` statements are counted across functions.
  if (is_candidate && last_dynamic_scope_ <= function.begin) skim(function, {begin, token().end}, before_body);
  advance();
}

// The parameters stay, and are analyzed twice. That would leave a function or class among them with stale scopes.
bool Parser::is_worth_skimming(const ast::Function& function) const {
  return skims_ && !function.is_called_at_once && last_function_end_ <= function.parameters_begin;
}

void Parser::skim(ast::Function& function, SourceRange range, const Arena::Mark& before_body) {
  auto* body = program_.skimmed_bodies.make<SkimmedBody>(range);
  body->is_strict = function.is_strict = state_.is_strict;
  analysis_.summarize(function, *body);

  const auto first_inner = std::ranges::lower_bound(skimmed_, range.begin, {}, &SkimmedBody::begin);
  body->inner = program_.skimmed_bodies.copy<const SkimmedBody*>({first_inner, skimmed_.end()});
  skimmed_.erase(first_inner, skimmed_.end());
  skimmed_.push_back(body);

  function.skimmed = body;
  function.body = {};
  state_.suspensions.clear();
  program_.arena.release(before_body);
}

void Parser::step_over(ast::Function& function, const SkimmedBody& body) {
  skimmed_ahead_ = skimmed_ahead_.subspan(1);
  function.skimmed = &body;
  state_.is_strict = body.is_strict;
  lexer_.seek(body.end);
  advance();
  previous_end_ = body.end;
}

void Parser::parse_skimmed_body(ast::Function& function) {
  skims_ = false;
  skimmed_ahead_ = std::exchange(function.skimmed, nullptr)->inner;
  state_.is_strict = function.is_strict;
  enter_function(function);
  expect(Token::LeftBrace);
  parse_body(function, Token::RightBrace);
  function.suspensions = keep(state_.suspensions);
}

}  // namespace seafan::inline syntax
