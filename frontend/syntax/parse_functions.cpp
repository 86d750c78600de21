// Parses functions, arrows, methods and classes.
#include <algorithm>
#include <utility>

#include "frontend/syntax/parser.h"

namespace seafan::inline syntax {
namespace {

using Role = ast::Property::Role;

FunctionKind kind_with(bool is_async, bool is_generator, FunctionKind plain) {
  if (is_async) return is_generator ? FunctionKind::AsyncGenerator : FunctionKind::Async;
  return is_generator ? FunctionKind::Generator : plain;
}

bool has_key(const ast::Property& property, std::u16string_view text) {
  return !property.is_computed && property.key->is<ast::String>() &&
         property.key->as<ast::String>().value->text == text;
}

}  // namespace

ast::Function* Parser::start_function(SourceOffset begin, FunctionKind kind) {
  auto* function = make<ast::Function>(begin, kind);
  function->parameters_begin = begin;
  function->is_called_at_once = called_at_once_ == begin;
  return function;
}

Parser::FunctionState Parser::enter_function(const ast::Function& function) {
  return std::exchange(state_, {.is_strict = state_.is_strict,
                                .allows_await = function.is_async(),
                                .allows_yield = function.is_generator(),
                                .allows_return = function.function_kind != FunctionKind::ClassInitializer});
}

void Parser::leave_function(ast::Function& function, FunctionState outer) {
  function.is_strict = state_.is_strict;
  function.suspensions = keep(state_.suspensions);
  function.end = last_function_end_ = previous_end_;
  state_ = std::move(outer);
}

// An expression if `declared_name` is null.
ast::Function* Parser::parse_function(ast::Identifier** declared_name, bool needs_name) {
  const SourceOffset begin = token().begin;
  const bool is_async = accept_word(Token::Async);
  expect(Token::Function);
  ast::Function* function = start_function(begin, kind_with(is_async, accept(Token::Mul), FunctionKind::Normal));
  if (needs_name && at_parameters()) fail_syntax(token(), "Function statements require a function name");

  // The name of a declaration follows the outer rules for yield and await, and that of an expression the inner.
  ast::Identifier* name = nullptr;
  if (declared_name && !at_parameters()) name = *declared_name = parse_identifier();
  FunctionState outer = enter_function(*function);
  if (!declared_name && !at_parameters()) {
    name = parse_identifier();
    function->own_binding = name->name;
  }
  if (name) function->name = name->name;
  parse_parameters_and_body(*function, name);
  leave_function(*function, std::move(outer));
  return function;
}

void Parser::parse_parameters_and_body(ast::Function& function, const ast::Identifier* name) {
  if (types_) types_->erase_type_parameters();
  parse_parameters(function);
  if (types_) types_->erase_return_type();
  parse_braced_body(function, name);
}

void Parser::parse_parameters(ast::Function& function) {
  const std::optional<SourceOffset> required_end = std::exchange(required_parameters_end_, std::nullopt);
  function.parameters_begin = token().begin;
  NodeList parameters(pending_nodes_);
  bool has_comma = false;
  expect(Token::LeftParen);
  if (types_) types_->erase_this_parameter();
  while (!at(Token::RightParen)) {
    if (types_) types_->refuse_parameter_property();
    const SourceOffset begin = token().begin;
    const bool is_rest = accept(Token::Ellipsis);
    Node* parameter = parse_binding_target();
    if (types_) types_->erase_parameter_type();
    if (is_rest) {
      if (at(Token::Assign)) fail_syntax(token(), "Rest parameter may not have a default initializer");
      parameter = make<ast::Spread>(begin, parameter);
    } else if (accept(Token::Assign)) {
      parameter = make<ast::Assignment>(begin, Token::Assign, parameter, parse_assignment());
    }
    parameters.push_back(parameter);
    has_comma = accept(Token::Comma);
    if (!has_comma && !at(Token::RightParen)) fail_syntax(token(), "missing ) after formal parameters");
  }
  if (required_end && token().begin != *required_end) fail_syntax(token(), "Arg string terminates parameters early");
  advance();
  set_parameters(function, keep(parameters), has_comma);
}

void Parser::set_parameters(ast::Function& function, ast::Nodes parameters, bool has_trailing_comma) {
  constexpr size_t kMostParameters = 65534;
  if (parameters.size() > kMostParameters) {
    fail_syntax(*parameters.back(), "Too many parameters in function definition (only 65534 allowed)");
  }
  if (!state_.suspensions.empty() && state_.suspensions.back() >= function.parameters_begin) {
    const SourceOffset at = state_.suspensions.back();
    fail_syntax({at, at + 5}, program_.source->text()[at] == 'y'
                                  ? "Yield expression not allowed in formal parameter"
                                  : "Illegal await-expression in formal parameters of an async function");
  }
  for (const Node* parameter : parameters) {
    if (!parameter->is<ast::Identifier>()) function.has_simple_parameters = false;
    if (parameter->is<ast::Spread>() && (parameter != parameters.back() || has_trailing_comma)) {
      fail_syntax(*parameter, "Rest parameter must be last formal parameter");
    }
  }
  function.parameters = parameters;
}

// After the body, which may have made the function strict.
void Parser::check_parameter_names(const ast::Function& function) {
  for (Node* parameter : function.parameters) {
    ast::for_each_target(parameter, [this](Node* target) { check_binding_name(target->as<ast::Identifier>()); });
  }
}

// Stops at `end`.
void Parser::parse_body(ast::Function& function, Token end) {
  NodeList statements(pending_nodes_);
  std::optional<Lexeme> legacy_directive;
  while (types_ && types_->erase_declaration(/*needs_statement=*/false)) {
  }
  while (at(Token::String)) {
    const Lexeme directive = token();
    statements.push_back(parse_statement(StatementPlace::List));
    if (!statements.back()->as<ast::ExpressionStatement>().expression->is<ast::String>()) break;
    if (directive.objection) legacy_directive = directive;
    if (directive.has_escape || directive.name->text != u"use strict") continue;
    if (!function.has_simple_parameters) {
      fail_syntax(directive, "Illegal 'use strict' directive in function with non-simple parameter list");
    }
    if (legacy_directive) fail_syntax(*legacy_directive, legacy_directive->objection);
    state_.is_strict = true;
  }
  while (!at(end)) statements.push_back(parse_statement(StatementPlace::List));
  function.body = keep(statements);
}

ast::Node* Parser::parse_arrow(SourceOffset begin, ast::Nodes parameters, bool is_async, bool has_trailing_comma) {
  const In in = assignment_in_;
  if (!at(Token::Arrow) || token().follows_newline) fail_unexpected();
  ast::Function* function = start_function(begin, is_async ? FunctionKind::AsyncArrow : FunctionKind::Arrow);
  set_parameters(*function, parameters, has_trailing_comma);
  for (Node* parameter : parameters) check_pattern_element(parameter, TargetUse::Binding, /*is_last=*/true);
  if (is_async && state_.last_await_identifier && state_.last_await_identifier->begin >= begin) {
    fail_syntax(*state_.last_await_identifier, "'await' is not a valid identifier name in an async function");
  }
  advance();

  FunctionState outer = enter_function(*function);
  if (at(Token::LeftBrace)) {
    parse_braced_body(*function, nullptr);
  } else {
    const SourceOffset body_begin = token().begin;
    function->body = keep_one(make<ast::Return>(body_begin, parse_assignment(in)));
  }
  leave_function(*function, std::move(outer));
  return function;
}

void Parser::parse_method(ast::Property& property, SourceOffset begin, MethodPrefix prefix, FunctionKind plain_kind) {
  if (property.role == Role::Getter) plain_kind = FunctionKind::Getter;
  if (property.role == Role::Setter) plain_kind = FunctionKind::Setter;
  ast::Function* method = start_function(begin, kind_with(prefix.is_async, prefix.is_generator, plain_kind));
  method->is_method = true;
  FunctionState outer = enter_function(*method);
  parse_parameters_and_body(*method, nullptr);
  leave_function(*method, std::move(outer));
  property.value = method;

  const ast::Nodes parameters = method->parameters;
  if (property.role == Role::Getter && !parameters.empty()) {
    fail_syntax(*parameters[0], "Getter must not have any formal parameters.");
  }
  if (property.role != Role::Setter) return;
  if (parameters.size() != 1) fail_syntax(*property.key, "Setter must have exactly one formal parameter.");
  if (parameters[0]->is<ast::Spread>()) {
    fail_syntax(*parameters[0], "Setter function argument must not be a rest parameter");
  }
}

ast::Class* Parser::parse_class(ast::Identifier** declared_name, bool needs_name) {
  check_depth();
  const bool was_strict = std::exchange(state_.is_strict, true);
  auto* type = make_from_token<ast::Class>();
  if (needs_name || (at(Token::Identifier) && !(types_ && at_word(Token::Implements)))) {
    ast::Identifier* name = parse_binding_identifier();
    type->own_binding = name->name;
    if (declared_name) *declared_name = name;
  }
  if (types_) types_->erase_type_parameters();
  if (accept(Token::Extends)) {
    const SourceOffset begin = token().begin;
    const CoverError outer = std::exchange(cover_error_, {});
    type->heritage = parse_suffixes(begin, parse_primary(), /*allows_calls=*/true);
    report_cover_error();
    cover_error_ = outer;
    if (types_) types_->erase_type_arguments();
  }
  if (types_) types_->erase_implements();
  type->body_begin = token().begin;
  expect(Token::LeftBrace);
  PendingList elements(pending_properties_);
  while (!accept(Token::RightBrace)) {
    if (!accept(Token::Semicolon)) parse_class_element(*type, elements);
  }
  type->elements = keep(elements);
  type->end = last_function_end_ = previous_end_;
  finish_class(*type);
  state_.is_strict = was_strict;
  return type;
}

void Parser::parse_class_element(ast::Class& type, PendingList<ast::Property>& elements) {
  if (types_ && types_->erase_class_member()) return;
  if (types_) types_->erase_modifiers();
  ast::Property element;
  if (at_word(Token::Static)) {
    const Token next = lexer_.peek().type;
    element.is_static =
        !is_punctuation(next) || next == Token::LeftBracket || next == Token::LeftBrace || next == Token::Mul;
    if (element.is_static) advance();
    if (element.is_static && types_) types_->erase_modifiers();
  }
  if (element.is_static && at(Token::LeftBrace)) {
    element.role = Role::StaticBlock;
    parse_field_or_static_block(element);
    elements.push_back(element);
    return;
  }

  const SourceOffset begin = token().begin;
  const MethodPrefix prefix = parse_property_head(element, /*in_class=*/true);
  if (element.is_static && has_key(element, u"prototype")) {
    fail_syntax(*element.key, "Classes may not have a static property named 'prototype'");
  }
  if (element.role == Role::Value) {
    if (has_key(element, u"constructor")) fail_syntax(*element.key, "Classes may not have a field named 'constructor'");
    element.role = Role::Field;
    parse_field_or_static_block(element);
  } else if (element.is_static || !has_key(element, u"constructor")) {
    parse_method(element, begin, prefix, FunctionKind::Method);
  } else {
    if (element.role != Role::Method) fail_syntax(*element.key, "Class constructor may not be an accessor");
    if (prefix.is_generator) fail_syntax(*element.key, "Class constructor may not be a generator");
    if (prefix.is_async) fail_syntax(*element.key, "Class constructor may not be an async method");
    if (type.constructor) fail_syntax(*element.key, "A class may only have one constructor");
    parse_method(element, begin, prefix, FunctionKind::BaseConstructor);
    type.constructor = &element.value->as<ast::Function>();
    return;
  }
  elements.push_back(element);
}

// A static block is a function of its own. A field's value becomes part of the class's initializer.
void Parser::parse_field_or_static_block(ast::Property& element) {
  ast::Function* function = start_function(token().begin, FunctionKind::ClassInitializer);
  FunctionState outer = enter_function(*function);
  if (element.role == Role::StaticBlock) {
    state_.is_static_block = true;
    function->body = parse_block()->statements;
    element.value = function;
  } else {
    if (types_) types_->erase_annotation();
    if (accept(Token::Assign)) element.value = parse_assignment();
    expect_semicolon();
  }
  leave_function(*function, std::move(outer));
}

// Makes the functions that the source only implies.
void Parser::finish_class(ast::Class& type) {
  if (!type.constructor) {
    type.constructor = start_function(type.begin, FunctionKind::BaseConstructor);
    type.constructor->is_default_constructor = type.constructor->is_strict = true;
  }
  if (type.heritage) type.constructor->function_kind = FunctionKind::DerivedConstructor;
  type.constructor->name = type.own_binding;
  type.constructor->constructor_of = &type;

  for (const bool is_static : {false, true}) {
    NodeList statements(pending_nodes_);
    for (ast::Property& element : type.elements) {
      if (element.is_static != is_static || element.role < Role::Field) continue;
      statements.push_back(
          make<ast::ClassElementStatement>((element.key ? element.key : element.value)->begin, &element));
    }
    if (statements.empty()) continue;
    ast::Function* initializer = start_function(type.body_begin, FunctionKind::ClassInitializer);
    initializer->is_strict = true;
    initializer->name = intern(is_static ? u"<static_initializer>" : u"<instance_members_initializer>");
    initializer->body = keep(statements);
    (is_static ? type.static_side : type.instance_side).initializer = initializer;
    if (!is_static) type.constructor->expected_property_count = statements.size();
  }
}

}  // namespace seafan::inline syntax
