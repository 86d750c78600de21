// The frame, and the loop over the places where a match may begin.
#include "runtime/regexp/first_characters.h"
#include "runtime/regexp/native/generator.h"
#include "runtime/regexp/native/start_scan.h"
#include "support/text_scan.h"

namespace seafan::regexp {
namespace {

using namespace portable;
using Kind = Term::Kind;

// The frame has the address of the caller's offsets, the registers during a call, the groups, and then what terms need.
constexpr Reg kSavedInCalls[] = {kText, kLength, kPosition, kTables, kChoices, kScratch, kBound};
constexpr int32_t kSavedRegisters = Quad, kGroups = kSavedRegisters + std::size(kSavedInCalls) * Quad;
const Place kOffsets{sp, 0};
// Within the reserve below the runtime's stack limit.
constexpr int32_t kLargestFrame = 16 << 10;

// An upper bound on the bytes that new_slot will give out.
int32_t slot_bytes(const Term& term) {
  const bool has_slots = term.is_lookaround() || term.kind == Kind::kRepeat;
  int32_t bytes = has_slots ? 2 * Quad : 0;
  for (const Term& child : term.children) bytes += slot_bytes(child);
  return bytes;
}

// A greedy run with which every match begins. If there is no match from its start, there is none from within it.
const Term* leading_run(const Term& term) {
  if (term.kind == Kind::kSequence || term.kind == Kind::kCapture)
    return term.children.empty() ? nullptr : leading_run(term.children.front());
  return term.kind == Kind::kRepeat && term.greedy && term.max == kUnbounded ? &term : nullptr;
}

bool is_anchored_at_end(const Term& term) {
  if (term.kind == Kind::kAlternation) return std::ranges::all_of(term.children, is_anchored_at_end);
  if (term.kind != Kind::kSequence && term.kind != Kind::kCapture) return term.kind == Kind::kEnd && !term.multiline;
  return !term.children.empty() && is_anchored_at_end(term.children.back());
}

template <class Unit>
size_t find_unit(const Unit* text, size_t length, size_t from, uint32_t unit) {
  return scan_until(text + from, text + length, [&](auto some) { return some == static_cast<Unit>(unit); }) - text;
}

}  // namespace

Generator::Generator(Assembler& as, const Pattern& pattern, const Outlook& outlook, bool is_utf16,
                     std::span<uint8_t> stack, MatcherData& data)
    : as_(as),
      pattern_(pattern),
      outlook_(outlook),
      unit_size_(1 + is_utf16),
      stack_(stack),
      data_(data),
      // `fill` may write one group more.
      frame_size_(kGroups + (pattern.group_count + 1) * Quad) {}

bool Generator::run() {
  if (frame_size_ + slot_bytes(pattern_.root) > kLargestFrame) return false;
  const bool searches = !is_anchored(pattern_);
  if (searches && !outlook_.has_backreferences()) leading_run_ = leading_run(pattern_.root);
  const Label next_start = as_.new_label(), search = as_.new_label(), no_match = as_.new_label();
  enter();
  if (const int64_t longest = outlook_[pattern_.root].longest;
      searches && longest < kUnbounded && is_anchored_at_end(pattern_.root)) {
    as_.op(Op::Address, Quad, kScratch, {kLength, -static_cast<int32_t>(longest)});
    jump_if(kScratch, Condition::LessOrEqual, kPosition, search);
    as_.load(Quad, kPosition, kScratch);
  }
  as_.bind(search);
  if (searches) skip_hopeless_starts(no_match);
  as_.load(Quad, kStart, kPosition);
  if (searches && outlook_.has_pairs()) {
    const Label is_whole = as_.new_label();
    jump_unless_inside_pair(is_whole);
    as_.jump(next_start);
    as_.bind(is_whole);
  }
  as_.store(Long, group_slot(0), kPosition);
  match(pattern_.root, {.is_certain = true}, next_start);
  succeed();

  as_.bind(next_start);
  if (searches) {
    as_.op(Op::Address, Quad, kPosition, {kStart, 1});
    jump_if(kPosition, Condition::BelowOrEqual, kLength, search);
  }
  as_.bind(no_match);
  leave(Outcome::kNoMatch);
  if (overflow_ != Label::None) {
    as_.bind(overflow_);
    leave(Outcome::kOutOfStack);
  }
  return true;
}

void Generator::enter() {
  constexpr int32_t kAlignment = 16;
  as_.enter_frame((frame_size_ + slot_bytes(pattern_.root) + kAlignment - 1) & -kAlignment);
  as_.store(Quad, kOffsets, r3);
  as_.load_address(kChoices, stack_.data());
  if (pattern_.group_count == 1) return;
  // A failed attempt leaves the groups that a match could do without as it found them.
  as_.load_constant(kUnit, UINT64_MAX);
  as_.fill(group_slot(1), pattern_.group_count - 1, kUnit);
}

void Generator::skip_hopeless_starts(Label no_match) {
  const StartScan scan = choose_start_scan(pattern_, outlook_);
  if (scan.units.all()) return;
  const Label step = as_.new_label(), test = as_.new_label();
  as_.op(Op::Address, Quad, kBound, {kLength, -scan.offset});
  if (scan.stride == 1 && scan.units.count() == 1 && !scan.units[kBeyondLatin1]) {
    jump_if(kPosition, Condition::GreaterOrEqual, kBound, no_match);
    call_out([&] {
      add(kPosition, scan.offset);
      as_.load_constant(r3, first_of(scan.units));
      unit_size_ == 1 ? as_.call(find_unit<uint8_t>) : as_.call(find_unit<char16_t>);
    });
    as_.op(Op::Address, Quad, kPosition, {kUnit, -scan.offset});
    return jump_if(kPosition, Condition::GreaterOrEqual, kBound, no_match);
  }
  add(kPosition, -scan.stride);
  as_.bind(step);
  add(kPosition, scan.stride);
  jump_if(kPosition, Condition::GreaterOrEqual, kBound, no_match);
  load_unit(scan.offset);
  if (unit_size_ == 2) jump_if(kUnit, Condition::AboveOrEqual, kBeyondLatin1, scan.units[kBeyondLatin1] ? test : step);
  jump_on_units(scan.units, false, step, kBeyondLatin1);
  as_.bind(test);
}

void Generator::succeed() {
  as_.load(Quad, kScratch, kOffsets);
  as_.store(Long, group_slot(0, true), kPosition);
  // A wide load of two recent stores has to wait for them, which pays only if most groups were not written.
  constexpr int32_t kFewGroups = 6;
  const Size size = pattern_.group_count <= kFewGroups ? Long : Quad;
  for (int32_t offset = 0; offset < pattern_.group_count * Quad; offset += size) {
    as_.load(size, kUnit, {sp, kGroups + offset});
    as_.store(size, {kScratch, offset}, kUnit);
  }
  leave(Outcome::kMatch);
}

void Generator::leave(Outcome outcome) {
  as_.load_constant(acc, static_cast<uint64_t>(outcome));
  as_.leave_frame();
}

Place Generator::new_slot() { return {sp, std::exchange(frame_size_, frame_size_ + Quad)}; }

Place Generator::group_slot(int32_t group, bool is_end) const { return {sp, kGroups + group * Quad + is_end * Long}; }

void Generator::call_out(const std::function<void()>& call) {
  for (int32_t offset = kSavedRegisters; const Reg reg : kSavedInCalls)
    as_.store(Quad, {sp, std::exchange(offset, offset + Quad)}, reg);
  call();
  for (int32_t offset = kSavedRegisters; const Reg reg : kSavedInCalls)
    as_.load(Quad, reg, {sp, std::exchange(offset, offset + Quad)});
}

void Generator::push(Place value) {
  if (value.is_memory) as_.load(Long, kUnit, value);
  as_.store(Long, {kChoices, 0}, value.is_memory ? kUnit : value.base);
  add(kChoices, Long);
}

void Generator::pop(Place target) {
  drop(1);
  as_.load(Long, target.is_memory ? kUnit : target.base, {kChoices, 0});
  if (target.is_memory) as_.store(Long, target, kUnit);
}

void Generator::jump_if(Reg left, Condition condition, Reg right, Label target) {
  as_.alu(Alu::Compare, Quad, left, right);
  as_.jump_if(condition, target);
}

void Generator::jump_if(Place left, Condition condition, int32_t right, Label target) {
  as_.compare(Long, left, right);
  as_.jump_if(condition, target);
}

Label Generator::on_the_way_to(Label next, const std::function<void()>& action) {
  return as_.out_of_line([&] {
    action();
    as_.jump(next);
  });
}

}  // namespace seafan::regexp
