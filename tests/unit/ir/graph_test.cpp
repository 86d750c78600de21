#include "ir/builder.h"
#include "ir/schedule.h"
#include "ir/verifier.h"
#include "support/flags.h"
#include "tests/unit/ir/parsed.h"

namespace seafan {
namespace {

class NestedLoops : public testing::Test {
 protected:
  std::string fault() { return verify(ir.graph(), &ir.names()).value_or(Violation()).message; }

  const Parsed ir{kNestedLoops};
  const Flags flags;
  Editor edit{ir.graph(), flags, "test"};
};

TEST_F(NestedLoops, HaveALoopTreeAndDominators) {
  const ControlFlow flow(ir.graph());
  ASSERT_EQ(flow.loops().size(), 2u);
  const LoopInfo &inner = *flow.loops()[0], &outer = *flow.loops()[1];
  EXPECT_EQ(inner.header->head, ir["inner"]);
  EXPECT_EQ(inner.parent, &outer);
  EXPECT_TRUE(outer.contains(*flow.block_of(ir["%store"])));
  EXPECT_FALSE(inner.contains(*flow.block_of(ir["%next_i"])));
  EXPECT_EQ(outer.writes, ir["%store"].writes());
  EXPECT_TRUE(outer.header->dominates(*flow.block_of(ir["done"])));
  EXPECT_FALSE(inner.header->dominates(*flow.block_of(ir["done"])));
}

TEST_F(NestedLoops, AreScheduledLateButOutOfLoops) {
  const Schedule schedule(ir.graph());
  EXPECT_EQ(schedule.block_of(ir["%square"])->loop, nullptr);
  EXPECT_EQ(schedule.block_of(ir["%sum"])->head, ir["cell"]);
  EXPECT_EQ(schedule.block_of(ir["%negated"])->head, ir["done"]);
  EXPECT_TRUE(schedule.is_for_exits_only(ir["%for_exit"]));
  EXPECT_FALSE(schedule.is_for_exits_only(ir["%sum"]));
}

TEST_F(NestedLoops, LoseALoopWithTheBranchIntoIt) {
  ASSERT_TRUE(edit.fold_branch(ir["cell"].control(), false, "never"));
  ir.graph().sweep();
  EXPECT_EQ(fault(), "");
  EXPECT_TRUE(ir["%store"].is_removed());
  EXPECT_TRUE(ir["%square"].is_removed());
  EXPECT_EQ(ControlFlow(ir.graph()).loops().size(), 1u);
}

TEST_F(NestedLoops, RememberWhichRuleMadeANode) {
  edit.focus(ir["%negated"]);
  const Node product = edit.make(Op::Int32Mul, {ir["%n"], edit.int32(-1)});
  ASSERT_TRUE(edit.replace(ir["%negated"], product, "by-product"));
  EXPECT_EQ(ir["%result"].value(), product);
  EXPECT_EQ(ir.graph().rewrites.at(ir.graph().made_by(product)).rule, "by-product");
  EXPECT_EQ(ir.graph().removed_by(ir["%negated"]), ir.graph().made_by(product));
}

TEST_F(NestedLoops, StayAsTheyAreIfARewriteIsForbidden) {
  struct Refusal : RewriteListener {
    bool permit(const Rewrite&) override { return false; }
    bool wants_remarks() const override { return false; }
    void remark(Node, std::string_view, bool, std::string) override {}
  } refusal;
  const std::string before = ir.text();
  EXPECT_FALSE(Editor(ir.graph(), flags, "test", &refusal).remove(ir["%store"], "drop"));
  EXPECT_EQ(ir.text(), before);
}

TEST_F(NestedLoops, TakeADiamondInPlaceOfANode) {
  const Node add = ir["%next_j"];
  ASSERT_TRUE(edit.rewrite(add, "split"));
  Splice build(edit, add);
  Join done;
  const Node other = build.branch(build.add(Op::Int32Equal, {add.left(), edit.int32(3)}));
  build.jump(done, {edit.int32(4)});
  build.set_control(other);
  const Node slow = build.add(Op::CheckedInt32Add, add.values());
  build.jump(done, {slow});
  build.finish(done);
  ir.graph().sweep();
  EXPECT_EQ(fault(), "");
  EXPECT_EQ(slow.state(), ir["%state"]);
  EXPECT_EQ(ir["%j"].value(1).values(), (std::vector{edit.int32(4), slow}));
}

TEST_F(NestedLoops, AreFoundBrokenByTheVerifier) {
  ir.graph().set_input(ir["%result"], 0, ir["%next_j"]);
  EXPECT_NE(fault().find("not computed on every path"), std::string::npos) << fault();
  ir.graph().remove(ir["%n"]);
  EXPECT_NE(fault().find("%n (CheckSmi), which has been removed"), std::string::npos) << fault();
}

}  // namespace
}  // namespace seafan
