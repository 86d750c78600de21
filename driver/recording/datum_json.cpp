#include "driver/recording/datum_json.h"

#include <algorithm>
#include <cmath>

#include "ir/text/spelling.h"
#include "viz/json.h"

namespace seafan {
namespace {

// JSON has only strings for both "@point" the name and "@point" the string, so the second gets this in front.
constexpr char kStringMark = '\'';

bool reads_as_word(std::string_view text) {
  constexpr std::string_view kWords[] = {"none", "undefined", "hole", "NaN", "Infinity", "-Infinity", "-0"};
  return text.starts_with('@') || std::ranges::count(kWords, text);
}

std::string scalar_json(const Datum& datum) {
  if (datum.kind == Datum::Kind::String) {
    const bool needs_mark = reads_as_word(datum.text) || datum.text.starts_with(kStringMark);
    return json_text(needs_mark ? kStringMark + datum.text : datum.text);
  }
  const bool is_number = std::isfinite(parse_double(datum.text).value_or(HUGE_VAL)) && !reads_as_word(datum.text);
  const bool is_keyword = datum.text == "true" || datum.text == "false" || datum.text == "null";
  return is_number || is_keyword ? datum.text : json_text(datum.text);
}

bool is_record(const Datum& datum) { return datum.kind == Datum::Kind::Record; }

bool lists_records(const Datum& datum) {
  return std::ranges::any_of(datum.items, is_record(datum) ? lists_records : is_record);
}

std::string indented_json(const Datum& datum, const std::string& indent) {
  if (datum.is_scalar()) return scalar_json(datum);
  const bool is_tall = lists_records(datum);
  const std::string inner = indent + "  ";
  std::string text;
  for (const Datum& item : datum.items) {
    if (!text.empty()) text += is_tall ? "," : ", ";
    if (is_tall) text += inner;
    if (is_record(datum)) text += json_text(item.key) + ": ";
    text += indented_json(item, inner);
  }
  if (is_tall) text += indent;
  return is_record(datum) ? '{' + text + '}' : '[' + text + ']';
}

// The library tells a reader no positions, so this iterator keeps count of what it has consumed.
struct CountingIterator {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  reference operator*() const { return *at; }
  bool operator==(const CountingIterator& other) const { return at == other.at; }
  CountingIterator& operator++() {
    ++at;
    ++*consumed;
    return *this;
  }

  const char* at;
  size_t* consumed;
};

class DatumBuilder final : public Json::json_sax_t {
 public:
  explicit DatumBuilder(std::string_view text) : text_(text) {}

  Datum build() {
    Json::sax_parse(CountingIterator{text_.begin(), &consumed_}, CountingIterator{text_.end(), &consumed_}, this);
    return std::move(open_[0].items[0]);
  }

  bool null() override { return add(Datum::word("null")); }
  bool boolean(bool truth) override { return add(Datum::word(truth ? "true" : "false")); }
  bool number_integer(int64_t number) override { return add(Datum::word(std::to_string(number))); }
  bool number_unsigned(uint64_t number) override { return add(Datum::word(std::to_string(number))); }
  bool number_float(double, const std::string& text) override { return add(Datum::word(text)); }
  bool binary(binary_t&) override { return false; }
  bool start_object(size_t) override { return open(Datum::Kind::Record); }
  bool start_array(size_t) override { return open(Datum::Kind::List); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool string(std::string& text) override {
    return add(reads_as_word(text) ? Datum::word(text) : Datum::string(text.substr(text.starts_with(kStringMark))));
  }

  bool key(std::string& text) override {
    key_ = text;
    token_start();
    return true;
  }

  bool parse_error(size_t position, const std::string&, const Json::exception& error) override {
    // Its message starts with a code and a position.
    const std::string_view message = error.what();
    const size_t cause = message.find(": ");
    throw InputError{std::min(position - 1, text_.size()),
                     std::string(message.substr(cause == message.npos ? 0 : cause + 2))};
  }

 private:
  size_t token_start() {
    return std::min(text_.find_first_not_of(" \t\r\n,:", std::exchange(token_end_, consumed_)), text_.size());
  }

  Datum placed(Datum datum) {
    datum.key = std::exchange(key_, {});
    datum.offset = token_start();
    return datum;
  }

  bool add(Datum datum) {
    open_.back().items.push_back(placed(std::move(datum)));
    return true;
  }

  bool open(Datum::Kind kind) {
    constexpr size_t kDeepest = 12;
    open_.push_back(placed({kind}));
    if (open_.size() > kDeepest) reject(open_.back(), "brackets are nested too deeply");
    return true;
  }

  bool close() {
    token_start();
    open_[open_.size() - 2].items.push_back(std::move(open_.back()));
    open_.pop_back();
    return true;
  }

  std::string_view text_;
  size_t consumed_ = 0;
  size_t token_end_ = 0;
  std::string key_;
  std::vector<Datum> open_{1};
};

}  // namespace

std::string to_json(const Datum& datum) { return indented_json(datum, "\n") + '\n'; }
Datum parse_json(std::string_view text) { return DatumBuilder(text).build(); }

}  // namespace seafan
