// A parsed regular expression.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "runtime/regexp/char_set.h"
#include "runtime/regexp/flags.h"

namespace seafan::regexp {

inline constexpr int kMaxNesting = 1000;
inline constexpr int kMaxCaptures = 32767;
// No string is this long, so larger counts mean the same.
inline constexpr int32_t kUnbounded = INT32_MAX;

struct Term {
  enum class Kind : uint8_t {
    kCharacter,  // one of `set`, or, if `negated`, any other
    kSequence,
    kAlternation,
    kCapture,        // group number `group` around body()
    kRepeat,         // body() from `min` to `max` times
    kBackreference,  // to `group`
    kStart,          // ^
    kEnd,            // $
    kWordBoundary,   // \b, or \B if `negated`
    kLookahead,
    kLookbehind,
  };

  const Term& body() const { return children.front(); }
  bool is_lookaround() const { return kind == Kind::kLookahead || kind == Kind::kLookbehind; }

  Kind kind;
  bool negated = false;
  bool greedy = true;
  // Of a term with no children: `i` and `m` as they stand there, after any modifiers such as (?i:…).
  bool ignore_case = false;
  bool multiline = false;
  int32_t min = 0;
  int32_t max = 0;
  int32_t group = 0;
  // Of a repeat: the groups inside it are [first_inner_group, end_inner_group).
  int32_t first_inner_group = 0;
  int32_t end_inner_group = 0;
  CharSet set;
  std::vector<Term> children;
};

struct GroupName {
  std::u16string name;
  int32_t group;
  bool is_repeated = false;  // an earlier group has it too, in another alternative
};

struct Pattern {
  bool has(Flag flag) const { return flags & flag; }
  // What a kCharacter term accepts, with `i` and negation applied.
  CharSet accepted_by(const Term& character) const;
  CharSet word_characters(bool ignore_case) const { return regexp::word_characters(has(kByCodePoint) && ignore_case); }

  Term root;
  Flags flags = 0;
  // Counts group 0, the whole match.
  int32_t group_count = 1;
  // How deep its groups, and under `v` its classes, are nested.
  int depth = 0;
  std::vector<GroupName> names;
};

// The pattern, or the whole message of its SyntaxError.
std::variant<Pattern, std::string> parse_pattern(std::u16string_view source, Flags flags);

}  // namespace seafan::regexp
