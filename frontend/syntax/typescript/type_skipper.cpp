// Moves past types, signatures and the members of object types.
#include "frontend/syntax/typescript/type_skipper.h"

#include <algorithm>
#include <optional>
#include <vector>

namespace seafan::inline syntax {
namespace {

bool starts_key(Token type) {
  return type == Token::Identifier || is_keyword(type) || type == Token::PrivateName || type == Token::String ||
         type == Token::Number || type == Token::BigInt || type == Token::LeftBracket;
}

std::optional<Token> closer_of(const Lexeme& token) {
  switch (token.type) {
    case Token::LeftParen: return Token::RightParen;
    case Token::LeftBracket: return Token::RightBracket;
    case Token::LeftBrace: return Token::RightBrace;
    case Token::Template: return token.ends_template ? std::nullopt : std::optional(Token::Template);
    default: return std::nullopt;
  }
}

}  // namespace

bool TypeSkipper::at_any_word(Words words) const {
  return at(Token::Identifier) && std::ranges::find(words, token().name->text) != words.end();
}

bool TypeSkipper::at_modifier(Words words) {
  if (!at_any_word(words)) return false;
  const Lexeme next = lexer_.peek();
  if (next.follows_newline && !at_any_word({u"static", u"get", u"set"})) return false;
  return starts_key(next.type) || next.type == Token::Mul;
}

bool TypeSkipper::at_index_signature() {
  return looks_like([this] { return accept(Token::LeftBracket) && accept_name() && at(Token::Colon); });
}

void TypeSkipper::advance() {
  skipped_end_ = token().end;
  lexer_.advance();
}

bool TypeSkipper::accept(Token type) {
  if (!at(type)) return false;
  advance();
  return true;
}

bool TypeSkipper::accept_word(std::u16string_view word) { return at_word(word) && accept(Token::Identifier); }

bool TypeSkipper::accept_name() { return at_name() && accept(token().type); }

// The lexer has read the ends of `A<B<C>>` and `let a: B<C>= d` as one operator.
bool TypeSkipper::accept_closing_angle() {
  if (!at_closing_angle()) return false;
  lexer_.split_token(Token::Greater);
  return accept(Token::Greater);
}

bool TypeSkipper::attempt(FunctionRef<bool()> skip) {
  const Lexeme start = token();
  const SourceOffset end = skipped_end_;
  if (skip()) return true;
  lexer_.rewind(start);
  skipped_end_ = end;
  return false;
}

bool TypeSkipper::looks_like(FunctionRef<bool()> skip) {
  bool fits = false;
  attempt([&] {
    fits = skip();
    return false;
  });
  return fits;
}

bool TypeSkipper::skip_type(Conditional conditional) {
  // The last branch of a conditional type is read by this loop, since chains of them are long.
  for (;;) {
    if (!accept(Token::BitOr)) accept(Token::BitAnd);
    do {
      if (!skip_operand(conditional)) return false;
    } while (accept(Token::BitOr) || accept(Token::BitAnd));
    if (conditional == Conditional::Forbidden || token().follows_newline || !accept(Token::Extends)) return true;
    const bool has_branches =
        skip_type(Conditional::Forbidden) && accept(Token::Question) && skip_type() && accept(Token::Colon);
    if (!has_branches) return false;
  }
}

bool TypeSkipper::skip_type_list() {
  do {
    if (!skip_type()) return false;
  } while (accept(Token::Comma) && !at_closing_angle());
  return true;
}

// Of a union or an intersection.
bool TypeSkipper::skip_operand(Conditional conditional) {
  check_stack(stack_limit_, token().begin);
  if (at_function_type()) return skip_function_type();
  while (at_any_word({u"keyof", u"readonly", u"unique"})) advance();
  if (at_word(u"infer") && is_next(Token::Identifier)) {
    advance();
    advance();
    // Before a `?`, the `extends` belongs to a conditional type, where there can be one.
    attempt([&] {
      return accept(Token::Extends) && skip_type(Conditional::Forbidden) &&
             (conditional == Conditional::Forbidden || !at(Token::Question));
    });
    return true;
  }
  if (!skip_primary()) return false;
  while (!token().follows_newline && accept(Token::LeftBracket)) {
    if (!accept(Token::RightBracket) && !(skip_type() && accept(Token::RightBracket))) return false;
  }
  return true;
}

bool TypeSkipper::at_function_type() {
  if (at(Token::Less) || at(Token::New)) return true;
  if (at_word(u"abstract")) return is_next(Token::New);
  return at(Token::LeftParen) && looks_like([this] {
           advance();
           if (at(Token::RightParen) || at(Token::Ellipsis)) return true;
           if (!skip_binding()) return false;
           return at(Token::Colon) || at(Token::Comma) || at(Token::Question) ||
                  (accept(Token::RightParen) && at(Token::Arrow));
         });
}

bool TypeSkipper::skip_function_type() {
  accept_word(u"abstract");
  accept(Token::New);
  return skip_type_parameters() && skip_parameters() && accept(Token::Arrow) && skip_return_type();
}

bool TypeSkipper::skip_primary() {
  switch (token().type) {
    case Token::Sub: advance(); return accept(Token::Number) || accept(Token::BigInt);
    case Token::Number:
    case Token::BigInt:
    case Token::String:
    case Token::True:
    case Token::False:
    case Token::Null:
    case Token::Void:
    case Token::This:
    case Token::Const: return accept(token().type);
    case Token::Template: return skip_template();
    case Token::LeftBrace: return skip_object_type();
    case Token::LeftBracket: return skip_tuple();
    case Token::LeftParen: advance(); return skip_type() && accept(Token::RightParen);
    case Token::Import: return skip_import_type();
    case Token::Typeof: advance(); return at(Token::Import) ? skip_import_type() : accept_name() && skip_reference();
    case Token::Identifier: {
      // These take no arguments, so `a as number < b` is a comparison.
      const bool is_keyword_type = at_any_word({u"any", u"bigint", u"boolean", u"never", u"number", u"object",
                                                u"string", u"symbol", u"undefined", u"unknown"});
      advance();
      return (is_keyword_type && !at(Token::Dot)) || skip_reference();
    }
    default: return false;
  }
}

// What follows the first name of `a.b.C<D>`.
bool TypeSkipper::skip_reference() {
  while (accept(Token::Dot)) {
    if (!accept_name() && !accept(Token::PrivateName)) return false;
  }
  return token().follows_newline || !at_type_arguments() || skip_type_arguments();
}

bool TypeSkipper::skip_import_type() {
  advance();
  return at(Token::LeftParen) && skip_brackets(Slash::Stops) && skip_reference();
}

bool TypeSkipper::skip_template() {
  while (!token().ends_template) {
    advance();
    if (!skip_type() || !at(Token::RightBrace)) return false;
    lexer_.rescan_as_template();
  }
  return accept(Token::Template);
}

bool TypeSkipper::skip_tuple() {
  advance();
  while (!at(Token::RightBracket)) {
    accept(Token::Ellipsis);
    attempt([this] {
      if (!accept_name()) return false;
      accept(Token::Question);
      return accept(Token::Colon);
    });
    if (!skip_type()) return false;
    accept(Token::Question);
    if (!accept(Token::Comma)) break;
  }
  return accept(Token::RightBracket);
}

bool TypeSkipper::skip_annotation() { return !accept(Token::Colon) || skip_type(); }

// Also `x is T`, `asserts x` and `asserts x is T`.
bool TypeSkipper::skip_return_type() {
  const auto accept_subject = [this] { return accept(Token::Identifier) || accept(Token::This); };
  const auto accept_is = [this] { return !token().follows_newline && accept_word(u"is"); };
  if (attempt([&] { return accept_subject() && accept_is(); })) return skip_type();
  if (attempt([&] { return accept_word(u"asserts") && !token().follows_newline && accept_subject(); })) {
    return !accept_is() || skip_type();
  }
  return skip_type();
}

bool TypeSkipper::skip_type_arguments() {
  const SourceOffset begin = token().begin;
  if (failed_type_arguments_.contains(begin)) return false;
  lexer_.split_token(Token::Less);
  advance();
  if (skip_type_list() && accept_closing_angle()) return true;
  failed_type_arguments_.insert(begin);
  return false;
}

bool TypeSkipper::skip_type_parameters() {
  if (!accept(Token::Less)) return true;
  do {
    while (at(Token::Const) || at(Token::In) || (at_word(u"out") && is_next(Token::Identifier))) advance();
    if (!accept(Token::Identifier)) return false;
    if (accept(Token::Extends) && !skip_type()) return false;
    if (accept(Token::Assign) && !skip_type()) return false;
  } while (accept(Token::Comma) && !at_closing_angle());
  return accept_closing_angle();
}

// They have no default values, which only a function with a body may give.
bool TypeSkipper::skip_parameters() {
  if (!accept(Token::LeftParen)) return false;
  while (!at(Token::RightParen)) {
    accept(Token::Ellipsis);
    if (!skip_binding()) return false;
    accept(Token::Question);
    if (!skip_annotation()) return false;
    if (!accept(Token::Comma)) break;
  }
  return accept(Token::RightParen);
}

bool TypeSkipper::skip_signature() {
  return skip_type_parameters() && skip_parameters() && (!accept(Token::Colon) || skip_return_type());
}

bool TypeSkipper::skip_binding() {
  if (at(Token::LeftBrace) || at(Token::LeftBracket)) return skip_brackets(Slash::Stops);
  return accept(Token::Identifier) || accept(Token::This);
}

bool TypeSkipper::skip_object_type() {
  if (!accept(Token::LeftBrace)) return false;
  while (!accept(Token::RightBrace)) {
    if (!accept(Token::Add)) accept(Token::Sub);
    while (at_modifier({u"readonly", u"get", u"set"})) advance();
    if (!skip_member()) return false;
    const bool ends =
        accept(Token::Semicolon) || accept(Token::Comma) || at(Token::RightBrace) || token().follows_newline;
    if (!ends) return false;
  }
  return true;
}

// After its modifiers. A constructor's signature reads as a method named `new`.
bool TypeSkipper::skip_member() {
  if (!at_signature() && !skip_key()) return false;
  if ((at(Token::Add) || at(Token::Sub)) && is_next(Token::Question)) advance();
  accept(Token::Question);
  return at_signature() ? skip_signature() : skip_annotation();
}

// In brackets: `[key: string]`, `[K in T as U]`, or a constant such as `[Symbol.iterator]`, which reads as a type.
bool TypeSkipper::skip_key() {
  if (!accept(Token::LeftBracket)) return starts_key(token().type) && accept(token().type);
  attempt([this] { return accept_name() && (accept(Token::Colon) || accept(Token::In)); });
  return skip_type() && (!accept_word(u"as") || skip_type()) && accept(Token::RightBracket);
}

// From an opening bracket to its partner, whatever lies between.
bool TypeSkipper::skip_brackets(Slash slash) {
  std::vector<Token> closers;
  do {
    if (at(Token::End) || (slash == Slash::Stops && (at(Token::Div) || at(Token::DivAssign)))) return false;
    if (at(Token::RightParen) || at(Token::RightBracket) || at(Token::RightBrace)) {
      if (at(Token::RightBrace) && closers.back() == Token::Template) lexer_.rescan_as_template();
      if (!at(closers.back())) return false;
      closers.pop_back();
    }
    if (const std::optional<Token> closer = closer_of(token())) closers.push_back(*closer);
    advance();
  } while (!closers.empty());
  return true;
}

}  // namespace seafan::inline syntax
