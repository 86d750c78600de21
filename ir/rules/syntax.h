// A line of a rule file, split into its parts. Nothing has been looked up yet.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "ir/text/datum.h"

namespace seafan::rules {

struct Syntax {
  enum class Kind : uint8_t {
    Name,      // x, true
    Number,    // 12, 0xff, 0.5, NaN; in a term, with its sign
    Call,      // Int32Add<1>(a, b), log2(n)
    Operator,  // a + b, -a
    Constant,  // #n, #(n + 1)
  };

  Kind kind = Kind::Name;
  std::string_view text;
  size_t offset = 0;  // in the file
  double number = 0;
  bool is_integer = false;  // by its spelling
  std::vector<Syntax> operands;
  std::vector<Syntax> parameters;  // the alternatives of <Smi|String>

  Datum word() const { return {.text = std::string(text), .offset = offset}; }
};

struct RuleSyntax {
  std::string_view name;
  std::string_view text;
  Syntax pattern;
  std::optional<Syntax> condition;
  Syntax replacement;
};

// Empty for a blank line or a comment. The line begins at `offset` in its file. Throws an InputError.
std::optional<RuleSyntax> parse_line(std::string_view line, size_t offset);

}  // namespace seafan::rules
