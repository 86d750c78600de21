// The parser's entry points, and its handling of tokens and identifiers.
#include "frontend/syntax/parser.h"

#include "support/unicode.h"

namespace seafan::inline syntax {

Parser::Parser(Program& program, const ParseOptions& options, bool is_module)
    : program_(program),
      options_(options),
      is_module_(is_module),
      lexer_(program.source->text(), program.names, is_module) {
  state_.is_strict = is_module || options.is_builtin;
  lexer_.advance();
}

ast::Function* Parser::parse_top_level(FunctionKind kind, bool is_strict) {
  ast::Function* function = start_function(0, kind);
  state_.is_strict |= is_strict;
  if (is_module_) {
    state_.allows_await = true;
    NodeList items;
    while (!at(Token::End)) {
      if (Node* item = parse_module_item()) items.push_back(item);
    }
    function->body = keep(items);
    function->has_top_level_await = !state_.suspensions.empty();
  } else {
    parse_body(*function, Token::End);
  }
  leave_function(*function, {});
  function->end = token().end;
  return function;
}

ast::Function* Parser::parse_as_function_body(std::span<const std::u16string_view> parameters) {
  NodeList identifiers;
  for (const std::u16string_view name : parameters) {
    identifiers.push_back(make<ast::Identifier>(0, program_.names.intern_copy(name)));
  }
  state_.allows_return = true;
  ast::Function* function = parse_top_level(FunctionKind::Normal, /*is_strict=*/false);
  function->parameters = keep(identifiers);
  return function;
}

ast::Function* Parser::parse_dynamic_function(SourceOffset parameters_end) {
  required_parameters_end_ = parameters_end;
  ast::Identifier* name = nullptr;
  ast::Function* function = parse_function(&name, /*needs_name=*/true);
  if (!at(Token::End)) fail_unexpected();
  return function;
}

bool Parser::at_statement_end() const {
  return at(Token::Semicolon) || at(Token::RightBrace) || at(Token::End) || token().follows_newline;
}

bool Parser::at_async_function() {
  if (!at_word(Token::Async)) return false;
  const Lexeme next = lexer_.peek();
  return next.type == Token::Function && !next.follows_newline;
}

bool Parser::accept(Token type) {
  if (!at(type)) return false;
  advance();
  return true;
}

bool Parser::accept_word(Token word) { return at_word(word) && accept(Token::Identifier); }

void Parser::expect(Token type) {
  if (!accept(type)) fail_unexpected();
}

void Parser::expect_word(Token word) {
  if (!accept_word(word)) fail_unexpected();
}

void Parser::expect_semicolon() {
  if (accept(Token::Semicolon) || at_statement_end()) return;
  if (state_.last_await_identifier && state_.last_await_identifier->end == previous_end_) {
    fail_syntax(*state_.last_await_identifier,
                "await is only valid in async functions and the top level bodies of modules");
  }
  fail_unexpected();
}

void Parser::fail_unexpected() const {
  switch (token().type) {
    case Token::End: fail_syntax(token(), "Unexpected end of input");
    case Token::Number:
    case Token::BigInt: fail_syntax(token(), "Unexpected number");
    case Token::String: fail_syntax(token(), "Unexpected string");
    case Token::Template: fail_syntax(token(), "Unexpected template string");
    case Token::Enum: fail_syntax(token(), "Unexpected reserved word");
    case Token::PrivateName:
    case Token::Identifier:
      if (state_.is_strict && is_strict_reserved(token().name->word)) {
        fail_syntax(token(), "Unexpected strict mode reserved word");
      }
      fail_syntax(token(), "Unexpected identifier '", token().name, "'");
    default: fail_syntax(token(), "Unexpected token '" + to_utf8(info(token().type).text) + "'");
  }
}

void Parser::check_identifier(const Name* name, SourceRange range) {
  const Token word = name->word;
  if (word == Token::Identifier) return;
  if (is_keyword(word)) fail_syntax(range, "Keyword must not contain escaped characters");
  if (state_.is_strict && is_strict_reserved(word)) fail_syntax(range, "Unexpected strict mode reserved word");
  if (word == Token::Yield && state_.allows_yield) fail_syntax(range, "Unexpected identifier 'yield'");
  if (word == Token::Await) {
    if (state_.allows_await || state_.is_static_block || is_module_) fail_syntax(range, "Unexpected reserved word");
    state_.last_await_identifier = range;
  }
}

void Parser::check_binding_name(const ast::Identifier& identifier) {
  if (!state_.is_strict) return;
  const Token word = identifier.name->word;
  if (word == Token::Eval || word == Token::Arguments) {
    fail_syntax(identifier, "Unexpected eval or arguments in strict mode");
  }
  if (is_strict_reserved(word)) fail_syntax(identifier, "Unexpected strict mode reserved word");
}

ast::Identifier* Parser::parse_identifier() {
  if (!at(Token::Identifier)) fail_unexpected();
  check_identifier(token().name, token());
  return make_from_token<ast::Identifier>(token().name);
}

ast::Identifier* Parser::parse_binding_identifier() {
  ast::Identifier* identifier = parse_identifier();
  check_binding_name(*identifier);
  return identifier;
}

}  // namespace seafan::inline syntax
