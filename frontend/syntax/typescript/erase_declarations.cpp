// Erases the statements, class members and imports that declare nothing but types.
#include "frontend/syntax/typescript/type_eraser.h"

namespace seafan::inline syntax {

bool TypeEraser::erase_declaration(bool needs_statement) {
  if (!try_erase([this] { return skip_declaration(); })) return false;
  if (needs_statement) erasures_.back().first = ';';
  return true;
}

void TypeEraser::erase_abstract() {
  if (!at_word(u"abstract")) return;
  try_erase([this] { return accept(Token::Identifier) && at(Token::Class) && !token().follows_newline; });
}

// The word begins a declaration only if a name follows on its line.
bool TypeEraser::at_declaration(std::u16string_view word) {
  if (!at_word(word)) return false;
  const Lexeme next = lexer_.peek();
  return next.type == Token::Identifier && !next.follows_newline;
}

// False if it is JavaScript. Once it is known not to be, whatever does not fit is an error.
bool TypeEraser::skip_declaration() {
  check_stack(stack_limit_, token().begin);
  const SourceOffset begin = token().begin;
  if (at(Token::Import)) return skip_import();
  if (at(Token::Export)) return skip_export();
  if (at(Token::Function) || at_word(u"async")) return skip_overload();
  if (at(Token::Enum) || (accept(Token::Const) && at(Token::Enum))) {
    fail_not_erasable({begin, lexer_.peek().end}, "enum", "Use an object of constants.");
  }
  if (token().begin != begin) return false;

  if (at_declaration(u"type")) {
    require(skip_alias());
  } else if (at_declaration(u"interface")) {
    require(skip_interface());
  } else if (at_declaration(u"namespace") || at_declaration(u"module")) {
    require(skip_namespace());
  } else if (at_ambient_declaration()) {
    require(skip_ambient_declaration());
  } else {
    return false;
  }
  return true;
}

bool TypeEraser::skip_statement_end() {
  return accept(Token::Semicolon) || at(Token::RightBrace) || at(Token::End) || token().follows_newline;
}

// A function with no body.
bool TypeEraser::skip_overload() {
  if (accept_word(u"async") && token().follows_newline) return false;
  if (!accept(Token::Function)) return false;
  accept(Token::Mul);
  accept(Token::Identifier);
  return skip_signature() && !at(Token::LeftBrace) && skip_statement_end();
}

bool TypeEraser::skip_alias() {
  advance();
  advance();
  return skip_type_parameters() && accept(Token::Assign) && skip_type() && skip_statement_end();
}

bool TypeEraser::skip_interface() {
  advance();
  advance();
  return skip_type_parameters() && (!accept(Token::Extends) || skip_type_list()) && skip_object_type();
}

bool TypeEraser::skip_namespace() {
  const SourceOffset begin = token().begin;
  do {
    advance();
    if (!accept_name()) return false;
  } while (at(Token::Dot));
  const SourceRange heading{begin, skipped_end_};
  if (!accept(Token::LeftBrace)) return false;
  while (!accept(Token::RightBrace)) {
    if (at(Token::End)) return false;
    if (accept(Token::Semicolon) || skip_declaration()) continue;
    fail_not_erasable(heading, "namespace declaration with values in it", "Use a module or an object.");
  }
  return true;
}

bool TypeEraser::at_ambient_declaration() {
  return at_word(u"declare") && looks_like([this] {
           advance();
           if (token().follows_newline) return false;
           return at(Token::Var) || at(Token::Const) || at(Token::Function) || at(Token::Class) || at(Token::Enum) ||
                  at_any_word(
                      {u"let", u"async", u"abstract", u"type", u"interface", u"namespace", u"module", u"global"});
         });
}

bool TypeEraser::skip_ambient_declaration() {
  advance();
  if (at(Token::Function) || at_word(u"async")) return skip_overload();
  if (at_word(u"type")) return skip_alias();
  if (at_word(u"interface")) return skip_interface();
  if (at(Token::Const) && is_next(Token::Enum)) advance();
  if (at(Token::Var) || at(Token::Const) || at_word(u"let")) return skip_ambient_variables();
  return skip_ambient_block();
}

// An initializer can only be a literal, which reads as a type.
bool TypeEraser::skip_ambient_variables() {
  do {
    advance();
    if (!skip_binding() || !skip_annotation() || (accept(Token::Assign) && !skip_type())) return false;
  } while (at(Token::Comma));
  return skip_statement_end();
}

// A class, an enum, a namespace, a module or `global`.
bool TypeEraser::skip_ambient_block() {
  accept_word(u"abstract");
  if (!accept_word(u"global")) {
    do {
      advance();
      if (accept(Token::String) && !at(Token::LeftBrace)) return skip_statement_end();
      accept_name();
    } while (at(Token::Dot));
  }
  if (!skip_type_parameters() || (accept(Token::Extends) && !skip_type())) return false;
  if (accept_word(u"implements") && !skip_type_list()) return false;
  return at(Token::LeftBrace) && skip_brackets(Slash::Divides);
}

bool TypeEraser::skip_import() {
  const SourceOffset begin = token().begin;
  advance();
  // `import type from 'a'` and `import type, { b } from 'a'` import a value of that name.
  const bool is_type_only = attempt([this] {
    if (!accept_word(u"type")) return false;
    return at(Token::LeftBrace) || at(Token::Mul) || (at(Token::Identifier) && !is_next(Token::String));
  });
  const bool is_alias = attempt([this] { return accept(Token::Identifier) && accept(Token::Assign); });
  if (!is_type_only && !is_alias) return false;
  if (!is_type_only) {
    fail_not_erasable({begin, skipped_end_}, "import equals declaration (`import a =`)", "Use `import` or `const`.");
  }
  if (is_alias) {
    require(skip_type() && (token().follows_newline || !at(Token::LeftParen) || skip_brackets(Slash::Stops)));
    require(skip_statement_end());
  } else {
    if (accept(Token::Identifier)) accept(Token::Comma);
    require(skip_module_clause());
  }
  return true;
}

bool TypeEraser::skip_export() {
  const SourceOffset begin = token().begin;
  advance();
  if (accept(Token::Assign)) {
    fail_not_erasable({begin, skipped_end_}, "export assignment (`export =`)",
                      "Use `module.exports =` or `export default`.");
  }
  if (accept_word(u"as")) {
    require(accept_word(u"namespace") && accept(Token::Identifier) && skip_statement_end());
  } else if (at_word(u"type") && (is_next(Token::LeftBrace) || is_next(Token::Mul))) {
    advance();
    require(skip_module_clause());
  } else {
    accept(Token::Default);
    return skip_declaration();
  }
  return true;
}

// What there is of `{ a, b }` or `* as c`, then of `from 'd' with { … }`.
bool TypeEraser::skip_module_clause() {
  if (at(Token::LeftBrace) && !skip_brackets(Slash::Stops)) return false;
  if (accept(Token::Mul) && accept_word(u"as") && !accept_name() && !accept(Token::String)) return false;
  if (!accept_word(u"from")) return skip_statement_end();
  if (!accept(Token::String)) return false;
  const bool has_attributes = accept(Token::With) || (!token().follows_newline && accept_word(u"assert"));
  return (!has_attributes || (at(Token::LeftBrace) && skip_brackets(Slash::Stops))) && skip_statement_end();
}

// `type` and `type as b` name a value, so the words of a specifier that names a type are even in number.
bool TypeEraser::erase_type_specifier() {
  return at_word(u"type") && try_erase([this] {
           int words = 0;
           while (accept_name() || accept(Token::String)) ++words;
           return (words == 2 || words == 4) && (accept(Token::Comma) || at(Token::RightBrace));
         });
}

// One that is abstract or declared, an index signature, or a method with no body.
bool TypeEraser::erase_class_member() {
  return try_erase([this] {
    bool is_ambient = false;
    while (at_modifier({u"public", u"protected", u"private", u"readonly", u"override", u"abstract", u"declare",
                        u"static", u"accessor", u"async", u"get", u"set"})) {
      is_ambient |= at_any_word({u"abstract", u"declare"});
      if (at_word(u"accessor") && !is_ambient) {
        fail_not_erasable(token(), "`accessor` field", "Write a getter and a setter.");
      }
      advance();
    }
    accept(Token::Mul);
    if (is_ambient || at_index_signature()) {
      require(skip_member() && (!accept(Token::Assign) || skip_type()) && skip_statement_end());
      return true;
    }
    if (!skip_key()) return false;
    accept(Token::Question);
    return at_signature() && skip_signature() && !at(Token::LeftBrace) && skip_statement_end();
  });
}

}  // namespace seafan::inline syntax
