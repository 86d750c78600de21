// Repeats. Most take a form that is far cheaper than the specification's loop, which comes last.
#include <ranges>

#include "runtime/regexp/lengths.h"
#include "runtime/regexp/native/generator.h"
#include "support/check.h"

namespace seafan::regexp {
namespace {

using namespace portable;

// Of a run, how many are matched one by one.
constexpr int32_t kMostUnrolled = 8;

Place from_top(int32_t depth) { return {kChoices, -depth * Long}; }

}  // namespace

Follow Generator::after_body(const Term& repeat, const Follow& follow) const {
  if (context_.is_backward) return {};
  return {outlook_[repeat.body()].consumed | follow.units,
          follow.is_certain && repeat.min <= 1 && !can_be_empty(repeat.body())};
}

std::array<const Term*, 2> Generator::ways_of_optional(const Term& repeat) const {
  const Term *once = &repeat.body(), *never = &outlook_.nothing();
  return {repeat.greedy ? once : never, repeat.greedy ? never : once};
}

// Whether what follows can only match where the body could not go on, or need not be tried twice.
bool Generator::never_gives_back(const Term& repeat, const Follow& follow) const {
  return repeat.min == repeat.max || (outlook_[repeat.body()].consumed & follow.units).none() ||
         (repeat.greedy && follow.is_certain);
}

Generator::RepeatForm Generator::form_of(const Term& repeat, const Follow& follow) const {
  using enum RepeatForm;
  const Term& body = repeat.body();
  if (repeat.max == 0) return Never;
  if (can_be_empty(body)) return Loop;
  if (repeat.min == 0 && repeat.max == 1) return Optional;
  if (context_.is_backward) return Loop;
  const bool is_simple = repeat.min <= 1 && repeat.max == kUnbounded;
  if (body.kind == Term::Kind::kCharacter && (is_simple || !outlook_[body].is_wide)) {
    if (repeat.greedy || never_gives_back(repeat, follow)) return Run;
    return is_simple ? LazyRun : Loop;
  }
  const bool is_decided = (outlook_[body].consumed & follow.units).none();
  return is_simple && is_decided && is_plain(body, after_body(repeat, follow)) ? PlainLoop : Loop;
}

bool Generator::is_plain_repeat(const Term& repeat, const Follow& follow) const {
  switch (form_of(repeat, follow)) {
    case RepeatForm::Never:
    case RepeatForm::PlainLoop: return true;
    case RepeatForm::Optional: return are_plain(ways_of_optional(repeat), follow);
    case RepeatForm::Run: return never_gives_back(repeat, follow);
    default: return false;
  }
}

Label Generator::match_repeat(const Term& repeat, const Follow& follow, Label fail) {
  switch (form_of(repeat, follow)) {
    case RepeatForm::Never: break;
    case RepeatForm::Optional: return match_alternatives(ways_of_optional(repeat), follow, fail);
    case RepeatForm::Run: return match_run(repeat, follow, fail);
    case RepeatForm::LazyRun: return match_lazy_run(repeat, follow, fail);
    case RepeatForm::PlainLoop: match_plain_loop(repeat, follow, fail); break;
    case RepeatForm::Loop: return match_loop(repeat, follow, fail);
  }
  return fail;
}

// Goes as far as the run can, and leaves the lowest position at which it may end in kScratch.
void Generator::scan_units(const Term& repeat) {
  const Label step = as_.new_label(), done = as_.new_label();
  as_.op(Op::Address, Quad, kScratch, {kPosition, repeat.min});
  const Reg bound = repeat.max == kUnbounded ? kLength : kBound;
  if (bound == kBound) {
    const Label is_within = as_.new_label();
    as_.op(Op::Address, Quad, kBound, {kPosition, repeat.max});
    jump_if(kBound, Condition::BelowOrEqual, kLength, is_within);
    as_.load(Quad, kBound, kLength);
    as_.bind(is_within);
  }
  const CharSet& accepted = outlook_[repeat.body()].accepted;
  if (outlook_.possible_part_of(accepted.complement()).empty()) return as_.load(Quad, kPosition, bound);
  add(kPosition, -1);
  as_.bind(step);
  add(kPosition, 1);
  jump_if(kPosition, Condition::AboveOrEqual, bound, done);
  load_unit(0);
  jump_on_set(accepted, true, step);
  as_.bind(done);
}

void Generator::scan_wide_characters(const Term& repeat, Label fail) {
  const Label step = as_.new_label(), stop = as_.new_label();
  if (repeat.min == 1) match_character(repeat.body(), fail);
  push(kPosition);
  as_.bind(step);
  as_.load(Quad, kBound, kPosition);
  match_character(repeat.body(), stop);
  as_.jump(step);
  as_.bind(stop);
  as_.load(Quad, kPosition, kBound);
  pop(kScratch);
}

// One choice point stands for all its lengths: the lowest position, and the one now tried.
Label Generator::match_run(const Term& repeat, const Follow& follow, Label fail) {
  const bool is_wide = outlook_[repeat.body()].is_wide;
  if (repeat.min == repeat.max && repeat.min <= kMostUnrolled) {
    match_units(std::vector(repeat.min, &repeat.body()), fail);
    return fail;
  }
  is_wide ? scan_wide_characters(repeat, fail) : scan_units(repeat);
  if (&repeat == leading_run_) as_.load(Quad, kStart, kPosition);
  if (repeat.min > 0 && !is_wide) jump_if(kPosition, Condition::Below, kScratch, fail);
  if (never_gives_back(repeat, follow)) return fail;

  const Label retry = as_.new_label(), give_back = as_.new_label(), go_on = as_.new_label(), found = as_.new_label();
  push(kScratch);
  push(kPosition);
  as_.jump(go_on);
  as_.bind(retry);
  as_.load(Long, kScratch, from_top(2));
  as_.load(Long, kPosition, from_top(1));
  as_.bind(give_back);
  jump_if(kPosition, Condition::BelowOrEqual, kScratch, on_the_way_to(fail, [&] { drop(2); }));
  add(kPosition, -1);
  if (is_wide) {
    jump_unless_inside_pair(found);
    add(kPosition, -1);
  } else if (!follow.units.all()) {
    load_unit(0);
    if (unit_size_ == 2) jump_if(kUnit, Condition::AboveOrEqual, kBeyondLatin1, found);
    jump_on_units(follow.units, false, give_back, kBeyondLatin1);
  }
  as_.bind(found);
  as_.store(Long, from_top(1), kPosition);
  as_.bind(go_on);
  return retry;
}

Label Generator::match_lazy_run(const Term& repeat, const Follow& follow, Label fail) {
  const Label retry = as_.new_label(), take_one = as_.new_label(), test = as_.new_label();
  as_.jump(repeat.min == 0 ? test : take_one);
  as_.bind(retry);
  pop(kPosition);
  as_.bind(take_one);
  match_character(repeat.body(), fail);
  as_.bind(test);
  load_next_of_units();
  jump_on_units(follow.units, false, take_one);
  push(kPosition);
  return retry;
}

// The next unit decides whether there is another turn, and each turn has one way of matching.
void Generator::match_plain_loop(const Term& repeat, const Follow& follow, Label fail) {
  const Label turn = as_.new_label(), test = as_.new_label();
  if (repeat.min == 0) as_.jump(test);
  as_.bind(turn);
  const Label retry = match(repeat.body(), after_body(repeat, follow), fail);
  SEAFAN_CHECK(retry == fail);
  as_.bind(test);
  load_next_of_units();
  jump_on_units(outlook_[repeat.body()].consumed, true, turn);
}

// Saves the position and whatever the turn overwrites, matches the body and counts it. `fail` finds all restored.
Label Generator::match_turn(const Term& repeat, Place count, const Follow& follow, Label fail) {
  const Term& body = repeat.body();
  std::vector<Place> saved{kPosition};
  for (int32_t group = outlook_[body].first_group; group < outlook_[body].end_group; ++group)
    saved.insert(saved.end(), {group_slot(group), group_slot(group, true)});
  const bool may_be_empty = can_be_empty(body);
  const Place began_at = may_be_empty ? saved.emplace_back(new_slot()) : Place(kPosition);

  if (overflow_ == Label::None) overflow_ = as_.new_label();
  as_.load_address(kUnit, stack_.data() + stack_.size());
  jump_if(kChoices, Condition::Above, kUnit, overflow_);
  for (const Place place : saved) push(place);
  clear_groups(body);
  if (may_be_empty) as_.store(Long, began_at, kPosition);
  const Label restore = on_the_way_to(fail, [&] {
    for (const Place place : saved | std::views::reverse) pop(place);
  });
  const Context outer = std::exchange(context_, {context_.is_backward, /*is_in_loop=*/true, /*is_optional=*/true});
  const Label retry = match(body, after_body(repeat, follow), restore);
  context_ = outer;
  if (may_be_empty) {
    const Label counts = as_.new_label();
    jump_if(count, Condition::Below, repeat.min, counts);
    as_.alu(Alu::Compare, Long, kPosition, began_at);
    as_.jump_if(Condition::Equal, retry);
    as_.bind(counts);
  }
  as_.alu_constant(Alu::Add, Long, count, 1);
  return retry;
}

Label Generator::match_loop(const Term& repeat, const Follow& follow, Label fail) {
  const Place count = new_slot();
  const Label head = as_.new_label(), turn = as_.new_label(), no_turn = as_.new_label(), take_back = as_.new_label(),
              leave = as_.new_label();
  if (context_.is_in_loop) {
    push(count);
    fail = on_the_way_to(fail, [&] { pop(count); });
  }
  as_.store_constant(Long, count, 0);
  as_.bind(head);
  if (!repeat.greedy) jump_if(count, Condition::AboveOrEqual, repeat.min, leave);
  as_.bind(turn);
  if (repeat.max != kUnbounded) jump_if(count, Condition::AboveOrEqual, repeat.max, no_turn);
  if (!context_.is_backward) {
    load_next_of_units();
    jump_on_units(outlook_[repeat.body()].ahead_of({}).units, false, no_turn);
  }
  const Label retry_turn = match_turn(repeat, count, follow, no_turn);
  as_.jump(head);

  // A greedy loop goes on without this turn. A lazy one has tried that already.
  as_.bind(no_turn);
  if (repeat.greedy) jump_if(count, Condition::AboveOrEqual, repeat.min, leave);
  as_.bind(take_back);
  jump_if(count, Condition::Equal, 0, fail);
  as_.alu_constant(Alu::Sub, Long, count, 1);
  as_.jump(retry_turn);

  as_.bind(leave);
  if (repeat.greedy) return take_back;
  push(kPosition);
  return on_the_way_to(turn, [&] { pop(kPosition); });
}

}  // namespace seafan::regexp
