// Faults are planted in an allocation that is right, and the checker must find each.
#include "backend/fast/checker.h"

#include <gtest/gtest.h>

#include "backend/fast/allocator.h"
#include "backend/processor.h"
#include "ir/text/parser.h"

namespace seafan::fast {
namespace {

// a and b are made; a loop adds b to a Phi that starts as a, with a call that clobbers every register; the Phi is
// returned.
class Checker : public testing::Test {
 protected:
  enum : ValueId { kA = 1, kB, kPhi, kSum };

  Checker() {
    const std::vector<Block*>& blocks = flow_->blocks();
    for (Node node : {graph_.start(), graph_.start(), blocks[1]->head.phis()[0], graph_.start()})
      code_.values.push_back({node});
    code_.phis.push_back({kPhi});
    add(Op::Parameter, kA, {});
    add(Op::Parameter, kB, {});
    add(Op::Merge, 0, {kA});
    add(Op::Branch, 0, {kPhi});
    add(Op::CallEntry, 0, {}).clobbers = ~RegisterSet{0};
    add(Op::Int32Sub, kSum, {kPhi, kB}).sharing = Sharing::First;
    add(Op::Merge, 0, {kSum});
    add(Op::Return, 0, {kPhi});
    code_.blocks = {{blocks[0], {0, 3}}, {blocks[1], {3, 1}, {0, 1}}, {blocks[2], {4, 3}}, {blocks[3], {7, 1}}};
    allocate_registers(code_);
  }

  Instruction& add(Op op, ValueId result, std::initializer_list<ValueId> inputs) {
    const Slice operands{static_cast<uint32_t>(code_.operands.size()), static_cast<uint32_t>(inputs.size())};
    for (ValueId input : inputs) code_.operands.push_back({input});
    const auto register_count = static_cast<uint8_t>(op == Op::Merge ? 0 : inputs.size());
    return code_.instructions.emplace_back(
        Instruction{.op = op, .register_count = register_count, .result = result, .operands = operands});
  }

  void expect_fault(std::string_view words) {
    EXPECT_NE(check_allocation(code_).value_or("").find(words), std::string::npos);
  }

  const std::vector<std::unique_ptr<ParsedIr>> parsed_ = parse_ir(R"(graph @f(%a) {
      Goto loop
    loop:
      %x = Phi %a, 1
      %more = IsTruthy %x
      Branch %more, body, done
    body:
      Goto loop
    done:
      Return %x
    })");
  Graph& graph_ = *parsed_[0]->graphs[0].graph;
  const std::shared_ptr<const ControlFlow> flow_ = graph_.control_flow();
  LowCode code_{host_processor().registers};
};

TEST_F(Checker, AcceptsWhatTheAllocatorMade) { EXPECT_EQ(check_allocation(code_), std::nullopt); }

TEST_F(Checker, FindsALostReload) {
  code_.instructions[5].moves.count = 0;
  expect_fault("instruction 5 (Int32Sub) wants");
}

TEST_F(Checker, FindsALostSpill) {
  code_.values[kB].needs_slot = false;
  expect_fault("instruction 5 (Int32Sub) wants");
}

TEST_F(Checker, FindsASlotThatTwoValuesShare) {
  code_.values[kPhi].slot = code_.values[kB].slot;
  expect_fault("may hold something else");
}

TEST_F(Checker, FindsAResultThatOverwritesAnOperand) {
  code_.instructions[5].place = code_.instructions[5].operands.of(code_.operands)[1].place;
  expect_fault("would overwrite an operand");
}

TEST_F(Checker, FindsAPhiThatMissesItsInput) {
  ++code_.phis[0].place;
  expect_fault("(Merge) wants");
}

}  // namespace
}  // namespace seafan::fast
