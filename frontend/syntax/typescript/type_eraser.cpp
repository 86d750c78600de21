// Erases the types within expressions, functions and classes.
#include "frontend/syntax/typescript/type_eraser.h"

#include <fmt/core.h>

namespace seafan::inline syntax {
namespace {

bool starts_operand(Token type) {
  using enum Token;
  switch (type) {
    case LeftBracket:
    case LeftBrace:
    case Not:
    case BitNot:
    case Increment:
    case Decrement:
    case DivAssign: return true;
    default: return type != End && !is_punctuation(type);
  }
}

}  // namespace

void fail_not_erasable(SourceRange range, std::string_view construct, std::string_view advice) {
  throw ParseError{
      .begin = range.begin,
      .end = range.end,
      .message = fmt::format("TypeScript {} is not supported, since types are only erased. {}", construct, advice),
      .code = "ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX"};
}

void TypeEraser::require(bool fits) const {
  if (!fits) fail_unexpected_token(token());
}

void TypeEraser::record(SourceOffset begin) {
  if (token().begin != begin) erasures_.push_back({{begin, skipped_end_}, begin == missing_semicolon_ ? u';' : u' '});
}

void TypeEraser::erase(FunctionRef<bool()> skip) {
  const SourceOffset begin = token().begin;
  require(skip());
  record(begin);
}

bool TypeEraser::try_erase(FunctionRef<bool()> skip) {
  const SourceOffset begin = token().begin;
  if (!attempt(skip)) return false;
  record(begin);
  return true;
}

bool TypeEraser::spans_lines(SourceOffset begin, SourceOffset end) const {
  return text_.substr(begin, end - begin).find_first_of(u"\n\r\u2028\u2029") != text_.npos;
}

// As blanks, `a as T` would run on into a next line that starts with a bracket. So would `a`, past an erased line.
void TypeEraser::note_missing_semicolon(SourceOffset end) {
  if (!token().follows_newline || at(Token::RightBrace)) return;
  if (!erasures_.empty() && erasures_.back().begin >= end) {
    erasures_.back().first = ';';
  } else {
    missing_semicolon_ = token().begin;
  }
}

void TypeEraser::erase_annotation() {
  erase([this] { return skip_annotation(); });
}

void TypeEraser::erase_variable_type() {
  erase([this] {
    if (!token().follows_newline) accept(Token::Not);
    return skip_annotation();
  });
}

void TypeEraser::erase_return_type() {
  erase([this] { return !accept(Token::Colon) || skip_return_type(); });
}

void TypeEraser::erase_type_parameters() {
  erase([this] { return skip_type_parameters(); });
}

void TypeEraser::erase_type_arguments() {
  erase([this] { return !at_type_arguments() || skip_type_arguments(); });
}

// `f<T>(x)` is a call and `f<T>;` names a function, but `a < b > c` and `a < b >= c` compare.
bool TypeEraser::can_follow_type_arguments() const {
  if (text_.substr(skipped_end_).starts_with('>') || text_.substr(skipped_end_).starts_with('=')) return false;
  if (at(Token::LeftParen) || at(Token::Template)) return true;
  if (at(Token::Add) || at(Token::Sub) || at(Token::Less) || at(Token::Greater)) return false;
  const bool is_operator = info(token().type).precedence > 0 || at_any_word({u"as", u"satisfies"});
  return token().follows_newline || is_operator || !starts_operand(token().type);
}

bool TypeEraser::erase_suffix() {
  if (at(Token::Not)) return !token().follows_newline && try_erase([this] { return accept(Token::Not); });
  return at_type_arguments() && try_erase([this] { return skip_type_arguments() && can_follow_type_arguments(); });
}

bool TypeEraser::erase_assertion() {
  if (token().follows_newline || !at_any_word({u"as", u"satisfies"})) return false;
  erase([this] { return accept(Token::Identifier) && skip_type(); });
  return true;
}

void TypeEraser::erase_this_parameter() {
  if (!at(Token::This)) return;
  erase([this] { return accept(Token::This) && skip_annotation() && (accept(Token::Comma) || at(Token::RightParen)); });
}

void TypeEraser::refuse_parameter_property() {
  if (!at_modifier({u"public", u"protected", u"private", u"readonly", u"override"})) return;
  fail_not_erasable({token().begin, lexer_.peek().end}, "parameter property",
                    "Declare a field, and assign to it in the constructor.");
}

bool TypeEraser::at_optional_mark() {
  if (!at(Token::Question)) return false;
  const Token next = lexer_.peek().type;
  return next == Token::Colon || next == Token::Comma || next == Token::RightParen || next == Token::Assign;
}

bool TypeEraser::erase_parameter_type() {
  if (!at(Token::Question) && !at(Token::Colon)) return false;
  erase([this] {
    accept(Token::Question);
    return skip_annotation();
  });
  return true;
}

// No line may end after `return` or `async`, so the parenthesis moves up to the first line.
std::optional<SourceOffset> TypeEraser::erase_arrow_type_parameters() {
  if (!try_erase([this] { return skip_type_parameters() && at(Token::LeftParen); })) return std::nullopt;
  Erasure& erasure = erasures_.back();
  if (!spans_lines(erasure.begin, token().begin)) return token().begin;
  erasure = {{erasure.begin, token().end}, '('};
  return erasure.begin;
}

// No line may end before `=>`, so the parenthesis moves down to the last line.
bool TypeEraser::erase_arrow_return_type(SourceOffset parameters_end, bool is_certain) {
  if (!at(Token::Colon)) return false;
  const auto skip = [this] { return accept(Token::Colon) && skip_return_type() && at(Token::Arrow); };
  if (is_certain) {
    erase(skip);
  } else if (!try_erase(skip)) {
    return false;
  }
  if (spans_lines(parameters_end, skipped_end_)) erasures_.back() = {{parameters_end - 1, skipped_end_}, ' ', ')'};
  return true;
}

void TypeEraser::erase_implements() {
  erase([this] { return !accept_word(u"implements") || skip_type_list(); });
}

void TypeEraser::erase_modifiers() {
  erase([this] {
    while (at_modifier({u"public", u"protected", u"private", u"readonly", u"override"})) advance();
    return true;
  });
}

void TypeEraser::erase_member_mark() {
  try_erase([this] { return accept(Token::Question) || (!token().follows_newline && accept(Token::Not)); });
}

}  // namespace seafan::inline syntax
