// Cuts source text into tokens, one at a time. The parser says where a slash starts a regular expression and where a
// brace continues a template.
#pragma once

#include <string>
#include <string_view>

#include "frontend/syntax/errors.h"
#include "frontend/syntax/names.h"

namespace seafan::inline syntax {

struct Lexeme : SourceRange {
  Token type = Token::End;
  bool follows_newline = false;
  bool has_escape = false;
  bool ends_template = false;
  const Name* name = nullptr;  // of a word; the value of a string or template part; the digits of a BigInt
  double number = 0;
  // Why strict code must refuse this number or string, or an untagged template this part.
  const char* objection = nullptr;
};

[[noreturn]] void fail_unexpected_token(const Lexeme& token);

class Lexer {
 public:
  struct RegExpParts {
    const Name* pattern;
    const Name* flags;
  };

  // The text must be followed by a zero, as that of a Source is.
  Lexer(std::u16string_view text, NameTable& names, bool is_module, bool is_typescript);

  const Lexeme& token() const { return token_; }
  void advance();
  Lexeme peek();
  // The next token will be the one at this offset.
  void seek(SourceOffset offset) { at_ = begin_ + offset; }
  // Makes an earlier token the current one again.
  void rewind(const Lexeme& token);

  // Each reads the current token again.
  RegExpParts rescan_as_regexp();
  void rescan_as_template();
  // Keeps only its first character, which is a `first`.
  void split_token(Token first);

  // The raw text of the current template part.
  const Name* raw_template_text();

 private:
  SourceOffset offset() const { return at_ - begin_; }
  bool at_end() const { return at_ >= end_; }
  bool accept(char16_t unit);
  bool looking_at(std::u16string_view text) const;
  char32_t code_point() const;
  [[noreturn]] void fail(std::string_view message = "Invalid or unexpected token") const;

  void skip_blanks(bool is_first_token);
  void skip_line();
  void skip_block_comment();

  Token scan();
  Token scan_punctuator();
  Token scan_word();
  void scan_unusual_word(const char16_t* start);
  Token scan_number();
  bool scan_small_integer();
  Token scan_prefixed_number(int radix);
  void scan_digits(int radix, bool allows_separators);
  Token finish_number(bool may_be_bigint);
  Token scan_string();
  Token scan_template();
  const char* scan_escape(bool in_template);
  const char* scan_octal_escape(char16_t first, bool in_template);
  int32_t scan_hex(int digit_count);
  int32_t scan_unicode_escape();
  void append(char32_t code_point);

  const char16_t* begin_;
  const char16_t* end_;
  const char16_t* at_;
  NameTable& names_;
  bool has_html_comments_;
  bool is_typescript_;
  Lexeme token_;
  std::u16string buffer_;
};

}  // namespace seafan::inline syntax
