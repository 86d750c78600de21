// A matcher that follows the specification step by step, with its choice points on an explicit stack.
#include <algorithm>
#include <cstdlib>
#include <utility>

#include "runtime/regexp/backtrack_code.h"
#include "runtime/regexp/matcher.h"
#include "runtime/regexp/subject.h"

namespace seafan::regexp {
namespace {

using Op = Instruction::Op;

// An iteration of a group with one capture takes about seven.
constexpr size_t kMaxStackEntries = 64 << 20;
constexpr size_t kRetainedStackEntries = 64 << 10;
// Stands for a position where there is none.
constexpr int32_t kFailed = -1;

bool is_line_terminator(char32_t c) { return c == '\n' || c == '\r' || c == 0x2028 || c == 0x2029; }

// Either a choice point or, if `resume_at` is negative, a register's former value.
struct StackEntry {
  static StackEntry undo(int32_t register_index, int32_t value) { return {~register_index, value, value}; }
  bool is_undo() const { return resume_at < 0; }

  int32_t resume_at;
  int32_t position;
  // A greedy run is one entry for every position from `position` down to this one.
  int32_t lowest_position;
};

// Thrown when the stack would pass its limit, or the system has no more memory for it.
struct StackIsFull {};

// A match runs no JavaScript, so all patterns can share one.
class ChoiceStack {
 public:
  static ChoiceStack& of_this_thread() {
    static thread_local ChoiceStack stack;
    return stack;
  }
  ~ChoiceStack() { std::free(bottom_); }

  size_t size() const { return top_ - bottom_; }
  StackEntry& back() { return top_[-1]; }
  void pop_back() { --top_; }
  void push_back(StackEntry entry) {
    if (top_ == end_) [[unlikely]]
      grow();
    *top_++ = entry;
  }
  void drop_choices_above(size_t floor) {
    top_ = std::remove_if(bottom_ + floor, top_, [](const StackEntry& entry) { return !entry.is_undo(); });
  }
  void clear() {
    if (static_cast<size_t>(end_ - bottom_) > kRetainedStackEntries) {
      std::free(bottom_);
      bottom_ = end_ = nullptr;
    }
    top_ = bottom_;
  }

 private:
  // Unlike a vector's growth, realloc neither copies a large block nor touches its new pages.
  [[gnu::noinline]] void grow() {
    const size_t used = size();
    const size_t capacity = std::max<size_t>(2 * used, 256);
    void* grown = capacity <= kMaxStackEntries ? std::realloc(bottom_, capacity * sizeof(StackEntry)) : nullptr;
    if (!grown) throw StackIsFull();
    bottom_ = static_cast<StackEntry*>(grown);
    top_ = bottom_ + used;
    end_ = bottom_ + capacity;
  }

  StackEntry* bottom_ = nullptr;
  StackEntry* top_ = nullptr;
  StackEntry* end_ = nullptr;
};

template <class Unit>
class Backtracker final : public Matcher<Unit> {
 public:
  explicit Backtracker(const Pattern& pattern)
      : code_(compile_for_backtracker(pattern)),
        registers_(code_.register_count),
        subject_{{}, pattern.has(kByCodePoint)},
        group_count_(pattern.group_count),
        is_anchored_(is_anchored(pattern)) {}

  Outcome match(std::span<const Unit> subject, int32_t start, int32_t* offsets) override {
    subject_.units = subject;
    std::fill(registers_.begin(), registers_.end(), kUnmatched);
    int32_t end = kFailed;
    try {
      end = search(start);
    } catch (const StackIsFull&) {
      stack_.clear();
      return Outcome::kOutOfStack;
    }
    stack_.clear();
    if (end == kFailed) return Outcome::kNoMatch;
    registers_[0] = start;
    registers_[1] = end;
    std::copy_n(registers_.begin(), 2 * group_count_, offsets);
    return Outcome::kMatch;
  }

 private:
  // Moves `start` to the first match, and returns its end.
  int32_t search(int32_t& start) {
    for (;; subject_.read(start, false)) {
      const int32_t end = code_.guards.front().admits(subject_.units, start) ? run(0, start) : kFailed;
      if (end != kFailed || is_anchored_ || start == subject_.length()) return end;
    }
  }

  bool consume(const IndexedCharSet& set, int32_t& position, bool backward) const {
    return !subject_.at_edge(position, backward) && set.contains(subject_.read(position, backward));
  }

  bool consume_run(const Instruction& run, int32_t next, int32_t& position) {
    const IndexedCharSet& set = code_.sets[run.operand];
    int32_t count = 0;
    for (; count < run.min; ++count) {
      if (!consume(set, position, false)) return false;
    }
    const int32_t lowest = position;
    for (int32_t ahead = position; count < run.max && consume(set, ahead, false); ++count) position = ahead;
    if (position > lowest) stack_.push_back({next, step_back(position), lowest});
    return true;
  }

  int32_t step_back(int32_t position) const { return position - 1 - subject_.inside_pair(position - 1); }

  bool at_line_edge(int32_t position, bool backward, bool multiline) const {
    return subject_.at_edge(position, backward) || (multiline && is_line_terminator(subject_.read(position, backward)));
  }

  bool at_word_boundary(const IndexedCharSet& word, int32_t position) const {
    int32_t before = position, after = position;
    return consume(word, before, true) != consume(word, after, false);
  }

  void set_register(int32_t index, int32_t value) {
    if (registers_[index] != value) stack_.push_back(StackEntry::undo(index, std::exchange(registers_[index], value)));
  }

  void push_choice(int32_t resume_at, int32_t position) { stack_.push_back({resume_at, position, position}); }

  // Returns to the latest choice point above `floor`, if there is one.
  bool backtrack(size_t floor, int32_t& next, int32_t& position) {
    for (; stack_.size() > floor; stack_.pop_back()) {
      StackEntry& entry = stack_.back();
      if (entry.is_undo()) {
        registers_[~entry.resume_at] = entry.position;
        continue;
      }
      next = entry.resume_at;
      position = entry.position;
      if (position > entry.lowest_position) {
        entry.position = step_back(position);
      } else {
        stack_.pop_back();
      }
      return true;
    }
    return false;
  }

  // A lookaround is never re-entered, but its captures must still be undone later.
  bool lookaround_matches(int32_t body, int32_t position) {
    const size_t floor = stack_.size();
    if (run(body, position) == kFailed) return false;
    stack_.drop_choices_above(floor);
    return true;
  }

  bool may_enter(const Instruction& choice, int32_t position) const {
    return choice.backward || code_.guards[choice.operand].admits(subject_.units, position);
  }

  // Returns the instruction to go on with.
  int32_t choose_iteration(const Instruction& loop, int32_t body, int32_t position) {
    const int32_t count = registers_[loop.scratch];
    if (count < loop.min) return body;
    if (count == loop.max || !may_enter(loop, position)) return loop.target;
    push_choice(loop.flag ? loop.target : body, position);
    return loop.flag ? body : loop.target;
  }

  // Returns the position at which kSucceed is reached, or kFailed.
  int32_t run(int32_t next, int32_t position) {
    const size_t floor = stack_.size();
    for (;;) {
      const Instruction& now = code_.instructions[next++];
      bool holds = true;
      switch (now.op) {
        case Op::kCharacter: holds = consume(code_.sets[now.operand], position, now.backward); break;
        case Op::kGreedyRun: holds = consume_run(now, next, position); break;
        case Op::kFork:
          if (may_enter(now, position)) {
            push_choice(now.target, position);
          } else {
            next = now.target;
          }
          break;
        case Op::kJump: next = now.target; break;
        case Op::kMark: set_register(now.scratch, position); break;
        case Op::kCloseGroup:
          set_register(2 * now.operand + now.backward, registers_[now.scratch]);
          set_register(2 * now.operand + !now.backward, position);
          break;
        case Op::kClearGroups:
          for (int32_t index = 2 * now.min; index < 2 * now.max; ++index) set_register(index, kUnmatched);
          break;
        case Op::kEnterLoop: set_register(now.scratch, 0); break;
        case Op::kLoop: next = choose_iteration(now, next, position); break;
        case Op::kEndIteration:
          holds = !now.flag || registers_[now.scratch] < now.min || position != registers_[now.scratch + 1];
          if (registers_[now.scratch] < now.max) set_register(now.scratch, registers_[now.scratch] + 1);
          next = now.target;
          break;
        case Op::kBackreference:
          holds = subject_.consume_group_text(&registers_[2 * now.operand], position, now.backward, now.flag);
          break;
        case Op::kStart: holds = at_line_edge(position, true, now.flag); break;
        case Op::kEnd: holds = at_line_edge(position, false, now.flag); break;
        case Op::kWordBoundary: holds = at_word_boundary(code_.sets[now.operand], position) != now.flag; break;
        case Op::kLookaround:
          holds = lookaround_matches(next, position) != now.flag;
          next = now.target;
          break;
        case Op::kSucceed: return position;
      }
      if (!holds && !backtrack(floor, next, position)) return kFailed;
    }
  }

  const BacktrackCode code_;
  std::vector<int32_t> registers_;
  ChoiceStack& stack_ = ChoiceStack::of_this_thread();
  Subject<Unit> subject_;
  const int32_t group_count_;
  const bool is_anchored_;
};

}  // namespace

template <class Unit>
std::unique_ptr<Matcher<Unit>> make_backtracker(const Pattern& pattern) {
  return std::make_unique<Backtracker<Unit>>(pattern);
}

template std::unique_ptr<Matcher<uint8_t>> make_backtracker(const Pattern&);
template std::unique_ptr<Matcher<char16_t>> make_backtracker(const Pattern&);

}  // namespace seafan::regexp
