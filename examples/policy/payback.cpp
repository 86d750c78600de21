// An inlining policy that weighs a callee's size against how often it is called, in place of a fixed largest size.
#include "passes/plugin.h"

using namespace seafan;

namespace {

constexpr double kBytesPerCall = 40;

InliningDecision decide(const InliningCandidate& candidate, const Flags& flags) {
  const uint32_t size = candidate.callee.bytecode_size;
  if (candidate.recursion > 0) return {false, "it is recursive"};
  if (candidate.inlined_size + size > flags.max_inlined_bytecode_size_absolute) return {false, "the graph is full"};
  const double worth = kBytesPerCall * candidate.frequency;
  return {size <= worth, fmt::format("it has {} bytes, and its calls pay for {:.0f}", size, worth)};
}

}  // namespace

SEAFAN_PLUGIN(passes) { passes.set_inlining_policy(decide); }
