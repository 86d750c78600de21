// Date.parse.
#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "runtime/builtins/date/calendar.h"
#include "support/characters.h"
#include "support/numbers.h"

namespace seafan::calendar {
namespace {

struct Zone {
  std::string_view name;
  int hours;
};
constexpr Zone kZones[] = {{"z", 0},    {"ut", 0},   {"utc", 0},  {"gmt", 0},  {"edt", -4}, {"est", -5},
                           {"cdt", -5}, {"cst", -6}, {"mdt", -6}, {"mst", -7}, {"pdt", -7}, {"pst", -8}};

class DateParser {
 public:
  explicit DateParser(std::u16string_view text) : text_(text) {}

  // YYYY[-MM[-DD]][THH:mm[:ss[.sss]][Z|+HH:mm]], with the year perhaps as +YYYYYY.
  std::optional<double> parse_iso() {
    const bool negative = peek() == '-';
    const bool extended = eat('+') || eat('-');
    if (!exact_digits(extended ? 6 : 4, fields_[kYear])) return std::nullopt;
    if (negative && fields_[kYear] == 0) return NAN;
    if (negative) fields_[kYear] = -fields_[kYear];
    for (const DatePart field : {kMonth, kDay}) {
      if (eat('-') && !exact_digits(2, fields_[field])) return std::nullopt;
    }
    if (at_end()) {
      offset_minutes_ = 0;
      return finish();
    }
    if (!eat('T') && !eat('t')) return std::nullopt;
    return parse_iso_time() && at_end() ? finish() : NAN;
  }

  // Numbers, month names, a time and a zone in any order, such as "Tue, 5 Mar 2024 1:30 PM GMT+0100 (CET)".
  double parse_loose() {
    while (!at_end()) {
      if (!parse_loose_part()) return NAN;
    }
    return assign_date_numbers() ? finish() : NAN;
  }

 private:
  bool at_end() const { return position_ == text_.size(); }
  char16_t peek(size_t ahead = 0) const { return position_ + ahead < text_.size() ? text_[position_ + ahead] : 0; }
  bool eat(char16_t unit) { return peek() == unit && ++position_; }

  // Returns how many there were.
  size_t digits(double& number) {
    const size_t start = position_;
    for (number = 0; is_decimal_digit(peek()); ++position_) number = number * 10 + (peek() - '0');
    return position_ - start;
  }

  bool exact_digits(size_t count, double& number) { return digits(number) == count; }

  bool parse_fraction() {
    if (!eat('.')) return true;
    const size_t start = position_;
    for (int scale = 100; is_decimal_digit(peek()); ++position_, scale /= 10) {
      fields_[kMillisecond] += (peek() - '0') * scale;
    }
    return position_ > start;
  }

  bool parse_iso_time() {
    if (!exact_digits(2, fields_[kHour]) || !eat(':') || !exact_digits(2, fields_[kMinute])) return false;
    if (eat(':') && !(exact_digits(2, fields_[kSecond]) && parse_fraction())) return false;
    if (eat('Z') || eat('z')) offset_minutes_ = 0;
    if (offset_minutes_ || at_end()) return true;
    const size_t start = position_;
    return parse_offset() && position_ - start >= std::string_view("+HHmm").size() &&
           std::abs(*offset_minutes_) < 24 * 60;
  }

  // +H, +HH, +HHmm or +HH:mm.
  bool parse_offset() {
    const int sign = peek() == '-' ? -1 : 1;
    if (!eat('+') && !eat('-')) return false;
    double hours = 0, minutes = 0;
    const size_t length = digits(hours);
    if (eat(':')) {
      digits(minutes);
    } else if (length > 2) {
      minutes = std::fmod(hours, 100);
      hours = std::floor(hours / 100);
    }
    offset_minutes_ = sign * (hours * 60 + minutes);
    return length <= 4 && minutes < 60;
  }

  bool parse_loose_part() {
    const char16_t unit = peek();
    if (is_decimal_digit(unit)) return parse_loose_number();
    if (is_word_unit(unit)) return parse_word();
    if ((unit == '+' || unit == '-') && (has_time_ || offset_minutes_ == 0)) return parse_offset();
    if (unit == '(') return skip_comment();
    ++position_;
    // "Jan 1 -0005" is how a negative year is printed.
    year_is_negative_ |= unit == '-' && month_by_name_ && numbers_.size() == 1 && text_[position_ - 2] == ' ' &&
                         is_decimal_digit(peek(3));
    return (unit != '+' && unit != ')') || numbers_.empty();
  }

  bool skip_comment() {
    int depth = 0;
    do {
      depth += (peek() == '(') - (peek() == ')');
      ++position_;
    } while (depth > 0 && !at_end());
    return true;
  }

  bool parse_loose_number() {
    double number = 0;
    const size_t length = digits(number);
    if (!eat(':')) {
      numbers_.push_back({number, length});
      return numbers_.size() <= 3;
    }
    if (has_time_) return false;
    has_time_ = true;
    fields_[kHour] = number;
    digits(fields_[kMinute]);
    if (eat(':')) digits(fields_[kSecond]);
    return parse_fraction() && (at_end() || is_js_space(peek()) || std::u16string_view(u"Zz+-").find(peek()) < 4);
  }

  static bool is_word_unit(char16_t unit) { return unit >= 'A' && !is_js_space(unit); }

  bool parse_word() {
    std::string word;
    for (; is_word_unit(peek()); ++position_) word += is_ascii_letter(peek()) ? peek() | 0x20 : '?';
    if (has_time_ && (word == "am" || word == "pm")) {
      if (fields_[kHour] > 12) return false;
      fields_[kHour] = std::fmod(fields_[kHour], 12) + (word == "pm" ? 12 : 0);
      return true;
    }
    for (int month = 0; month < 12; ++month) {
      const std::string_view name = kMonthNames[month];
      if (word[0] != (name[0] | 0x20) || word.compare(1, 2, name.substr(1)) != 0) continue;
      month_by_name_ = true;
      fields_[kMonth] = month + 1;
      return true;
    }
    const bool after_number = has_time_ || !numbers_.empty();
    for (const Zone& zone : kZones) {
      if (word != zone.name || !after_number) continue;
      offset_minutes_ = zone.hours * 60;
      return true;
    }
    // A weekday, or any other word, may only come first.
    return !after_number && !is_decimal_digit(peek());
  }

  bool assign_date_numbers() {
    if (numbers_.empty()) return false;
    const bool year_first = numbers_[0].value < 1 || numbers_[0].value > 31;
    std::vector<DatePart> order = month_by_name_ ? std::vector{kDay} : std::vector{kMonth, kDay};
    order.insert(year_first ? order.begin() : order.end(), kYear);
    fields_[kYear] = 2001;
    for (size_t index = 0; index < std::min(order.size(), numbers_.size()); ++index) {
      auto [value, length] = numbers_[index];
      if (order[index] == kYear && length < 4 && value < 100) value += value < 50 ? 2000 : 1900;
      fields_[order[index]] = order[index] == kYear && year_is_negative_ ? -value : value;
    }
    return true;
  }

  double finish() {
    Fields fields = fields_;
    const bool end_of_day = fields[kHour] == 24 && fields[kMinute] + fields[kSecond] + fields[kMillisecond] == 0;
    if (fields[kMonth] < 1 || fields[kMonth] > 12 || fields[kDay] < 1 || fields[kDay] > 31) return NAN;
    if ((fields[kHour] > 23 && !end_of_day) || fields[kMinute] > 59 || fields[kSecond] > 59) return NAN;
    --fields[kMonth];
    const double time = join(fields);
    return clip(offset_minutes_ ? time - *offset_minutes_ * kMsPerMinute : from_local(time));
  }

  struct Number {
    double value;
    size_t length;
  };

  const std::u16string_view text_;
  size_t position_ = 0;
  // The month counts from 1 here.
  Fields fields_ = {0, 1, 1};
  std::optional<double> offset_minutes_;
  std::vector<Number> numbers_;
  bool has_time_ = false;
  bool month_by_name_ = false;
  bool year_is_negative_ = false;
};

}  // namespace

double parse(std::u16string_view text) {
  if (const std::optional<double> time = DateParser(text).parse_iso()) return *time;
  return DateParser(text).parse_loose();
}

}  // namespace seafan::calendar
