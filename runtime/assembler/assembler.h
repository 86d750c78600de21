// The instructions that baseline code and patterns are written in: those of an imaginary processor, which each real
// one's folder in backend/ turns into one or a few of its own. The target comes first.
//
// A Condition tests the latest compare, test_bits, CompareDouble, or alu that adds or subtracts. Between the two there
// may only be jumps, loads and stores. Processors disagree on the carry of an addition, so no unsigned Condition may
// follow one. What is written to a register as a Long clears its upper half.
#pragma once

#include <cstdint>
#include <span>

#include "support/code_space.h"

namespace seafan::portable {

// A call takes its arguments in r0 to r5, leaves its result in acc, and keeps only the last three.
enum Reg : uint8_t { acc, r0, r1, r2, r3, r4, r5, r6, locals, sp, fp };
enum FloatReg : uint8_t { d0, d1 };
enum Size : uint8_t { Byte = 1, Half = 2, Long = 4, Quad = 8 };

// A register, or the memory at base + index * scale + offset.
struct Place {
  Place(Reg reg) : base(reg) {}
  Place(FloatReg reg) : base(static_cast<Reg>(reg)) {}
  Place(Reg base, int32_t offset, Reg index = sp, uint8_t scale = 1)
      : base(base), is_memory(true), index(index), scale(scale), offset(offset) {}

  Reg base;
  bool is_memory = false;
  Reg index = sp;  // which stands for none
  uint8_t scale = 1;
  int32_t offset = 0;
};

// Each is followed by its negation.
enum class Condition : uint8_t {
  Overflow,
  NoOverflow,
  Equal,  // of doubles, only once they are known to be ordered
  NotEqual,
  // Unsigned, and the only order of a Byte or a Half.
  Below,
  AboveOrEqual,
  BelowOrEqual,
  Above,
  // Signed.
  Less,
  GreaterOrEqual,
  LessOrEqual,
  Greater,
  // Of doubles. The first of the last two pairs is false of a NaN.
  Unordered,
  Ordered,
  DoubleGreater,
  NotDoubleGreater,
  DoubleAtLeast,
  NotDoubleAtLeast,
};
constexpr Condition operator!(Condition condition) { return static_cast<Condition>(static_cast<int>(condition) ^ 1); }

enum class Alu : uint8_t { Add, Sub, Compare, And, Or, Xor };
enum class Shift : uint8_t { RotateLeft, RotateRight, Left, Right, SignedRight };

// Instructions between a register and a Place.
enum class Op : uint8_t {
  // The Place is memory.
  Address,
  ZeroExtendByte,
  ZeroExtendHalf,
  SignExtendByte,
  SignExtendHalf,
  LoadDouble,
  LoadFloat,  // as a double
  StoreDouble,
  StoreFloat,  // after DoubleToFloat
  // The Place is a register.
  Multiply,
  AddDouble,
  MultiplyDouble,
  SubtractDouble,
  DivideDouble,
  CompareDouble,
  IntegerToDouble,
  TruncateDouble,  // to any integer if it does not fit
  DoubleToFloat,
  BitsToDouble,
  DoubleToBits,  // the Place is the target, as it is of a store
};

enum class Label : uint32_t { None };

class Assembler {
 public:
  virtual ~Assembler() = default;
  // Starts afresh.
  virtual void clear(Reach reach) = 0;

  // `size` is that of the integer operand, and Long if there is none.
  virtual void op(Op op, Size size, uint8_t reg, Place place) = 0;
  // A Long or a Quad, as for all arithmetic but Compare.
  virtual void load(Size size, Reg target, Place source) = 0;
  virtual void store(Size size, Place target, Reg source) = 0;
  virtual void store_constant(Size size, Place target, int32_t constant) = 0;
  // Writes that many words from `first` on, and one more if the count is odd. Uses d0.
  virtual void fill(Place first, uint32_t count, Reg source) = 0;
  virtual void load_constant(Reg target, uint64_t constant) = 0;
  void load_address(Reg target, const void* address) { load_constant(target, reinterpret_cast<uintptr_t>(address)); }

  virtual void alu(Alu op, Size size, Reg target, Place source) = 0;
  virtual void alu_constant(Alu op, Size size, Place target, int32_t constant) = 0;
  void compare(Size size, Place left, int32_t right) { alu_constant(Alu::Compare, size, left, right); }
  // Of an unsigned Long in memory.
  virtual void increment_unless_greatest(Place counter) = 0;
  // To 1 or 0. The target must hold less than 256 already.
  virtual void set_if(Condition condition, Reg target) = 0;
  // Equal if none of them is set in the lowest byte.
  virtual void test_bits(Place place, uint8_t mask) = 0;
  virtual void shift(Shift op, Size size, Reg target, uint8_t count) = 0;
  // Not a rotation. The count is taken modulo the width.
  virtual void shift_by_r3(Shift op, Size size, Reg target) = 0;
  // acc and r2 become the quotient and the remainder of acc and `divisor`, all Longs. The divisor is positive.
  virtual void divide(Reg divisor) = 0;
  // These two work on Quads, and spoil the target if they jump. The second gives 0 for a NaN, or jumps.
  virtual void multiply_or_jump(Reg target, Reg source, Label overflow) = 0;
  virtual void truncate_or_jump(Reg target, FloatReg source, Label out_of_range) = 0;

  // Links a frame at fp, saves `locals`, and leaves at least `size` bytes at sp.
  virtual void enter_frame(int32_t size) = 0;
  // Undoes that, and returns acc.
  virtual void leave_frame() = 0;
  virtual void push_accumulator() = 0;
  virtual void pop_accumulator() = 0;

  virtual Label new_label() = 0;
  virtual void bind(Label label) = 0;
  virtual void jump(Label label) = 0;
  virtual void jump_if(Condition condition, Label label) = 0;
  // Straight after the Or or the shift, by a count other than 0, that made this Quad.
  virtual void jump_if_negative(Reg result, Label label) = 0;
  virtual void jump_to_address(Reg target) = 0;
  // The index is in range. It is spoilt, and so is r3. Not for use out of line.
  virtual void jump_through_table(Reg index, std::span<const Label> targets) = 0;
  virtual void call(Place target) = 0;
  template <class Result, class... Parameters>
  void call(Result (*function)(Parameters...)) {
    call_address(reinterpret_cast<uintptr_t>(function));
  }

  // What `emit` emits goes after all other code. It must end in a jump, and not call this again.
  template <class Emit>
  Label out_of_line(Emit emit, Label start = Label::None) {
    if (start == Label::None) start = new_label();
    set_out_of_line(true);
    bind(start);
    emit();
    set_out_of_line(false);
    return start;
  }

  // Where the next instruction goes that is not out of line.
  virtual uint32_t position() const = 0;
  // False if the code has grown too long for its jumps, and so is useless.
  virtual bool is_within_reach() const = 0;
  // These end the code: nothing more may be emitted.
  virtual uint32_t size() = 0;
  virtual uint32_t offset_of(Label label) = 0;
  virtual void copy_to(uint8_t* memory) = 0;

 private:
  virtual void set_out_of_line(bool is_out) = 0;
  virtual void call_address(uintptr_t address) = 0;
};

}  // namespace seafan::portable
