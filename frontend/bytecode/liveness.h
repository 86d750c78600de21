// Which registers are live where, and where the loops are.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "frontend/bytecode/bytecode_array.h"

namespace seafan {

// Numbers a function's registers from 0: parameters, fixed registers, locals, then the accumulator.
struct RegisterNumbering {
  explicit RegisterNumbering(const BytecodeArray& bytecode)
      : first_local(bytecode.parameter_count + Register::kFixedCount),
        accumulator(first_local + bytecode.register_count) {}

  uint32_t number(Register reg) const { return first_local + reg.index; }
  Register reg(uint32_t number) const { return {static_cast<int32_t>(number - first_local)}; }
  uint32_t count() const { return accumulator + 1; }

  uint32_t first_local;
  uint32_t accumulator;
};

// A view of a set of register numbers.
class RegisterSet {
 public:
  explicit RegisterSet(const uint64_t* words) : words_(words) {}

  bool contains(uint32_t number) const { return words_[number / 64] >> (number % 64) & 1; }
  // In order. All the members are below `limit`.
  template <class Visit>
  void for_each(uint32_t limit, Visit visit) const {
    for (uint32_t first = 0; first < limit; first += 64) {
      for (uint64_t rest = words_[first / 64]; rest; rest &= rest - 1) visit(first + std::countr_zero(rest));
    }
  }

 private:
  const uint64_t* words_;
};

// <closure> and <context> are always live, and so is a constructor's new.target, by which a stack trace tells `new`
// from a call. What a handler needs is live all through its range.
class Liveness {
 public:
  Liveness(const BytecodeArray& bytecode, bool is_constructor);

  const std::vector<Instruction>& instructions() const { return instructions_; }
  uint32_t index_at(uint32_t offset) const { return index_at_[offset]; }
  // The rest take an index into instructions().
  RegisterSet live_before(uint32_t index) const { return RegisterSet(&before_[index * word_count_]); }
  RegisterSet live_after(uint32_t index) const { return RegisterSet(&after_[index * word_count_]); }
  const ExceptionHandler* handler(uint32_t index) const { return handlers_[index]; }
  // The index of the JumpLoop that comes back to this header; 0 if it is no header.
  uint32_t loop_end(uint32_t index) const { return loop_ends_[index]; }
  // By register number.
  std::vector<bool> assigned_in_loop(uint32_t header_index) const;

 private:
  // With one word for a set, its loops fold away.
  template <bool is_one_word>
  bool update(uint32_t index);

  const BytecodeArray& bytecode_;
  bool is_constructor_;
  RegisterNumbering numbering_;
  size_t word_count_;
  std::vector<Instruction> instructions_;
  std::vector<uint32_t> index_at_;
  std::vector<uint32_t> loop_ends_;
  std::vector<const ExceptionHandler*> handlers_;
  std::vector<uint64_t> before_;
  std::vector<uint64_t> after_;
  std::vector<uint64_t> scratch_;
};

}  // namespace seafan
