// The order of the blocks, branches and comparisons.
#include <algorithm>

#include "backend/fast/jump_table.h"
#include "backend/x86_64/encoder.h"
#include "backend/x86_64/listing_logger.h"

namespace seafan::x86_64 {
namespace {

// AsmJit would otherwise leave out an instruction that it cannot encode.
struct AbortOnError final : asmjit::ErrorHandler {
  void handleError(asmjit::Error, const char* message, asmjit::BaseEmitter*) override {
    fail_check(message, __FILE__, __LINE__);
  }
};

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

Encoder::Encoder(const fast::LowCode& code, MachineGraph& graph, CodeImage& image, Listings& listings)
    : code_(code),
      graph_(graph),
      image_(image),
      listings_(listings),
      is_skipped_(code.blocks.size()),
      latest_locations_(code.plans.size(), {UINT32_MAX, 0}) {
  static AbortOnError abort_on_error;
  holder_.init(asmjit::Environment(asmjit::Arch::kX64));
  holder_.setErrorHandler(&abort_on_error);
  holder_.attach(&a_);
  a_.addEncodingOptions(asmjit::EncodingOptions::kOptimizedAlign | asmjit::EncodingOptions::kOptimizeForSize);
}

void Encoder::run() {
  ListingLogger logger(a_);
  if (listings_.wants_assembly) holder_.setLogger(&logger);
  order_blocks();
  lay_out_frame();
  mark_origin(graph_.graph().start());
  encode_prologue();
  for (auto at = order_.begin(); at != order_.end(); ++at) {
    if (is_skipped_[(*at)->block->index]) continue;
    const auto next =
        std::find_if(at + 1, order_.end(), [&](const auto* one) { return !is_skipped_[one->block->index]; });
    next_block_ = next == order_.end() ? nullptr : (*next)->block;
    encode_block(**at);
  }
  encode_exits();
  image_.listed = logger.instructions(holder_);
  holder_.resetLogger();
  const asmjit::CodeBuffer& bytes = holder_.textSection()->buffer();
  image_.bytes.assign(bytes.begin(), bytes.end());
}

// Cold blocks go last, and one that only jumps on goes nowhere.
void Encoder::order_blocks() {
  for (size_t i = 0; i < code_.blocks.size(); ++i) labels_.push_back(a_.newLabel());
  for (const bool wants_cold : {false, true}) {
    for (const fast::LowBlock& low : code_.blocks) {
      const Block& block = *low.block;
      if ((block.is_cold && block.index > 0) == wants_cold && &destination(block) == &block) order_.push_back(&low);
    }
  }
}

const Block& Encoder::destination(const Block& block) const {
  const std::span<const Instruction> instructions = code_.blocks[block.index].instructions.of(code_.instructions);
  const bool only_jumps =
      block.predecessors.size() == 1 && instructions[0].op == Op::Merge && instructions[0].moves.count == 0;
  return only_jumps ? *block.successors[0] : block;
}

void Encoder::pad_to(uint32_t alignment) {
  a_.comment("nop");
  a_.align(asmjit::AlignMode::kCode, alignment);
}

void Encoder::mark_origin(Node node) {
  if (!listings_.wants_any()) return;
  auto& origins = listings_.origins;
  if (!origins.empty() && origins.back().first == a_.offset()) origins.pop_back();
  if (origins.empty() || origins.back().second != graph_.origin(node))
    origins.emplace_back(a_.offset(), graph_.origin(node));
}

void Encoder::encode_block(const fast::LowBlock& block) {
  constexpr uint32_t kLoopAlignment = 16;
  block_ = &block;
  const Block& source = *block.block;
  if (source.head.is(Op::Loop) && source.loop->children.empty() && !source.is_cold) pad_to(kLoopAlignment);
  a_.bind(labels_[source.index]);
  for (const fast::LowPhi& phi : block.phis.of(code_.phis)) spill_if_needed(phi.value, phi.place);
  for (const Instruction& instruction : block.instructions.of(code_.instructions)) {
    now_ = &instruction;
    mark_origin(instruction.node);
    for (const fast::Move& one : instruction.moves.of(code_.moves)) move(one.to, one.from);
    encode_instruction();
    if (instruction.result) spill_if_needed(instruction.result, instruction.place);
  }
}

void Encoder::encode_instruction() {
  switch (now_->op) {
#define MACHINE_OP(name, ...) \
  case Op::name: return encode_##name();
#include "ir/ops.def"
#define GENERIC_OP(name, ...) case Op::name:
#include "ir/ops.def"
    return encode_generic();
#define TYPED_OP(name, ...) case Op::name:
#include "ir/ops.def"
    break;
  }
  SEAFAN_UNREACHABLE();
}

Condition Encoder::encode_test() {
  const fast::Test& test = now_->test;
  const bool is_unary = now_->has_immediate || test.op == Op::BoolConstant;
  const Register left = place(now_->operands.count - (is_unary ? 1 : 2)), right = place(now_->operands.count - 1);
  const bool is_wide = info(test.op).inputs[0] == Rep::Word;
  const int32_t immediate = now_->immediate;
  if (test.op == Op::BoolConstant || (test.op == Op::WordOverlaps && is_unary && immediate == -1)) {
    a_.test(general(left, false), general(left, false));
  } else if (test.op == Op::Float64Equal) {
    move(kFloatScratch, left);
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

void Encoder::jump_to(const Block& block) {
  if (&destination(block) != next_block_) a_.jmp(labels_[destination(block).index]);
}

bool Encoder::encode_jump_table() {
  const fast::JumpTable table = fast::jump_table_from(code_, *block_);
  if (table.targets.empty()) return false;
  for (const Block* block : table.skipped) is_skipped_[block->index] = true;
  const x86::Gp index = general(kScratch);
  const asmjit::Label entries = a_.newLabel();
  a_.mov(index.r32(), general(place(0), false));
  if (table.lowest) a_.sub(index.r32(), table.lowest);
  a_.cmp(index.r32(), table.targets.size());
  a_.jae(labels_[destination(*table.otherwise).index]);
  // The table is of jumps, eight bytes apart, so that it holds no address.
  a_.push(x86::rax);
  a_.lea(x86::rax, x86::ptr(entries));
  a_.lea(index, x86::ptr(x86::rax, index, 3));
  a_.pop(x86::rax);
  a_.jmp(index);
  pad_to(8);
  a_.bind(entries);
  for (const Block* target : table.targets) {
    a_.jmp(labels_[destination(*target).index]);
    pad_to(8);
  }
  return true;
}

ENCODE(Merge) { jump_to(*block_->block->successors[0]); }

ENCODE(Branch) {
  if (encode_jump_table()) return;
  const Block *yes = &destination(*block_->block->successors[0]), *no = &destination(*block_->block->successors[1]);
  Condition condition = encode_test();
  // The conditional jump is the one that is taken less.
  if (yes == next_block_ || (no != next_block_ && no->is_cold)) {
    std::swap(yes, no);
    condition = x86::negateCond(condition);
  }
  a_.j(condition, labels_[yes->index]);
  jump_to(*no);
}

ENCODE(Select) {
  const Condition condition = encode_test();
  move(now_->place, place(0));
  if (now_->place < kXmm0) return void(a_.cmov(condition, result(), general(place(1))));
  const asmjit::Label done = a_.newLabel();
  a_.short_().j(x86::negateCond(condition), done);
  move(now_->place, place(1));
  a_.bind(done);
}

ENCODE(Unreachable) { a_.ud2(); }

#define ENCODE_TEST(name) \
  ENCODE(name) { encode_truth(); }
ENCODE_TEST(Not)
ENCODE_TEST(IsException)
ENCODE_TEST(Int32Equal)
ENCODE_TEST(Int32LessThan)
ENCODE_TEST(Int32LessThanOrEqual)
ENCODE_TEST(Uint32LessThan)
ENCODE_TEST(WordEqual)
ENCODE_TEST(WordOverlaps)
ENCODE_TEST(WordBelow)
ENCODE_TEST(Float64Equal)
ENCODE_TEST(Float64LessThan)
ENCODE_TEST(Float64LessThanOrEqual)

// Selection makes no instruction of these.
#define NEVER_ENCODED(name) \
  ENCODE(name) { SEAFAN_UNREACHABLE(); }
NEVER_ENCODED(Start)
NEVER_ENCODED(Dead)
NEVER_ENCODED(Loop)
NEVER_ENCODED(IfTrue)
NEVER_ENCODED(IfFalse)
NEVER_ENCODED(Phi)
NEVER_ENCODED(FrameState)
NEVER_ENCODED(VirtualObject)
NEVER_ENCODED(Constant)
NEVER_ENCODED(Int32Constant)
NEVER_ENCODED(Float64Constant)
NEVER_ENCODED(BoolConstant)
NEVER_ENCODED(WordConstant)
NEVER_ENCODED(AsTagged)
NEVER_ENCODED(ZeroExtend)

}  // namespace seafan::x86_64

void seafan::fast::processor::encode(const LowCode& code, MachineGraph& graph, CodeImage& image, Listings& listings) {
  x86_64::Encoder(code, graph, image, listings).run();
}
