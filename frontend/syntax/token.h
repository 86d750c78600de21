// Token types and what the grammar needs to know of each.
#pragma once

#include <cstdint>
#include <string_view>

namespace seafan::inline syntax {

enum class Token : uint8_t {
#define PUNCTUATOR(name, text) name,
#define BINARY(name, text, precedence) name,
#define COMPOUND(name, text) name##Assign,
#define KEYWORD(name, text, precedence) name,
#define WORD(name, text) name,
#include "frontend/syntax/tokens.def"
  Identifier,
  PrivateName,
  Number,
  BigInt,
  String,
  Template,  // from ` or } to ${ or `
  End,
};

struct TokenInfo {
  std::u16string_view text;
  uint8_t precedence = 0;      // as a binary operator
  Token applies = Token::End;  // the operator of a compound assignment
};

inline constexpr TokenInfo kTokens[static_cast<size_t>(Token::End) + 1] = {
#define PUNCTUATOR(name, text) {u"" text},
#define BINARY(name, text, precedence) {u"" text, precedence},
#define COMPOUND(name, text) {u"" text, 0, Token::name},
#define KEYWORD(name, text, precedence) {u"" text, precedence},
#define WORD(name, text) {u"" text},
#include "frontend/syntax/tokens.def"
};

constexpr const TokenInfo& info(Token token) { return kTokens[static_cast<size_t>(token)]; }
constexpr bool is_punctuation(Token token) { return token < Token::Break; }
constexpr bool is_keyword(Token token) { return token >= Token::Break && token <= Token::With; }
constexpr bool is_strict_reserved(Token token) { return token >= Token::Implements && token <= Token::Yield; }
constexpr bool is_logical(Token token) { return token >= Token::Nullish && token <= Token::And; }
constexpr bool is_comparison(Token token) {
  return (token >= Token::Equal && token <= Token::GreaterEqual) || token == Token::In || token == Token::Instanceof;
}

}  // namespace seafan::inline syntax
