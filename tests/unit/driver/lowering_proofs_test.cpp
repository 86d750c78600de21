// Faults are planted in what the real pass makes, and the prover must find each.
#include "driver/prover/lowering_proofs.h"

#include <gtest/gtest.h>

#include "passes/pipeline.h"
#include "support/tagging.h"

namespace seafan::prover {
namespace {

// Lowers the op, then gives every use of one constant another.
Verdict with_constant_changed(Op op, Op constant, Parameter right, Parameter wrong) {
  return prove_lowering(Solver("", 10), op, [&](Editor& edit) {
    lower(edit);
    const Node old = edit.graph.leaf(constant, right);
    if (!(right == wrong)) edit.graph.replace_value_uses(old, edit.graph.leaf(constant, wrong));
  });
}

// Lowers the op, then drops its exits for that reason.
Verdict without_exit(Op op, DeoptReason reason) {
  return prove_lowering(Solver("", 10), op, [&](Editor& edit) {
    lower(edit);
    for (Node node : edit.graph.nodes()) {
      if (node.is(Op::ExitUnless) && node.value_count() == 1 && node.reason() == reason) edit.substitute(node, {});
    }
  });
}

void expect_refuted(const Verdict& verdict, std::string_view words) {
  EXPECT_EQ(verdict.kind, Verdict::Kind::Refuted);
  EXPECT_NE(verdict.explanation.find(words), std::string::npos) << verdict.explanation;
}

TEST(LoweringProofs, ProveTheRealOne) {
  EXPECT_EQ(with_constant_changed(Op::CheckSmi, Op::WordConstant, 32, 32).kind, Verdict::Kind::Proved);
}

TEST(LoweringProofs, RefuteAWrongShift) {
  expect_refuted(with_constant_changed(Op::CheckSmi, Op::WordConstant, 32, 31),
                 "CheckSmi 1 gives 1\n  its lowering gives 2");
}

TEST(LoweringProofs, RefuteALostMinusZero) {
  expect_refuted(without_exit(Op::CheckedInt32Mul, DeoptReason::MinusZero), "deoptimizes\n  its lowering gives 0");
}

TEST(LoweringProofs, RefuteALostOverflow) {
  expect_refuted(with_constant_changed(Op::CheckedInt32Div, Op::Int32Constant, INT32_MIN, INT32_MIN + 1),
                 "deoptimizes just where");
}

TEST(LoweringProofs, RefuteARangeThatIsOffByOne) {
  expect_refuted(with_constant_changed(Op::ClampToUint8, Op::Float64Constant, 255.0, 256.0),
                 "gives 255\n  its lowering gives 256");
}

TEST(LoweringProofs, RefuteAWrongEncodingOfDoubles) {
  expect_refuted(
      with_constant_changed(Op::UnboxFloat64, Op::WordConstant, tagging::kDoubleBias, tagging::kDoubleBias + 1),
      "the op's value");
}

TEST(LoweringProofs, RefuteALoadFromWhatIsNoCell) {
  expect_refuted(without_exit(Op::CheckNumber, DeoptReason::NotANumber), "its lowering loads what is not there");
}

}  // namespace
}  // namespace seafan::prover
