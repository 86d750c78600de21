// A pass that turns x / 2^k into x * 2^-k, which is quicker and gives the same bits.
#include <cmath>

#include "passes/plugin.h"

using namespace seafan;

namespace {

bool has_exact_reciprocal(double number) {
  int exponent = 0;
  return std::fabs(std::frexp(number, &exponent)) == 0.5 && std::isfinite(1 / number);
}

void multiply_by_reciprocals(Editor& edit) {
  for (Node node : edit.graph.nodes()) {
    if (!node.is(Op::Float64Div)) continue;
    const std::optional<double> divisor = as_number(node.right());
    if (!divisor) continue;
    if (!has_exact_reciprocal(*divisor)) {
      edit.missed(node, "1 / {} would be rounded", *divisor);
      continue;
    }
    edit.focus(node);
    edit.replace(node, edit.make(Op::Float64Mul, {node.left(), edit.float64(1 / *divisor)}), "exact-reciprocal");
  }
}

}  // namespace

SEAFAN_PLUGIN(passes) {
  passes.add_last({"reciprocal", "multiplies where a division's reciprocal is exact", multiply_by_reciprocals});
}
