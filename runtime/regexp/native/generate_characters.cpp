// The terms that read the subject and have no choice, and the tests of a unit that all code shares.
#include <algorithm>

#include "runtime/regexp/native/generator.h"
#include "runtime/regexp/subject.h"

namespace seafan::regexp {
namespace {

using namespace portable;

constexpr char32_t kFirstLead = 0xD800, kFirstTrail = 0xDC00, kSurrogatesOfAKind = 0x400;

uint64_t set_contains(const CharSet* set, uint32_t character) { return set->contains(character); }

// Gives the position after the text, or -1.
template <class Unit, bool is_by_code_point>
int64_t skip_group_text(const Unit* text, size_t length, int32_t position, const int32_t* group, bool backward,
                        bool ignore_case) {
  const Subject<Unit> subject{{text, length}, is_by_code_point};
  return subject.consume_group_text(group, position, backward, ignore_case) ? position : -1;
}

std::optional<char32_t> only_member(const CharSet& set) {
  const bool has_one = set.ranges().size() == 1 && set.ranges()[0].first == set.ranges()[0].last;
  return has_one ? std::optional(set.ranges()[0].first) : std::nullopt;
}

}  // namespace

void Generator::load_unit(int32_t offset, Reg position) {
  as_.op(unit_size_ == 1 ? Op::ZeroExtendByte : Op::ZeroExtendHalf, Long, kUnit,
         {kText, offset * unit_size_, position, unit_size_});
}

void Generator::load_next_of_units() {
  const Label loaded = as_.new_label();
  const auto instead = [&](size_t member) { return on_the_way_to(loaded, [&] { as_.load_constant(kUnit, member); }); };
  jump_if(kPosition, Condition::AboveOrEqual, kLength, instead(kEndOfText));
  load_unit(0);
  if (unit_size_ == 2) jump_if(kUnit, Condition::Above, kBeyondLatin1, instead(kBeyondLatin1));
  as_.bind(loaded);
}

// Eight sets share a table.
void Generator::jump_on_units(Units units, bool is_among, Label target, size_t limit) {
  const Units possible = kAnyUnit >> (kAnyUnit.size() - limit);
  units &= possible;
  if (2 * units.count() > limit) {
    units ^= possible;
    is_among = !is_among;
  }
  if (units.none()) return is_among ? void() : as_.jump(target);
  if (units.count() == 1)
    return jump_if(kUnit, is_among ? Condition::Equal : Condition::NotEqual, static_cast<int32_t>(first_of(units)),
                   target);
  const auto [entry, is_new] = table_bits_.try_emplace(units, table_bits_.size());
  const size_t bit = entry->second % 8;
  if (is_new && bit == 0) table_offsets_.push_back(new_table());
  const int32_t table = table_offsets_[entry->second / 8];
  for (size_t unit = 0; is_new && unit < limit; ++unit) data_.tables[table + unit] |= units[unit] << bit;
  as_.test_bits({kTables, table, kUnit}, 1 << bit);
  as_.jump_if(is_among ? Condition::NotEqual : Condition::Equal, target);
}

int32_t Generator::new_table() {
  data_.tables.resize(data_.tables.size() + kAnyUnit.size());
  return static_cast<int32_t>(data_.tables.size() - kAnyUnit.size());
}

void Generator::jump_on_set(const CharSet& set, bool is_within, Label target) {
  if (const std::optional<char32_t> only = only_member(set))
    return jump_if(kUnit, is_within ? Condition::Equal : Condition::NotEqual, static_cast<int32_t>(*only), target);
  const Label other = as_.new_label();
  if (unit_size_ == 2) {
    const Label within = is_within ? target : other, outside = is_within ? other : target;
    const CharSet beyond = set.within(kBeyondLatin1, kMaxCodePoint);
    const Label decide = beyond.empty() ? outside : as_.out_of_line([&] { jump_on_ranges(beyond, within, outside); });
    jump_if(kUnit, Condition::AboveOrEqual, kBeyondLatin1, decide);
  }
  jump_on_units(units_of(set), is_within, target, kBeyondLatin1);
  as_.bind(other);
}

void Generator::jump_on_ranges(const CharSet& set, Label within, Label outside) {
  constexpr size_t kMostCompared = 8;
  if (set.ranges().size() > kMostCompared) {
    const CharSet& kept = data_.sets.emplace_back(set);
    call_out([&] {
      as_.load(Long, r1, kUnit);
      as_.load_address(r0, &kept);
      as_.call(set_contains);
    });
    jump_if(kUnit, Condition::NotEqual, 0, within);
  } else {
    for (const CharRange range : set.ranges()) {
      jump_if(kUnit, Condition::Below, static_cast<int32_t>(range.first), outside);
      jump_if(kUnit, Condition::BelowOrEqual, static_cast<int32_t>(range.last), within);
    }
  }
  as_.jump(outside);
}

void Generator::jump_if_at_edge(bool backward, Label target) {
  backward ? jump_if(kPosition, Condition::Equal, 0, target)
           : jump_if(kPosition, Condition::AboveOrEqual, kLength, target);
}

void Generator::jump_unless_inside_pair(Label target) {
  for (const bool backward : {false, true}) {
    jump_if_at_edge(backward, target);
    load_unit(-backward);
    add(kUnit, -static_cast<int32_t>(backward ? kFirstLead : kFirstTrail));
    jump_if(kUnit, Condition::AboveOrEqual, kSurrogatesOfAKind, target);
  }
}

// One test of the length serves them all, and neighbours that are literal are compared together.
void Generator::match_units(std::span<const Term* const> characters, Label fail) {
  const auto count = static_cast<int32_t>(characters.size());
  if (count == 1) {
    jump_if_at_edge(context_.is_backward, fail);
  } else if (context_.is_backward) {
    jump_if(kPosition, Condition::Below, count, fail);
  } else {
    as_.op(Op::Address, Quad, kScratch, {kPosition, count});
    jump_if(kScratch, Condition::Above, kLength, fail);
  }
  const int32_t first = context_.is_backward ? -count : 0, together = Long / unit_size_;
  for (int32_t index = 0; index < count;) {
    uint32_t word = 0;
    int32_t literal_count = 0;
    for (; literal_count < std::min(together, count - index); ++literal_count) {
      const std::optional<char32_t> only = only_member(outlook_[*characters[index + literal_count]].accepted);
      if (!only) break;
      word |= *only << (8 * unit_size_ * literal_count);
    }
    if (literal_count == together) {
      as_.op(Op::Address, Quad, kScratch, {kText, (first + index) * unit_size_, kPosition, unit_size_});
      jump_if({kScratch, 0}, Condition::NotEqual, static_cast<int32_t>(word), fail);
      index += together;
    } else {
      load_unit(first + index);
      jump_on_set(outlook_[*characters[index++]].accepted, false, fail);
    }
  }
  add(kPosition, context_.is_backward ? -count : count);
}

void Generator::match_character(const Term& character, Label fail) {
  if (!outlook_[character].is_wide) return match_units(std::array{&character}, fail);
  const bool backward = context_.is_backward;
  const Label alone = as_.new_label(), loaded = as_.new_label();
  jump_if_at_edge(backward, fail);
  add(kPosition, backward ? -1 : 1);
  jump_unless_inside_pair(alone);
  // That has left the ten bits of the lead.
  as_.shift(Shift::Left, Long, kUnit, 10);
  as_.op(Op::Address, Long, kScratch, {kUnit, 0x10000 - kFirstTrail});
  load_unit(0);
  as_.alu(Alu::Add, Long, kUnit, kScratch);
  add(kPosition, backward ? -1 : 1);
  as_.jump(loaded);
  as_.bind(alone);
  load_unit(backward ? 0 : -1);
  as_.bind(loaded);
  jump_on_set(outlook_[character].accepted, false, fail);
}

void Generator::match_line_edge(const Term& term, Label fail) {
  const bool is_start = term.kind == Term::Kind::kStart;
  if (!term.multiline)
    return is_start ? jump_if(kPosition, Condition::NotEqual, 0, fail)
                    : jump_if(kPosition, Condition::Below, kLength, fail);
  const Label holds = as_.new_label();
  jump_if_at_edge(is_start, holds);
  load_unit(-is_start);
  jump_on_set(outlook_.possible_part_of(line_terminators()), false, fail);
  as_.bind(holds);
}

void Generator::match_word_boundary(const Term& term, Label fail) {
  const CharSet word = outlook_.possible_part_of(pattern_.word_characters(term.ignore_case));
  const Label holds = as_.new_label(), after_other = as_.new_label();
  const auto require_next = [&](bool is_word) {
    jump_if_at_edge(false, is_word ? fail : holds);
    load_unit(0);
    jump_on_set(word, !is_word, fail);
  };
  jump_if_at_edge(true, after_other);
  load_unit(-1);
  jump_on_set(word, false, after_other);
  require_next(term.negated);
  as_.jump(holds);
  as_.bind(after_other);
  require_next(!term.negated);
  as_.bind(holds);
}

void Generator::match_backreference(const Term& term, Label fail) {
  if (context_.is_backward || term.ignore_case || outlook_.has_pairs()) {
    call_out([&] {
      as_.op(Op::Address, Quad, r3, group_slot(term.group));
      as_.load_constant(r4, context_.is_backward);
      as_.load_constant(r5, term.ignore_case);
      const bool by_code_point = pattern_.has(kByCodePoint);
      if (unit_size_ == 1)
        return as_.call(by_code_point ? skip_group_text<uint8_t, true> : skip_group_text<uint8_t, false>);
      as_.call(by_code_point ? skip_group_text<char16_t, true> : skip_group_text<char16_t, false>);
    });
    as_.load(Long, kPosition, kUnit);
    return jump_if(kPosition, Condition::Less, 0, fail);
  }
  const Label next = as_.new_label(), done = as_.new_label();
  jump_if(group_slot(term.group), Condition::Less, 0, done);
  as_.load(Long, kScratch, group_slot(term.group));
  as_.bind(next);
  as_.alu(Alu::Compare, Long, kScratch, group_slot(term.group, true));
  as_.jump_if(Condition::GreaterOrEqual, done);
  jump_if_at_edge(false, fail);
  load_unit(0, kScratch);
  as_.load(Quad, kBound, kUnit);
  load_unit(0);
  jump_if(kUnit, Condition::NotEqual, kBound, fail);
  add(kScratch, 1);
  add(kPosition, 1);
  as_.jump(next);
  as_.bind(done);
}

}  // namespace seafan::regexp
