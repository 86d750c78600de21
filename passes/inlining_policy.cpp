#include "passes/inlining_policy.h"

#include <fmt/core.h>

#include <algorithm>

#include "ir/values.h"
#include "passes/speculation/speculation.h"
#include "support/flags.h"

namespace seafan {
namespace {

constexpr double kFrequencyInLoop = 3;

// Fast code has little room. Were the small calls of a loop the ones to go without, a caller that inlined that loop
// would be far slower than one that called it.
int64_t room_for(const InliningCandidate& candidate, const Flags& flags) {
  constexpr int64_t kRoomsForLoops = 3;
  const bool is_small_in_loop = candidate.frequency >= kFrequencyInLoop &&
                                candidate.callee.bytecode_size <= flags.max_inlined_bytecode_size_small;
  return flags.max_inlined_bytecode_size_absolute * (candidate.is_hasty && is_small_in_loop ? kRoomsForLoops : 1);
}

// Outside loops, fast code gains too little from inlining for more than small functions to repay it. Empty if it may.
std::string why_not_in_haste(const InliningCandidate& candidate, const Flags& flags) {
  constexpr double kLeastFrequency = 0.3;
  if (candidate.frequency < kLeastFrequency)
    return fmt::format("the call is rare: {:.2f} for each entry", candidate.frequency);
  const uint32_t size = candidate.callee.bytecode_size;
  const bool is_modest = size <= flags.max_inlined_bytecode_size_small &&
                         2 * (candidate.inlined_size + size) <= flags.max_inlined_bytecode_size_absolute;
  return is_modest || candidate.frequency >= kFrequencyInLoop ? "" : "fast code inlines little outside loops";
}

}  // namespace

bool is_resumption(Node call) {
  return as_constant(call.value(2)) != ConstantId::Undefined &&
         call.facts()[call.function_id()].constructor == ConstructorFlavor::None;
}

InliningDecision decide_by_budget(const InliningCandidate& candidate, const Flags& flags) {
  const uint32_t size = candidate.callee.bytecode_size;
  if (candidate.depth > flags.max_inlining_levels) return {false, fmt::format("it is {} calls deep", candidate.depth)};
  if (candidate.recursion > flags.max_inlined_recursion) return {false, "it has recursed far enough"};
  if (candidate.inlined_size + size > room_for(candidate, flags)) return {false, "the graph is too large"};
  if (std::string reason = candidate.is_hasty ? why_not_in_haste(candidate, flags) : ""; !reason.empty())
    return {false, std::move(reason)};
  // Inlining may leave such an object unallocated.
  const bool takes_new_object =
      std::ranges::any_of(candidate.call.values(), [](Node value) { return unrefined(value).is(Op::Allocate); });
  if (takes_new_object && size <= 2 * flags.max_inlined_bytecode_size_small)
    return {true, fmt::format("it is given a new object, and has {} bytes", size)};
  if (size <= flags.max_inlined_bytecode_size_small) return {true, fmt::format("it is small: {} bytes", size)};
  if (size > flags.max_inlined_bytecode_size) return {false, fmt::format("it is too large: {} bytes", size)};
  if (candidate.frequency * 100 < static_cast<double>(flags.min_inlining_frequency)) {
    return {false, fmt::format("the call is rare: {:.2f} for each entry", candidate.frequency)};
  }
  // The call that made the generator came a round earlier, and may have spent the budget on the same bytecode.
  const bool is_next =
      known_builtin(candidate.call.facts(), candidate.call.function_id()) == KnownBuiltin::GeneratorNext;
  if (candidate.recursion == 0 && (is_next || is_resumption(candidate.call))) return {true, "it resumes a generator"};
  if (candidate.inlined_size + size > flags.max_inlined_bytecode_size_cumulative) {
    return {false,
            fmt::format("the budget is spent: {} bytes are inlined, and it has {}", candidate.inlined_size, size)};
  }
  return {true, fmt::format("the call is frequent: {:.2f} for each entry", candidate.frequency)};
}

}  // namespace seafan
