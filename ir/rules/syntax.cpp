#include "ir/rules/syntax.h"

#include <algorithm>
#include <cctype>
#include <cmath>

#include "support/numbers.h"

namespace seafan::rules {
namespace {

using Kind = Syntax::Kind;

// It bounds the depth of every walk over a rule.
constexpr size_t kMaxRuleLength = 1000;

struct BinaryOperator {
  std::string_view text;
  int precedence;
};

constexpr int kComparison = 3;
// Each comes before those that it begins with.
constexpr BinaryOperator kBinaryOperators[] = {{"||", 1},
                                               {"&&", 2},
                                               {"===", kComparison},
                                               {"!==", kComparison},
                                               {"==", kComparison},
                                               {"!=", kComparison},
                                               {">>>", 7},
                                               {">>", 7},
                                               {"<<", 7},
                                               {"<=", kComparison},
                                               {">=", kComparison},
                                               {"<", kComparison},
                                               {">", kComparison},
                                               {"|", 4},
                                               {"^", 5},
                                               {"&", 6},
                                               {"+", 8},
                                               {"-", 8},
                                               {"*", 9},
                                               {"/", 9},
                                               {"%", 9}};

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
bool is_word_letter(char letter) { return std::isalnum(static_cast<unsigned char>(letter)) || letter == '_'; }

class LineParser {
 public:
  LineParser(std::string_view line, size_t offset)
      : text_(line.substr(0, std::min(line.find(';'), line.find("//")))), offset_(offset) {}

  std::optional<RuleSyntax> parse() {
    if (rest().empty()) return std::nullopt;
    const size_t begin = at_;
    if (rest().size() > kMaxRuleLength) fail(fmt::format("a rule may be at most {} bytes long", kMaxRuleLength));
    if (!accept_word("rule")) unexpected("a whole rule, as in 'rule NAME: PATTERN => REPLACEMENT'");
    RuleSyntax rule;
    rule.name = take_while([](char letter) { return is_word_letter(letter) || letter == '-'; });
    if (rule.name.empty()) unexpected("the rule's name");
    expect(":", "':' after the rule's name");
    rule.pattern = parse_term();
    if (accept_word("if")) rule.condition = parse_expression();
    expect("=>", rule.condition ? "an operator or '=>'" : "'if' or '=>'");
    rule.replacement = parse_term();
    rule.text = text_.substr(begin, end_of_token_ - begin);
    if (accept_word("if")) throw InputError{offset_ + at_ - 2, "the condition goes before the '=>'"};
    if (!rest().empty()) unexpected("the end of the rule");
    return rule;
  }

 private:
  Syntax parse_term() {
    if (accept("#")) {
      const std::string_view sign = last_token(1);
      return combine(Kind::Constant, sign, {parse_unary()});
    }
    if (accept("-")) {
      const size_t sign = at_ - 1;
      Syntax number = parse_word("a number");
      if (number.kind != Kind::Number) reject(number.word(), "expected a number; a constant is computed as in #(-n)");
      number.number = -number.number;
      number.offset = offset_ + sign;
      number.text = text_.substr(sign, at_ - sign);
      return number;
    }
    Syntax term = parse_word("an op, a variable or a constant");
    if (term.kind != Kind::Name) return term;
    if (accept("<")) {
      term.kind = Kind::Call;
      do {
        term.parameters.push_back(rest().starts_with('-') ? parse_term() : parse_word("a parameter"));
      } while (accept("|"));
      expect(">", "'>' after the parameter");
    }
    if (accept("(")) parse_arguments(term, [this] { return parse_term(); });
    return term;
  }

  Syntax parse_expression(int least_precedence = 1) {
    Syntax left = parse_unary();
    std::optional<Syntax> last_compared;
    while (const BinaryOperator* binary = peek_operator(least_precedence)) {
      accept(binary->text);
      const std::string_view sign = last_token(binary->text.size());
      Syntax right = parse_expression(binary->precedence + 1);
      const bool compares = binary->precedence == kComparison;
      if (compares && last_compared) {
        left = combine(Kind::Operator, sign, {std::move(left), combine(Kind::Operator, sign, {*last_compared, right})});
        left.text = "&&";
      } else {
        left = combine(Kind::Operator, sign, {std::move(left), right});
      }
      last_compared = compares ? std::optional(std::move(right)) : std::nullopt;
    }
    return left;
  }

  Syntax parse_unary() {
    if (accept("!") || accept("-") || accept("~")) {
      const std::string_view sign = last_token(1);
      return combine(Kind::Operator, sign, {parse_unary()});
    }
    if (accept("#")) return parse_unary();
    if (accept("(")) {
      Syntax inner = parse_expression();
      expect(")", "an operator or ')'");
      return inner;
    }
    Syntax operand = parse_word("a variable, a number or '('");
    if (operand.kind == Kind::Name && accept("(")) parse_arguments(operand, [this] { return parse_expression(); });
    return operand;
  }

  void parse_arguments(Syntax& call, auto parse_argument) {
    call.kind = Kind::Call;
    if (accept(")")) return;
    do {
      call.operands.push_back(parse_argument());
    } while (accept(","));
    expect(")", "',' or ')'");
  }

  Syntax parse_word(std::string_view wanted) {
    if (!rest().empty() && is_digit(rest()[0])) return parse_number();
    const std::string_view name = take_while(is_word_letter);
    if (name.empty()) unexpected(wanted);
    Syntax word = combine(Kind::Name, name, {});
    if (name != "NaN" && name != "Infinity") return word;
    word.kind = Kind::Number;
    word.number = name == "NaN" ? NAN : HUGE_VAL;
    return word;
  }

  Syntax parse_number() {
    const bool is_hexadecimal = rest().starts_with("0x") || rest().starts_with("0X");
    const auto continues = [&](const char& letter) {
      const bool is_exponent_sign = (letter == '-' || letter == '+') && std::tolower((&letter)[-1]) == 'e';
      return is_word_letter(letter) || letter == '.' || (is_exponent_sign && !is_hexadecimal);
    };
    Syntax number = combine(Kind::Number, take_while(continues), {});
    number.number = string_to_number(std::u16string(number.text.begin(), number.text.end()));
    if (std::isnan(number.number)) reject(number.word(), "'{}' is not a number", number.text);
    number.is_integer =
        number.number <= kMaxSafeInteger && (is_hexadecimal || number.text.find_first_of(".eE") == number.text.npos);
    return number;
  }

  Syntax combine(Kind kind, std::string_view token, std::vector<Syntax> operands) const {
    return {.kind = kind,
            .text = token,
            .offset = offset_ + (token.data() - text_.data()),
            .operands = std::move(operands)};
  }

  const BinaryOperator* peek_operator(int least_precedence) {
    const std::string_view ahead = rest();
    for (const BinaryOperator& binary : kBinaryOperators) {
      if (ahead.starts_with(binary.text)) return binary.precedence >= least_precedence ? &binary : nullptr;
    }
    return nullptr;
  }

  // From the next letter that is no space. Pasted text brings no-break spaces.
  std::string_view rest() {
    for (;;) {
      const std::string_view ahead = text_.substr(at_);
      if (ahead.empty() || (ahead[0] > ' ' && ahead[0] <= '~')) return ahead;
      const auto space = std::ranges::find_if(kSpaces, [&](std::string_view one) { return ahead.starts_with(one); });
      if (space == std::end(kSpaces)) return ahead;
      at_ += space->size();
    }
  }

  std::string_view take_while(auto belongs) {
    const std::string_view ahead = rest();
    return take(std::ranges::find_if_not(ahead, belongs) - ahead.begin());
  }

  std::string_view take(size_t length) {
    end_of_token_ = at_ += length;
    return last_token(length);
  }

  std::string_view last_token(size_t length) const { return text_.substr(end_of_token_ - length, length); }
  bool accept(std::string_view token) { return rest().starts_with(token) && !take(token.size()).empty(); }

  bool accept_word(std::string_view word) {
    return !(rest().size() > word.size() && is_word_letter(rest()[word.size()])) && accept(word);
  }

  void expect(std::string_view token, std::string_view wanted) {
    if (!accept(token)) unexpected(wanted);
  }

  [[noreturn]] void unexpected(std::string_view wanted) {
    fail(fmt::format("expected {}{}", wanted, rest().empty() ? ", but the line ends" : ""));
  }

  [[noreturn]] void fail(std::string message) const { throw InputError{offset_ + at_, std::move(message)}; }

  static constexpr std::string_view kSpaces[] = {" ", "\t", "\r", "\u00a0", "\u202f", "\u200b", "\u3000", "\ufeff"};

  std::string_view text_;
  size_t offset_;
  size_t at_ = 0;
  size_t end_of_token_ = 0;
};

}  // namespace

std::optional<RuleSyntax> parse_line(std::string_view line, size_t offset) { return LineParser(line, offset).parse(); }

}  // namespace seafan::rules
