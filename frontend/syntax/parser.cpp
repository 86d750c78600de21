// The parser's entry points, and its handling of tokens and identifiers.
#include "frontend/syntax/parser.h"

namespace seafan::inline syntax {

Parser::Parser(Program& program, const ParseOptions& options, bool is_module, SourceOffset start)
    : program_(program),
      options_(options),
      is_module_(is_module),
      lexer_(program.source->text(), program.names, is_module, options.is_typescript) {
  if (options.is_typescript) {
    types_ = std::make_unique<TypeEraser>(lexer_, program.source->text(), program.erasures, options.stack_limit);
  }
  state_.is_strict = is_module || options.is_builtin;
  if (start > 0) lexer_.seek(start);
  lexer_.advance();
}

ast::Function* Parser::parse_top_level(FunctionKind kind, bool is_strict) {
  ast::Function* function = start_function(0, kind);
  state_.is_strict |= is_strict;
  state_.allows_await = is_module_ || options_.allows_top_level_await;
  if (is_module_) {
    NodeList items(pending_nodes_);
    while (!at(Token::End)) {
      if (Node* item = parse_module_item()) items.push_back(item);
    }
    function->body = keep(items);
  } else {
    parse_body(*function, Token::End);
    if (kind != FunctionKind::Normal && !options_.allows_top_level_using) {
      for (const Node* statement : function->body) refuse_using_declaration(statement, "at the top level of a script");
    }
  }
  function->has_top_level_await = !state_.suspensions.empty();
  leave_function(*function, {});
  function->end = token().end;
  return function;
}

ast::Function* Parser::parse_as_function_body(std::span<const std::u16string_view> parameters) {
  NodeList identifiers(pending_nodes_);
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
  called_at_once_ = token().begin;
  ast::Identifier* name = nullptr;
  ast::Function* function = parse_function(&name, /*needs_name=*/true);
  if (!at(Token::End)) fail_unexpected();
  return function;
}

bool Parser::at_statement_end() const {
  return at(Token::Semicolon) || at(Token::RightBrace) || at(Token::End) || token().follows_newline;
}

bool Parser::is_function_next() {
  const Lexeme next = lexer_.peek();
  return next.type == Token::Function && !next.follows_newline;
}

bool Parser::accept_word(Token word) { return at_word(word) && accept(Token::Identifier); }

void Parser::expect_word(Token word) {
  if (!accept_word(word)) fail_unexpected();
}

void Parser::expect_semicolon() {
  if (accept(Token::Semicolon)) return;
  if (types_) types_->note_missing_semicolon(previous_end_);
  if (at_statement_end()) return;
  if (state_.last_await_identifier && state_.last_await_identifier->end == previous_end_) {
    fail_syntax(*state_.last_await_identifier,
                "await is only valid in async functions and the top level bodies of modules");
  }
  fail_unexpected();
}

void Parser::fail_unexpected() const {
  if (at(Token::Identifier) && state_.is_strict && is_strict_reserved(token().name->word)) {
    fail_syntax(token(), "Unexpected strict mode reserved word");
  }
  fail_unexpected_token(token());
}

// If the text has run out, the error reaches to its end. That is how the REPL knows to ask for more.
void Parser::fail_unclosed(const Node& last, std::string_view message) const {
  fail_syntax({last.begin, at(Token::End) ? token().end : last.end}, message);
}

void Parser::check_known_word(Token word, SourceRange range) {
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

ast::Identifier* Parser::parse_binding_identifier() {
  ast::Identifier* identifier = parse_identifier();
  check_binding_name(*identifier);
  return identifier;
}

}  // namespace seafan::inline syntax
