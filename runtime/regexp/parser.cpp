// Parses JavaScript's pattern syntax, with the leniencies of Annex B when there is no `u` flag.
#include <unicode/uchar.h>
#include <unicode/utf16.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "runtime/regexp/class_set.h"
#include "runtime/regexp/nesting.h"
#include "runtime/regexp/pattern.h"
#include "runtime/regexp/validate.h"
#include "support/characters.h"
#include "support/unicode.h"

namespace seafan::regexp {
namespace {

using Kind = Term::Kind;

constexpr char32_t kEndOfPattern = kMaxCodePoint + 1;

bool is_octal_digit(char32_t c) { return c >= '0' && c <= '7'; }
bool is_one_of(char32_t c, std::string_view list) { return c < 0x80 && list.find(c) != std::string_view::npos; }

Term character_term(CharSet set, bool negated = false) {
  return {.kind = Kind::kCharacter, .negated = negated, .set = std::move(set)};
}

Term around(Term wrapper, Term body) {
  wrapper.children.push_back(std::move(body));
  return wrapper;
}

Term unwrap_single(Term list) { return list.children.size() == 1 ? std::move(list.children.front()) : std::move(list); }

// After an error the parser stands at the end of the source, so that every loop ends by itself.
class Parser {
 public:
  Parser(std::u16string_view source, Flags flags) : source_(source), unicode_(flags & kByCodePoint), flags_(flags) {
    pattern_.flags = flags;
    scan_for_groups();
  }

  Pattern parse() {
    if (!stack_has_room_for(pattern_.depth)) fail("Stack overflow");
    pattern_.root = parse_disjunction();
    if (!at_end()) fail("Unmatched ')'");
    if (!referenced_names_.empty()) resolve_named_references(pattern_.root);
    return std::move(pattern_);
  }

  const char* error() const { return error_; }

 private:
  // One character, which may bound a range, or the set of an escape such as \d, which may not.
  struct ClassAtom {
    CharSet set;
    std::optional<char32_t> single;
  };

  // The groups of an unfinished disjunction's earlier alternatives, which cannot match together with what comes now.
  struct GroupRange {
    int32_t begin;
    int32_t end;
  };

  bool at_end() const { return position_ >= source_.size(); }
  char32_t peek(size_t ahead = 0) const {
    return position_ + ahead < source_.size() ? source_[position_ + ahead] : kEndOfPattern;
  }

  bool eat(std::u16string_view text) {
    if (!source_.substr(position_).starts_with(text)) return false;
    position_ += text.size();
    return true;
  }

  char32_t next(bool join_surrogates) {
    if (at_end()) return kEndOfPattern;
    const char32_t unit = source_[position_++];
    if (!join_surrogates || !U16_IS_LEAD(unit) || !U16_IS_TRAIL(peek())) return unit;
    return U16_GET_SUPPLEMENTARY(unit, source_[position_++]);
  }

  void fail(const char* reason) {
    if (!error_) error_ = reason;
    position_ = source_.size();
  }

  // What \1 and \k mean depends on groups that may open later, and the depth is needed before any recursion.
  void scan_for_groups() {
    bool in_class = false;
    const bool classes_nest = pattern_.has(kUnicodeSets);
    for (int depth = 0; !at_end(); ++position_) {
      const char32_t c = peek();
      if (!in_class) depth += (c == '(') - (c == ')');
      if (classes_nest) depth += (c == '[') - (c == ']');
      pattern_.depth = std::clamp(depth, pattern_.depth, kMaxNesting);
      if (c == '\\') ++position_;
      if (c == '[' || c == ']') in_class = c == '[';
      if (c != '(' || in_class) continue;
      const bool named = peek(1) == '?' && peek(2) == '<' && peek(3) != '=' && peek(3) != '!';
      has_named_groups_ |= named;
      total_groups_ += named || peek(1) != '?';
    }
    position_ = 0;
  }

  // Until now a named reference has held the complement of its index in referenced_names_.
  void resolve_named_references(Term& term) {
    for (Term& child : term.children) resolve_named_references(child);
    if (term.kind != Kind::kBackreference || term.group >= 0) return;
    const auto found = groups_by_name_.find(referenced_names_[~term.group]);
    if (found == groups_by_name_.end()) return fail("Invalid named capture referenced");
    term.group = found->second.front();
    if (found->second.size() == 1) return;
    // At most one of them has matched, and a reference to the others takes no text.
    Term sequence{.kind = Kind::kSequence};
    for (const int32_t group : found->second) sequence.children.emplace_back(term).group = group;
    term = std::move(sequence);
  }

  Term parse_disjunction() {
    Term alternation{.kind = Kind::kAlternation};
    excluded_groups_.push_back({pattern_.group_count, pattern_.group_count});
    do {
      excluded_groups_.back().end = pattern_.group_count;
      Term sequence{.kind = Kind::kSequence};
      while (!at_end() && peek() != '|' && peek() != ')') sequence.children.push_back(parse_term());
      alternation.children.push_back(unwrap_single(std::move(sequence)));
    } while (eat(u"|"));
    excluded_groups_.pop_back();
    return unwrap_single(std::move(alternation));
  }

  // For what holds no group.
  Term with_modifiers(Term term) const {
    term.ignore_case = flags_ & kIgnoreCase;
    term.multiline = flags_ & kMultiline;
    for (Term& child : term.children) child = with_modifiers(std::move(child));
    return term;
  }

  Term parse_term() {
    if (eat(u"^")) return with_modifiers({.kind = Kind::kStart});
    if (eat(u"$")) return with_modifiers({.kind = Kind::kEnd});
    if (eat(u"\\b")) return with_modifiers({.kind = Kind::kWordBoundary});
    if (eat(u"\\B")) return with_modifiers({.kind = Kind::kWordBoundary, .negated = true});

    const bool opens_lookahead = peek() == '(' && peek(1) == '?' && is_one_of(peek(2), "=!");
    const bool opens_lookbehind = peek() == '(' && peek(1) == '?' && peek(2) == '<' && is_one_of(peek(3), "=!");
    Term repeat{.kind = Kind::kRepeat, .first_inner_group = pattern_.group_count};
    Term atom = eat(u"(") ? parse_group() : with_modifiers(parse_atom());
    if (!parse_quantifier(repeat)) return atom;
    if (opens_lookbehind || (opens_lookahead && unicode_)) fail("Invalid quantifier");
    repeat.end_inner_group = pattern_.group_count;
    return around(std::move(repeat), std::move(atom));
  }

  bool parse_quantifier(Term& repeat) {
    if (is_one_of(peek(), "*+?")) {
      const char32_t sign = next(false);
      repeat.min = sign == '+';
      repeat.max = sign == '?' ? 1 : kUnbounded;
    } else if (!parse_braces(repeat)) {
      if (unicode_ && peek() == '{') fail("Incomplete quantifier");
      return false;
    }
    if (repeat.max < repeat.min) fail("numbers out of order in {} quantifier");
    repeat.greedy = !eat(u"?");
    return true;
  }

  // {n}, {n,} or {n,m}. Consumes nothing otherwise.
  bool parse_braces(Term& repeat) {
    if (peek() != '{' || !is_decimal_digit(peek(1))) return false;
    const size_t start = position_++;
    repeat.min = repeat.max = parse_decimal();
    if (eat(u",")) repeat.max = is_decimal_digit(peek()) ? parse_decimal() : kUnbounded;
    if (eat(u"}")) return true;
    position_ = start;
    return false;
  }

  int32_t parse_decimal() {
    int64_t number = 0;
    while (is_decimal_digit(peek())) number = std::min<int64_t>(number * 10 + (next(false) - '0'), kUnbounded);
    return number;
  }

  Term parse_atom() {
    if (pattern_.has(kUnicodeSets) && (peek() == '[' || (peek() == '\\' && is_one_of(peek(1), "pP")))) {
      return parse_set_operand().to_term();
    }
    if (eat(u"[")) return parse_class();
    if (eat(u"\\")) return parse_atom_escape();
    if (eat(u".")) return character_term(flags_ & kDotAll ? CharSet() : line_terminators(), true);
    Term stray{};
    if (is_one_of(peek(), "*+?") || parse_braces(stray)) fail("Nothing to repeat");
    if (unicode_ && is_one_of(peek(), "{}]")) fail("Lone quantifier brackets");
    const char32_t c = next(unicode_);
    return character_term({{c, c}});
  }

  Term parse_group() {
    if (++depth_ > kMaxNesting) fail("Groups are nested more than 1000 deep");
    const Flags outer_flags = flags_;
    const std::optional<Term> wrapper = parse_group_opening();
    Term body = parse_disjunction();
    if (!eat(u")")) fail("Unterminated group");
    flags_ = outer_flags;
    --depth_;
    return wrapper ? around(*wrapper, std::move(body)) : std::move(body);
  }

  std::optional<Term> parse_group_opening() {
    if (eat(u"?:")) return std::nullopt;
    if (eat(u"?=")) return Term{.kind = Kind::kLookahead};
    if (eat(u"?!")) return Term{.kind = Kind::kLookahead, .negated = true};
    if (eat(u"?<=")) return Term{.kind = Kind::kLookbehind};
    if (eat(u"?<!")) return Term{.kind = Kind::kLookbehind, .negated = true};
    if (peek(1) != '<' && eat(u"?")) {
      parse_modifiers();
      return std::nullopt;
    }
    const int32_t group = pattern_.group_count++;
    if (group > kMaxCaptures) fail("Too many captures");
    if (eat(u"?<")) name_group(group, parse_group_name());
    return Term{.kind = Kind::kCapture, .group = group};
  }

  // Such as `i-ms:`.
  void parse_modifiers() {
    Flags named = 0;
    bool removes = false;
    while (!eat(u":")) {
      if (eat(u"-")) {
        if (std::exchange(removes, true)) return fail("Multiple dashes in flag group");
        continue;
      }
      const Flags flag = eat(u"i") ? kIgnoreCase : eat(u"m") ? kMultiline : eat(u"s") ? kDotAll : 0;
      if (!flag) return fail("Invalid group");
      if (named & flag) return fail("Repeated flag in flag group");
      named |= flag;
      flags_ = removes ? flags_ & ~flag : flags_ | flag;
    }
    if (!named) fail("Invalid flag group");
  }

  // If it cannot match together with the last group of that name, it cannot with the earlier ones.
  void name_group(int32_t group, std::u16string name) {
    std::vector<int32_t>& namesakes = groups_by_name_[name];
    const auto holds_last = [&](GroupRange range) {
      return range.begin <= namesakes.back() && namesakes.back() < range.end;
    };
    if (!namesakes.empty() && std::ranges::none_of(excluded_groups_, holds_last)) fail("Duplicate capture group name");
    pattern_.names.push_back({std::move(name), group, !namesakes.empty()});
    namesakes.push_back(group);
  }

  // Reads up to and including the closing '>'.
  std::u16string parse_group_name() {
    std::u16string name;
    while (name.empty() || !eat(u">")) {
      std::optional<char32_t> c = eat(u"\\u") ? parse_unicode_escape(true) : next(true);
      if (!c) fail("Invalid Unicode escape");
      const bool continues = !name.empty() && (c == U'\u200C' || c == U'\u200D');
      const UProperty needed = name.empty() ? UCHAR_ID_START : UCHAR_ID_CONTINUE;
      if (!c || !(is_one_of(*c, "$_") || continues || u_hasBinaryProperty(*c, needed))) {
        fail("Invalid capture group name");
        break;
      }
      append_code_point(name, *c);
    }
    return name;
  }

  Term parse_atom_escape() {
    if (peek() >= '1' && peek() <= '9') {
      const size_t start = position_;
      const int32_t group = parse_decimal();
      if (group <= total_groups_) return {.kind = Kind::kBackreference, .group = group};
      position_ = start;
      if (unicode_) fail("Invalid escape");
    }
    if ((unicode_ || has_named_groups_) && eat(u"k")) {
      if (!eat(u"<")) fail("Invalid named reference");
      referenced_names_.push_back(parse_group_name());
      return {.kind = Kind::kBackreference, .group = ~static_cast<int32_t>(referenced_names_.size() - 1)};
    }
    return character_term(parse_escape(false).set);
  }

  Term parse_class() {
    const bool negated = eat(u"^");
    CharSet set;
    while (!at_end() && peek() != ']') {
      const ClassAtom from = parse_class_atom();
      set.add(from.set);
      if (peek() != '-' || peek(1) == ']' || peek(1) == kEndOfPattern) continue;
      ++position_;
      const ClassAtom to = parse_class_atom();
      if (!from.single || !to.single) {
        if (unicode_) fail("Invalid character class");
        set.add('-', '-');
        set.add(to.set);
      } else if (*from.single > *to.single) {
        fail("Range out of order in character class");
      } else {
        set.add(*from.single, *to.single);
      }
    }
    if (!eat(u"]")) fail("Unterminated character class");
    return character_term(std::move(set), negated);
  }

  // Under `v`, after the opening bracket: a union, or operands joined by one of `&&` and `--`.
  ClassSet parse_class_set() {
    if (++depth_ > kMaxNesting) fail("Classes are nested more than 1000 deep");
    const bool negated = eat(u"^");
    ClassSet set;
    for (bool is_first = true; !at_end() && peek() != ']'; is_first = false) {
      std::optional<char32_t> from;
      set.unite(parse_set_operand(&from));
      if (is_first && (peek() == '&' || peek() == '-') && peek(1) == peek()) {
        parse_set_operations(set);
      } else if (from && peek(1) != '-' && eat(u"-")) {
        std::optional<char32_t> to;
        parse_set_operand(&to);
        if (!to || *to < *from) fail(to ? "Range out of order in character class" : "Invalid character class");
        if (!error_) set.unite(folded({{{*from, *to}}}));
      }
    }
    if (negated && set.may_have_strings) fail("Negated character class may contain strings");
    if (!eat(u"]")) fail("Unterminated character class");
    if (negated) set.characters = set.characters.complement();
    --depth_;
    return set;
  }

  void parse_set_operations(ClassSet& set) {
    const bool intersects = peek() == '&';
    while (eat(intersects ? u"&&" : u"--")) {
      if (intersects && peek() == '&') fail("Invalid character in character class");
      const ClassSet operand = parse_set_operand();
      intersects ? set.intersect(operand) : set.subtract(operand);
    }
    if (!at_end() && peek() != ']') fail("Invalid set operation in character class");
  }

  // Sets `character` if the operand is a single one.
  ClassSet parse_set_operand(std::optional<char32_t>* character = nullptr) {
    if (eat(u"[")) return parse_class_set();
    if (eat(u"\\q{")) return folded(parse_class_strings());
    if (peek() != '\\' || !is_one_of(peek(1), "dDsSwWpP")) {
      const char32_t c = parse_set_character();
      if (character) *character = c;
      return folded({{{c, c}}});
    }
    ++position_;
    if (!is_one_of(peek(), "pP")) return folded({parse_escape(true).set});
    const bool negated = next(false) == 'P';
    ClassSet set = folded(parse_property(depth_ > 0, /*allows_strings=*/!negated));
    if (negated) set.characters = set.characters.complement();
    return set;
  }

  ClassSet parse_class_strings() {
    ClassSet set;
    do {
      std::u32string text;
      while (!at_end() && peek() != '|' && peek() != '}') text += parse_set_character();
      set.add(std::move(text));
    } while (eat(u"|"));
    if (!eat(u"}")) fail("Invalid escape");
    return set;
  }

  char32_t parse_set_character() {
    if (eat(u"\\b")) return '\b';
    if (eat(u"\\")) return is_one_of(peek(), "&-!#%,:;<=>@`~") ? next(false) : parse_character_escape(true);
    if (is_one_of(peek(), "&!#$%*+,.:;<=>?@^`~") && peek(1) == peek()) fail("Invalid set operation in character class");
    if (is_one_of(peek(), "()[]{}/-|")) fail("Invalid character in character class");
    return next(true);
  }

  ClassSet folded(ClassSet set) const {
    if (flags_ & kIgnoreCase) set.fold_case();
    return set;
  }

  static ClassAtom single(char32_t c) { return {{{c, c}}, c}; }

  ClassAtom parse_class_atom() {
    if (eat(u"\\b")) return single('\b');
    if (eat(u"\\-")) return single('-');
    return eat(u"\\") ? parse_escape(true) : single(next(unicode_));
  }

  // The escapes that mean the same inside and outside a class.
  ClassAtom parse_escape(bool in_class) {
    if (at_end()) fail("\\ at end of pattern");
    const char32_t letter = peek();
    if (!is_one_of(letter, unicode_ ? "dDsSwWpP" : "dDsSwW")) return single(parse_character_escape(in_class));
    ++position_;
    CharSet set;
    switch (letter | 0x20) {
      case 'd': set.add('0', '9'); break;
      case 's': set = white_space(); break;
      case 'w': set = pattern_.word_characters(flags_ & kIgnoreCase); break;
      default: set = parse_property(in_class, /*allows_strings=*/false).characters;
    }
    return {letter < 'a' ? set.complement() : std::move(set)};
  }

  ClassSet parse_property(bool in_class, bool allows_strings) {
    const auto word = [&] {
      std::string text;
      while (digit_value(peek()) < 36 || peek() == '_') text += static_cast<char>(next(false));
      return text;
    };
    if (eat(u"{")) {
      std::string name, value = word();
      if (!value.empty() && eat(u"=")) name = std::exchange(value, word());
      if (auto set = unicode_property(name, value); set && eat(u"}")) return {std::move(*set)};
      if (auto set = allows_strings && name.empty() ? unicode_string_property(value) : std::nullopt; set && eat(u"}"))
        return std::move(*set);
    }
    fail(in_class ? "Invalid property name in character class" : "Invalid property name");
    return {};
  }

  char32_t parse_character_escape(bool in_class) {
    const char32_t c = next(unicode_);
    switch (c) {
      case 'f': return '\f';
      case 'n': return '\n';
      case 'r': return '\r';
      case 't': return '\t';
      case 'v': return '\v';
      case 'c': return parse_control_escape(in_class);
      case 'x':
        if (const auto value = parse_hex(2)) return *value;
        break;
      case 'u':
        if (const auto value = parse_unicode_escape(unicode_)) return *value;
        if (unicode_) fail("Invalid Unicode escape");
        break;
      case '0' ... '7':
        if (c == '0' && !is_decimal_digit(peek())) return 0;
        if (!unicode_) return parse_octal_escape(c - '0');
        fail(in_class ? "Invalid class escape" : "Invalid decimal escape");
        break;
      default: break;
    }
    if (unicode_ ? !is_one_of(c, "^$\\.*+?()[]{}|/") : c == 'k' && has_named_groups_) fail("Invalid escape");
    return c;
  }

  char32_t parse_control_escape(bool in_class) {
    const bool lenient = in_class && !unicode_ && (is_decimal_digit(peek()) || peek() == '_');
    if (is_ascii_letter(peek()) || lenient) return next(false) % 32;
    // The backslash stands for itself, and the `c` is read again.
    --position_;
    if (unicode_) fail("Invalid Unicode escape");
    return '\\';
  }

  char32_t parse_octal_escape(char32_t value) {
    for (int digits = 1; digits < 3 && value < 040 && is_octal_digit(peek()); ++digits) {
      value = value * 8 + (next(false) - '0');
    }
    return value;
  }

  // Consumes nothing unless all the digits are there.
  std::optional<char32_t> parse_hex(size_t digits) {
    char32_t value = 0;
    for (size_t index = 0; index < digits; ++index) {
      if (digit_value(peek(index)) >= 16) return std::nullopt;
      value = value * 16 + digit_value(peek(index));
    }
    position_ += digits;
    return value;
  }

  std::optional<char32_t> parse_unicode_escape(bool unicode) {
    if (unicode && eat(u"{")) {
      std::optional<char32_t> value = parse_hex(1);
      while (value && *value <= kMaxCodePoint && digit_value(peek()) < 16) value = *value * 16 + *parse_hex(1);
      return value && *value <= kMaxCodePoint && eat(u"}") ? value : std::nullopt;
    }
    const std::optional<char32_t> lead = parse_hex(4);
    const size_t after_lead = position_;
    if (unicode && lead && U16_IS_LEAD(*lead) && eat(u"\\u")) {
      if (const auto trail = parse_hex(4); trail && U16_IS_TRAIL(*trail)) return U16_GET_SUPPLEMENTARY(*lead, *trail);
      position_ = after_lead;
    }
    return lead;
  }

  const std::u16string_view source_;
  const bool unicode_;
  Flags flags_;  // with the modifiers of the groups around
  size_t position_ = 0;
  int depth_ = 0;
  int32_t total_groups_ = 0;
  bool has_named_groups_ = false;
  std::unordered_map<std::u16string, std::vector<int32_t>> groups_by_name_;
  std::vector<GroupRange> excluded_groups_;
  std::vector<std::u16string> referenced_names_;
  Pattern pattern_;
  const char* error_ = nullptr;
};

}  // namespace

CharSet Pattern::accepted_by(const Term& character) const {
  CharSet set = character.ignore_case ? close_over_case(character.set, has(kByCodePoint)) : character.set;
  return character.negated ? set.complement() : std::move(set);
}

std::variant<Pattern, std::string> parse_pattern(std::u16string_view source, Flags flags) {
  Parser parser(source, flags);
  Pattern pattern = parser.parse();
  if (!parser.error()) return pattern;
  return "Invalid regular expression: /" + to_utf8(source) + "/" + flags_to_string(flags) + ": " + parser.error();
}

}  // namespace seafan::regexp

std::optional<std::string> seafan::validate_regexp(std::u16string_view pattern, std::u16string_view flags) {
  const std::optional<regexp::Flags> parsed_flags = regexp::parse_flags(flags);
  if (!parsed_flags) return "Invalid regular expression flags";
  auto parsed = regexp::parse_pattern(pattern, *parsed_flags);
  if (auto* message = std::get_if<std::string>(&parsed)) return std::move(*message);
  return std::nullopt;
}
