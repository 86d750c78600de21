// Proves that every unsafe op has what the op table says it needs of its inputs.
//
// A pure op or a read may be scheduled anywhere below its inputs, so where it stands proves nothing. The proof must
// come through an edge: from the input's own type, or from a check or Refine that the input passed through.
//
//   %checked = CheckShape<@point> %p
//   %x = LoadField<@x> %checked      proved
//   %y = LoadField<@y> %p            not proved, though the check comes first
//
// Three things are taken on trust. Refine, RefineShape and RefineBounds are promises, which --verify-types tests at run
// time. Alias classes keep an access on the right side of every write. Bytecode uses its own contexts and generator
// rightly.
#pragma once

#include "ir/verifier.h"

namespace seafan {

// The first need that is not proved. The graph must have passed verify().
std::optional<Violation> verify_safety(Graph& graph, const TextNames* names = nullptr);

}  // namespace seafan
