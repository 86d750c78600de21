// Parses the expressions that need no operator: names, literals and what is in brackets.
#include "frontend/syntax/parser.h"
#include "support/numbers.h"
#include "support/unicode.h"

namespace seafan::inline syntax {

using Role = ast::Property::Role;

ast::Node* Parser::parse_primary() {
  switch (token().type) {
    case Token::Identifier: return parse_identifier_or_arrow();
    case Token::Number: check_strict_literal(); return make_from_token<ast::Number>(token().number);
    case Token::String: check_strict_literal(); return make_from_token<ast::String>(token().name);
    case Token::BigInt: return make_from_token<ast::BigInt>(token().name);
    case Token::Null:
    case Token::True:
    case Token::False: return make_from_token<ast::Oddball>(token().type);
    case Token::This: return make_from_token<ast::This>();
    case Token::LeftParen: return parse_parenthesized_or_arrow();
    case Token::LeftBracket: return parse_array();
    case Token::LeftBrace: return parse_object();
    case Token::Function: return parse_function(nullptr, /*needs_name=*/false);
    case Token::Class: return parse_class(nullptr, /*needs_name=*/false);
    case Token::New: return parse_new();
    case Token::Super: return parse_super();
    case Token::Import: return parse_import_expression();
    case Token::Template: return parse_template(token().begin, nullptr);
    case Token::Div:
    case Token::DivAssign: return parse_regexp();
    case Token::Mod: return parse_native_call();
    default:
      if (types_ && at(Token::Less)) return parse_generic_arrow();
      fail_unexpected();
  }
}

void Parser::check_strict_literal() const {
  if (state_.is_strict && token().objection) fail_syntax(token(), token().objection);
}

ast::Node* Parser::parse_identifier_or_arrow() {
  if (at_async_function()) return parse_function(nullptr, /*needs_name=*/false);
  const SourceOffset begin = token().begin;
  const bool may_be_arrow = begin == assignment_begin_;
  bool is_async = at_word(Token::Async);
  ast::Identifier* identifier = parse_identifier();
  if (!may_be_arrow || token().follows_newline) return identifier;
  if (is_async && types_ && at(Token::Less)) types_->erase_arrow_type_parameters();
  if (is_async && at(Token::LeftParen)) return parse_async_call_or_arrow(identifier);
  is_async =
      is_async && at(Token::Identifier) && (!(types_ || at_word(Token::Of)) || lexer_.peek().type == Token::Arrow);
  if (is_async) identifier = parse_identifier();
  if (!is_async && !at(Token::Arrow)) return identifier;
  return parse_arrow(begin, keep_one(identifier), is_async, /*has_trailing_comma=*/false);
}

ast::Node* Parser::parse_async_call_or_arrow(ast::Identifier* async) {
  const In in = assignment_in_;
  bool has_trailing_comma = false;
  const ast::Nodes arguments = parse_arguments(/*may_be_parameters=*/true, &has_trailing_comma);
  assignment_in_ = in;
  if (types_ && at(Token::Colon)) {
    if (Node* arrow = parse_arrow_with_return_type(async->begin, arguments, /*is_async=*/true, has_trailing_comma))
      return arrow;
  }
  if (!at(Token::Arrow)) return make<ast::Call>(async->begin, async, arguments);
  return parse_arrow(async->begin, arguments, /*is_async=*/true, has_trailing_comma);
}

ast::Node* Parser::parse_parenthesized_or_arrow() {
  const SourceOffset begin = token().begin;
  const bool may_be_arrow = begin == assignment_begin_;
  const In in = assignment_in_;
  bool has_trailing_comma = false;
  const ast::Nodes items = parse_arguments(/*may_be_parameters=*/true, &has_trailing_comma);
  assignment_in_ = in;
  if (types_ && may_be_arrow && at(Token::Colon)) {
    if (Node* arrow = parse_arrow_with_return_type(begin, items, /*is_async=*/false, has_trailing_comma)) return arrow;
  }
  if (at(Token::Arrow)) {
    if (!may_be_arrow) fail_syntax({begin, previous_end_}, "Malformed arrow function parameter list");
    return parse_arrow(begin, items, /*is_async=*/false, has_trailing_comma);
  }
  if (items.empty() || has_trailing_comma) fail_syntax({previous_end_ - 1, previous_end_}, "Unexpected token ')'");
  for (const Node* item : items) {
    if (item->is<ast::Spread>()) fail_syntax({item->begin, item->begin + 3}, "Unexpected token '...'");
  }
  Node* expression = items.size() == 1 ? items[0] : make<ast::Sequence>(begin, items);
  expression->is_parenthesized = true;
  return expression;
}

ast::Node* Parser::parse_super() {
  Node* super = make_from_token<ast::Super>();
  if (at(Token::LeftParen) || at(Token::Dot) || at(Token::LeftBracket)) return super;
  fail_syntax(*super, "'super' keyword unexpected here");
}

ast::Node* Parser::parse_import_expression() {
  const SourceRange keyword = token();
  advance();
  if (accept(Token::Dot)) {
    expect_word(Token::Meta);
    if (!is_module_) fail_syntax({keyword.begin, previous_end_}, "Cannot use 'import.meta' outside a module");
    return make<ast::ImportMeta>(keyword.begin);
  }
  if (!at(Token::LeftParen) && !is_module_) fail_syntax(keyword, "Cannot use import statement outside a module");
  expect(Token::LeftParen);
  Node* specifier = parse_assignment();
  Node* options = accept(Token::Comma) && !at(Token::RightParen) ? parse_assignment() : nullptr;
  if (options) accept(Token::Comma);
  expect(Token::RightParen);
  return make<ast::ImportCall>(keyword.begin, specifier, options);
}

ast::Node* Parser::parse_native_call() {
  if (!options_.allow_natives_syntax && !options_.is_builtin) fail_unexpected();
  const SourceOffset begin = token().begin;
  advance();
  const Name* name = parse_identifier()->name;
  const ast::Nodes arguments = parse_arguments(/*may_be_parameters=*/false);
  const SourceRange range{begin, previous_end_};
  for (const Node* argument : arguments) {
    if (argument->is<ast::Spread>()) fail_syntax(range, "Intrinsic calls do not support spread arguments");
  }
  if (auto error = options_.validate_native(to_utf8(name->text), arguments.size(), options_.is_builtin)) {
    fail_syntax(range, *error);
  }
  return make<ast::NativeCall>(begin, name, arguments);
}

ast::Node* Parser::parse_regexp() {
  const auto [pattern, flags] = lexer_.rescan_as_regexp();
  if (options_.validate_regexp) {
    if (auto error = options_.validate_regexp(pattern->text, flags->text)) fail_syntax(token(), *error);
  }
  return make_from_token<ast::RegExp>(pattern, flags);
}

ast::Node* Parser::parse_template(SourceOffset begin, Node* tag) {
  const SourceOffset position = token().begin;
  std::vector<const Name*> cooked;
  std::vector<const Name*> raw;
  NodeList substitutions(pending_nodes_);
  if (tag) substitutions.push_back(nullptr);
  for (;;) {
    if (token().objection && !tag) fail_syntax(token(), token().objection);
    cooked.push_back(token().name);
    if (tag) raw.push_back(lexer_.raw_template_text());
    const bool is_last = token().ends_template;
    advance();
    if (is_last) break;
    substitutions.push_back(parse_expression());
    if (!at(Token::RightBrace)) fail_unclosed(*substitutions.back(), "Missing } in template expression");
    lexer_.rescan_as_template();
  }
  if (!tag) return make<ast::Template>(begin, keep(cooked), keep(substitutions));
  substitutions.items()[0] = make<ast::TemplateObject>(position, keep(cooked), keep(raw));
  return make_at<ast::Call>(position, begin, tag, keep(substitutions));
}

ast::Node* Parser::parse_array() {
  const SourceOffset begin = token().begin;
  NodeList elements(pending_nodes_);
  bool has_comma = false;
  advance();
  while (!accept(Token::RightBracket)) {
    elements.push_back(at(Token::Comma) ? nullptr : parse_element());
    has_comma = !at(Token::RightBracket);
    if (has_comma) expect(Token::Comma);
  }
  return make<ast::Array>(begin, keep(elements), has_comma);
}

ast::Node* Parser::parse_object() {
  const SourceOffset begin = token().begin;
  PendingList properties(pending_properties_);
  bool has_comma = false;
  bool has_prototype = false;
  advance();
  while (!accept(Token::RightBrace)) {
    properties.push_back(parse_object_property());
    const ast::Property& property = properties.back();
    if (property.role == Role::Prototype && std::exchange(has_prototype, true)) {
      defer_cover_error(*property.key, "Duplicate __proto__ fields are not allowed in object literals");
    }
    has_comma = !at(Token::RightBrace);
    if (has_comma) expect(Token::Comma);
  }
  return make<ast::Object>(begin, keep(properties), has_comma);
}

ast::Property Parser::parse_object_property() {
  if (accept(Token::Ellipsis)) return {.role = Role::Spread, .value = parse_assignment_or_pattern()};
  const Lexeme first = token();
  ast::Property property;
  const MethodPrefix prefix = parse_property_head(property, /*in_class=*/false);
  if (property.role != Role::Value) {
    parse_method(property, first.begin, prefix, FunctionKind::Method);
  } else if (accept(Token::Colon)) {
    if (!property.is_computed && property.key->as<ast::String>().value->text == u"__proto__") {
      property.role = Role::Prototype;
    }
    property.value = parse_assignment_or_pattern();
  } else {
    if (first.type != Token::Identifier) fail_unexpected();
    check_identifier(first.name, first);
    property.value = make<ast::Identifier>(first.begin, first.name);
    if (at(Token::Assign)) {
      defer_cover_error(token(), "Invalid shorthand property initializer");
      advance();
      property.value = make<ast::Assignment>(first.begin, Token::Assign, property.value, parse_assignment());
    }
  }
  return property;
}

// Reads any of async, *, get and set, then the key. The role stays Value unless a method must follow.
Parser::MethodPrefix Parser::parse_property_head(ast::Property& property, bool in_class) {
  MethodPrefix prefix;
  if (at_word(Token::Async) || at_word(Token::Get) || at_word(Token::Set)) {
    const Lexeme next = lexer_.peek();
    const bool key_follows = next.name || next.type == Token::Number || next.type == Token::LeftBracket;
    if (at_word(Token::Async)) {
      prefix.is_async = (key_follows || next.type == Token::Mul) && !next.follows_newline;
      if (prefix.is_async) advance();
    } else if (key_follows) {
      property.role = at_word(Token::Get) ? Role::Getter : Role::Setter;
      advance();
    }
  }
  prefix.is_generator = property.role == Role::Value && accept(Token::Mul);
  parse_property_key(property, in_class);
  if (types_ && in_class) types_->erase_member_mark();
  if (property.role == Role::Value && (prefix.is_async || prefix.is_generator || at_parameters())) {
    property.role = Role::Method;
  }
  return prefix;
}

void Parser::parse_property_key(ast::Property& property, bool in_class) {
  check_strict_literal();
  if (at_identifier_name() || at(Token::String)) {
    property.key = make_from_token<ast::String>(token().name);
  } else if (at(Token::Number) || at(Token::BigInt)) {
    const bool is_decimal_bigint = at(Token::BigInt) && token().name->text[0] != '0';
    const double number = at(Token::Number) ? token().number : string_to_number(token().name->text);
    const Name* name =
        is_decimal_bigint ? token().name : program_.names.intern_copy(to_utf16(number_to_string(number)));
    property.key = make_from_token<ast::String>(name);
  } else if (at(Token::PrivateName) && in_class) {
    if (token().name->text == u"#constructor")
      fail_syntax(token(), "Classes may not have a field named '#constructor'");
    property.key = make_from_token<ast::PrivateName>(token().name);
  } else {
    expect(Token::LeftBracket);
    property.is_computed = true;
    property.key = parse_assignment();
    expect(Token::RightBracket);
  }
}

}  // namespace seafan::inline syntax
