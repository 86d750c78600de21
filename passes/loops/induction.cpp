#include "passes/loops/induction.h"

#include "ir/values.h"

namespace seafan {
namespace {

constexpr ExactOp kExactOps[] = {{Op::CheckedInt32Add, Op::Int32Add, Op::WordAdd},
                                 {Op::CheckedInt32Sub, Op::Int32Sub, Op::WordSub},
                                 {Op::CheckedInt32Mul, Op::Int32Mul, Op::WordMul}};

}  // namespace

const ExactOp* as_exact(Node node) {
  for (const ExactOp& row : kExactOps) {
    if (node.is(row.checked) || (node.is(row.unchecked) && node.cannot_overflow())) return &row;
  }
  return nullptr;
}

std::vector<InductionVariable> induction_variables(const LoopInfo& loop) {
  std::vector<InductionVariable> found;
  for (Node phi : loop.header->head.phis()) {
    const Node next = unrefined(phi.value(1));
    const ExactOp* op = as_exact(next);
    if (!op || op->wide == Op::WordMul || unrefined(next.left()) != phi) continue;
    const int32_t step = as_int32(next.right()).value_or(0);
    if (step != 0 && step != INT32_MIN)
      found.push_back({phi, phi.value(0), next, op->wide == Op::WordAdd ? step : -step});
  }
  return found;
}

}  // namespace seafan
