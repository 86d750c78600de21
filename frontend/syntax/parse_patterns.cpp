// Checks that what was read as an expression is a valid target or pattern.
#include <utility>

#include "frontend/syntax/parser.h"

namespace seafan::inline syntax {
namespace {

constexpr const char* kInvalidTarget = "Invalid destructuring assignment target";
constexpr const char* kRestNotLast = "Rest element must be last element";

}  // namespace

void Parser::defer_cover_error(SourceRange range, const char* message) {
  if (!cover_error_.message) cover_error_ = {range, message};
}

ast::Node* Parser::parse_binding_target() {
  if (!at(Token::LeftBracket) && !at(Token::LeftBrace)) return parse_binding_identifier();
  const CoverError outer = cover_error_;
  Node* pattern = parse_primary();
  check_target(pattern, TargetUse::Binding);
  cover_error_ = outer;
  return pattern;
}

// Sloppy code may assign to a call, which throws when it runs.
void Parser::check_simple_target(Node* target, const char* message, bool tolerates_call) {
  if (auto* identifier = target->try_as<ast::Identifier>()) return check_binding_name(*identifier);
  if (target->is<ast::Member>()) return;
  if (const auto* call = target->try_as<ast::Call>(); call && tolerates_call && !state_.is_strict) {
    const bool is_tagged = !call->arguments.empty() && call->arguments[0]->is<ast::TemplateObject>();
    if (!is_tagged) return;
  }
  fail_syntax(*target, message);
}

void Parser::check_target(Node* target, TargetUse use) {
  if (target->is_parenthesized && (use == TargetUse::Binding || ast::is_pattern(target))) {
    fail_syntax(*target, kInvalidTarget);
  }
  if (auto* array = target->try_as<ast::Array>()) {
    for (Node*& element : array->elements) {
      const bool is_last = &element == &array->elements.back() && !array->has_trailing_comma;
      if (element) check_pattern_element(element, use, is_last);
    }
  } else if (auto* object = target->try_as<ast::Object>()) {
    for (ast::Property& property : object->properties) {
      if (property.role != ast::Property::Role::Spread) {
        check_pattern_element(property.value, use, /*is_last=*/false);
        property.role = ast::Property::Role::Value;
        continue;
      }
      if (ast::is_pattern(property.value)) {
        fail_syntax(*property.value, "`...` must be followed by an assignable reference in assignment contexts");
      }
      if (&property != &object->properties.back() || object->has_trailing_comma) {
        fail_syntax(*property.value, kRestNotLast);
      }
      check_target(property.value, use);
    }
  } else if (use == TargetUse::Binding && target->is<ast::Member>()) {
    fail_syntax(*target, "Illegal property in declaration context");
  } else {
    check_simple_target(target, kInvalidTarget, /*tolerates_call=*/false);
  }
}

void Parser::check_pattern_element(Node* element, TargetUse use, bool is_last) {
  if (auto* rest = element->try_as<ast::Spread>()) {
    if (!is_last) fail_syntax(*element, kRestNotLast);
    element = rest->operand;
  } else if (auto* defaulted = element->try_as<ast::Assignment>()) {
    if (defaulted->op == Token::Assign && !element->is_parenthesized) element = defaulted->target;
  }
  check_target(element, use);
}

}  // namespace seafan::inline syntax
