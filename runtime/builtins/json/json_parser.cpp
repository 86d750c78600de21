// Reads JSON straight from a string's characters.
#include <array>

#include "runtime/builtins/builtin.h"
#include "runtime/builtins/json/json.h"
#include "runtime/builtins/json/json_strings.h"
#include "runtime/builtins/number/decimal_prefix.h"
#include "runtime/objects/string_builder.h"
#include "runtime/operations/properties.h"
#include "support/characters.h"
#include "support/text_scan.h"

namespace seafan {
namespace {

// Beyond this, an object is more likely a table than a record, and gets no shape of its own.
constexpr size_t kMaxRecordProperties = 128;
constexpr int kExactDigits = 15;
constexpr char32_t kEndOfText = 0x110000;

std::string quote_around(Runtime& rt, String* text, uint32_t position) {
  constexpr uint32_t kContext = 10;
  const bool is_short = text->length() <= 4 * kContext;
  const bool cut_start = !is_short && position >= kContext;
  const bool cut_end = !is_short && position + kContext < text->length();
  String* excerpt =
      text->substring(rt, cut_start ? position - kContext : 0, cut_end ? position + kContext : text->length());
  return fmt::format("{}\"{}\"{}", cut_start ? "..." : "", excerpt->to_utf8(), cut_end ? "..." : "");
}

template <class Char>
class JsonParser {
 public:
  JsonParser(Runtime& rt, String* source, std::span<const Char> text, JsonSources* sources)
      : rt_(rt),
        source_(source),
        sources_(sources),
        begin_(text.data()),
        next_(begin_),
        end_(begin_ + text.size()),
        stack_(rt.heap) {
    stack_.reserve(64);
  }

  Value parse_whole() {
    const Value value = JS_TRY(parse_value());
    if (peek_token() != kEndOfText) return fail("Unexpected non-whitespace character after");
    return value;
  }

 private:
  char32_t peek() const { return next_ < end_ ? *next_ : kEndOfText; }
  uint32_t position() const { return next_ - begin_; }
  bool eat(char32_t c) { return peek() == c && ++next_; }

  char32_t peek_token() {
    const auto is_no_blank = [](auto unit) { return unit != ' ' && unit != '\n' && unit != '\r' && unit != '\t'; };
    if (peek() <= ' ') next_ = scan_until(next_, end_, is_no_blank);
    return peek();
  }
  bool eat_token(char32_t c) { return peek_token() == c && ++next_; }

  Thrown fail(const char* what) {
    return throw_error(rt_, Builtin::SyntaxError, "{} JSON at position {}", what, position());
  }

  Thrown fail_unexpected() {
    if (peek() == kEndOfText) return throw_error(rt_, Builtin::SyntaxError, "Unexpected end of JSON input");
    if (peek() == '"') return fail("Unexpected string in");
    if (peek() == '-' || is_decimal_digit(peek())) return fail("Unexpected number in");
    // What String() makes of values that were never JSON.
    for (const char* stray : {"undefined", "NaN", "Infinity", "[object Object]"}) {
      if (std::equal(begin_, end_, stray, stray + std::strlen(stray))) {
        return throw_error(rt_, Builtin::SyntaxError, "\"{}\" is not valid JSON", stray);
      }
    }
    const std::string token = String::from_code_unit(rt_, peek())->to_utf8();
    return throw_error(rt_, Builtin::SyntaxError, "Unexpected token '{}', {} is not valid JSON", token,
                       quote_around(rt_, source_, position()));
  }

  Value parse_value(String* name = nullptr) { return sources_ ? parse_and_list_value(name) : parse_bare_value(); }

  [[gnu::noinline]] Value parse_and_list_value(String* name) {
    const size_t index = sources_->places.size();
    peek_token();
    sources_->places.push_back({.begin = position()});
    sources_->names.push_back(name);
    sources_->values.push_back(Value::undefined());
    const Value value = JS_TRY(parse_bare_value());
    sources_->places[index].end = position();
    sources_->places[index].after = sources_->places.size();
    return sources_->values[index] = value;
  }

  Value parse_bare_value() {
    switch (peek_token()) {
      case '"': return JS_TRY(parse_string());
      case '{':
      case '[': return parse_nested();
      case '-':
      case '0' ... '9': return parse_number();
      case 't': return parse_word("true", Value::boolean(true));
      case 'f': return parse_word("false", Value::boolean(false));
      case 'n': return parse_word("null", Value::null());
      default: return fail_unexpected();
    }
  }

  Value parse_word(std::string_view word, Value meaning) {
    for (const char letter : word) {
      if (!eat(letter)) return fail_unexpected();
    }
    return meaning;
  }

  bool skip_digits() {
    const Char* start = next_;
    while (is_decimal_digit(peek())) ++next_;
    return next_ != start;
  }

  // The digits up to next_ and the power of ten are both exact, so the division is the only rounding.
  double short_decimal(const Char* digits, const Char* point) const {
    int64_t integer = 0, scale = 1;
    for (; digits < point; ++digits) integer = integer * 10 + (*digits - '0');
    if (point == next_) return static_cast<double>(integer);
    for (++digits; digits < next_; ++digits, scale *= 10) integer = integer * 10 + (*digits - '0');
    return static_cast<double>(integer) / static_cast<double>(scale);
  }

  Value parse_number() {
    const Char* start = next_;
    const bool negative = eat('-');
    const Char* digits = next_;
    if (eat('0')) {
      if (is_decimal_digit(peek())) return fail_unexpected();
    } else if (!skip_digits()) {
      return fail("No number after minus sign in");
    }
    const Char* point = next_;
    if (eat('.') && !skip_digits()) return fail("Unterminated fractional number in");
    if (next_ - digits <= kExactDigits && (peek() | 0x20) != 'e') {
      const double magnitude = short_decimal(digits, point);
      return Value::number(rt_, negative ? -magnitude : magnitude);
    }
    if (eat('e') || eat('E')) {
      if (!eat('+')) eat('-');
      if (!skip_digits()) return fail("Exponent part is missing a number in");
    }
    return Value::number(rt_, decimal_prefix(std::span(start, next_)));
  }

  // Up to a quote, a backslash, a control character or the end.
  std::span<const Char> take_plain_run() {
    const Char* start = std::exchange(next_, scan_until(next_, end_, needs_json_escape));
    return {start, next_};
  }

  static auto as_text(std::span<const Char> run) {
    using TextChar = std::conditional_t<sizeof(Char) == 1, char, char16_t>;
    return std::basic_string_view(reinterpret_cast<const TextChar*>(run.data()), run.size());
  }

  // A copy rather than a slice, so that a kept value does not keep the whole text alive.
  String* copy_of(std::span<const Char> run) {
    if constexpr (sizeof(Char) == 1) {
      return String::from_latin1(rt_, as_text(run));
    } else {
      return String::from_utf16(rt_, as_text(run));
    }
  }

  Maybe<String*> parse_string(bool is_name = false) {
    ++next_;
    const std::span<const Char> run = take_plain_run();
    if (eat('"')) return is_name ? name_for(run) : copy_of(run);
    return parse_escaped_string(run, is_name);
  }

  // The same few names come again and again.
  String* name_for(std::span<const Char> run) {
    if (run.empty()) return rt_.empty_string;
    String*& recent = recent_names_[(run.size() * 11 + run.front() * 3 + run.back()) % recent_names_.size()];
    const auto is_same = [run](auto units) {
      return std::equal(units.begin(), units.end(), run.begin(), run.end(), std::equal_to());
    };
    if (!recent || !recent->flatten(rt_).visit(is_same)) recent = String::intern(rt_, as_text(run));
    return recent;
  }

  [[gnu::noinline]] Maybe<String*> parse_escaped_string(std::span<const Char> run, bool is_name) {
    StringBuilder text(rt_);
    text.append(run);
    while (!eat('"')) {
      if (peek() == kEndOfText) return fail("Unterminated string in");
      if (!eat('\\')) return fail("Bad control character in string literal in");
      text.append(JS_TRY(parse_escape()));
      text.append(take_plain_run());
    }
    String* string = JS_TRY(text.finish());
    return is_name ? string->intern(rt_) : string;
  }

  Maybe<char16_t> parse_escape() {
    if (peek() == kEndOfText) return fail_unexpected();
    if (eat('u')) {
      char16_t unit = 0;
      for (int count = 0; count < 4; ++count, ++next_) {
        if (digit_value(peek()) >= 16) return fail("Bad Unicode escape in");
        unit = unit * 16 + digit_value(peek());
      }
      return unit;
    }
    const size_t found = std::u16string_view(u"\"\\/bfnrt").find(peek());
    if (found == std::u16string_view::npos) return fail("Bad escaped character in");
    ++next_;
    return u"\"\\/\b\f\n\r\t"[found];
  }

  // The members wait on stack_, so that their container is made once, in its final size.
  [[gnu::noinline]] Value parse_nested() {
    if (++depth_ > kMaxJsonNesting) {
      return throw_range_error(rt_, "JSON is nested more than {} deep at position {}", kMaxJsonNesting, position());
    }
    JS_TRY(check_stack(rt_));
    const size_t base = stack_.size();
    const bool is_object = *next_++ == '{';
    JS_TRY(is_object ? parse_properties() : parse_elements());
    const Arguments members(stack_.data() + base, stack_.size() - base);
    const Value container = is_object ? make_object(members) : JSArray::from_values(rt_, members);
    stack_.resize(base);
    --depth_;
    return container;
  }

  Status parse_elements() {
    if (eat_token(']')) return Done{};
    do {
      stack_.push_back(JS_TRY(parse_value()));
    } while (eat_token(','));
    if (!eat(']')) return fail("Expected ',' or ']' after array element in");
    return Done{};
  }

  Status parse_properties() {
    if (eat_token('}')) return Done{};
    if (peek() != '"') return fail("Expected property name or '}' in");
    do {
      if (peek_token() != '"') return fail("Expected double-quoted property name in");
      stack_.push_back(JS_TRY(parse_string(true)));
      if (!eat_token(':')) return fail("Expected ':' after property name in");
      stack_.push_back(JS_TRY(parse_value(stack_.back().template as<String>())));
    } while (eat_token(','));
    if (!eat('}')) return fail("Expected ',' or '}' after property value in");
    return Done{};
  }

  // From names and values in turn.
  Value make_object(Arguments members) {
    if (members.size() / 2 <= kMaxRecordProperties) return make_record(rt_, members);
    JSObject* table = JSObject::make_with_prototype(rt_, nullptr);
    for (size_t index = 0; index < members.size(); index += 2) {
      table->put(rt_, PropertyKey::from_string(rt_, members[index].as<String>()), members[index + 1]);
    }
    JS_TRY(table->set_prototype_of(rt_, rt_.prototype(Builtin::Object), OnRefusal::Throw));
    return table;
  }

  Runtime& rt_;
  String* const source_;
  JsonSources* const sources_;
  const Char* const begin_;
  const Char* next_;
  const Char* const end_;
  ValueVector stack_;
  size_t depth_ = 0;
  std::array<String*, 64> recent_names_{};  // the parser is on the stack, which keeps them alive
};

}  // namespace

Value parse_json(Runtime& rt, String* text, JsonSources* sources) {
  return text->flatten(rt).visit([&](auto units) { return JsonParser(rt, text, units, sources).parse_whole(); });
}

}  // namespace seafan
