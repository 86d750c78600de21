// The portable instructions on AArch64. One that computes on memory loads it into x16 first.
#include <bit>

#include "backend/aarch64/emitter.h"
#include "runtime/assembler/asmjit_assembler.h"

namespace seafan::aarch64 {
namespace {

using namespace portable;
using enum a64::Inst::Id;
using enum CondCode;

// Each in the order of its enumeration. The accumulator is not x0, since that takes the first argument.
constexpr uint8_t kRegisters[] = {7, 0, 1, 2, 3, 4, 5, 6, 19, a64::Gp::kIdSp, a64::Gp::kIdFp};
constexpr CondCode kConditions[] = {kVS, kVC, kEQ, kNE, kLO, kHS, kLS, kHI, kLT,
                                    kGE, kLE, kGT, kVS, kVC, kGT, kLE, kGE, kLT};
constexpr InstructionId kAluInstructions[] = {kIdAdds, kIdSubs, kIdCmp, kIdAnd, kIdOrr, kIdEor};
constexpr InstructionId kShiftInstructions[] = {kIdRor, kIdRor, kIdLsl, kIdLsr, kIdAsr};

constexpr int32_t kStackAlignment = 16;

a64::Gp sized(uint32_t id, Size size) { return size == Quad ? a64::Gp(a64::x(id)) : a64::w(id); }
a64::Gp general(Reg reg, Size size = Quad) { return sized(kRegisters[reg], size); }
a64::Gp scratch(Size size) { return sized(a64::x16.id(), size); }

class PortableAssembler final : public AsmjitAssembler<Emitter> {
  a64::Mem memory(Place place, uint32_t size) {
    if (place.index == sp) return a_.address(general(place.base), place.offset, size);
    SEAFAN_CHECK(place.scale == size);
    return a_.address(general(place.base), general(place.index), place.offset, size);
  }

  void read(Size size, const a64::Gp& target, Place source) {
    a_.emit(size == Byte ? kIdLdrb : size == Half ? kIdLdrh : kIdLdr, target, memory(source, size));
  }

  void write(Size size, Place target, const a64::Gp& source) {
    a_.emit(size == Byte ? kIdStrb : size == Half ? kIdStrh : kIdStr, source, memory(target, size));
  }

  // A Byte or a Half is zero-extended.
  a64::Gp in_register(Size size, Place place) {
    if (place.is_memory) {
      read(size, scratch(size), place);
    } else if (size < Long) {
      a_.emit(size == Byte ? kIdUxtb : kIdUxth, scratch(size), general(place.base, size));
    } else {
      return general(place.base, size);
    }
    return scratch(size);
  }

  void compute_address(const a64::Gp& target, Size size, Place place) {
    a64::Gp base = general(place.base, size);
    if (place.index != sp) {
      a_.add(target, base, general(place.index, size), a64::lsl(std::countr_zero(place.scale)));
      base = target;
    }
    if (place.offset || base != target) a_.add_constant(kIdAdd, target, base, place.offset);
  }

  void op(Op op, Size size, uint8_t reg, Place place) override {
    const a64::Gp integer = general(static_cast<Reg>(reg), size);
    const a64::VecD number = a64::d(reg), other = a64::d(place.base);
    switch (op) {
      case Op::Address: compute_address(integer, size, place); break;
      case Op::ZeroExtendByte: read(Byte, integer.w(), place); break;
      case Op::ZeroExtendHalf: read(Half, integer.w(), place); break;
      case Op::SignExtendByte: a_.ldrsb(integer, memory(place, Byte)); break;
      case Op::SignExtendHalf: a_.ldrsh(integer, memory(place, Half)); break;
      case Op::LoadDouble: a_.ldr(number, memory(place, Quad)); break;
      case Op::LoadFloat:
        a_.ldr(number.s(), memory(place, Long));
        a_.fcvt(number, number.s());
        break;
      case Op::StoreDouble: a_.str(number, memory(place, Quad)); break;
      case Op::StoreFloat: a_.str(number.s(), memory(place, Long)); break;
      case Op::Multiply: a_.mul(integer, integer, general(place.base, size)); break;
      case Op::AddDouble: a_.fadd(number, number, other); break;
      case Op::MultiplyDouble: a_.fmul(number, number, other); break;
      case Op::SubtractDouble: a_.fsub(number, number, other); break;
      case Op::DivideDouble: a_.fdiv(number, number, other); break;
      case Op::CompareDouble: a_.fcmp(number, other); break;
      case Op::IntegerToDouble: a_.scvtf(number, general(place.base, size)); break;
      case Op::TruncateDouble: a_.fcvtzs(integer, other); break;
      case Op::DoubleToFloat: a_.fcvt(number.s(), other); break;
      case Op::BitsToDouble: a_.fmov(number, general(place.base)); break;
      case Op::DoubleToBits: a_.fmov(general(place.base), number); break;
    }
  }

  void load(Size size, Reg target, Place source) override {
    if (source.is_memory) return read(size, general(target, size), source);
    if (size != Quad || source.base != target) a_.mov(general(target, size), general(source.base, size));
  }

  // Where a store names its source, the number of the stack pointer means zero.
  void store(Size size, Place target, Reg source) override {
    if (source == sp) a_.mov(scratch(size), general(sp, size));
    write(size, target, source == sp ? scratch(size) : general(source, size));
  }

  void store_constant(Size size, Place target, int32_t constant) override {
    if (constant) a_.move_constant(scratch(size), int64_t{constant});
    write(size, target, constant ? scratch(size) : sized(a64::Gp::kIdZr, size));
  }

  void fill(Place first, uint32_t count, Reg source) override {
    compute_address(a64::x16, Quad, first);
    for (uint32_t i = 0; i < count; i += 2) a_.stp(general(source), general(source), a64::ptr_post(a64::x16, 2 * Quad));
  }

  void load_constant(Reg target, uint64_t constant) override { a_.move_constant(general(target), constant); }

  void alu(Alu op, Size size, Reg target, Place source) override {
    const a64::Gp left = general(target, size), right = in_register(size, source);
    op == Alu::Compare ? a_.cmp(left, right) : a_.emit(kAluInstructions[static_cast<int>(op)], left, left, right);
  }

  void alu_constant(Alu op, Size size, Place target, int32_t constant) override {
    const a64::Gp value = in_register(size, target);
    if (op == Alu::Compare) return a_.compare_constant(value, constant);
    const InstructionId id = kAluInstructions[static_cast<int>(op)];
    op < Alu::Compare ? a_.add_constant(id, value, value, constant) : a_.combine_constant(id, value, value, constant);
    if (target.is_memory) write(size, target, value);
  }

  void increment_unless_greatest(Place counter) override {
    const a64::Gp count = in_register(Long, counter);
    a_.adds(count, count, 1);
    a_.csinv(count, count, a64::wzr, kNE);
    write(Long, counter, count);
  }

  void set_if(Condition condition, Reg target) override {
    a_.cset(general(target, Long), kConditions[static_cast<int>(condition)]);
  }
  void test_bits(Place place, uint8_t mask) override {
    a_.test_constant(in_register(place.is_memory ? Byte : Long, place), mask);
  }

  void shift(Shift op, Size size, Reg target, uint8_t count) override {
    const a64::Gp value = general(target, size);
    const uint32_t amount = op == Shift::RotateLeft ? -count & (8 * size - 1) : count;
    a_.emit(kShiftInstructions[static_cast<int>(op)], value, value, amount);
  }
  void shift_by_r3(Shift op, Size size, Reg target) override {
    a_.emit(kShiftInstructions[static_cast<int>(op)], general(target, size), general(target, size), general(r3, size));
  }

  void divide(Reg divisor) override {
    a_.sdiv(a64::w16, general(acc, Long), general(divisor, Long));
    a_.msub(general(r2, Long), a64::w16, general(divisor, Long), general(acc, Long));
    a_.mov(general(acc, Long), a64::w16);
  }

  // The product fits if its upper word only repeats the sign.
  void multiply_or_jump(Reg target, Reg source, Label overflow) override {
    a_.smulh(a64::x16, general(target), general(source));
    a_.mul(general(target), general(target), general(source));
    a_.cmp(a64::x16, general(target), a64::asr(63));
    a_.jump_if(kNE, label_of(overflow));
  }

  // What is out of range comes out as the least integer or the greatest.
  void truncate_or_jump(Reg target, FloatReg source, Label out_of_range) override {
    a_.fcvtzs(general(target), a64::d(source));
    a_.cmp(general(target), 1);
    a_.jump_if(kVS, label_of(out_of_range));
    a_.cmn(general(target), 1);
    a_.jump_if(kVS, label_of(out_of_range));
  }

  void enter_frame(int32_t size) override {
    a_.stp(a64::x29, a64::x30, a64::ptr_pre(a64::sp, -kStackAlignment));
    a_.mov(a64::x29, a64::sp);
    a_.add_constant(kIdSub, a64::sp, a64::sp, (size + Quad + kStackAlignment - 1) & -kStackAlignment);
    store(Quad, {fp, -Quad}, locals);
  }

  void leave_frame() override {
    a_.mov(a64::x0, general(acc));
    load(Quad, locals, {fp, -Quad});
    a_.mov(a64::sp, a64::x29);
    a_.ldp(a64::x29, a64::x30, a64::ptr_post(a64::sp, kStackAlignment));
    a_.ret(a64::x30);
  }

  void push_accumulator() override { a_.str(general(acc), a64::ptr_pre(a64::sp, -kStackAlignment)); }
  void pop_accumulator() override { a_.ldr(general(acc), a64::ptr_post(a64::sp, kStackAlignment)); }

  void jump(Label label) override { a_.b(label_of(label)); }
  void jump_if(Condition condition, Label label) override {
    a_.jump_if(kConditions[static_cast<int>(condition)], label_of(label));
  }

  void jump_if_negative(Reg result, Label label) override {
    a_.cmp(general(result), 0);
    a_.jump_if(kLT, label_of(label));
  }

  void jump_to_address(Reg target) override { a_.br(general(target)); }

  void jump_through_table(Reg index, std::span<const Label> targets) override {
    a_.jump_into_table(general(index));
    for (const Label target : targets) jump(target);
  }

  void call(Place target) override {
    a_.blr(in_register(Quad, target));
    a_.mov(general(acc), a64::x0);
  }

  void call_address(uintptr_t address) override {
    a_.call_address(address);
    a_.mov(general(acc), a64::x0);
  }
};

}  // namespace

std::unique_ptr<Assembler> make_portable_assembler() { return std::make_unique<PortableAssembler>(); }

}  // namespace seafan::aarch64
