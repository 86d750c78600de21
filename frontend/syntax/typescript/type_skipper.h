// The grammar of TypeScript's types. It builds nothing, and only moves the lexer past them.
//
// Each skip_ function says whether the tokens fit. If they do not, the lexer stands at the first that does not, and
// the caller either reports it or rewinds. Nothing is thrown for that, since every `a < b` is first tried as a type.
#pragma once

#include <initializer_list>
#include <unordered_set>

#include "frontend/syntax/lexer.h"
#include "support/function_ref.h"

namespace seafan::inline syntax {

class TypeSkipper {
 public:
  TypeSkipper(Lexer& lexer, uintptr_t stack_limit) : lexer_(lexer), stack_limit_(stack_limit) {}

  // TypeScript's own words are plain identifiers to the lexer.
  bool at_word(std::u16string_view word) const { return at(Token::Identifier) && token().name->text == word; }

 protected:
  using Words = std::initializer_list<std::u16string_view>;

  // `A extends B ? C : D` is one type, except as the B of another.
  enum class Conditional : bool { Forbidden, Allowed };
  // A slash may begin a regular expression, which only the parser can tell.
  enum class Slash : bool { Stops, Divides };

  const Lexeme& token() const { return lexer_.token(); }
  bool at(Token type) const { return token().type == type; }
  bool at_name() const { return at(Token::Identifier) || is_keyword(token().type); }
  bool at_any_word(Words words) const;
  bool at_signature() const { return at(Token::LeftParen) || at(Token::Less); }
  bool at_type_arguments() const { return at(Token::Less) || at(Token::ShiftLeft); }
  // One of the words, with a member's key after it. If not, the word is itself the key.
  bool at_modifier(Words words);
  bool at_index_signature();
  bool is_next(Token type) { return lexer_.peek().type == type; }
  void advance();
  bool accept(Token type);
  bool accept_word(std::u16string_view word);
  bool accept_name();
  // Each rewinds: the first if `skip` fails, the second always.
  bool attempt(FunctionRef<bool()> skip);
  bool looks_like(FunctionRef<bool()> skip);

  bool skip_type(Conditional conditional = Conditional::Allowed);
  bool skip_type_list();
  bool skip_annotation();  // if there is one
  bool skip_return_type();
  bool skip_type_arguments();
  bool skip_type_parameters();  // if there are any
  bool skip_signature();
  bool skip_object_type();
  bool skip_member();
  bool skip_key();
  bool skip_binding();
  bool skip_brackets(Slash slash);

  Lexer& lexer_;
  const uintptr_t stack_limit_;
  SourceOffset skipped_end_ = 0;  // of the last token passed

 private:
  bool at_function_type();
  bool skip_function_type();
  bool skip_operand(Conditional conditional);
  bool skip_primary();
  bool skip_reference();
  bool skip_import_type();
  bool skip_template();
  bool skip_tuple();
  bool skip_parameters();
  bool at_closing_angle() const { return info(token().type).text.starts_with('>'); }
  bool accept_closing_angle();

  // Where a `<` has proved to begin no type arguments. Without this, `f(a < b, c < d, …)` takes quadratic time.
  std::unordered_set<SourceOffset> failed_type_arguments_;
};

}  // namespace seafan::inline syntax
