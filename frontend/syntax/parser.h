// A recursive-descent parser for JavaScript. It throws a ParseError for each early error that needs no scopes.
// Patterns and arrow parameters are read as expressions and checked afterwards, without going back.
// Most function bodies are only skimmed at first: see skimmed_body.h.
// In a TypeScript file, `types_` passes over the types wherever they may stand.
#pragma once

#include <memory>
#include <optional>
#include <unordered_set>
#include <vector>

#include "frontend/syntax/lexer.h"
#include "frontend/syntax/pending_list.h"
#include "frontend/syntax/program.h"
#include "frontend/syntax/scope_analysis.h"
#include "frontend/syntax/typescript/type_eraser.h"

namespace seafan::inline syntax {

class Parser {
 public:
  Parser(Program& program, const ParseOptions& options, bool is_module, SourceOffset start = 0);

  ast::Function* parse_top_level(FunctionKind kind, bool is_strict);
  ast::Function* parse_as_function_body(std::span<const std::u16string_view> parameters);
  ast::Function* parse_dynamic_function(SourceOffset parameters_end);
  // Gives a skimmed function its body. The parser must have started there.
  void parse_skimmed_body(ast::Function& function);

 private:
  using Node = ast::Node;
  using NodeList = PendingList<Node*>;

  struct Label {
    const Name* name;
    SourceOffset begin;
    SourceOffset body_begin;  // past any further labels
    bool is_on_loop;
  };

  // What starts afresh in each function.
  struct FunctionState {
    bool is_strict = false;
    bool allows_await = false;
    bool allows_yield = false;
    bool allows_return = false;
    bool is_static_block = false;
    std::vector<Label> labels;
    std::optional<SourceOffset> innermost_loop;
    std::optional<SourceOffset> innermost_breakable;
    std::vector<SourceOffset> suspensions;
    std::optional<SourceRange> last_await_identifier;
  };

  // An error unless the literal that holds it turns out to be a pattern.
  struct CoverError {
    SourceRange range;
    const char* message = nullptr;
  };

  // Whether `in` is an operator. The last also says that a colon is due, which TypeScript must not take for a type's.
  enum class In : uint8_t { Forbidden, Allowed, AllowedBeforeColon };
  enum class TargetUse : bool { Assignment, Binding };
  enum class StatementPlace : uint8_t { List, LabelInList, IfBranch, Body };

  struct MethodPrefix {
    bool is_async = false;
    bool is_generator = false;
  };

  // Tokens and nodes: parser.cpp
  const Lexeme& token() const { return lexer_.token(); }
  bool at(Token type) const { return token().type == type; }
  bool at_word(Token word) const { return at(Token::Identifier) && token().name->word == word && !token().has_escape; }
  bool at_identifier_name() const { return at(Token::Identifier) || is_keyword(token().type); }
  bool at_parameters() const { return at(Token::LeftParen) || (types_ && at(Token::Less)); }
  bool at_statement_end() const;
  bool at_async_function() { return at_word(Token::Async) && is_function_next(); }
  bool is_function_next();
  void advance() {
    previous_end_ = token().end;
    lexer_.advance();
  }
  bool accept(Token type) {
    if (!at(type)) return false;
    advance();
    return true;
  }
  bool accept_word(Token word);
  void expect(Token type) {
    if (!accept(type)) fail_unexpected();
  }
  void expect_word(Token word);
  void expect_semicolon();
  [[noreturn]] void fail_unexpected() const;
  [[noreturn]] void fail_unclosed(const Node& last, std::string_view message) const;
  void check_depth() const { check_stack(options_.stack_limit, token().begin); }
  void check_identifier(const Name* name, SourceRange range) {
    if (name->word != Token::Identifier) check_known_word(name->word, range);
  }
  void check_known_word(Token word, SourceRange range);
  void check_binding_name(const ast::Identifier& identifier);
  ast::Identifier* parse_identifier() {
    if (!at(Token::Identifier)) fail_unexpected();
    check_identifier(token().name, token());
    return make_from_token<ast::Identifier>(token().name);
  }
  ast::Identifier* parse_binding_identifier();
  const Name* intern(std::u16string_view text) { return program_.names.intern(text); }

  // A node from `begin` to the end of the last token read.
  template <class T, class... Fields>
  T* make(SourceOffset begin, Fields... fields) {
    return program_.arena.make<T>(ast::NodeOf<T::kKind>{{{begin, previous_end_}, begin, T::kKind}}, fields...);
  }
  template <class T, class... Fields>
  T* make_at(SourceOffset position, SourceOffset begin, Fields... fields) {
    T* node = make<T>(begin, fields...);
    node->position = position;
    return node;
  }
  template <class T, class... Fields>
  T* make_from_token(Fields... fields) {
    const SourceOffset begin = token().begin;
    advance();
    return make<T>(begin, fields...);
  }
  template <class T>
  std::span<T> keep(const PendingList<T>& list) {
    return program_.arena.copy<T>(list.items());
  }
  template <class T>
  std::span<T> keep(const std::vector<T>& items) {
    return program_.arena.copy<T>(items);
  }
  ast::Nodes keep_one(Node* node) { return {program_.arena.make<Node*>(node), 1}; }

  // parse_expressions.cpp
  Node* parse_expression(In in = In::Allowed);
  Node* parse_rest_of_sequence(SourceOffset begin, Node* first, In in);
  Node* parse_assignment(In in = In::Allowed);
  Node* parse_assignment_or_pattern(In in = In::Allowed);
  Node* parse_yield(In in);
  Node* parse_conditional(SourceOffset begin, Node* condition, In in);
  Node* parse_assignment_tail(SourceOffset begin, Node* left, In in);
  Node* parse_binary(int lowest_precedence, In in);
  Node* parse_logical(SourceOffset begin, Node* first, In in);
  Node* parse_unary();
  Node* parse_prefix_operator();
  Node* parse_suffixes(SourceOffset begin, Node* object, bool allows_calls);
  Node* parse_member(SourceOffset begin, Node* object, bool is_optional);
  Node* parse_call(SourceOffset begin, Node* callee, bool is_optional);
  ast::Nodes parse_arguments(bool may_be_parameters, bool* has_trailing_comma = nullptr);
  Node* parse_element();
  Node* parse_new();

  // parse_primaries.cpp
  Node* parse_primary();
  Node* parse_identifier_or_arrow();
  Node* parse_async_call_or_arrow(ast::Identifier* async);
  Node* parse_parenthesized_or_arrow();
  Node* parse_super();
  Node* parse_import_expression();
  Node* parse_native_call();
  Node* parse_regexp();
  Node* parse_template(SourceOffset begin, Node* tag);
  Node* parse_array();
  Node* parse_object();
  ast::Property parse_object_property();
  MethodPrefix parse_property_head(ast::Property& property, bool in_class);
  void parse_property_key(ast::Property& property, bool in_class);
  void check_strict_literal() const;

  // parse_patterns.cpp
  Node* parse_binding_target();
  void check_simple_target(Node* target, const char* message, bool tolerates_call);
  void check_target(Node* target, TargetUse use);
  void check_pattern_element(Node* element, TargetUse use, bool is_last);
  void defer_cover_error(SourceRange range, const char* message);
  void report_cover_error() const {
    if (cover_error_.message) fail_syntax(cover_error_.range, cover_error_.message);
  }

  // parse_functions.cpp
  ast::Function* start_function(SourceOffset begin, FunctionKind kind);
  FunctionState enter_function(const ast::Function& function);
  void leave_function(ast::Function& function, FunctionState outer);
  ast::Function* parse_function(ast::Identifier** declared_name, bool needs_name);
  void parse_parameters_and_body(ast::Function& function, const ast::Identifier* name);
  void parse_parameters(ast::Function& function);
  void set_parameters(ast::Function& function, ast::Nodes parameters, bool has_trailing_comma);
  void check_parameter_names(const ast::Function& function);
  void parse_body(ast::Function& function, Token end);
  Node* parse_arrow(SourceOffset begin, ast::Nodes parameters, bool is_async, bool has_trailing_comma);
  void parse_method(ast::Property& property, SourceOffset begin, MethodPrefix prefix, FunctionKind plain_kind);
  ast::Class* parse_class(ast::Identifier** declared_name, bool needs_name);
  void parse_class_element(ast::Class& type, PendingList<ast::Property>& elements);
  void parse_field_or_static_block(ast::Property& element);
  void finish_class(ast::Class& type);

  // skim_functions.cpp
  void parse_braced_body(ast::Function& function, const ast::Identifier* name);
  bool is_worth_skimming(const ast::Function& function) const;
  void skim(ast::Function& function, SourceRange body, const Arena::Mark& before_body);
  void step_over(ast::Function& function, const SkimmedBody& body);

  // parse_statements.cpp
  Node* parse_statement(StatementPlace place);
  Node* parse_function_statement(StatementPlace place);
  Node* parse_class_declaration();
  Node* parse_expression_or_labelled(StatementPlace place);
  Node* parse_labelled(const ast::Identifier& label, StatementPlace place);
  bool at_let_declaration(StatementPlace place);
  bool at_using_declaration(bool in_loop_head);
  void refuse_using_declaration(const Node* statement, const char* place);
  ast::Declaration* parse_declaration(In in);
  void require_initializers(const ast::Declaration& declaration);
  ast::Declaration* declare(SourceOffset begin, Token keyword, Node* target, Node* value);
  ast::Block* parse_block();
  Node* parse_condition();
  Node* parse_if();
  Node* parse_loop_body(SourceOffset begin);
  Node* parse_while();
  Node* parse_for();
  Node* parse_for_each(SourceOffset begin, Node* left, bool is_await);
  Node* parse_switch();
  Node* parse_jump();
  Node* parse_return_or_throw();
  Node* parse_try();
  Node* parse_with();

  // parse_modules.cpp
  Node* parse_module_item();
  void parse_import();
  Node* parse_export();
  Node* parse_default_export(SourceOffset begin);
  void parse_star_export();
  void parse_export_list();
  const Name* parse_module_specifier();
  const Name* parse_export_name();
  void add_export_name(const Name* name, SourceRange range);

  // typescript/parse_typed_expressions.cpp
  Node* parse_typed_element(bool& has_types);
  void finish_typed_elements(bool has_types, bool is_empty);
  Node* parse_arrow_with_return_type(SourceOffset begin, ast::Nodes parameters, bool is_async, bool has_trailing_comma);
  Node* parse_generic_arrow();
  bool erase_assertion_after(const Node* left, int lowest_precedence);

  Program& program_;
  const ParseOptions& options_;
  const bool is_module_;
  Lexer lexer_;
  std::unique_ptr<TypeEraser> types_;  // null for JavaScript
  SourceOffset previous_end_ = 0;
  FunctionState state_;
  CoverError cover_error_;
  // An arrow function may start only where an assignment expression does.
  SourceOffset assignment_begin_ = 0;
  In assignment_in_ = In::Allowed;
  std::optional<SourceOffset> required_parameters_end_;
  std::unordered_set<const Name*> export_names_;
  std::unordered_set<SourceOffset> not_arrows_;  // where one with a return type has been tried in vain

  std::vector<Node*> pending_nodes_;
  std::vector<ast::Property> pending_properties_;
  std::vector<ast::Declarator> pending_declarators_;

  bool skims_ = !options_.is_typescript;
  ScopeAnalysis analysis_{program_, options_.stack_limit};
  std::vector<const SkimmedBody*> skimmed_;      // those that no other contains yet, in order
  std::span<const SkimmedBody*> skimmed_ahead_;  // within the body that is parsed again
  std::optional<SourceOffset> called_at_once_;   // a function that begins here probably is
  SourceOffset last_function_end_ = 0;
  SourceOffset last_dynamic_scope_ = 0;  // of a direct eval or a `with`
};

}  // namespace seafan::inline syntax
