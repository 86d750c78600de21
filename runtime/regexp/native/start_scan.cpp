#include "runtime/regexp/native/start_scan.h"

#include <algorithm>
#include <array>
#include <bit>

namespace seafan::regexp {
namespace {

using Kind = Term::Kind;

constexpr int kLongestPrefix = 8;

// A bit for each offset from the start of a match. The last stands for all further ones.
using Offsets = uint32_t;
constexpr Offsets kBeyondPrefix = 1 << kLongestPrefix;

Offsets advanced(Offsets offsets) { return ((offsets << 1) | (offsets & kBeyondPrefix)) & (2 * kBeyondPrefix - 1); }

// The units that a match can have at each of its first offsets.
class Prefix {
 public:
  Prefix(const Pattern& pattern, const Outlook& outlook)
      : outlook_(outlook), steps_left_(4 * outlook.term_count() + 64) {
    length = std::countr_zero(spread(pattern.root, 1));
  }

  std::array<Units, kLongestPrefix> units;
  int length;  // no match is shorter

 private:
  // Gives the offsets at which the term can end.
  Offsets spread(const Term& term, Offsets starts) {
    if (starts == kBeyondPrefix) return starts;
    // Nested repeats would take exponential time.
    if (steps_left_ == 0 || term.kind == Kind::kBackreference) return spread_anything(starts);
    --steps_left_;
    Offsets ends = term.kind == Kind::kAlternation ? 0 : starts;
    switch (term.kind) {
      case Kind::kCharacter:
        ends = add(outlook_[term].consumed, starts);
        return outlook_[term].is_wide ? ends | add(Units().set(kBeyondLatin1), ends) : ends;
      case Kind::kRepeat: return spread_repeat(term, starts);
      case Kind::kAlternation:
        for (const Term& child : term.children) ends |= spread(child, starts);
        return ends;
      case Kind::kSequence:
      case Kind::kCapture:
        for (const Term& child : term.children) ends = spread(child, ends);
        return ends;
      default: return starts;
    }
  }

  Offsets spread_repeat(const Term& repeat, Offsets offsets) {
    // Beyond this many turns, only empty ones could keep it within the prefix.
    constexpr int kMostTurns = kLongestPrefix + 1;
    for (int turn = 0; turn < std::min(repeat.min, kMostTurns); ++turn) offsets = spread(repeat.body(), offsets);
    for (int turn = 0; turn < std::min(repeat.max - repeat.min, kMostTurns); ++turn) {
      const Offsets more = spread(repeat.body(), offsets);
      if (!(more & ~offsets)) break;
      offsets |= more;
    }
    return offsets;
  }

  Offsets spread_anything(Offsets starts) {
    const Offsets all_later = -(starts & -starts) & (2 * kBeyondPrefix - 1);
    add(kAnyUnit, all_later);
    return all_later;
  }

  Offsets add(const Units& possible, Offsets offsets) {
    for (int offset = 0; offset < kLongestPrefix; ++offset) {
      if (offsets >> offset & 1) units[offset] |= possible;
    }
    return advanced(offsets);
  }

  const Outlook& outlook_;
  size_t steps_left_;
};

// Roughly, in prose, code and markup.
double share_of_text(const Units& units) {
  static const Units kLetters = units_of({{'a', 'z'}}), kCommon = units_of({{'e', 'e'}, {'t', 't'}, {' ', ' '}}),
                     kPrintable = units_of({{'\n', '\n'}, {' ', '~'}, {kBeyondLatin1, kBeyondLatin1}});
  const auto count = [&](const Units& some) { return static_cast<double>((units & some).count()); };
  return 0.003 * count(kPrintable) + 0.02 * count(kLetters) + 0.06 * count(kCommon);
}

// For each unit of the subject, in turns of a scanning loop.
double cost_of(const StartScan& scan) {
  constexpr double kAttempt = 10, kVectorSearch = 0.1, kCall = 10;
  const double share = share_of_text(scan.units);
  if (scan.stride == 1 && scan.units.count() == 1)
    return std::min(1.0, kVectorSearch + share * kCall) + share * kAttempt;
  return (1 + share * kAttempt) / (scan.stride * (1 - share) + share);
}

}  // namespace

StartScan choose_start_scan(const Pattern& pattern, const Outlook& outlook) {
  const Prefix prefix(pattern, outlook);
  // Unlike the prefix, this knows of lookaheads.
  const Units first = outlook[pattern.root].ahead_of({}).units;
  StartScan best{first[kEndOfText] ? kAnyUnit : first};
  double least_cost = cost_of(best);
  for (int offset = 0; offset < prefix.length; ++offset) {
    for (StartScan scan{{}, offset, 1}; scan.stride <= offset + 1; ++scan.stride) {
      scan.units |= prefix.units[offset + 1 - scan.stride];
      if (const double cost = cost_of(scan); cost < least_cost && !scan.units[kEndOfText])
        std::tie(best, least_cost) = std::pair(scan, cost);
    }
  }
  return best;
}

}  // namespace seafan::regexp
