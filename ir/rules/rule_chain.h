// Stops loaded rules that never end.
//
// What a rule makes is folded in turn before the rule is done, so rules that undo each other make an ever deeper chain
// of folds. A chain may also be deep because it works its way down a long expression, but then it keeps meeting older
// nodes.
#pragma once

#include "ir/fold.h"
#include "support/function_ref.h"

namespace seafan::rules {

// Calls `fold`, unless the chain is too deep. If it is endless, this names its rules and ends the process.
Folded as_link_of_chain(Node node, FunctionRef<Folded()> fold);

}  // namespace seafan::rules
