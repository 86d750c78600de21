// The fast back end's own form of a function: instructions on values, in flat arrays. Selection makes it, allocation
// fills in its registers, slots and moves, and a processor's folder encodes it.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "ir/control_flow.h"
#include "ir/machine.h"

namespace seafan {
struct RegisterFile;
}

namespace seafan::fast {

// Each processor numbers its own.
using Register = uint8_t;
using RegisterSet = uint64_t;
inline constexpr Register kMostRegisters = 64;
// Where a value is that is in no register: in its stack slot, or nowhere if it is a constant.
inline constexpr Register kHome = UINT8_MAX;

constexpr RegisterSet set_of(std::initializer_list<Register> registers) {
  RegisterSet set = 0;
  for (Register one : registers) set |= RegisterSet{1} << one;
  return set;
}
constexpr bool contains(RegisterSet set, Register one) { return one != kHome && (set >> one & 1); }

using ValueId = uint32_t;  // 0 is no value
// Instruction n reads its operands at 2n. At 2n + 1 it writes its result, and may exit.
using Time = uint32_t;
inline constexpr Time kNever = UINT32_MAX;

struct LowValue {
  Node node;
  bool is_float = false;
  bool is_constant = false;
  bool needs_slot = false;  // then it is stored there once, where it is made
  Register hint = kHome;    // of a Phi: where it is, or where one of its inputs is
  uint64_t bits = 0;        // of a constant; an Int32 is zero-extended, as it is in a register
  uint32_t block = 0;       // that makes it
  Time start = 0;
  Time end = 0;
  Time end_in_loop = 0;    // of a loop's Phi: from then until the loop ends, no path needs it
  Time next_use = kNever;  // while it is being allocated; exits and cold blocks do not count
  ValueId phi = 0;         // one that it flows into
  uint32_t slot = 0;
};

struct Operand {
  ValueId value;
  Register place = kHome;
  Time next_use = kNever;
};

struct Location {
  enum class Kind : uint8_t { Register, Slot, Constant };

  Kind kind;
  uint64_t number;  // the register, the slot or the bits

  static Location of(Register one) { return {Kind::Register, one}; }
  bool operator==(const Location&) const = default;
};

struct Move {
  Location to;
  Location from;
};

// A run of one of LowCode's arrays.
struct Slice {
  uint32_t first = 0;
  uint32_t count = 0;

  template <class Items>
  auto of(Items& items) const {
    return std::span(items).subspan(first, count);
  }
};

// Which registers of its operands an instruction's result may take, if their values end there.
enum class Sharing : uint8_t { First, Any };

// A comparison that is part of a Branch, an ExitUnless or a Select, or whose result is wanted as a Bool. Its operands
// are the instruction's last.
struct Test {
  Op op = Op::BoolConstant;  // which stands for a Bool in a register
  bool is_negated = false;
  bool is_swapped = false;    // the immediate is on the left
  bool reads_memory = false;  // the left side is at its operand plus the displacement
};

struct Instruction {
  Op op;  // Merge stands for a jump, whose operands are the inputs of its target's Phis
  Test test;
  Width width = Width::Word;
  bool has_immediate = false;  // in place of a last operand
  Sharing sharing = Sharing::Any;
  Register place = kHome;      // of the result; selection sets it if there is no choice
  uint8_t register_count = 0;  // the first operands must be in registers, and the rest may be anywhere
  int32_t immediate = 0;
  int32_t displacement = 0;
  ValueId result = 0;
  Slice operands;
  Node node;
  RegisterSet clobbers = 0;  // written after the operands are read
  int32_t plan = -1;         // of its exit

  Slice moves;               // that come just before it
  RegisterSet live = 0;      // what holds a value that is still needed after it
  uint32_t exit_places = 0;  // the first of LowCode::exit_places, one for each input of its plan
};

struct ExitInputs {
  uint32_t plan;  // as MachineGraph numbers it
  std::vector<ValueId> values;
};

struct LowPhi {
  ValueId value;
  Register place = kHome;
};

struct LowBlock {
  const Block* block;
  Slice instructions;
  Slice phis;
};

struct LowCode {
  const RegisterFile& registers;
  std::vector<LowValue> values{1};
  std::vector<LowBlock> blocks;
  std::vector<LowPhi> phis;
  std::vector<Instruction> instructions;
  std::vector<Operand> operands;
  std::vector<ExitInputs> plans;

  std::vector<Move> moves;
  std::vector<Register> exit_places;
  uint32_t slot_count = 0;

  Location location(ValueId id, Register place) const {
    if (place != kHome) return Location::of(place);
    const LowValue& value = values[id];
    return value.is_constant ? Location{Location::Kind::Constant, value.bits}
                             : Location{Location::Kind::Slot, value.slot};
  }
  Location location(const Operand& operand) const { return location(operand.value, operand.place); }
};

inline Time start_of(const LowBlock& block) { return 2 * block.instructions.first; }
inline Time end_of(const LowBlock& block) { return 2 * (block.instructions.first + block.instructions.count) - 1; }

}  // namespace seafan::fast
