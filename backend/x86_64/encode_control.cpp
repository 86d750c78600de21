// Branches and comparisons.
#include "backend/x86_64/encoder.h"

namespace seafan::x86_64 {
namespace {

Condition condition_of(Op test) {
  switch (test) {
    case Op::Int32Equal:
    case Op::WordEqual: return Condition::kEqual;
    case Op::Int32LessThan: return Condition::kSignedLT;
    case Op::Int32LessThanOrEqual: return Condition::kSignedLE;
    case Op::Uint32LessThan:
    case Op::WordBelow: return Condition::kUnsignedLT;
    // With the sides swapped, so that a NaN makes these false.
    case Op::Float64LessThan: return Condition::kUnsignedGT;
    case Op::Float64LessThanOrEqual: return Condition::kUnsignedGE;
    case Op::Float64Equal:
    case Op::WordOverlaps:
    case Op::BoolConstant: return Condition::kNotZero;
    default: SEAFAN_UNREACHABLE();
  }
}

}  // namespace

Encoder::Encoder(const fast::LowCode& code, MachineGraph& graph, Listings& listings)
    : fast::Encoder(a_, code, graph, listings) {
  a_.restart(Reach::Near);
  a_.addEncodingOptions(asmjit::EncodingOptions::kOptimizedAlign | asmjit::EncodingOptions::kOptimizeForSize);
}

#include "backend/fast/common_encodings.def"

Condition Encoder::encode_test() {
  const fast::Test& test = now_->test;
  const bool is_unary = now_->has_immediate || test.op == Op::BoolConstant;
  const Register left = place(now_->operands.count - (is_unary ? 1 : 2)), right = place(now_->operands.count - 1);
  const bool is_wide = info(test.op).inputs[0] == Rep::Word;
  const int32_t immediate = now_->immediate;
  if (test.op == Op::BoolConstant || (test.op == Op::WordOverlaps && is_unary && immediate == -1)) {
    a_.test(general(left, false), general(left, false));
  } else if (test.op == Op::Float64Equal) {
    copy(kFloatScratch, left);
    a_.cmpsd(vector(kFloatScratch), vector(right), static_cast<uint32_t>(x86::CmpImm::kEQ));
    a_.movd(general(kScratch, false), vector(kFloatScratch));
    a_.test(general(kScratch, false), general(kScratch, false));
  } else if (left >= kXmm0) {
    a_.ucomisd(vector(right), vector(left));
  } else if (test.reads_memory) {
    a_.cmp(memory_operand(false), immediate);
  } else if (!is_unary) {
    a_.emit(test.op == Op::WordOverlaps ? x86::Inst::kIdTest : x86::Inst::kIdCmp, general(left, is_wide),
            general(right, is_wide));
  } else if (test.op == Op::WordOverlaps) {
    a_.test(static_cast<uint32_t>(immediate) <= INT8_MAX ? x86::Gp(x86::gpb(left)) : general(left, false), immediate);
  } else {
    a_.cmp(general(left, is_wide), immediate);
  }
  const Condition holds = test.is_swapped ? x86::reverseCond(condition_of(test.op)) : condition_of(test.op);
  return test.is_negated ? x86::negateCond(holds) : holds;
}

void Encoder::encode_truth() {
  a_.set(encode_test(), result().r8());
  a_.movzx(result(false), result().r8());
}

void Encoder::jump_through(const fast::JumpTable& table) {
  const x86::Gp index = general(kScratch);
  const asmjit::Label entries = a_.newLabel();
  a_.mov(index.r32(), general(place(0), false));
  if (table.lowest) a_.sub(index.r32(), table.lowest);
  a_.cmp(index.r32(), table.targets.size());
  a_.jae(label_of(*table.otherwise));
  // The table is of jumps, eight bytes apart, so that it holds no address.
  a_.push(x86::rax);
  a_.lea(x86::rax, x86::ptr(entries));
  a_.lea(index, x86::ptr(x86::rax, index, 3));
  a_.pop(x86::rax);
  a_.jmp(index);
  pad_to(8);
  a_.bind(entries);
  for (const Block* target : table.targets) {
    a_.jmp(label_of(*target));
    pad_to(8);
  }
}

ENCODE(Branch) {
  if (encode_jump_table()) return;
  const Ways ways = ways_of_branch();
  const Condition holds = encode_test();
  a_.j(ways.taken_if ? holds : x86::negateCond(holds), label_of(ways.taken));
  jump_to(ways.other);
}

ENCODE(ExitUnless) {
  const Condition holds = encode_test();
  a_.j(x86::negateCond(holds), exit_label());
}

ENCODE(Select) {
  const Condition condition = encode_test();
  copy(now_->place, place(0));
  if (now_->place < kXmm0) return void(a_.cmov(condition, result(), general(place(1))));
  const asmjit::Label done = a_.newLabel();
  a_.short_().j(x86::negateCond(condition), done);
  copy(now_->place, place(1));
  a_.bind(done);
}

ENCODE(Unreachable) { a_.ud2(); }

}  // namespace seafan::x86_64
