// Settles the easy searches itself, and chooses the engine for the others.
#include "runtime/regexp/program.h"

#include <algorithm>
#include <iterator>

#include "runtime/regexp/nesting.h"
#include "support/activity.h"

namespace seafan::regexp {
namespace {

// Entering PCRE2 costs about as much as looking at this many characters. Beyond them, its vector search is quicker.
constexpr size_t kLongestScan = 48;

}  // namespace

// Without recursion, since the collector destroys a program wherever the stack happens to stand.
Program::~Program() {
  std::vector<Term> left = std::move(pattern_.root.children);
  while (!left.empty()) {
    std::vector<Term> children = std::move(left.back().children);
    left.pop_back();
    std::move(children.begin(), children.end(), std::back_inserter(left));
  }
}

template <class Unit>
[[gnu::noinline]] Outcome Program::compile_and_run(std::span<const Unit> subject, int32_t start, int32_t* offsets) {
  {
    const ChoreScope scope(Chore::CompilingPattern);
    auto& matcher = std::get<std::unique_ptr<Matcher<Unit>>>(matchers_);
    if (!is_jitless_) matcher = make_pcre_matcher<Unit>(pattern_);
    if (!matcher) matcher = make_backtracker<Unit>(pattern_);
  }
  return run_engine(subject, start, offsets);
}

template <class Unit>
[[gnu::always_inline]] inline Outcome Program::run_engine(std::span<const Unit> subject, int32_t start,
                                                          int32_t* offsets) {
  if (!stack_has_room_for(pattern_.depth)) return Outcome::kOutOfStack;
  const auto& matcher = std::get<std::unique_ptr<Matcher<Unit>>>(matchers_);
  return matcher ? matcher->match(subject, start, offsets) : compile_and_run(subject, start, offsets);
}

template <class Unit>
Outcome Program::search(std::span<const Unit> subject, int32_t start, int32_t* offsets) {
  if (first_.can_be_empty()) return run_engine(subject, start, offsets);
  const size_t scan_end = std::min(subject.size(), start + (is_anchored_ ? 1 : kLongestScan));
  size_t begin = start;
  while (begin < scan_end && !first_.contains(subject[begin])) ++begin;
  if (begin == scan_end && (is_anchored_ || begin == subject.size())) return Outcome::kNoMatch;
  if (begin == scan_end) return run_engine(subject, begin - splits_surrogate_pair(subject, begin), offsets);
  if (!is_one_class_) return run_engine(subject, begin, offsets);

  size_t end = begin;
  const size_t limit = pattern_.root.kind == Term::Kind::kRepeat ? subject.size() : begin + 1;
  for (; end < limit && first_.contains(subject[end]); ++end) {
    if (subject[end] > 0xFF) return run_engine(subject, begin, offsets);
  }
  offsets[0] = static_cast<int32_t>(begin);
  offsets[1] = static_cast<int32_t>(end);
  return Outcome::kMatch;
}

template Outcome Program::search(std::span<const uint8_t>, int32_t, int32_t*);
template Outcome Program::search(std::span<const char16_t>, int32_t, int32_t*);

}  // namespace seafan::regexp
