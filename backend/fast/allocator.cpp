// Allocates registers in one walk from the first instruction to the last, knowing only what each register holds now.
//
// When none is free, the value whose next use is furthest off loses its register, which costs no instruction. If it is
// ever wanted again, it is marked to be stored where it was made: that is one store, and right on every path.
//
// A block with one predecessor goes on with its registers. A Merge keeps what all its usual predecessors have in
// registers, and a Loop loads what its usual paths use. Jumps then move values to match. No Branch leads straight to a
// Merge or Loop, so there is always room for those moves.
#include "backend/fast/allocator.h"

#include <algorithm>
#include <bit>

#include "backend/fast/lifetimes.h"
#include "backend/fast/parallel_moves.h"
#include "backend/processor.h"

namespace seafan::fast {
namespace {

// A loop's header leaves this many of each kind for the values that its body makes.
constexpr int kRegistersLeftForBody = 3;

using Holdings = std::array<ValueId, kMostRegisters>;

RegisterSet bit(Register one) { return one == kHome ? 0 : RegisterSet{1} << one; }
Register first_of(RegisterSet set) { return set ? std::countr_zero(set) : kHome; }

class Allocator {
 public:
  explicit Allocator(LowCode& code)
      : code_(code),
        registers_(code.registers),
        loops_(find_lifetimes(code)),
        places_(code.values.size(), kHome),
        at_start_(std::make_unique_for_overwrite<Holdings[]>(code.blocks.size())),
        at_end_(std::make_unique_for_overwrite<Holdings[]>(code.blocks.size())),
        latest_exit_(code.plans.size(), -1) {}

  void run() {
    for (const LowBlock& block : code_.blocks) {
      block_ = block.block;
      enter(block);
      for (uint32_t i = 0; i < block.instructions.count; ++i) allocate(block.instructions.first + i);
      at_end_[block.block->index] = holdings_;
    }
    for (const LowBlock& block : code_.blocks) {
      if (block.block->successors.size() == 1) plan_jump(block);
    }
    assign_slots(code_);
    make_moves();
  }

 private:
  // A move whose slots are not yet known.
  struct Transfer {
    uint32_t instruction;
    ValueId to_value;
    Register to;
    ValueId from_value;
    Register from;
  };

  LowValue& value(ValueId id) { return code_.values[id]; }
  RegisterSet suited_to(ValueId id) { return value(id).is_float ? registers_.floats : registers_.generals; }

  Register find(const Holdings& holdings, ValueId id) const {
    const auto *end = holdings.begin() + registers_.count, *found = std::find(holdings.begin(), end, id);
    return found == end ? kHome : found - holdings.begin();
  }

  RegisterSet taken_in(const Holdings& holdings) const {
    RegisterSet taken = 0;
    for (Register one = 0; one < registers_.count; ++one) taken |= RegisterSet{holdings[one] != 0} << one;
    return taken;
  }

  void release(Register one) {
    places_[holdings_[one]] = kHome;
    holdings_[one] = 0;
    taken_ &= ~bit(one);
  }

  void hold(Register one, ValueId id) {
    release(one);
    holdings_[one] = id;
    places_[id] = one;
    soonest_ends_[one] = value(id).end_in_loop ? std::min(value(id).end, value(id).end_in_loop) : value(id).end;
    taken_ |= bit(one);
  }

  template <class Test>
  void release_if(Test is_unwanted) {
    for (RegisterSet rest = taken_; rest; rest &= rest - 1) {
      if (const Register one = first_of(rest); is_unwanted(one)) release(one);
    }
  }
  void release_ended(Time now) {
    RegisterSet due = 0;
    for (RegisterSet rest = taken_; rest; rest &= rest - 1)
      due |= RegisterSet{soonest_ends_[std::countr_zero(rest)] <= now} << std::countr_zero(rest);
    for (; due; due &= due - 1) {
      const LowValue& held = value(holdings_[first_of(due)]);
      if (held.end <= now || code_.blocks[held.block].block->loop->contains(*block_)) release(first_of(due));
    }
  }

  // One of `allowed`: the hint if that is free, else any that is free, else the one that is needed last.
  Register choose(RegisterSet allowed, Register hint = kHome) {
    if (const RegisterSet free = allowed & ~taken_) return contains(free, hint) ? hint : first_of(free);
    Register best = first_of(allowed);
    for (RegisterSet rest = allowed; rest; rest &= rest - 1) {
      if (value(holdings_[first_of(rest)]).next_use > value(holdings_[best]).next_use) best = first_of(rest);
    }
    return best;
  }

  // Whoever reads a value from its home needs it to be there.
  Register place_for_reading(ValueId id, Register place) {
    value(id).needs_slot |= place == kHome;
    return place;
  }

  void allocate(uint32_t index) {
    Instruction& instruction = code_.instructions[index];
    const std::span<Operand> operands = instruction.operands.of(code_.operands);
    const RegisterSet read = load_operands(index, operands.first(instruction.register_count));
    for (Operand& operand : operands) {
      value(operand.value).next_use = operand.next_use;
      // A jump reads its operands as part of its moves.
      if (instruction.op != Op::Merge) operand.place = place_for_reading(operand.value, places_[operand.value]);
    }
    if (instruction.op == Op::Merge) return;
    if (instruction.clobbers) rescue_from_clobbers(index);
    release_ended(2 * index);
    if (instruction.result) place_result(instruction, operands, read);
    instruction.live = taken_ & ~bit(instruction.place);
    if (instruction.plan >= 0) note_exit(instruction);
    if (instruction.plan >= 0) {
      release_ended(2 * index + 1);
    } else if (instruction.result && value(instruction.result).end <= 2 * index + 1) {
      release(instruction.place);
    }
  }

  RegisterSet load_operands(uint32_t index, std::span<const Operand> operands) {
    RegisterSet read = 0;
    for (const Operand& operand : operands) read |= bit(places_[operand.value]);
    for (const Operand& operand : operands) {
      const ValueId id = operand.value;
      if (places_[id] != kHome) continue;
      const Register one = choose(suited_to(id) & ~read, hint_for(id));
      transfers_.push_back({index, id, one, id, place_for_reading(id, kHome)});
      hold(one, id);
      read |= bit(one);
    }
    return read;
  }

  // What is used again moves to a free register that survives, if there is one.
  void rescue_from_clobbers(uint32_t index) {
    const RegisterSet clobbers = code_.instructions[index].clobbers;
    RegisterSet free = ~taken_ & ~clobbers;
    for (RegisterSet rest = taken_ & clobbers; rest; rest &= rest - 1) {
      const Register old = first_of(rest);
      const ValueId id = holdings_[old];
      release(old);
      const Register refuge = first_of(free & suited_to(id));
      if (refuge == kHome || value(id).end <= 2 * index || value(id).next_use == kNever || value(id).is_constant)
        continue;
      transfers_.push_back({index, id, refuge, id, old});
      hold(refuge, id);
      free &= ~bit(refuge);
    }
  }

  Register hint_for(ValueId id) { return value(value(id).phi ? value(id).phi : id).hint; }

  void place_result(Instruction& instruction, std::span<const Operand> operands, RegisterSet read) {
    const ValueId id = instruction.result;
    if (instruction.place == kHome) {
      const Register first = operands.empty() ? kHome : operands[0].place;
      RegisterSet barred = read & taken_;
      for (const Operand& operand : operands.first(instruction.register_count)) {
        if (instruction.sharing == Sharing::First && operand.place != first) barred |= bit(operand.place);
      }
      const RegisterSet allowed = suited_to(id) & ~barred;
      const RegisterSet free = allowed & ~taken_;
      const Register reused = contains(free, first) ? first : first_of(free & read);
      instruction.place = choose(allowed, contains(free, hint_for(id)) ? hint_for(id) : reused);
    }
    hold(instruction.place, id);
    if (const ValueId phi = value(id).phi; phi && value(phi).hint == kHome) value(phi).hint = instruction.place;
    value(id).needs_slot |= instruction.op == Op::KeepAlive;
  }

  // An exit takes each value from wherever it is. Exits that find theirs in the same places share the list.
  void note_exit(Instruction& instruction) {
    std::vector<Register>& all = code_.exit_places;
    const auto first = static_cast<int32_t>(all.size());
    for (ValueId id : code_.plans[instruction.plan].values) all.push_back(place_for_reading(id, places_[id]));
    int32_t& latest = latest_exit_[instruction.plan];
    if (latest >= 0 && std::equal(all.begin() + first, all.end(), all.begin() + latest)) {
      all.resize(first);
    } else {
      latest = first;
    }
    instruction.exit_places = latest;
  }

  void enter(const LowBlock& low) {
    const Block& block = *low.block;
    if (block.predecessors.empty()) return;
    const auto usual = std::ranges::find(block.predecessors, false, &Block::is_cold);
    const Block& model =
        block.head.is(Op::Merge) && usual != block.predecessors.end() ? **usual : *block.predecessors[0];
    if (model.index + 1 != block.index) go_on_from(at_end_[model.index]);
    release_if([&](Register one) { return value(holdings_[one]).end < start_of(low); });
    if (block.predecessors.size() == 1) return;
    block.head.is(Op::Loop) ? enter_loop(low) : enter_merge(low, model);
    at_start_[block.index] = holdings_;
  }

  void go_on_from(const Holdings& holdings) {
    release_if([](Register) { return true; });
    for (RegisterSet rest = taken_in(holdings); rest; rest &= rest - 1) hold(first_of(rest), holdings[first_of(rest)]);
  }

  void enter_merge(const LowBlock& low, const Block& model) {
    const Block& block = *low.block;
    release_if([&](Register one) {
      const ValueId id = holdings_[one];
      const auto lacks_it = [&](const Block* before) {
        const Holdings& there = at_end_[before->index];
        return before->is_cold == model.is_cold && there[one] != id && find(there, id) == kHome;
      };
      return !code_.blocks[value(id).block].block->dominates(block) ||
             std::ranges::any_of(block.predecessors, lacks_it);
    });
    place_phis(low, model, 0);
  }

  void enter_loop(const LowBlock& low) {
    const LoopUsage& usage = loops_[low.block->index];
    const Holdings before = holdings_;
    const auto is_used = [&](ValueId id) { return std::ranges::find(usage.invariants, id) != usage.invariants.end(); };
    // Whatever is held here must be held again at the end of each turn.
    release_if([&](Register one) { return contains(usage.clobbers, one) || !is_used(holdings_[one]); });
    place_phis(low, *low.block->predecessors[0], kRegistersLeftForBody);
    for (ValueId id : usage.invariants) {
      const RegisterSet free = suited_to(id) & ~taken_;
      if (places_[id] == kHome && std::popcount(free) > kRegistersLeftForBody && (free & ~usage.clobbers))
        hold(choose(free & ~usage.clobbers, find(before, id)), id);
    }
  }

  // Each Phi that is used takes the register of its input from `model` if it can.
  void place_phis(const LowBlock& low, const Block& model, int left_alone) {
    const std::span<const Operand> inputs = jump_of(code_.blocks[model.index]).operands.of(code_.operands);
    RegisterSet of_phis = 0;
    for (size_t i = 0; LowPhi & phi : low.phis.of(code_.phis)) {
      const Register coming = find(at_end_[model.index], inputs[i++].value);
      const RegisterSet allowed = suited_to(phi.value) & ~of_phis;
      const bool is_wanted = value(phi.value).next_use != kNever || contains(allowed & ~taken_, coming);
      if (!is_wanted || std::popcount(allowed) <= left_alone) {
        value(phi.value).needs_slot = true;
        continue;
      }
      const Register onward = value(phi.value).phi ? hint_for(phi.value) : kHome;
      const bool leads_on = low.block->head.is(Op::Merge) && contains(allowed & ~taken_, onward);
      value(phi.value).hint = phi.place = choose(allowed, leads_on ? onward : coming);
      hold(phi.place, phi.value);
      of_phis |= bit(phi.place);
    }
  }

  const Instruction& jump_of(const LowBlock& block) { return block.instructions.of(code_.instructions).back(); }

  void plan_jump(const LowBlock& from) {
    const LowBlock& to = code_.blocks[from.block->successors[0]->index];
    const Holdings &has = at_end_[from.block->index], &wants = at_start_[to.block->index];
    const uint32_t index = end_of(from) / 2;
    const auto bring = [&](ValueId target, Register place, ValueId source) {
      const bool is_there = place != kHome && has[place] == source;
      if (!is_there) transfers_.push_back({index, target, place, source, place_for_reading(source, find(has, source))});
    };
    RegisterSet of_phis = 0;
    const std::span<const Operand> inputs = jump_of(from).operands.of(code_.operands);
    for (size_t i = 0; const LowPhi& phi : to.phis.of(code_.phis)) {
      bring(phi.value, phi.place, inputs[i++].value);
      of_phis |= bit(phi.place);
    }
    for (RegisterSet rest = taken_in(wants) & ~of_phis; rest; rest &= rest - 1)
      bring(wants[first_of(rest)], first_of(rest), wants[first_of(rest)]);
  }

  // The transfers of one instruction are next to each other. Those of a jump happen at once, and others in turn.
  void make_moves() {
    std::vector<Move> parallel;
    for (auto at = transfers_.begin(); at != transfers_.end();) {
      const uint32_t index = at->instruction;
      Instruction& instruction = code_.instructions[index];
      instruction.moves.first = code_.moves.size();
      for (; at != transfers_.end() && at->instruction == index; ++at) {
        (instruction.op == Op::Merge ? parallel : code_.moves)
            .push_back({code_.location(at->to_value, at->to), code_.location(at->from_value, at->from)});
      }
      sequence_moves(parallel, registers_.spare, code_.moves);
      instruction.moves.count = code_.moves.size() - instruction.moves.first;
    }
  }

  LowCode& code_;
  const RegisterFile& registers_;
  const std::vector<LoopUsage> loops_;  // by header
  const Block* block_ = nullptr;
  Holdings holdings_{};
  std::array<Time, kMostRegisters> soonest_ends_{};  // of what each holds
  RegisterSet taken_ = 0;
  std::vector<Register> places_;          // by value
  std::unique_ptr<Holdings[]> at_start_;  // by block, of a Merge or Loop
  std::unique_ptr<Holdings[]> at_end_;
  std::vector<int32_t> latest_exit_;  // by plan
  std::vector<Transfer> transfers_;
};

}  // namespace

void allocate_registers(LowCode& code) { Allocator(code).run(); }

}  // namespace seafan::fast
