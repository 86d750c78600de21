// Date.parse. The standard gives only the ISO format; the looser ones are read as node reads them, quirks included.
// The text is taken for ISO as far as it is, and the rest for numbers and words in any order.
#include <cmath>
#include <optional>

#include "runtime/builtins/date/calendar.h"
#include "runtime/builtins/date/date_tokens.h"

namespace seafan::calendar {
namespace {

using Kind = DateToken::Kind;

struct Zone {
  std::string_view name;
  int hours;
};
constexpr Zone kZones[] = {{"z", 0},    {"ut", 0},   {"utc", 0},  {"gmt", 0},  {"edt", -4}, {"est", -5},
                           {"cdt", -5}, {"cst", -6}, {"mdt", -6}, {"mst", -7}, {"pdt", -7}, {"pst", -8}};

bool is_month(int number) { return number >= 1 && number <= 12; }
bool is_day(int number) { return number >= 1 && number <= 31; }

// Numbers in the order of the text, with defaults for those that it leaves out.
template <size_t capacity>
struct Numbers {
  bool add(int number) {
    if (count == capacity) return false;
    values[count++] = number;
    return true;
  }

  std::array<int, capacity> values;
  size_t count = 0;
};

struct Offset {
  bool is_utc() const { return hours == 0 && minutes == 0; }

  int sign;
  int hours;
  std::optional<int> minutes;  // none yet, after "+1:"
};

class DateParser {
 public:
  explicit DateParser(FlatView text) : tokens_(text) {}

  double parse() {
    const bool has_iso_date = read_iso_date();
    if (has_iso_date && (at_end() || tokens_.peek().is_word("t"))) {
      is_iso_ = true;
      if (at_end()) offset_ = {1, 0, 0};
      return at_end() || read_iso_time() ? finish() : NAN;
    }
    has_number_ = date_.count > 0;
    while (!at_end()) {
      if (!read_loose_part(tokens_.take())) return NAN;
    }
    return finish();
  }

 private:
  bool at_end() const { return tokens_.peek().kind == Kind::kEnd; }

  std::optional<int> two_digits(int least, int most) {
    const DateToken& token = tokens_.peek();
    if (!token.has_digits(2) || token.number < least || token.number > most) return std::nullopt;
    return tokens_.take().number;
  }

  // YYYY[-MM[-DD]], with the year perhaps as +YYYYYY. What it has read stays, even if it fails.
  bool read_iso_date() {
    const bool is_extended = tokens_.peek().is_sign();
    const int sign = is_extended ? tokens_.take().sign() : 1;
    if (!tokens_.peek().has_digits(is_extended ? 6 : 4)) return false;
    const int year = tokens_.take().number;
    if (sign < 0 && year == 0) return false;
    date_.add(sign * year);
    for (const int most : {12, 31}) {
      if (!tokens_.skip('-')) break;
      const std::optional<int> number = two_digits(1, most);
      if (!number) return false;
      date_.add(*number);
    }
    return true;
  }

  // THH:mm[:ss[.sss]][Z|+HH:mm|+HHmm], up to the end.
  bool read_iso_time() {
    tokens_.take();
    do {
      const std::optional<int> number = two_digits(0, 59);
      if (!number) return false;
      time_.add(*number);
    } while (time_.count < 3 && tokens_.skip(':'));
    if (time_.count == 3 && tokens_.skip('.')) {
      if (time_.values[0] == 24 && tokens_.peek().number > 0) return false;
      if (!read_fraction()) return false;
    }
    return time_.count >= 2 && (at_end() || read_iso_offset()) && at_end();
  }

  bool read_iso_offset() {
    const DateToken first = tokens_.take();
    offset_ = {first.sign(), 0, 0};
    if (!first.is_sign()) return first.is_word("z");
    const DateToken digits = tokens_.take();
    if (digits.has_digits(4)) {
      offset_ = {first.sign(), digits.number / 100, digits.number % 100};
    } else if (digits.has_digits(2) && tokens_.skip(':')) {
      offset_ = {first.sign(), digits.number, two_digits(0, 59)};
    } else {
      return false;
    }
    return offset_->hours < 24 && offset_->minutes.value_or(60) < 60;
  }

  // Ends the time.
  bool read_fraction() {
    if (!tokens_.peek().is_number()) return false;
    time_.add(tokens_.take().thousandths);
    time_.count = time_.values.size();
    return true;
  }

  // As in "Tue, 5 Mar 2024 1:30 PM GMT+0100 (CET)". Most punctuation, and text in parentheses, only separates.
  bool read_loose_part(const DateToken& token) {
    if (token.is_number()) return read_number(token.number);
    if (token.kind == Kind::kWord) return read_word(token);
    if (token.is_sign() && (time_.count > 0 || (offset_ && offset_->is_utc()))) return read_offset(token.sign());
    return !has_number_ || !(token.is_sign() || token.is(')'));
  }

  bool continues_time(int number) const {
    return time_.count > 0 && time_.count < 4 && number < (time_.count == 3 ? 1000 : 60);
  }

  bool read_number(int number) {
    has_number_ = true;
    if (tokens_.skip(':')) {
      if (tokens_.skip(':')) return time_.count == 0 && time_.add(number) && time_.add(0);
      tokens_.skip('.');
      return time_.add(number);
    }
    if (tokens_.skip('.') && continues_time(number)) return time_.add(number) && read_fraction();
    if (offset_ && !offset_->minutes && number < 60) {
      offset_->minutes = number;
      return true;
    }
    if (continues_time(number)) {
      time_.add(number);
      time_.count = time_.values.size();
      const DateToken& next = tokens_.peek();
      return at_end() || next.kind == Kind::kSpace || next.is_word("z") || next.is_sign();
    }
    // This dash joins the parts of a date, so it starts no offset even after a time.
    tokens_.skip('-');
    return date_.add(number);
  }

  bool read_word(const DateToken& word) {
    if (time_.count > 0 && (word.is_word("am") || word.is_word("pm"))) {
      is_afternoon_ = word.is_word("pm");
      return true;
    }
    for (int month = 1; month <= 12; ++month) {
      std::string name(kMonthNames[month - 1]);
      name[0] |= 0x20;
      if (word.start != name) continue;
      named_month_ = month;
      tokens_.skip('-');
      return true;
    }
    for (const Zone& zone : kZones) {
      if (!has_number_ || !word.is_word(zone.name)) continue;
      offset_ = {-1, -zone.hours, 0};
      return true;
    }
    // A weekday, or any other word, may only come first.
    return !has_number_ && !tokens_.peek().is_number();
  }

  // After the sign: H, HH, Hmm or HHmm, or hours and a colon, whose minutes read_number takes.
  bool read_offset(int sign) {
    const DateToken digits = tokens_.peek().is_number() ? tokens_.take() : DateToken();
    if (tokens_.peek().is(':')) {
      offset_ = {sign, digits.number, std::nullopt};
      return true;
    }
    offset_ =
        digits.length <= 2 ? Offset{sign, digits.number, 0} : Offset{sign, digits.number / 100, digits.number % 100};
    return digits.length >= 1 && digits.length <= 4;
  }

  // The year comes first if the first number can be no day; otherwise the order is the American one.
  bool fill_date(Fields& fields) const {
    const auto [first, second, third] = date_.values;
    const bool is_year_first = is_iso_ || !is_day(first);
    std::array parts = is_year_first ? std::array{first, second, third} : std::array{third, first, second};
    if (named_month_)
      parts = is_year_first ? std::array{first, *named_month_, second} : std::array{second, *named_month_, first};
    auto [year, month, day] = parts;
    if (!is_iso_ && year >= 0 && year < 100) year += year < 50 ? 2000 : 1900;
    fields[kYear] = year;
    fields[kMonth] = month - 1;
    fields[kDay] = day;
    return date_.count > 0 && is_month(month) && is_day(day);
  }

  bool fill_time(Fields& fields) const {
    auto [hour, minute, second, millisecond] = time_.values;
    if (is_afternoon_.has_value()) {
      if (hour > 12) return false;
      hour = hour % 12 + (*is_afternoon_ ? 12 : 0);
    }
    std::ranges::copy(std::array{hour, minute, second, millisecond}, fields.begin() + kHour);
    if (hour == 24) return minute == 0 && second == 0 && millisecond == 0;
    return hour < 24 && minute < 60 && second < 60 && millisecond < 1000;
  }

  double finish() const {
    Fields fields = {};
    if (!fill_date(fields) || !fill_time(fields)) return NAN;
    if (!offset_) return clip(from_local(join(fields)));
    const double minutes = offset_->hours * 60.0 + offset_->minutes.value_or(0);
    return minutes * 60 > INT32_MAX ? NAN : clip(join(fields) - offset_->sign * minutes * kMsPerMinute);
  }

  DateTokens tokens_;
  Numbers<3> date_ = {{1, 1, 1}};
  Numbers<4> time_ = {};
  std::optional<int> named_month_;  // from 1
  std::optional<bool> is_afternoon_;
  std::optional<Offset> offset_;
  bool is_iso_ = false;
  bool has_number_ = false;
};

}  // namespace

double parse(const FlatView& text) { return DateParser(text).parse(); }

}  // namespace seafan::calendar
