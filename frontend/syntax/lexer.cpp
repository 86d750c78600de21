// The lexer.
#include "frontend/syntax/lexer.h"

#include <unicode/uchar.h>
#include <unicode/utf16.h>

#include "support/numbers.h"
#include "support/text_scan.h"
#include "support/unicode.h"

namespace seafan::inline syntax {
namespace {

// These two take a unit, or a vector of them.
constexpr auto is_line_end = [](auto unit) { return unit == '\n' || unit == '\r' || unit == 0x2028 || unit == 0x2029; };
constexpr auto is_ascii_word_part = [](auto unit) {
  return ((unit | 0x20) >= 'a' && (unit | 0x20) <= 'z') || (unit >= '0' && unit <= '9') || unit == '$' || unit == '_';
};

constexpr bool is_digit(char32_t c) { return c >= '0' && c <= '9'; }
constexpr bool is_ascii_word_start(char32_t c) {
  return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '$' || c == '_';
}

// Whether white space or a comment can begin with it.
bool may_start_blank(char16_t unit) {
  constexpr uint64_t kBelow64 =
      ((uint64_t{2} << ' ') - 1) | uint64_t{1} << '/' | uint64_t{1} << '<' | uint64_t{1} << '-';
  return unit < 64 ? kBelow64 >> unit & 1 : unit >= 0x80;
}

bool is_word_start(char32_t c) { return c < 0x80 ? is_ascii_word_start(c) : u_hasBinaryProperty(c, UCHAR_ID_START); }

bool is_word_part(char32_t c) {
  if (c < 0x80) return is_ascii_word_part(c);
  return c == 0x200C || c == 0x200D || u_hasBinaryProperty(c, UCHAR_ID_CONTINUE);
}

// 16 or more for what is no hexadecimal digit.
int digit_value(char16_t unit) {
  if (is_digit(unit)) return unit - '0';
  return (unit | 0x20) >= 'a' ? (unit | 0x20) - 'a' + 10 : 16;
}

}  // namespace

void fail_unexpected_token(const Lexeme& token) {
  switch (token.type) {
    case Token::End: fail_syntax(token, "Unexpected end of input");
    case Token::Number:
    case Token::BigInt: fail_syntax(token, "Unexpected number");
    case Token::String: fail_syntax(token, "Unexpected string");
    case Token::Template: fail_syntax(token, "Unexpected template string");
    case Token::Enum: fail_syntax(token, "Unexpected reserved word");
    case Token::PrivateName:
    case Token::Identifier: fail_syntax(token, "Unexpected identifier '", token.name, "'");
    default: fail_syntax(token, "Unexpected token '" + to_utf8(info(token.type).text) + "'");
  }
}

Lexer::Lexer(std::u16string_view text, NameTable& names, bool is_module, bool is_typescript)
    : begin_(text.data()),
      end_(begin_ + text.size()),
      at_(begin_),
      names_(names),
      has_html_comments_(!is_module),
      is_typescript_(is_typescript) {
  if (looking_at(u"#!")) skip_line();
}

void Lexer::advance() {
  token_ = {};
  const bool is_first_token = at_ == begin_;
  at_ += *at_ == ' ';
  if (may_start_blank(*at_)) skip_blanks(is_first_token);
  token_.begin = offset();
  token_.type = scan();
  token_.end = offset();
}

Lexeme Lexer::peek() {
  const Lexeme current = token_;
  advance();
  at_ = begin_ + current.end;
  return std::exchange(token_, current);
}

void Lexer::rewind(const Lexeme& token) {
  token_ = token;
  at_ = begin_ + token.end;
}

void Lexer::split_token(Token first) {
  token_.type = first;
  token_.end = token_.begin + 1;
  at_ = begin_ + token_.end;
}

bool Lexer::accept(char16_t unit) {
  if (*at_ != unit) return false;
  ++at_;
  return true;
}

bool Lexer::looking_at(std::u16string_view text) const { return std::u16string_view(at_, end_).starts_with(text); }

char32_t Lexer::code_point() const {
  return U16_IS_LEAD(at_[0]) && U16_IS_TRAIL(at_[1]) ? U16_GET_SUPPLEMENTARY(at_[0], at_[1]) : at_[0];
}

void Lexer::fail(std::string_view message) const {
  fail_syntax({token_.begin, std::max(offset(), token_.begin + 1)}, message);
}

void Lexer::skip_blanks(bool is_first_token) {
  for (;;) {
    const char16_t unit = *at_;
    if (unit == ' ' || unit == '\t') {
      ++at_;
    } else if (is_line_end(unit)) {
      token_.follows_newline = true;
      at_ = scan_until(at_ + 1, end_, [](auto next) { return next != ' ' && next != '\t'; });
    } else if (unit == '/' && at_[1] == '/') {
      skip_line();
    } else if (unit == '/' && at_[1] == '*') {
      skip_block_comment();
    } else if (unit == '<' && has_html_comments_ && looking_at(u"<!--")) {
      skip_line();
    } else if (unit == '-' && has_html_comments_ && (token_.follows_newline || is_first_token) && looking_at(u"-->")) {
      skip_line();
    } else if ((unit < ' ' || unit >= 0x80) && is_js_space(unit)) {
      ++at_;
    } else {
      return;
    }
  }
}

void Lexer::skip_line() { at_ = scan_until(at_, end_, is_line_end); }

void Lexer::skip_block_comment() {
  token_.begin = offset();
  for (at_ += 2;; ++at_) {
    at_ = scan_until(at_, end_, [](auto unit) { return unit == '*' || is_line_end(unit); });
    if (at_end()) fail();
    if (*at_ != '*') token_.follows_newline = true;
    if (*at_ == '*' && at_[1] == '/') break;
  }
  at_ += 2;
}

[[gnu::always_inline]] inline Token Lexer::scan() {
  const char16_t unit = *at_;
  if (is_ascii_word_start(unit) || unit == '\\' || unit >= 0x80) return scan_word();
  if (is_digit(unit) || (unit == '.' && is_digit(at_[1]))) return scan_small_integer() ? Token::Number : scan_number();
  if (unit == '"' || unit == '\'') return scan_string();
  if (unit == '`') return scan_template();
  if (unit == '#') {
    scan_unusual_word(at_++);
    return Token::PrivateName;
  }
  return at_end() ? Token::End : scan_punctuator();
}

[[gnu::always_inline]] inline Token Lexer::scan_punctuator() {
  using enum Token;
  const auto or_assign = [this](Token plain, Token compound) { return accept('=') ? compound : plain; };
  switch (*at_++) {
    case '(': return LeftParen;
    case ')': return RightParen;
    case '[': return LeftBracket;
    case ']': return RightBracket;
    case '{': return LeftBrace;
    case '}': return RightBrace;
    case ';': return Semicolon;
    case ',': return Comma;
    case ':': return Colon;
    case '~': return BitNot;
    case '.':
      if (at_[0] != '.' || at_[1] != '.') return Dot;
      at_ += 2;
      return Ellipsis;
    case '?':
      if (accept('?')) return or_assign(Nullish, NullishAssign);
      return *at_ == '.' && !is_digit(at_[1]) && accept('.') ? QuestionDot : Question;
    case '=': return accept('>') ? Arrow : accept('=') ? or_assign(Equal, StrictEqual) : Assign;
    case '!': return accept('=') ? or_assign(NotEqual, StrictNotEqual) : Not;
    case '+': return accept('+') ? Increment : or_assign(Add, AddAssign);
    case '-': return accept('-') ? Decrement : or_assign(Sub, SubAssign);
    case '*': return accept('*') ? or_assign(Exp, ExpAssign) : or_assign(Mul, MulAssign);
    case '/': return or_assign(Div, DivAssign);
    case '%': return or_assign(Mod, ModAssign);
    case '^': return or_assign(BitXor, BitXorAssign);
    case '&': return accept('&') ? or_assign(And, AndAssign) : or_assign(BitAnd, BitAndAssign);
    case '|': return accept('|') ? or_assign(Or, OrAssign) : or_assign(BitOr, BitOrAssign);
    case '<': return accept('<') ? or_assign(ShiftLeft, ShiftLeftAssign) : or_assign(Less, LessEqual);
    case '>':
      if (!accept('>')) return or_assign(Greater, GreaterEqual);
      if (!accept('>')) return or_assign(ShiftRight, ShiftRightAssign);
      return or_assign(ShiftRightLogical, ShiftRightLogicalAssign);
    case '@':
      if (is_typescript_) fail("TypeScript decorators are not supported, since types are only erased");
      fail();
    default: fail();
  }
}

[[gnu::always_inline]] inline Token Lexer::scan_word() {
  const char16_t* start = at_;
  at_ = scan_until(at_, end_, [](auto unit) { return !is_ascii_word_part(unit); });
  if (*at_ == '\\' || *at_ >= 0x80) {
    at_ = start;
    scan_unusual_word(start);
  } else {
    token_.name = names_.intern({start, at_});
  }
  return is_keyword(token_.name->word) && !token_.has_escape ? token_.name->word : Token::Identifier;
}

// A word with escapes or beyond ASCII. What lies between `start` and the cursor is its prefix.
void Lexer::scan_unusual_word(const char16_t* start) {
  buffer_.assign(start, at_);
  for (bool is_first = true;; is_first = false) {
    const auto fits = is_first ? is_word_start : is_word_part;
    if (accept('\\')) {
      const int32_t escaped = accept('u') ? scan_unicode_escape() : -1;
      if (escaped < 0 || !fits(escaped)) fail("Invalid Unicode escape sequence");
      token_.has_escape = true;
      append(escaped);
    } else if (const char32_t next = code_point(); fits(next)) {
      at_ += U16_LENGTH(next);
      append(next);
    } else if (is_first) {
      fail();
    } else {
      break;
    }
  }
  token_.name = names_.intern_copy(buffer_);
}

void Lexer::append(char32_t code_point) {
  if (code_point > 0xFFFF) buffer_.push_back(U16_LEAD(code_point));
  buffer_.push_back(code_point > 0xFFFF ? U16_TRAIL(code_point) : code_point);
}

// Most numbers are a few digits and nothing else. Reads nothing of any other.
bool Lexer::scan_small_integer() {
  constexpr int kExactDigits = 15;
  const char16_t* end = at_;
  uint64_t integer = 0;
  for (; is_digit(*end); ++end) integer = integer * 10 + (*end - '0');
  const bool goes_on = *end == '.' || *end == '\\' || *end >= 0x80 || is_ascii_word_start(*end);
  if (goes_on || end - at_ > (*at_ == '0' ? 1 : kExactDigits)) return false;
  token_.number = static_cast<double>(integer);
  at_ = end;
  return true;
}

Token Lexer::scan_number() {
  buffer_.clear();
  const bool has_leading_zero = at_[0] == '0' && is_digit(at_[1]);
  if (at_[0] == '0') {
    switch (at_[1] | 0x20) {
      case 'x': return scan_prefixed_number(16);
      case 'o': return scan_prefixed_number(8);
      case 'b': return scan_prefixed_number(2);
      default:
        if (at_[1] == '_') fail("Numeric separator can not be used after leading 0");
    }
  }
  scan_digits(10, !has_leading_zero);
  if (has_leading_zero && buffer_.find_first_of(u"89") == buffer_.npos) {
    token_.objection = "Octal literals are not allowed in strict mode.";
    buffer_.insert(1, u"o");
    return finish_number(/*may_be_bigint=*/false);
  }
  if (has_leading_zero) token_.objection = "Decimals with leading zeros are not allowed in strict mode.";

  const size_t integer_length = buffer_.size();
  if (*at_ == '.') {
    buffer_.push_back(*at_++);
    scan_digits(10, /*allows_separators=*/true);
  }
  if (*at_ == 'e' || *at_ == 'E') {
    buffer_.push_back(*at_++);
    if (*at_ == '+' || *at_ == '-') buffer_.push_back(*at_++);
    if (!is_digit(*at_)) fail();
    scan_digits(10, /*allows_separators=*/true);
  }
  return finish_number(!has_leading_zero && buffer_.size() == integer_length);
}

Token Lexer::scan_prefixed_number(int radix) {
  buffer_.assign(at_, 2);
  at_ += 2;
  if (digit_value(*at_) >= radix) fail();
  scan_digits(radix, /*allows_separators=*/true);
  return finish_number(/*may_be_bigint=*/true);
}

void Lexer::scan_digits(int radix, bool allows_separators) {
  while (digit_value(*at_) < radix) {
    buffer_.push_back(*at_++);
    if (!allows_separators || !accept('_')) continue;
    if (*at_ == '_') fail("Only one underscore is allowed as numeric separator");
    if (digit_value(*at_) >= radix) fail("Numeric separators are not allowed at the end of numeric literals");
  }
}

Token Lexer::finish_number(bool may_be_bigint) {
  const bool is_bigint = may_be_bigint && accept('n');
  if (is_digit(*at_) || *at_ == '\\' || is_word_start(code_point())) fail();
  if (is_bigint) {
    token_.name = names_.intern_copy(buffer_);
    return Token::BigInt;
  }
  token_.number = string_to_number(buffer_);
  return Token::Number;
}

Token Lexer::scan_string() {
  const char16_t quote = *at_++;
  const char16_t* start = at_;
  buffer_.clear();
  for (;;) {
    const char16_t* run = at_;
    at_ = scan_until(at_, end_, [stop = uint16_t{quote}](auto unit) {
      return unit == stop || unit == '\\' || unit == '\n' || unit == '\r';
    });
    if (*at_ != quote && *at_ != '\\') fail();
    if (*at_ == quote && !token_.has_escape) break;
    buffer_.append(run, at_);
    if (!accept('\\')) break;
    token_.has_escape = true;
    if (const char* error = scan_escape(/*in_template=*/false)) fail(error);
  }
  token_.name = token_.has_escape ? names_.intern_copy(buffer_) : names_.intern({start, at_});
  ++at_;
  return Token::String;
}

Token Lexer::scan_template() {
  buffer_.clear();
  for (++at_;;) {
    if (at_end()) fail("Unterminated template literal");
    const char16_t unit = *at_++;
    token_.ends_template = unit == '`';
    if (token_.ends_template || (unit == '$' && accept('{'))) break;
    if (unit == '\\') {
      if (const char* error = scan_escape(/*in_template=*/true)) token_.objection = error;
    } else if (unit == '\r') {
      accept('\n');
      buffer_.push_back('\n');
    } else {
      buffer_.push_back(unit);
    }
  }
  token_.name = token_.objection ? nullptr : names_.intern_copy(buffer_);
  return Token::Template;
}

void Lexer::rescan_as_template() {
  at_ = begin_ + token_.begin;
  token_.type = scan_template();
  token_.end = offset();
}

const Name* Lexer::raw_template_text() {
  buffer_.clear();
  const char16_t* end = begin_ + token_.end - (token_.ends_template ? 1 : 2);
  for (const char16_t* unit = begin_ + token_.begin + 1; unit < end; ++unit) {
    if (unit[0] != '\r' || unit[1] != '\n') buffer_.push_back(*unit == '\r' ? u'\n' : *unit);
  }
  return names_.intern_copy(buffer_);
}

// Appends what follows a backslash, or says what is wrong with it.
const char* Lexer::scan_escape(bool in_template) {
  if (at_end()) fail();
  const char16_t unit = *at_++;
  if (is_digit(unit)) return scan_octal_escape(unit, in_template);
  if (unit == 'x' || unit == 'u') {
    const int32_t value = unit == 'x' ? scan_hex(2) : scan_unicode_escape();
    if (value < 0) return unit == 'x' ? "Invalid hexadecimal escape sequence" : "Invalid Unicode escape sequence";
    append(value);
  } else if (const size_t index = std::u16string_view(u"bfnrtv").find(unit); index != std::u16string_view::npos) {
    buffer_.push_back(u"\b\f\n\r\t\v"[index]);
  } else if (unit == '\r') {
    accept('\n');
  } else if (!is_line_end(unit)) {
    buffer_.push_back(unit);
  }
  return nullptr;
}

const char* Lexer::scan_octal_escape(char16_t first, bool in_template) {
  if (first == '0' && !is_digit(*at_)) {
    buffer_.push_back(0);
    return nullptr;
  }
  if (first >= '8') {
    if (in_template) return "\\8 and \\9 are not allowed in template strings";
    token_.objection = "\\8 and \\9 are not allowed in strict mode.";
    buffer_.push_back(first);
    return nullptr;
  }
  if (in_template) return "Octal escape sequences are not allowed in template strings";
  token_.objection = "Octal escape sequences are not allowed in strict mode.";
  int value = first - '0';
  for (int left = first <= '3' ? 2 : 1; left > 0 && digit_value(*at_) < 8; --left) value = value * 8 + (*at_++ - '0');
  buffer_.push_back(value);
  return nullptr;
}

// This and the next give -1 for a malformed escape.
int32_t Lexer::scan_hex(int digit_count) {
  int32_t value = 0;
  for (; digit_count > 0; --digit_count) {
    if (digit_value(*at_) >= 16) return -1;
    value = value * 16 + digit_value(*at_++);
  }
  return value;
}

int32_t Lexer::scan_unicode_escape() {
  if (!accept('{')) return scan_hex(4);
  int32_t value = scan_hex(1);
  while (value >= 0 && value <= 0x10FFFF && digit_value(*at_) < 16) value = value * 16 + scan_hex(1);
  return value <= 0x10FFFF && accept('}') ? value : -1;
}

Lexer::RegExpParts Lexer::rescan_as_regexp() {
  const char16_t* pattern = at_ = begin_ + token_.begin + 1;
  for (bool in_class = false; in_class || *at_ != '/'; ++at_) {
    const bool is_escaped = accept('\\');
    if (at_end() || is_line_end(*at_)) fail("Invalid regular expression: missing /");
    if (!is_escaped && (*at_ == '[' || *at_ == ']')) in_class = *at_ == '[';
  }
  const char16_t* flags = ++at_;
  while (is_word_part(*at_)) ++at_;
  if (*at_ == '\\') fail("Invalid regular expression flags");
  token_.end = offset();
  return {names_.intern({pattern, flags - 1}), names_.intern({flags, at_})};
}

}  // namespace seafan::inline syntax
