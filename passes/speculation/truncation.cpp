#include "passes/speculation/truncation.h"

#include <algorithm>
#include <cmath>

#include "ir/rules/rule.h"
#include "ir/values.h"

namespace seafan {
namespace {

// With these limits, the sum that is wrapped stays below 2^53, where doubles are exact.
constexpr int kMaxDepth = 6;
constexpr double kMaxFactor = 1 << 15;

bool is_small_constant(Node factor) { return std::fabs(as_number(factor).value_or(HUGE_VAL)) < kMaxFactor; }

bool takes_any_number(const Use& use) {
  if (use.kind == EdgeKind::Control || use.user.is(Op::Int32ToFloat64)) return true;
  return use.user.is(Op::BoxInt32) &&
         std::ranges::all_of(use.user.uses(), [](const Use& of_box) { return of_box.user.is(Op::FrameState); });
}

}  // namespace

Node Truncation::wrapped(Node integer, int depth) {
  const bool is_sum = integer.is(Op::CheckedInt32Add) || integer.is(Op::CheckedInt32Sub);
  const bool is_small_product =
      integer.is(Op::CheckedInt32Mul) && std::ranges::any_of(integer.values(), is_small_constant);
  if (depth > kMaxDepth || (!is_sum && !is_small_product)) {
    relied_on_.insert(integer);
    return integer;
  }
  bypassed_.insert(integer);
  if (is_small_product) return edit_.make(Op::Int32Mul, integer.values());
  return edit_.make(integer.is(Op::CheckedInt32Add) ? Op::Int32Add : Op::Int32Sub,
                    {wrapped(integer.left(), depth + 1), wrapped(integer.right(), depth + 1)});
}

void Truncation::keep_checks_behind(Nodes operands) {
  // One level for the operand's box, and one for the variables below the deepest pattern.
  std::set<Node> level(operands.begin(), operands.end());
  for (size_t depth = 0; depth < rules::kMaxOps + 2; ++depth) {
    for (Node node : std::exchange(level, {})) {
      relied_on_.insert(node);
      if (!node.info().is_variadic()) std::ranges::copy(node.values(), std::inserter(level, level.end()));
    }
  }
}

void Truncation::drop_unneeded_checks() {
  if (bypassed_.empty()) return;
  edit_.graph.sweep();
  for (auto at = bypassed_.rbegin(); at != bypassed_.rend(); ++at) {
    const Node check = *at;
    if (check.is_removed() || relied_on_.contains(check) || !std::ranges::all_of(check.uses(), takes_any_number))
      continue;
    if (!edit_.rewrite(check, "only-truncated")) continue;
    const Op op = check.is(Op::CheckedInt32Add)   ? Op::Float64Add
                  : check.is(Op::CheckedInt32Sub) ? Op::Float64Sub
                                                  : Op::Float64Mul;
    const Node exact = edit_.make(
        op, {edit_.make(Op::Int32ToFloat64, {check.left()}), edit_.make(Op::Int32ToFloat64, {check.right()})});
    for (const Use& use : check.uses()) {
      if (use.kind == EdgeKind::Value) edit_.substitute(use.user, use.user.is(Op::BoxInt32) ? edit_.box(exact) : exact);
    }
    edit_.substitute(check, {});
  }
}

}  // namespace seafan
