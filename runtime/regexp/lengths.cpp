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

}  // namespace seafan::regexp
