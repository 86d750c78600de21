// Spells out every class, anchor and case variant, so that nothing depends on PCRE2's tables or modes.
#include "runtime/regexp/translator.h"

#include <fmt/core.h>
#include <unicode/utf16.h>

#include <algorithm>
#include <map>

#include "runtime/regexp/first_characters.h"
#include "runtime/regexp/lengths.h"
#include "runtime/regexp/nesting.h"

namespace seafan::regexp {
namespace {

using Kind = Term::Kind;

constexpr std::string_view kLeads = R"([\x{d800}-\x{dbff}])";
constexpr std::string_view kTrails = R"([\x{dc00}-\x{dfff}])";
// PCRE2 copies a repeated group once for each count, which is slow to compile and soon too large.
constexpr int32_t kMaxUnrolledCount = 64;
// The analyses below look at a term again for each group around it, and PCRE2 itself stops at 250.
constexpr int kMaxDepth = 100;

// If so, accepting an empty iteration (PCRE2) visits the same positions in the same order as refusing it (JavaScript).
bool tries_empty_last(const Term& term) {
  if (!can_be_empty(term) || term.is_lookaround()) return true;
  if (term.kind == Kind::kRepeat && !term.greedy) return false;
  if (term.kind == Kind::kAlternation && std::any_of(term.children.begin(), term.children.end() - 1, can_be_empty)) {
    return false;
  }
  return std::all_of(term.children.begin(), term.children.end(), tries_empty_last);
}

// PCRE2 steps back and matches a lookbehind forwards, which is the same only if each alternative has one length.
// Before 10.43 it refuses the others; from then on it takes some, and gives them another meaning.
bool has_fixed_alternatives(const Term& body) {
  if (body.kind != Kind::kAlternation) return fixed_length(body).has_value();
  return std::ranges::all_of(body.children, [](const Term& child) { return fixed_length(child).has_value(); });
}

// Whether its result depends on nothing but the position, and is all that it leaves.
bool is_self_contained(const Term& term) {
  return term.kind != Kind::kCapture && term.kind != Kind::kBackreference &&
         std::ranges::all_of(term.children, is_self_contained);
}

bool has_uneven_alternatives(const Term& term) {
  if (term.kind == Kind::kAlternation) return !fixed_length(term);
  return !term.is_lookaround() && std::ranges::any_of(term.children, has_uneven_alternatives);
}

bool has_unbounded_run(const Term& term) {
  if (term.kind == Kind::kRepeat && term.body().kind == Kind::kCharacter) return term.max == kUnbounded;
  return std::ranges::any_of(term.children, has_unbounded_run);
}

bool may_begin_with_lookahead(const Term& term) {
  if (term.is_lookaround()) return term.kind == Kind::kLookahead && !term.negated;
  for (const Term& child : term.children) {
    if (may_begin_with_lookahead(child)) return true;
    if (term.kind == Kind::kSequence && !can_be_empty(child)) break;
  }
  return false;
}

// PCRE2's compiler recurses at each choice, even along a sequence, and in each copy of a counted group. Four choices
// take less stack than one level of nesting.
constexpr int kChoicesPerLevel = 4;

int64_t count_choices(const Term& term) {
  int64_t count = 0;
  for (const Term& child : term.children) count += count_choices(child);
  if (term.kind == Kind::kRepeat) {
    const int32_t copies = term.max == kUnbounded ? std::max(term.min, 1) : term.max;
    count = term.body().kind == Kind::kCharacter ? 1 : (count + 1) * copies;
  }
  return std::min<int64_t>(count + (term.kind == Kind::kAlternation), kChoicesPerLevel * kMaxNesting);
}

class Translator {
 public:
  Translator(const Pattern& pattern, bool wide)
      : pattern_(pattern), wide_(wide), pairs_(wide && pattern.has(kByCodePoint)), groups_(pattern.group_count) {
    result_.pcre_groups.resize(pattern.group_count, kNoPcreGroup);
    result_.pcre_groups[0] = 0;
  }

  std::optional<Translation> run() {
    if (pattern_.depth > kMaxDepth) return std::nullopt;
    const int levels = pattern_.depth + static_cast<int>(count_choices(pattern_.root)) / kChoicesPerLevel;
    if (!stack_has_room_for(levels)) return std::nullopt;
    result_.begins_with_lookahead = may_begin_with_lookahead(pattern_.root);
    write(pattern_.root);
    if (!faithful_) return std::nullopt;
    return std::move(result_);
  }

 private:
  struct Group {
    const Term* closed = nullptr;
    // Its PCRE2 capture may be wrong until the match is over.
    bool checked_later = false;
    bool can_be_empty = true;
    int lookaround_depth = 0;
    // How many alternatives, optional repeats and negations enclose it.
    int optional_depth = 0;
  };

  void append(std::string_view text) { result_.text += text; }

  void write(const Term& term) {
    if (!faithful_) return;
    switch (term.kind) {
      case Kind::kCharacter: return write_characters(pattern_.accepted_by(term));
      case Kind::kSequence: return write_sequence(term.children);
      case Kind::kAlternation: return write_group("(?:", term);
      case Kind::kCapture: return write_capture(term);
      case Kind::kRepeat: return write_repeat(term);
      case Kind::kBackreference: return write_backreference(term);
      case Kind::kStart: return append(term.multiline ? "(?<!" + other_than_line_end() + ")" : "\\A");
      case Kind::kEnd: return append(term.multiline ? "(?!" + other_than_line_end() + ")" : "\\z");
      case Kind::kWordBoundary: return write_word_boundary(term.negated, term.ignore_case);
      case Kind::kLookahead:
      case Kind::kLookbehind: return write_lookaround(term);
    }
  }

  // When it searches, PCRE2 remembers where a run has failed, and takes every earlier place to fail too. But a shorter
  // alternative comes back to an earlier place, so /(0|)x*0/ would miss "0". It does this for no run that follows an
  // assertion, and this one always holds.
  void write_sequence(const std::vector<Term>& terms) {
    const auto last_run = std::find_if(terms.rbegin(), terms.rend(), has_unbounded_run);
    bool is_before_run = searches_ && last_run != terms.rend();
    for (const Term& term : terms) {
      write(term);
      is_before_run = is_before_run && &term != &*last_run;
      if (is_before_run && has_uneven_alternatives(term)) append("(?!(?!))");
    }
  }

  void write_group(std::string_view opening, const Term& body) {
    append(opening);
    if (body.kind == Kind::kAlternation) {
      ++optional_depth_;
      for (const Term& alternative : body.children) {
        if (&alternative != &body.children.front()) append("|");
        write(alternative);
      }
      --optional_depth_;
    } else {
      write(body);
    }
    append(")");
  }

  void write_capture(const Term& term) {
    result_.pcre_groups[term.group] = ++pcre_group_count_;
    write_group("(", term.body());
    groups_[term.group] = {.closed = &term,
                           .can_be_empty = can_be_empty(term),
                           .lookaround_depth = lookaround_depth_,
                           .optional_depth = optional_depth_};
  }

  void write_lookaround(const Term& term) {
    const bool behind = term.kind == Kind::kLookbehind;
    if (behind && (!has_fixed_alternatives(term.body()) || (pairs_ && may_take_pairs(term))))
      return write_callout(term);
    ++lookaround_depth_;
    lookbehind_depth_ += behind;
    write_group(fmt::format("(?{}{}", behind ? "<" : "", term.negated ? '!' : '='), term.body());
    lookbehind_depth_ -= behind;
    --lookaround_depth_;
  }

  void write_callout(const Term& lookbehind) {
    constexpr size_t kMostCallouts = 256;
    if (!is_self_contained(lookbehind) || result_.callouts.size() == kMostCallouts) faithful_ = false;
    // As an assertion, so that PCRE2's analyses take it for one.
    append(fmt::format("(?!(?C{}))", result_.callouts.size()));
    result_.callouts.push_back(&lookbehind);
  }

  static bool has_surrogates(const CharSet& set) {
    return !set.within(0x10000, kMaxCodePoint).empty() || !set.within(0xD800, 0xDFFF).empty();
  }

  bool may_take_pairs(const Term& term) const {
    if (term.kind == Kind::kCharacter) return has_surrogates(pattern_.accepted_by(term));
    return std::ranges::any_of(term.children, [this](const Term& child) { return may_take_pairs(child); });
  }

  void write_repeat(const Term& term) {
    const Term& body = term.body();
    // PCRE2 keeps a group that is repeated zero times, and its analyses do not all step over it.
    if (term.max == 0) return;
    if (body.kind == Kind::kCharacter) {
      result_.counts_from_zero |= term.min == 0 && term.max > 1 && term.max != kUnbounded;
      write(body);
    } else {
      const bool may_iterate_empty = term.min != term.max && can_be_empty(body);
      if (may_iterate_empty && !tries_empty_last(body)) faithful_ = false;
      if ((term.max == kUnbounded ? term.min : term.max) > kMaxUnrolledCount) faithful_ = false;
      write_repeated_group(term, may_iterate_empty);
    }
    append(term.max == kUnbounded ? fmt::format("{{{},}}", term.min) : fmt::format("{{{},{}}}", term.min, term.max));
    if (!term.greedy) append("?");
  }

  void write_repeated_group(const Term& repeat, bool may_iterate_empty) {
    const bool has_captures = repeat.first_inner_group != repeat.end_inner_group;
    const bool may_be_stale = has_captures && (repeat.max > 1 || may_iterate_empty);
    // A lookbehind iterates from the right.
    if (has_captures && repeat.max > 1 && lookbehind_depth_ > 0) faithful_ = false;
    const int32_t iteration_group = may_be_stale ? ++pcre_group_count_ : 0;
    const int references_before = reference_count_;
    const int body_depth = optional_depth_ += repeat.min == 0;
    write_group(may_be_stale ? "(" : "(?:", repeat.body());
    optional_depth_ -= repeat.min == 0;

    for (int32_t index = repeat.first_inner_group; may_be_stale && index < repeat.end_inner_group; ++index) {
      Group& group = groups_[index];
      const bool set_by_every_iteration = group.optional_depth == body_depth;
      if (set_by_every_iteration && !may_iterate_empty) continue;
      if (reference_count_ != references_before) faithful_ = false;
      group.checked_later = true;
      const bool is_consumed = !group.can_be_empty && group.lookaround_depth == lookaround_depth_;
      const bool within_iteration = is_consumed || (repeat.max == 1 && !has_lookaround(repeat));
      // An empty iteration would overwrite the last real one.
      if (within_iteration && !(may_iterate_empty && repeat.max > 1)) {
        result_.checks.push_back({index, iteration_group});
      } else {
        result_.doubtful_pcre_groups.push_back(result_.pcre_groups[index]);
      }
    }
  }

  static bool has_lookaround(const Term& term) {
    return term.is_lookaround() || std::any_of(term.children.begin(), term.children.end(), has_lookaround);
  }

  void write_backreference(const Term& term) {
    const Group& group = groups_[term.group];
    const bool ignore_case = term.ignore_case;
    ++reference_count_;
    if (!group.closed || group.checked_later || lookbehind_depth_ > 0 || (ignore_case && !is_ascii(*group.closed))) {
      faithful_ = false;
    }
    append(fmt::format("(?{}:\\g{{{}}})", ignore_case ? "i" : "", result_.pcre_groups[term.group]));
    if (pairs_) append(fmt::format("(?!(?<={}){})", kLeads, kTrails));
  }

  // PCRE2's own case folding is right for ASCII alone.
  bool is_ascii(const Term& term) const {
    if (term.kind == Kind::kCharacter) {
      const CharSet accepted = pattern_.accepted_by(term);
      if (!accepted.within(0x80, kMaxCodePoint).empty()) return false;
      return term.ignore_case ||
             close_over_case(accepted, pattern_.has(kByCodePoint)).within(0x80, kMaxCodePoint).empty();
    }
    return term.kind != Kind::kBackreference &&
           std::all_of(term.children.begin(), term.children.end(), [&](const Term& child) { return is_ascii(child); });
  }

  void write_word_boundary(bool negated, bool ignore_case) {
    if (!pairs_ || !ignore_case) return append(negated ? "\\B" : "\\b");
    append(fmt::format("(?:(?<={0})(?{1}{0})|(?<!{0})(?{2}{0}))", unit_class(pattern_.word_characters(ignore_case)),
                       negated ? '=' : '!', negated ? '!' : '='));
  }

  std::string other_than_line_end() const { return unit_class(line_terminators().complement()); }

  static std::string unit_escape(char32_t unit) { return fmt::format("\\x{{{:x}}}", static_cast<uint32_t>(unit)); }

  // One quantifiable item for the members of `set` that are a single code unit.
  std::string unit_class(const CharSet& set) const {
    const char32_t max_unit = wide_ ? 0xFFFF : 0xFF;
    const CharSet members = set.within(0, max_unit);
    if (members.empty()) return "(?:(?!).)";
    const CharSet others = set.complement().within(0, max_unit);
    if (others.empty()) return ".";
    const CharRange first = members.ranges().front();
    if (members.ranges().size() == 1 && first.first == first.last) return unit_escape(first.first);
    const bool inverted = others.ranges().size() < members.ranges().size();
    std::string text = inverted ? "[^" : "[";
    for (const CharRange range : (inverted ? others : members).ranges()) {
      text += unit_escape(range.first);
      if (range.last != range.first) text += "-" + unit_escape(range.last);
    }
    return text + "]";
  }

  // PCRE2's UTF mode forbids lone surrogates, so pairs are matched as two units. Matching moves by whole code points,
  // so a trail surrogate that it meets is a lone one.
  void write_characters(const CharSet& set) {
    if (!pairs_ || !has_surrogates(set)) return append(unit_class(set));

    CharSet whole_units = set.within(0, 0xD7FF);
    whole_units.add(set.within(0xDC00, 0xFFFF));
    append("(?:" + unit_class(whole_units));
    if (const CharSet leads = set.within(0xD800, 0xDBFF); !leads.empty()) {
      append(fmt::format("|{}(?!{})", unit_class(leads), kTrails));
    }
    write_pairs(set.within(0x10000, kMaxCodePoint));
    append(")");
  }

  void write_pairs(const CharSet& astral) {
    std::map<std::string, CharSet> leads_by_trails;
    for (char32_t lead = 0xD800; lead <= 0xDBFF; ++lead) {
      const CharSet block = astral.within(U16_GET_SUPPLEMENTARY(lead, 0xDC00), U16_GET_SUPPLEMENTARY(lead, 0xDFFF));
      CharSet trails;
      for (const CharRange range : block.ranges()) trails.add(U16_TRAIL(range.first), U16_TRAIL(range.last));
      if (!trails.empty()) leads_by_trails[unit_class(trails)].add(lead, lead);
    }
    for (const auto& [trails, leads] : leads_by_trails) append("|" + unit_class(leads) + trails);
  }

  const Pattern& pattern_;
  const bool wide_;
  // Whether a surrogate pair is one character.
  const bool pairs_;
  const bool searches_ = !is_anchored(pattern_);
  std::vector<Group> groups_;
  Translation result_;
  bool faithful_ = true;
  int32_t pcre_group_count_ = 0;
  int reference_count_ = 0;
  int optional_depth_ = 0;
  int lookaround_depth_ = 0;
  int lookbehind_depth_ = 0;
};

}  // namespace

std::optional<Translation> translate_to_pcre(const Pattern& pattern, bool wide) {
  return Translator(pattern, wide).run();
}

}  // namespace seafan::regexp
