// The few x86-64 instructions that the templates use, in their own terms. AsmJit encodes them.
// The target comes first, as in Intel's syntax.
#pragma once

#include <cstdint>
#include <memory>

namespace seafan::baseline {

enum Reg : uint8_t { rax, rcx, rdx, rbx, rsp, rbp, rsi, rdi, r8, r9, r10 };
enum Xmm : uint8_t { xmm0, xmm1 };
enum Size : uint8_t { Byte = 1, Half = 2, Long = 4, Quad = 8 };

// A register, or the memory at base + index * scale + offset.
struct Place {
  Place(Reg reg) : base(reg) {}
  Place(Xmm reg) : base(static_cast<Reg>(reg)) {}
  Place(Reg base, int32_t offset, Reg index = rsp, uint8_t scale = 1)
      : base(base), is_memory(true), index(index), scale(scale), offset(offset) {}

  Reg base;
  bool is_memory = false;
  Reg index = rsp;  // which stands for none
  uint8_t scale = 1;
  int32_t offset = 0;
};

// Each is followed by its negation. Below and Above are unsigned, and serve for doubles too.
enum class Condition : uint8_t {
  Overflow,
  NoOverflow,
  Below,
  AboveOrEqual,
  Equal,
  NotEqual,
  BelowOrEqual,
  Above,
  Negative,
  NotNegative,
  Unordered,
  Ordered,
  Less,
  GreaterOrEqual,
  LessOrEqual,
  Greater,
};
constexpr Condition operator!(Condition condition) { return static_cast<Condition>(static_cast<int>(condition) ^ 1); }

enum class Alu : uint8_t { Add, Or, SubWithBorrow, And, Sub, Xor, Compare };
enum class Shift : uint8_t { RotateLeft, RotateRight, Left, Right, SignedRight };

// Instructions between a register and a Place.
enum class Op : uint8_t {
  Address,
  SignExtendLong,
  Test,
  Multiply,
  ZeroExtendByte,
  ZeroExtendHalf,
  SignExtendByte,
  SignExtendHalf,
  StoreVector,
  XorVector,
  DuplicateDouble,
  LoadDouble,
  StoreDouble,
  StoreFloat,
  AddDouble,
  MultiplyDouble,
  SubtractDouble,
  DivideDouble,
  CompareDouble,
  IntegerToDouble,
  TruncateDouble,
  DoubleToFloat,
  FloatToDouble,
  BitsToDouble,
  DoubleToBits,  // the Place is the target, as it is of a store
};

enum class Label : uint32_t { None };

class Assembler {
 public:
  Assembler();
  ~Assembler();
  // Starts afresh.
  void clear();

  // `size` is that of the integer operand, and Long if there is none.
  void op(Op op, Size size, uint8_t reg, Place place);
  void load(Size size, Reg target, Place source);
  void store(Size size, Place target, Reg source);
  void store_constant(Size size, Place target, int32_t constant);
  // Leaves the flags alone.
  void load_constant(Reg target, uint64_t constant);
  void load_address(Reg target, const void* address) { load_constant(target, reinterpret_cast<uintptr_t>(address)); }
  void load_address(Reg target, Label label);
  void alu(Alu op, Size size, Reg target, Place source);
  void alu_constant(Alu op, Size size, Place target, int32_t constant);
  void compare(Size size, Place left, int32_t right) { alu_constant(Alu::Compare, size, left, right); }
  // To 1 or 0, in the low byte alone.
  void set_if(Condition condition, Reg target);
  void test_bits(Place place, uint8_t mask);
  void shift(Shift op, Size size, Reg target, uint8_t count);
  void shift_by_rcx(Shift op, Size size, Reg target);
  // eax and edx become the quotient and the remainder of eax and `divisor`.
  void divide(Reg divisor);
  void push(Reg reg);
  void pop(Reg reg);
  void leave_and_return();

  Label new_label();
  void bind(Label label);
  void jump(Label label);
  void jump_if(Condition condition, Label label);
  void jump(Place target);
  void call(Place target);
  template <class Result, class... Parameters>
  void call(Result (*function)(Parameters...)) {
    call_address(reinterpret_cast<uintptr_t>(function));
  }
  // Four bytes: the label's distance from their end.
  void distance_to(Label label);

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
  uint32_t position() const;
  // These end the code: nothing more may be emitted.
  uint32_t size();
  uint32_t offset_of(Label label);
  void copy_to(uint8_t* memory);

 private:
  struct Encoder;

  void set_out_of_line(bool is_out);
  void call_address(uintptr_t address);

  const std::unique_ptr<Encoder> encoder_;
};

}  // namespace seafan::baseline
