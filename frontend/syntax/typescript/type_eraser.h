// What the parser calls, in a TypeScript file, at each place where TypeScript allows more than JavaScript. Each erase_
// function passes over that, if it is there, so that the parser sees only JavaScript, at its own positions.
// What would need code to be generated for it, such as an enum, is refused.
#pragma once

#include <optional>
#include <vector>

#include "frontend/syntax/typescript/erasure.h"
#include "frontend/syntax/typescript/type_skipper.h"

namespace seafan::inline syntax {

// `construct` is its name, and `advice` says what to write instead.
[[noreturn]] void fail_not_erasable(SourceRange range, std::string_view construct, std::string_view advice);

class TypeEraser : public TypeSkipper {
 public:
  TypeEraser(Lexer& lexer, std::u16string_view text, std::vector<Erasure>& erasures, uintptr_t stack_limit)
      : TypeSkipper(lexer, stack_limit), text_(text), erasures_(erasures) {}

  // Within expressions, functions and classes: type_eraser.cpp

  void erase_annotation();
  void erase_variable_type();
  void erase_return_type();
  void erase_type_parameters();
  void erase_type_arguments();
  // `!` or type arguments after an operand, and `as T` or `satisfies T` after an expression. False if there is none.
  bool erase_suffix();
  bool erase_assertion();

  void erase_this_parameter();
  void refuse_parameter_property();
  // A `?` that makes a parameter optional, and so begins no conditional expression.
  bool at_optional_mark();
  // `?` and `: T`. False if there is neither.
  bool erase_parameter_type();
  // Only if a `(` follows them. Gives where that stands once they are erased.
  std::optional<SourceOffset> erase_arrow_type_parameters();
  // Only if a `=>` follows it, unless `is_certain`.
  bool erase_arrow_return_type(SourceOffset parameters_end, bool is_certain);

  void erase_implements();
  void erase_modifiers();
  // The `?` or `!` after a key.
  void erase_member_mark();

  // The parser has ended a statement or a field here with no semicolon; its last JavaScript ends at `end`.
  void note_missing_semicolon(SourceOffset end);

  // Whole declarations: erase_declarations.cpp. Those that give a bool say whether there was one.

  // `needs_statement` where something must remain, as after `if (a)`.
  bool erase_declaration(bool needs_statement);
  void erase_abstract();
  bool erase_class_member();
  // `type A` or `type A as B` between the braces of an import or export.
  bool erase_type_specifier();

 private:
  // Erases what `skip` passes over. If the tokens do not fit, the first fails and the second rewinds.
  void erase(FunctionRef<bool()> skip);
  bool try_erase(FunctionRef<bool()> skip);
  void record(SourceOffset begin);
  void require(bool fits) const;
  bool spans_lines(SourceOffset begin, SourceOffset end) const;
  bool can_follow_type_arguments() const;

  bool at_declaration(std::u16string_view word);
  bool skip_declaration();
  bool skip_statement_end();
  bool skip_overload();
  bool skip_alias();
  bool skip_interface();
  bool skip_namespace();
  bool at_ambient_declaration();
  bool skip_ambient_declaration();
  bool skip_ambient_variables();
  bool skip_ambient_block();
  bool skip_import();
  bool skip_export();
  bool skip_module_clause();

  const std::u16string_view text_;
  std::vector<Erasure>& erasures_;
  std::optional<SourceOffset> missing_semicolon_;  // the token that follows the last one
};

}  // namespace seafan::inline syntax
