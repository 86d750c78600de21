#include "driver/prover/smt_lib.h"

#include <fmt/args.h>
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <set>
#include <sstream>
#include <unordered_map>

namespace seafan::prover {
namespace {

class ScriptWriter {
 public:
  explicit ScriptWriter(Encoding encoding) : encoding_(encoding) {}

  std::string write(const Truth& truth) {
    bool has_floats = false;
    std::string questions;
    for (const Term& term : parts_of(truth)) {
      const std::string& text = texts_[term.identity()] = text_of(term);
      if (term->is_unknown()) questions += fmt::format("(get-value ({}))\n", text);
      has_floats |= term->sort == Sort::Float;
    }
    const char* logic = encoding_ == Encoding::Integers ? "QF_NIA"
                        : !functions_.empty()           ? "ALL"
                        : has_floats                    ? "QF_BVFP"
                                                        : "QF_BV";
    return fmt::format("(set-option :produce-models true)\n(set-logic {})\n{}(assert {})\n(check-sat)\n{}", logic,
                       body_, texts_[truth.identity()], questions);
  }

 private:
  std::string sort_of(const Term& term) const {
    if (term->sort != Sort::Integer) return term->sort == Sort::Truth ? "Bool" : "Float64";
    return encoding_ == Encoding::Bits ? fmt::format("(_ BitVec {})", term->width) : "Int";
  }

  std::string declare(const Term& term) {
    std::string name = fmt::format("t{}", name_count_++);
    body_ += fmt::format("(declare-const {} {})\n", name, sort_of(term));
    if (term->sort == Sort::Integer && encoding_ == Encoding::Integers)
      body_ += fmt::format("(assert (and (<= (- {1:.0f}) {0}) (< {0} {1:.0f})))\n", name, std::exp2(term->width - 1));
    return name;
  }

  std::string filled(std::string_view pattern, const Term& term, std::string_view itself = "") {
    fmt::dynamic_format_arg_store<fmt::format_context> operands;
    for (const Term& operand : term->operands) operands.push_back(texts_[operand.identity()]);
    operands.push_back(itself);
    return fmt::vformat(pattern, operands);
  }

  // A short term is written out wherever it is used, and a long one gets a name.
  std::string text_of(const Term& term) {
    constexpr size_t kLongestInline = 100;
    if (term->is_unknown()) return declare(term);
    if (term->is_implicit) {
      std::string name = declare(term);
      body_ += fmt::format("(assert {})\n", filled(term->in_bits, term, name));
      return name;
    }
    if (term->is_opaque && functions_.insert(term->in_bits).second)
      body_ += fmt::format("(declare-fun {} (Float64 Float64) Float64)\n", term->in_bits);
    std::string text = term->is_opaque ? filled('(' + term->in_bits + " {0} {1})", term)
                                       : filled(encoding_ == Encoding::Bits ? term->in_bits : term->in_integers, term);
    if (text.size() <= kLongestInline) return text;
    std::string& name = names_[text];
    if (name.empty()) {
      name = fmt::format("t{}", name_count_++);
      body_ += fmt::format("(define-fun {} () {} {})\n", name, sort_of(term), text);
    }
    return name;
  }

  Encoding encoding_;
  std::string body_;
  size_t name_count_ = 0;
  std::unordered_map<const Operation*, std::string> texts_;
  std::unordered_map<std::string, std::string> names_;
  std::set<std::string> functions_;
};

// Reads such as true, (- 5), #x0f, (fp #b0 #b10000000000 #x8000000000000) or (_ -oo 11 53), without the parentheses.
uint64_t read_value(std::span<const std::string> words, Sort sort) {
  static const std::map<std::string, double> kSpecial = {
      {"+zero", 0.0}, {"-zero", -0.0}, {"+oo", HUGE_VAL}, {"-oo", -HUGE_VAL}, {"NaN", NAN}};
  if (sort == Sort::Truth) return words[0] == "true";
  if (words.size() > 1 && kSpecial.contains(words[1])) return std::bit_cast<uint64_t>(kSpecial.at(words[1]));
  if (sort == Sort::Integer && words[0][0] != '#') {
    const uint64_t magnitude = std::strtoull(words.back().c_str(), nullptr, 10);
    return words[0] == "-" ? -magnitude : magnitude;
  }
  uint64_t bits = 0;
  int width = 0;
  for (const std::string& word : words) {
    if (word[0] != '#') continue;
    const int digit_width = word[1] == 'x' ? 4 : 1;
    for (const char digit : word.substr(2)) {
      bits = bits << digit_width | (digit <= '9' ? digit - '0' : (digit | 0x20) - 'a' + 10);
      width += digit_width;
    }
  }
  const int spare = std::clamp(64 - width, 0, 63);
  return static_cast<uint64_t>(static_cast<int64_t>(bits << spare) >> spare);
}

}  // namespace

bool fits_integers(const Truth& truth) {
  return std::ranges::none_of(parts_of(truth), [](const Term& term) {
    return term->sort == Sort::Float || (term->in_integers.empty() && !term->is_unknown());
  });
}

std::string write_script(const Truth& truth, Encoding encoding) { return ScriptWriter(encoding).write(truth); }

std::optional<Assignment> read_assignment(std::string_view answer, const Truth& truth) {
  std::string spaced(answer);
  std::ranges::replace_if(spaced, [](char letter) { return letter == '(' || letter == ')'; }, ' ');
  std::istringstream stream(spaced);
  // Each value follows its unknown's name.
  std::vector<std::vector<std::string>> values;
  for (std::string word; stream >> word;) {
    if (word[0] == 't' && std::isdigit(word[1])) {
      values.emplace_back();
    } else if (!values.empty()) {
      values.back().push_back(word);
    }
  }
  Assignment assignment;
  auto next = values.begin();
  for (const Term& term : parts_of(truth)) {
    if (!term->is_unknown()) continue;
    if (next == values.end() || next->empty()) return std::nullopt;
    const uint64_t bits = read_value(*next++, term->sort);
    assignment.set(term,
                   term->sort == Sort::Float ? Scalar(std::bit_cast<double>(bits)) : Wide{static_cast<int64_t>(bits)});
  }
  return assignment;
}

}  // namespace seafan::prover
