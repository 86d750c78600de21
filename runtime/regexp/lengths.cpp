// Works out a term's length from those of its children.
#include "runtime/regexp/lengths.h"

#include <algorithm>

namespace seafan::regexp {

using Kind = Term::Kind;

bool can_be_empty(const Term& term) {
  switch (term.kind) {
    case Kind::kCharacter: return false;
    case Kind::kAlternation: return std::any_of(term.children.begin(), term.children.end(), can_be_empty);
    case Kind::kSequence:
    case Kind::kCapture: return std::all_of(term.children.begin(), term.children.end(), can_be_empty);
    case Kind::kRepeat: return term.min == 0 || can_be_empty(term.body());
    default: return true;
  }
}

std::optional<int32_t> fixed_length(const Term& term) {
  if (term.kind == Kind::kCharacter) return 1;
  if (term.kind == Kind::kBackreference || (term.kind == Kind::kRepeat && term.min != term.max)) return std::nullopt;
  if (term.is_lookaround()) return 0;
  int64_t total = 0;
  for (const Term& child : term.children) {
    const std::optional<int32_t> length = fixed_length(child);
    if (!length) return std::nullopt;
    if (term.kind != Kind::kAlternation || &child == &term.children.front()) {
      total += *length;
    } else if (*length != total) {
      return std::nullopt;
    }
  }
  return static_cast<int32_t>(std::min<int64_t>(term.kind == Kind::kRepeat ? total * term.min : total, kUnbounded));
}

}  // namespace seafan::regexp
