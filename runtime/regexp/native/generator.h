// Writes the code of a pattern.
//
// Each term gets two ways in. Forwards, it matches and falls through, or jumps to the label that it was given for
// failure. And it gives a label for a retry, to which what follows jumps when that fails: there it tries its next way
// of matching. So backtracking is direct jumps, and the stack holds only data. A term with one way of matching has no
// retry of its own, and pushes nothing. Whoever makes a choice restores the position.
#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <optional>
#include <utility>

#include "runtime/assembler/assembler.h"
#include "runtime/regexp/native/native_matcher.h"
#include "runtime/regexp/native/outlook.h"

namespace seafan::regexp {

using portable::Condition;
using portable::Label;
using portable::Place;
using portable::Reg;

// The first three come as arguments. The position and the length count units.
inline constexpr Reg kText = portable::r0, kLength = portable::r1, kPosition = portable::r2;
inline constexpr Reg kTables = portable::r4;
inline constexpr Reg kChoices = portable::r5;    // just past the top of their stack
inline constexpr Reg kStart = portable::locals;  // no match begins before it
inline constexpr Reg kUnit = portable::acc, kScratch = portable::r3, kBound = portable::r6;

class Generator {
 public:
  Generator(portable::Assembler& as, const Pattern& pattern, const Outlook& outlook, bool is_utf16,
            std::span<uint8_t> stack, MatcherData& data);

  // False if the pattern needs too large a frame.
  bool run();

 private:
  // Where a term stands.
  struct Context {
    bool is_backward = false;
    bool is_in_loop = false;
    bool is_optional = false;  // a match may do without it
  };
  struct Alternative;

  // generate_search.cpp: the frame, and the places where a match is tried
  void enter();
  void skip_hopeless_starts(Label no_match);
  void succeed();
  void leave(Outcome outcome);
  Place new_slot();
  Place group_slot(int32_t group, bool is_end = false) const;
  // Keeps every register but kUnit, which takes the result.
  void call_out(const std::function<void()>& call);
  // Of 32 bits. Memory passes through kUnit.
  void push(Place value);
  void pop(Place target);
  void drop(int32_t count) { add(kChoices, -count * portable::Long); }
  void add(Reg target, int32_t amount) { as_.alu_constant(portable::Alu::Add, portable::Quad, target, amount); }
  void jump_if(Reg left, Condition condition, Reg right, Label target);
  void jump_if(Place left, Condition condition, int32_t right, Label target);
  // Gives the label of code that does that and goes on to `next`.
  Label on_the_way_to(Label next, const std::function<void()>& action);

  // generate_characters.cpp: what reads the subject and has no choice
  void load_unit(int32_t offset, Reg position = kPosition);
  // The member of Units that stands for what comes next.
  void load_next_of_units();
  // These test kUnit, which for the first is below `limit`.
  void jump_on_units(Units units, bool is_among, Label target, size_t limit = kEndOfText + 1);
  void jump_on_set(const CharSet& set, bool is_within, Label target);
  void jump_on_ranges(const CharSet& set, Label within, Label outside);
  int32_t new_table();
  void jump_if_at_edge(bool backward, Label target);
  void jump_unless_inside_pair(Label target);
  void match_units(std::span<const Term* const> characters, Label fail);
  void match_character(const Term& character, Label fail);
  void match_line_edge(const Term& term, Label fail);
  void match_word_boundary(const Term& term, Label fail);
  void match_backreference(const Term& term, Label fail);

  // generate_terms.cpp. Each of these gives its label for a retry.
  Label match(const Term& term, const Follow& follow, Label fail);
  Label match_sequence(const Term& term, const Follow& follow, Label fail);
  Label match_capture(const Term& term, const Follow& follow, Label fail);
  Label match_lookaround(const Term& term, Label fail);
  Label match_alternatives(std::span<const Term* const> terms, const Follow& follow, Label fail);
  std::vector<Alternative> plan_alternatives(std::span<const Term* const> terms, const Follow& follow);
  void dispatch(std::span<const Alternative> alternatives, Label fail);
  void jump_by_number(std::span<const Label> targets);
  void clear_groups(const Term& term);
  // Whether it pushes nothing and has no retry.
  bool is_plain(const Term& term, Follow follow) const;
  bool are_plain(std::span<const Term* const> alternatives, const Follow& follow) const;
  Follow ahead_of(const Term& term, const Follow& follow) const;

  // generate_repeats.cpp
  enum class RepeatForm : uint8_t { Never, Optional, Run, LazyRun, PlainLoop, Loop };
  RepeatForm form_of(const Term& repeat, const Follow& follow) const;
  bool is_plain_repeat(const Term& repeat, const Follow& follow) const;
  bool never_gives_back(const Term& repeat, const Follow& follow) const;
  Follow after_body(const Term& repeat, const Follow& follow) const;
  std::array<const Term*, 2> ways_of_optional(const Term& repeat) const;
  Label match_repeat(const Term& repeat, const Follow& follow, Label fail);
  Label match_run(const Term& repeat, const Follow& follow, Label fail);
  void scan_units(const Term& repeat);
  void scan_wide_characters(const Term& repeat, Label fail);
  Label match_lazy_run(const Term& repeat, const Follow& follow, Label fail);
  void match_plain_loop(const Term& repeat, const Follow& follow, Label fail);
  Label match_loop(const Term& repeat, const Follow& follow, Label fail);
  Label match_turn(const Term& repeat, Place count, const Follow& follow, Label fail);

  portable::Assembler& as_;
  const Pattern& pattern_;
  const Outlook& outlook_;
  const uint8_t unit_size_;
  const std::span<uint8_t> stack_;
  MatcherData& data_;
  Context context_;
  int32_t frame_size_;  // so far
  const Term* leading_run_ = nullptr;
  std::unordered_map<Units, size_t> table_bits_;  // counted across the tables
  std::vector<int32_t> table_offsets_;
  Label overflow_ = Label::None;
};

}  // namespace seafan::regexp
