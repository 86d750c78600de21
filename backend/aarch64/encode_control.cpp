// Branches and comparisons.
#include "backend/aarch64/encoder.h"

namespace seafan::aarch64 {
namespace {

using asmjit::arm::negateCond;
using enum CondCode;

CondCode condition_of(const fast::Test& test) {
  switch (test.op) {
    case Op::Int32Equal:
    case Op::WordEqual:
    case Op::Float64Equal: return kEQ;
    case Op::Int32LessThan: return test.is_swapped ? kGT : kLT;
    case Op::Int32LessThanOrEqual: return test.is_swapped ? kGE : kLE;
    case Op::Uint32LessThan:
    case Op::WordBelow: return test.is_swapped ? kHI : kLO;
    // Unlike the signed conditions, these two are false of a NaN.
    case Op::Float64LessThan: return kMI;
    case Op::Float64LessThanOrEqual: return kLS;
    case Op::WordOverlaps:
    case Op::BoolConstant: return kNE;
    default: SEAFAN_UNREACHABLE();
  }
}

}  // namespace

Encoder::Encoder(const fast::LowCode& code, MachineGraph& graph, Listings& listings, Reach reach)
    : fast::Encoder(a_, code, graph, listings) {
  a_.restart(reach);
}

#include "backend/fast/common_encodings.def"

CondCode Encoder::encode_test() {
  const fast::Test& test = now_->test;
  const bool is_unary = now_->has_immediate || test.op == Op::BoolConstant;
  const bool is_wide = test.op != Op::BoolConstant && info(test.op).inputs[0] == Rep::Word;
  if (test.reads_memory) load(kScratch, false);
  const Register left = test.reads_memory ? kScratch : place(now_->operands.count - (is_unary ? 1 : 2));
  const Register right = place(now_->operands.count - 1);
  if (left >= kD0) {
    a_.fcmp(vector(left), vector(right));
  } else if (!is_unary) {
    a_.emit(test.op == Op::WordOverlaps ? a64::Inst::kIdTst : a64::Inst::kIdCmp, general(left, is_wide),
            general(right, is_wide));
  } else if (test.op == Op::WordOverlaps) {
    a_.test_constant(general(left), static_cast<uint32_t>(now_->immediate));
  } else {
    a_.compare_constant(general(left, is_wide), now_->immediate);
  }
  return test.is_negated ? negateCond(condition_of(test)) : condition_of(test);
}

void Encoder::encode_truth() { a_.cset(result(false), encode_test()); }

void Encoder::jump_through(const fast::JumpTable& table) {
  const a64::Gp index = general(kScratch);
  a_.add_constant(a64::Inst::kIdSub, index.w(), general(place(0), false), table.lowest);
  a_.compare_constant(index.w(), std::ssize(table.targets));
  a_.jump_if(kHS, label_of(*table.otherwise));
  a_.jump_into_table(index);
  for (const Block* target : table.targets) a_.b(label_of(*target));
}

ENCODE(Branch) {
  if (encode_jump_table()) return;
  const Ways ways = ways_of_branch();
  const CondCode holds = encode_test();
  a_.jump_if(ways.taken_if ? holds : negateCond(holds), label_of(ways.taken));
  jump_to(ways.other);
}

ENCODE(ExitUnless) {
  const CondCode holds = encode_test();
  a_.jump_if(negateCond(holds), exit_label());
}

ENCODE(Select) {
  const CondCode holds = encode_test();
  now_->place >= kD0 ? a_.fcsel(vector(now_->place), vector(place(1)), vector(place(0)), holds)
                     : a_.csel(result(), general(place(1)), general(place(0)), holds);
}

ENCODE(Unreachable) { a_.udf(0); }

}  // namespace seafan::aarch64
