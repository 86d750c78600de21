// Parses import and export declarations into the program's module entries.
#include <unicode/utf16.h>

#include <set>

#include "frontend/syntax/parser.h"

namespace seafan::inline syntax {
namespace {

bool has_lone_surrogate(std::u16string_view text) {
  for (size_t at = 0; at < text.size();) {
    UChar32 code_point = 0;
    U16_NEXT(text, at, text.size(), code_point);
    if (U_IS_SURROGATE(code_point)) return true;
  }
  return false;
}

}  // namespace

// Null if the item leaves nothing to run.
ast::Node* Parser::parse_module_item() {
  if (types_ && types_->erase_declaration(/*needs_statement=*/false)) return nullptr;
  if (at(Token::Export)) return parse_export();
  if (at(Token::Import)) {
    const Token next = lexer_.peek().type;
    if (next != Token::LeftParen && next != Token::Dot) {
      parse_import();
      return nullptr;
    }
  }
  return parse_statement(StatementPlace::List);
}

const Name* Parser::parse_module_specifier() {
  if (!at(Token::String)) fail_unexpected();
  ModuleRequest& request = program_.module.requests.emplace_back(ModuleRequest{token().name, {}});
  advance();
  if (accept(Token::With) || (at(Token::Identifier) && token().name->text == u"assert" && !token().follows_newline &&
                              accept(Token::Identifier))) {
    expect(Token::LeftBrace);
    std::set<const Name*> keys;
    while (!accept(Token::RightBrace)) {
      const SourceRange range = token();
      const Name* key = parse_export_name();
      if (!keys.insert(key).second) fail_syntax(range, "Import attributes have the duplicate key '", key, "'");
      expect(Token::Colon);
      request.attributes.emplace_back(key, token().name);
      expect(Token::String);
      if (!at(Token::RightBrace)) expect(Token::Comma);
    }
  }
  expect_semicolon();
  return request.specifier;
}

const Name* Parser::parse_export_name() {
  if (!at_identifier_name() && !at(Token::String)) fail_unexpected();
  const Name* name = token().name;
  if (has_lone_surrogate(name->text)) fail_syntax(token(), "Invalid module export name: contains unpaired surrogate");
  advance();
  return name;
}

void Parser::add_export_name(const Name* name, SourceRange range) {
  if (!export_names_.insert(name).second) fail_syntax(range, "Duplicate export of '", name, "'");
}

void Parser::parse_import() {
  std::vector<ImportEntry> entries;
  advance();
  if (!at(Token::String)) {
    const bool has_default = at(Token::Identifier);
    if (has_default) entries.push_back({token(), nullptr, intern(u"default"), parse_binding_identifier()});
    const bool has_more = !has_default || accept(Token::Comma);
    if (has_more && accept(Token::Mul)) {
      expect_word(Token::As);
      entries.push_back({token(), nullptr, nullptr, parse_binding_identifier()});
    } else if (has_more) {
      expect(Token::LeftBrace);
      while (!accept(Token::RightBrace)) {
        if (types_ && types_->erase_type_specifier()) continue;
        const Lexeme first = token();
        if (lexer_.peek().type == Token::Identifier) {
          parse_export_name();
          expect_word(Token::As);
        }
        entries.push_back({first, nullptr, first.name, parse_binding_identifier()});
        if (!at(Token::RightBrace)) expect(Token::Comma);
      }
    }
    expect_word(Token::From);
  }
  const Name* specifier = parse_module_specifier();
  for (const ImportEntry& entry : entries) program_.module.imports.emplace_back(entry).specifier = specifier;
}

ast::Node* Parser::parse_export() {
  const SourceOffset begin = token().begin;
  advance();
  if (at(Token::Default)) return parse_default_export(begin);
  if (at(Token::Mul) || at(Token::LeftBrace)) {
    at(Token::Mul) ? parse_star_export() : parse_export_list();
    return nullptr;
  }
  if (types_) types_->erase_abstract();
  const bool declares = at(Token::Var) || at(Token::Const) || at(Token::Function) || at(Token::Class) ||
                        at_let_declaration(StatementPlace::List) || at_async_function();
  if (!declares) fail_unexpected();

  Node* statement = parse_statement(StatementPlace::List);
  const auto export_target = [this](Node* target) {
    auto& local = target->as<ast::Identifier>();
    add_export_name(local.name, local);
    program_.module.local_exports.push_back({local.name, &local});
  };
  if (auto* function = statement->try_as<ast::FunctionDeclaration>()) {
    export_target(function->target);
  } else {
    for (const auto& [target, value] : statement->as<ast::Declaration>().declarators) {
      ast::for_each_target(target, export_target);
    }
  }
  return statement;
}

ast::Node* Parser::parse_default_export(SourceOffset begin) {
  const Name* exported = token().name;
  add_export_name(exported, token());
  auto* local = make_from_token<ast::Identifier>(intern(u"*default*"));
  if (types_) types_->erase_abstract();
  const bool is_function = at(Token::Function) || at_async_function();
  Node* value = nullptr;
  if (is_function) {
    value = parse_function(&local, /*needs_name=*/false);
  } else if (at(Token::Class)) {
    value = parse_class(&local, /*needs_name=*/false);
  } else {
    value = parse_assignment();
    expect_semicolon();
  }
  if (ast::Function* function = ast::anonymous_function(value); function && !function->name) function->name = exported;
  program_.module.local_exports.push_back({exported, local});
  if (is_function) return make<ast::FunctionDeclaration>(begin, local, &value->as<ast::Function>());
  return declare(begin, Token::Let, local, value);
}

void Parser::parse_star_export() {
  advance();
  const bool has_name = accept_word(Token::As);
  const SourceRange range = token();
  const Name* exported = has_name ? parse_export_name() : nullptr;
  expect_word(Token::From);
  const Name* specifier = parse_module_specifier();
  if (!exported) return program_.module.star_exports.push_back(specifier);

  // The namespace is imported under a name that no identifier can have.
  add_export_name(exported, range);
  auto* local =
      make<ast::Identifier>(range.begin, program_.names.intern_copy(u"* as " + std::u16string(exported->text)));
  program_.module.imports.push_back({range, specifier, nullptr, local});
  program_.module.local_exports.push_back({exported, local});
}

void Parser::parse_export_list() {
  std::vector<std::pair<Lexeme, const Name*>> items;
  advance();
  while (!accept(Token::RightBrace)) {
    if (types_ && types_->erase_type_specifier()) continue;
    const Lexeme first = token();
    parse_export_name();
    const Name* exported = accept_word(Token::As) ? parse_export_name() : first.name;
    add_export_name(exported, {first.begin, previous_end_});
    items.emplace_back(first, exported);
    if (!at(Token::RightBrace)) expect(Token::Comma);
  }
  const Name* specifier = accept_word(Token::From) ? parse_module_specifier() : nullptr;
  if (!specifier) expect_semicolon();
  for (const auto& [first, exported] : items) {
    if (specifier) {
      program_.module.imports.push_back({first, specifier, first.name, nullptr, exported});
      continue;
    }
    if (first.type == Token::String) fail_syntax(first, "Invalid module export name without 'from' clause");
    auto* local = make<ast::Identifier>(first.begin, first.name);
    local->end = first.end;
    program_.module.local_exports.push_back({exported, local});
  }
}

}  // namespace seafan::inline syntax
