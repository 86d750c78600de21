// Splits the text of a date into numbers, words and single characters.
#pragma once

#include <algorithm>
#include <string>
#include <utility>

#include "runtime/objects/string.h"
#include "support/characters.h"

namespace seafan::calendar {

struct DateToken {
  enum class Kind : uint8_t { kEnd, kNumber, kWord, kSpace, kOther };

  bool is_number() const { return kind == Kind::kNumber; }
  bool has_digits(size_t count) const { return is_number() && length == count; }
  bool is(char character) const { return kind == Kind::kOther && number == character; }
  bool is_sign() const { return is('+') || is('-'); }
  int sign() const { return is('-') ? -1 : 1; }
  bool is_word(std::string_view word) const { return kind == Kind::kWord && length == word.size() && start == word; }

  Kind kind = Kind::kEnd;
  size_t length = 0;
  int number = 0;       // a number's first nine significant digits, or the other character
  int thousandths = 0;  // a number, taken as the digits after a point
  std::string start;    // a word's first three letters, in lower case
};

class DateTokens {
 public:
  explicit DateTokens(FlatView text) : text_(text), next_(scan()) {}

  const DateToken& peek() const { return next_; }
  DateToken take() { return std::exchange(next_, scan()); }
  bool skip(char character) {
    if (!next_.is(character)) return false;
    take();
    return true;
  }

 private:
  using Kind = DateToken::Kind;

  static bool is_word_unit(char16_t unit) { return unit >= 'A' && !is_js_space(unit); }
  // A zero ends the text.
  char16_t unit() const { return position_ < text_.length ? text_[position_] : 0; }

  DateToken scan() {
    if (unit() == 0) return {};
    if (is_decimal_digit(unit())) return scan_number();
    if (is_word_unit(unit())) return scan_word();
    const char16_t first = unit();
    int open_parentheses = 0;
    do {
      open_parentheses += (unit() == '(') - (unit() == ')');
      ++position_;
    } while (open_parentheses > 0 && unit() != 0);
    return {.kind = is_js_space(first) ? Kind::kSpace : Kind::kOther, .number = first};
  }

  DateToken scan_number() {
    DateToken token{.kind = Kind::kNumber};
    for (int scale = 100; is_decimal_digit(unit()); ++position_, ++token.length, scale /= 10) {
      if (token.number < 100'000'000) token.number = token.number * 10 + (unit() - '0');
      token.thousandths += (unit() - '0') * scale;
    }
    return token;
  }

  DateToken scan_word() {
    DateToken token{.kind = Kind::kWord};
    for (; is_word_unit(unit()); ++position_, ++token.length) {
      if (token.length < 3) token.start += is_ascii_letter(unit()) ? unit() | 0x20 : '?';
    }
    return token;
  }

  const FlatView text_;
  uint32_t position_ = 0;
  DateToken next_;
};

}  // namespace seafan::calendar
