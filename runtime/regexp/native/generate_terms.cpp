// Sequences, groups, lookarounds and alternatives.
#include <algorithm>
#include <ranges>

#include "runtime/regexp/native/generator.h"

namespace seafan::regexp {
namespace {

using namespace portable;
using Kind = Term::Kind;

// Fewer ways are told apart more quickly by comparisons.
constexpr size_t kLeastForJumpTable = 6;

std::vector<const Term*> children_of(const Term& term) {
  std::vector<const Term*> children;
  for (const Term& child : term.children) children.push_back(&child);
  return children;
}

}  // namespace

struct Generator::Alternative {
  const Term* term;
  Units units;                 // before which it can lead to a match
  std::optional<size_t> next;  // the first later one that shares any of those
  Label test = Label::None;    // with the next of the Units loaded
  Label body = Label::None;
};

Follow Generator::ahead_of(const Term& term, const Follow& follow) const {
  return context_.is_backward ? Follow() : outlook_[term].ahead_of(follow);
}

Label Generator::match(const Term& term, const Follow& follow, Label fail) {
  switch (term.kind) {
    case Kind::kSequence: return match_sequence(term, follow, fail);
    case Kind::kAlternation: return match_alternatives(children_of(term), follow, fail);
    case Kind::kCapture: return match_capture(term, follow, fail);
    case Kind::kRepeat: return match_repeat(term, follow, fail);
    case Kind::kLookahead:
    case Kind::kLookbehind: return match_lookaround(term, fail);
    case Kind::kCharacter: match_character(term, fail); break;
    case Kind::kBackreference: match_backreference(term, fail); break;
    case Kind::kStart:
    case Kind::kEnd: match_line_edge(term, fail); break;
    case Kind::kWordBoundary: match_word_boundary(term, fail); break;
  }
  return fail;
}

bool Generator::is_plain(const Term& term, Follow follow) const {
  if (outlook_[term].has_groups()) return false;
  if (term.kind == Kind::kRepeat) return is_plain_repeat(term, follow);
  if (term.kind == Kind::kAlternation) return are_plain(children_of(term), follow);
  if (term.kind != Kind::kSequence) return true;
  return std::ranges::all_of(term.children | std::views::reverse, [&](const Term& child) {
    return is_plain(child, std::exchange(follow, ahead_of(child, follow)));
  });
}

bool Generator::are_plain(std::span<const Term* const> alternatives, const Follow& follow) const {
  Units earlier;
  return std::ranges::all_of(alternatives, [&](const Term* term) {
    const Units units = ahead_of(*term, follow).units;
    return (std::exchange(earlier, earlier | units) & units).none() && is_plain(*term, follow);
  });
}

Label Generator::match_sequence(const Term& term, const Follow& follow, Label fail) {
  std::vector<const Term*> parts = children_of(term);
  if (context_.is_backward) std::ranges::reverse(parts);
  std::vector<Follow> follows(parts.size(), follow);
  for (size_t i = parts.size(); i-- > 1;) follows[i - 1] = ahead_of(*parts[i], follows[i]);
  const auto is_unit = [&](const Term* part) { return part->kind == Kind::kCharacter && !outlook_[*part].is_wide; };
  for (auto at = parts.begin(); at != parts.end();) {
    const auto end = std::find_if_not(at, parts.end(), is_unit);
    if (end == at) {
      fail = match(**at, follows[at - parts.begin()], fail);
      ++at;
      continue;
    }
    if (context_.is_backward) std::reverse(at, end);
    match_units({std::exchange(at, end), end}, fail);
  }
  return fail;
}

// It is unmatched when it is entered, since each turn of a loop clears the groups within it.
Label Generator::match_capture(const Term& term, const Follow& follow, Label fail) {
  const bool needs_undoing = context_.is_optional || outlook_.has_backreferences();
  const auto mark = [&](bool is_end, Label next) {
    const Place slot = group_slot(term.group, is_end);
    as_.store(Long, slot, kPosition);
    return needs_undoing ? on_the_way_to(next, [&] { as_.store_constant(Long, slot, kUnmatched); }) : next;
  };
  const Label retry = match(term.body(), follow, mark(context_.is_backward, fail));
  return mark(!context_.is_backward, retry);
}

void Generator::clear_groups(const Term& term) {
  for (int32_t group = outlook_[term].first_group; group < outlook_[term].end_group; ++group)
    as_.store_constant(Quad, group_slot(group), kUnmatched);
}

// Its body is never tried again, so the body's choice points go.
Label Generator::match_lookaround(const Term& term, Label fail) {
  const Place position = new_slot(), choices = new_slot();
  as_.store(Quad, position, kPosition);
  as_.store(Quad, choices, kChoices);
  const Label holds = as_.new_label();
  const Context outer =
      std::exchange(context_, {term.kind == Kind::kLookbehind, /*is_in_loop=*/false, /*is_optional=*/true});
  match(term.body(), {.is_certain = true}, term.negated ? holds : fail);
  context_ = outer;
  as_.load(Quad, kChoices, choices);
  const Label undo = outlook_[term].has_groups() ? on_the_way_to(fail, [&] { clear_groups(term); }) : fail;
  if (term.negated) as_.jump(undo);
  as_.bind(holds);
  as_.load(Quad, kPosition, position);
  return term.negated ? fail : undo;
}

std::vector<Generator::Alternative> Generator::plan_alternatives(std::span<const Term* const> terms,
                                                                 const Follow& follow) {
  std::vector<Alternative> alternatives;
  for (const Term* term : terms)
    alternatives.push_back({term, ahead_of(*term, follow).units, {}, as_.new_label(), as_.new_label()});
  Units later;
  for (size_t index = alternatives.size(); index-- > 0;) {
    Alternative& one = alternatives[index];
    if ((std::exchange(later, later | one.units) & one.units).none()) continue;
    one.next = index + 1;
    while ((alternatives[*one.next].units & one.units).none()) ++*one.next;
  }
  return alternatives;
}

void Generator::jump_by_number(std::span<const Label> targets) {
  if (targets.size() >= kLeastForJumpTable) return as_.jump_through_table(kUnit, targets);
  for (size_t number = 0; number + 1 < targets.size(); ++number)
    jump_if(kUnit, Condition::Equal, static_cast<int32_t>(number), targets[number]);
  as_.jump(targets.back());
}

// Goes straight to the first alternative that the next unit allows.
void Generator::dispatch(std::span<const Alternative> alternatives, Label fail) {
  std::vector<Label> targets{fail};
  const int32_t table = new_table();
  Units settled;
  for (const Alternative& one : alternatives) {
    const Units own = one.units & ~std::exchange(settled, settled | one.units);
    if (own.none()) continue;
    // A byte cannot number more, so the tests must do.
    if (targets.size() > UINT8_MAX) return;
    targets.push_back(one.body);
    for (size_t unit = 0; unit < own.size(); ++unit) data_.tables[table + unit] |= own[unit] * (targets.size() - 1);
  }
  as_.op(Op::ZeroExtendByte, Long, kUnit, {kTables, table, kUnit});
  jump_by_number(targets);
}

// One that matches leaves its number on the stack, above the position if a later one may be tried from there.
Label Generator::match_alternatives(std::span<const Term* const> terms, const Follow& follow, Label fail) {
  const std::vector<Alternative> alternatives = plan_alternatives(terms, follow);
  const bool can_retry = !follow.is_certain && !are_plain(terms, follow);
  const bool was_optional = std::exchange(context_.is_optional, true);
  const Label done = as_.new_label();
  std::vector<Label> retries;
  if (!context_.is_backward) load_next_of_units();
  if (alternatives.size() >= kLeastForJumpTable && !context_.is_backward) dispatch(alternatives, fail);
  for (size_t index = 0; index < alternatives.size(); ++index) {
    const Alternative& one = alternatives[index];
    const bool is_last = index + 1 == alternatives.size();
    as_.bind(one.test);
    if (!is_last) jump_on_units(one.units, false, alternatives[index + 1].test);
    as_.bind(one.body);
    const Label try_next = as_.new_label();
    if (one.next) push(kPosition);
    retries.push_back(match(*one.term, follow, one.next ? try_next : fail));
    if (can_retry) {
      as_.load_constant(kUnit, index);
      push(kUnit);
    }
    if (!is_last || can_retry) as_.jump(done);
    if (!one.next) continue;
    as_.bind(try_next);
    pop(kPosition);
    const Alternative& next = alternatives[*one.next];
    const bool is_allowed = (one.units & ~next.units).none();
    if (!is_allowed) load_next_of_units();
    as_.jump(is_allowed ? next.body : next.test);
  }
  context_.is_optional = was_optional;
  const Label retry = can_retry ? as_.new_label() : fail;
  if (can_retry) {
    as_.bind(retry);
    pop(kUnit);
    jump_by_number(retries);
  }
  as_.bind(done);
  return retry;
}

}  // namespace seafan::regexp
