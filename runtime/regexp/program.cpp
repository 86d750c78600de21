#include "runtime/regexp/program.h"

#include <algorithm>
#include <iterator>

#include "runtime/regexp/nesting.h"
#include "support/activity.h"

namespace seafan::regexp {

// Without recursion, since the collector destroys a program wherever the stack happens to stand.
Program::~Program() {
  std::vector<Term> left = std::move(pattern_.root.children);
  while (!left.empty()) {
    std::vector<Term> children = std::move(left.back().children);
    left.pop_back();
    std::move(children.begin(), children.end(), std::back_inserter(left));
  }
}

// The backtracker also takes a match for which the machine code's stack is too small.
template <class Unit>
Outcome Program::compile_or_backtrack(std::span<const Unit> subject, int32_t start, int32_t* offsets) {
  if (!stack_has_room_for(pattern_.depth)) return Outcome::kOutOfStack;
  auto& backtracker = std::get<std::unique_ptr<Matcher<Unit>>>(backtrackers_);
  if (NativeMatcher& native = natives_[sizeof(Unit) - 1]; !native && !backtracker && compiler_) {
    {
      const ChoreScope scope(Chore::CompilingPattern);
      native = compiler_->compile(pattern_, sizeof(Unit) == 2);
    }
    if (native) return match(subject, start, offsets);
  }
  if (!backtracker) {
    const ChoreScope scope(Chore::CompilingPattern);
    backtracker = make_backtracker<Unit>(pattern_);
  }
  return backtracker->match(subject, start, offsets);
}

template Outcome Program::compile_or_backtrack(std::span<const uint8_t>, int32_t, int32_t*);
template Outcome Program::compile_or_backtrack(std::span<const char16_t>, int32_t, int32_t*);

}  // namespace seafan::regexp
