// The walk over the blocks, and their order.
#include "backend/fast/encoder.h"

#include <algorithm>

#include "backend/fast/listing_logger.h"

namespace seafan::fast {

Encoder::Encoder(asmjit::BaseAssembler& assembler, const LowCode& code, MachineGraph& graph, Listings& listings)
    : code_(code),
      registers_(code.registers),
      graph_(graph),
      assembler_(assembler),
      listings_(listings),
      is_skipped_(code.blocks.size()),
      latest_locations_(code.plans.size(), {UINT32_MAX, 0}) {}

CodeImage Encoder::run() {
  asmjit::CodeHolder& holder = *assembler_.code();
  ListingLogger logger(assembler_);
  if (listings_.wants_assembly) holder.setLogger(&logger);
  listings_.origins.clear();
  order_blocks();
  mark_origin(graph_.graph().start());
  assembler_.bind(entry_ = assembler_.newLabel());
  encode_prologue();
  for (auto at = order_.begin(); at != order_.end(); ++at) {
    if (is_skipped_[(*at)->block->index]) continue;
    const auto next =
        std::find_if(at + 1, order_.end(), [&](const auto* one) { return !is_skipped_[one->block->index]; });
    next_block_ = next == order_.end() ? nullptr : (*next)->block;
    encode_block(**at);
  }
  encode_refusals();
  encode_exits();
  image_.listed = logger.instructions(holder);
  holder.resetLogger();
  const asmjit::CodeBuffer& bytes = holder.textSection()->buffer();
  image_.bytes.assign(bytes.begin(), bytes.end());
  return std::move(image_);
}

// Cold blocks go last, and one that only jumps on goes nowhere.
void Encoder::order_blocks() {
  for (size_t i = 0; i < code_.blocks.size(); ++i) labels_.push_back(assembler_.newLabel());
  for (const bool wants_cold : {false, true}) {
    for (const LowBlock& low : code_.blocks) {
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
  assembler_.comment("nop");
  assembler_.align(asmjit::AlignMode::kCode, alignment);
}

void Encoder::mark_origin(Node node) {
  if (!listings_.wants_any()) return;
  auto& origins = listings_.origins;
  if (!origins.empty() && origins.back().first == assembler_.offset()) origins.pop_back();
  if (origins.empty() || origins.back().second != graph_.origin(node))
    origins.emplace_back(assembler_.offset(), graph_.origin(node));
}

void Encoder::encode_block(const LowBlock& block) {
  constexpr uint32_t kLoopAlignment = 16;
  block_ = &block;
  const Block& source = *block.block;
  if (source.head.is(Op::Loop) && source.loop->children.empty() && !source.is_cold) pad_to(kLoopAlignment);
  assembler_.bind(labels_[source.index]);
  for (const LowPhi& phi : block.phis.of(code_.phis)) spill_if_needed(phi.value, phi.place);
  for (const Instruction& instruction : block.instructions.of(code_.instructions)) {
    now_ = &instruction;
    mark_origin(instruction.node);
    for (const Move& one : instruction.moves.of(code_.moves)) move(one.to, one.from);
    encode_instruction();
    if (instruction.result) spill_if_needed(instruction.result, instruction.place);
  }
}

void Encoder::spill_if_needed(ValueId id, Register from) {
  if (code_.values[id].needs_slot && from != kHome) move(code_.location(id, kHome), Location::of(from));
}

void Encoder::jump_to(const Block& block) {
  if (&destination(block) != next_block_) jump(label_of(block));
}

bool Encoder::encode_jump_table() {
  const JumpTable table = jump_table_from(code_, *block_);
  if (table.targets.empty()) return false;
  for (const Block* block : table.skipped) is_skipped_[block->index] = true;
  jump_through(table);
  return true;
}

// The conditional jump is the one that is taken less.
Encoder::Ways Encoder::ways_of_branch() const {
  const Block &yes = destination(*block_->block->successors[0]), &no = destination(*block_->block->successors[1]);
  if (&yes == next_block_ || (&no != next_block_ && no.is_cold)) return {false, no, yes};
  return {true, yes, no};
}

}  // namespace seafan::fast
