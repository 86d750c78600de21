// The instructions of the backtracking matcher.
#pragma once

#include <bitset>
#include <vector>

#include "runtime/regexp/first_characters.h"
#include "runtime/regexp/pattern.h"

namespace seafan::regexp {

// Registers hold, in this order: each group's begin and end, then the scratch values that instructions name.
struct Instruction {
  enum class Op : uint8_t {
    kCharacter,      // consume one of sets[operand]
    kGreedyRun,      // consume min to max of sets[operand] forwards, giving them back one by one
    kFork,           // on failure, resume at `target`; go there at once unless guards[operand] admits what is next
    kJump,           // to `target`
    kMark,           // scratch = position
    kCloseGroup,     // group `operand` spans from scratch to here
    kClearGroups,    // groups [min, max) are unmatched
    kEnterLoop,      // scratch = 0 iterations
    kLoop,           // iterate if guards[operand] admits it, or leave for `target`; `flag` if greedy
    kEndIteration,   // if `flag`, refuse an empty one (begun at scratch + 1) beyond min; count to max; go to `target`
    kBackreference,  // consume the text of group `operand`; `flag` to ignore case
    kStart,          // ^; `flag` if multiline
    kEnd,            // $; `flag` if multiline
    kWordBoundary,   // of sets[operand]; `flag` if negated
    kLookaround,     // what follows must succeed (fail, if `flag`); then go to `target`
    kSucceed,
  };

  Op op;
  // Inside a lookbehind, text is consumed from right to left.
  bool backward = false;
  bool flag = false;
  int32_t operand = 0;
  int32_t scratch = 0;
  int32_t target = 0;
  int32_t min = 0;
  int32_t max = 0;
};

class IndexedCharSet {
 public:
  explicit IndexedCharSet(CharSet set);
  bool contains(char32_t c) const { return c < latin1_.size() ? latin1_[c] : all_.contains(c); }

 private:
  std::bitset<256> latin1_;
  CharSet all_;
};

struct BacktrackCode {
  std::vector<Instruction> instructions;
  std::vector<IndexedCharSet> sets;
  std::vector<FirstUnits> guards;  // the first is that of the whole pattern; a backward instruction has none
  int32_t register_count = 0;
};

BacktrackCode compile_for_backtracker(const Pattern& pattern);

}  // namespace seafan::regexp
