// Encodes the few x86-64 instructions that the templates use. The target comes first, as in Intel's syntax.
#pragma once

#include <cstdint>
#include <vector>

namespace seafan::baseline {

enum Reg : uint8_t { rax, rcx, rdx, rbx, rsp, rbp, rsi, rdi, r8, r9, r10, r11 };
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

enum class Alu : uint8_t { Add = 0, Or = 1, SubWithBorrow = 3, And = 4, Sub = 5, Xor = 6, Compare = 7 };
enum class Shift : uint8_t { RotateLeft = 0, RotateRight = 1, Left = 4, Right = 5, SignedRight = 7 };

// Instructions between a register and a Place: the prefix, the escape byte and the opcode.
enum class Op : uint32_t {
  Address = 0x8D,
  SignExtendLong = 0x63,
  Test = 0x85,
  Multiply = 0x0FAF,
  ZeroExtendByte = 0x0FB6,
  ZeroExtendHalf = 0x0FB7,
  SignExtendByte = 0x0FBE,
  SignExtendHalf = 0x0FBF,
  StoreVector = 0x0F11,
  XorVector = 0x0F57,
  DuplicateDouble = 0xF20F12,
  LoadDouble = 0xF20F10,
  StoreDouble = 0xF20F11,
  StoreFloat = 0xF30F11,
  AddDouble = 0xF20F58,
  MultiplyDouble = 0xF20F59,
  SubtractDouble = 0xF20F5C,
  DivideDouble = 0xF20F5E,
  CompareDouble = 0x660F2E,
  IntegerToDouble = 0xF20F2A,
  TruncateDouble = 0xF20F2C,
  DoubleToFloat = 0xF20F5A,
  FloatToDouble = 0xF30F5A,
  BitsToDouble = 0x660F6E,
  DoubleToBits = 0x660F7E,  // the Place is the target, as it is of a store
};

enum class Label : uint32_t { None };

class Assembler {
 public:
  Assembler() { clear(); }
  // Starts afresh, with the memory that it has.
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
  void set_if(Condition condition, Reg target) { encode(0x0F90 | static_cast<int>(condition), Byte, 0, target); }
  void test_bits(Place place, uint8_t mask);
  void shift(Shift op, Size size, Reg target, uint8_t count);
  void shift_by_rcx(Shift op, Size size, Reg target) { encode(0xD3, size, static_cast<uint8_t>(op), target); }
  // eax and edx become the quotient and the remainder of eax and `divisor`.
  void divide(Reg divisor);
  void push(Reg reg) { encode(0xFF, Long, 6, reg); }
  void pop(Reg reg) { encode(0x8F, Long, 0, reg); }
  void leave_and_return();

  Label new_label();
  void bind(Label label) { labels_[static_cast<uint32_t>(label)] = here(); }
  void jump(Label label);
  void jump_if(Condition condition, Label label);
  void jump(Place target) { encode(0xFF, Long, 4, target); }
  void call(Place target) { encode(0xFF, Long, 2, target); }
  // May change r11.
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
    section_ = &cold_;
    bind(start);
    emit();
    section_ = &hot_;
    return start;
  }

  uint32_t size() const { return hot_.used + cold_.used; }
  // Where the next instruction goes that is not out of line.
  uint32_t position() const { return hot_.used; }
  // Once all is emitted.
  uint32_t offset_of(Label label) const { return resolve(labels_[static_cast<uint32_t>(label)]); }
  void copy_to(uint8_t* memory) const;

 private:
  struct Section {
    std::vector<uint8_t> bytes;
    uint32_t used = 0;
  };
  struct Reference {
    uint32_t end;  // the position after its four bytes
    uint32_t target;
  };
  static constexpr uint32_t kColdBit = 1U << 31;

  uint32_t here() const { return section_->used | (section_ == &cold_ ? kColdBit : 0); }
  uint32_t resolve(uint32_t position) const { return position & kColdBit ? position - kColdBit + hot_.used : position; }
  void append(uint64_t bytes, int count);
  void encode(uint32_t opcode, Size size, uint8_t reg, Place place);
  void call_address(uintptr_t address);

  Section hot_;
  Section cold_;
  Section* section_ = &hot_;
  std::vector<uint32_t> labels_;
  std::vector<Reference> jumps_;  // to a label
  std::vector<Reference> calls_;  // to an address, of which the low half gives the distance
};

}  // namespace seafan::baseline
