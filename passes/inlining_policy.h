// Which calls are worth inlining. The inliner asks only about those that it can inline.
#pragma once

#include <functional>
#include <string>

#include "ir/editor.h"

namespace seafan {

struct InliningCandidate {
  Node call;
  const FunctionFact& callee;
  double frequency;       // calls for each entry to the graph
  uint32_t depth;         // 1 for a call that the compiled function makes itself
  uint32_t recursion;     // how often the callee is already on the way to this call
  uint32_t inlined_size;  // bytes of bytecode that the graph has taken in so far
  bool is_hasty = false;  // it is for the fast back end
};

struct InliningDecision {
  bool should_inline;
  std::string reason;
};

// Candidates come in rounds, one for each depth, and the most frequent first.
using InliningPolicy = std::function<InliningDecision(const InliningCandidate&, const Flags&)>;

// Whether the CallFunction resumes a generator, which it has as new.target.
bool is_resumption(Node call);

// The built-in policy.
InliningDecision decide_by_budget(const InliningCandidate& candidate, const Flags& flags);

// One run of the pass "inline".
void inline_by_policy(Editor& edit, const InliningPolicy& policy);

}  // namespace seafan
