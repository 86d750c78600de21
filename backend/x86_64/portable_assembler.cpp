// The portable instructions on x86-64, where nearly each is one.
#include <bit>

#include "backend/x86_64/emitter.h"
#include "runtime/assembler/asmjit_assembler.h"

namespace seafan::x86_64 {
namespace {

using namespace portable;
using enum x86::Inst::Id;
using enum x86::CondCode;
using enum x86::Gp::Id;

// Each in the order of its enumeration.
constexpr x86::Gp::Id kRegisters[] = {kIdAx, kIdDi, kIdSi, kIdDx, kIdCx, kIdR8, kIdR9, kIdR10, kIdBx, kIdSp, kIdBp};
constexpr x86::CondCode kConditions[] = {kO,  kNO, kE, kNE, kB,  kAE, kBE, kA,  kL,
                                         kGE, kLE, kG, kP,  kNP, kA,  kBE, kAE, kB};
constexpr x86::Inst::Id kAluInstructions[] = {kIdAdd, kIdSub, kIdCmp, kIdAnd, kIdOr, kIdXor};
constexpr x86::Inst::Id kShiftInstructions[] = {kIdRol, kIdRor, kIdShl, kIdShr, kIdSar};

// How an Op takes its register and its Place: as a vector register, as an integer of the given size, or as so many
// bytes.
constexpr uint32_t kVector = 0, kSized = 32;
struct Form {
  x86::Inst::Id id;
  uint32_t reg;
  uint32_t place;
  bool is_place_target = false;
};

Form form_of(Op op) {
  switch (op) {
    case Op::Address: return {kIdLea, kSized, kSized};
    case Op::Multiply: return {kIdImul, kSized, kSized};
    case Op::ZeroExtendByte: return {kIdMovzx, kSized, Byte};
    case Op::ZeroExtendHalf: return {kIdMovzx, kSized, Half};
    case Op::SignExtendByte: return {kIdMovsx, kSized, Byte};
    case Op::SignExtendHalf: return {kIdMovsx, kSized, Half};
    case Op::LoadDouble: return {kIdMovsd, kVector, kVector};
    case Op::LoadFloat: return {kIdCvtss2sd, kVector, kVector};
    case Op::StoreDouble: return {kIdMovsd, kVector, kVector, true};
    case Op::StoreFloat: return {kIdMovss, kVector, kVector, true};
    case Op::AddDouble: return {kIdAddsd, kVector, kVector};
    case Op::MultiplyDouble: return {kIdMulsd, kVector, kVector};
    case Op::SubtractDouble: return {kIdSubsd, kVector, kVector};
    case Op::DivideDouble: return {kIdDivsd, kVector, kVector};
    case Op::CompareDouble: return {kIdUcomisd, kVector, kVector};
    case Op::IntegerToDouble: return {kIdCvtsi2sd, kVector, kSized};
    case Op::TruncateDouble: return {kIdCvttsd2si, kSized, kVector};
    case Op::DoubleToFloat: return {kIdCvtsd2ss, kVector, kVector};
    case Op::BitsToDouble: return {kIdMovq, kVector, Quad};
    case Op::DoubleToBits: return {kIdMovq, kVector, Quad, true};
  }
  SEAFAN_UNREACHABLE();
}

x86::Gp general(Reg reg) { return x86::gpq(kRegisters[reg]); }

asmjit::Operand operand(Place place, uint32_t size) {
  const x86::Gp base = general(place.base);
  if (place.is_memory && place.index == sp) return x86::ptr(base, place.offset, size);
  if (place.is_memory) return x86::ptr(base, general(place.index), std::countr_zero(place.scale), place.offset, size);
  switch (size) {
    case Byte: return base.r8();
    case Half: return base.r16();
    case Long: return base.r32();
    case Quad: return base;
    default: return x86::xmm(place.base);
  }
}

class PortableAssembler final : public AsmjitAssembler<Emitter> {
  void op(Op op, Size size, uint8_t reg, Place place) override {
    const Form form = form_of(op);
    const asmjit::Operand first = operand(static_cast<Reg>(reg), form.reg == kSized ? size : form.reg);
    const asmjit::Operand second = operand(place, form.place == kSized ? size : form.place);
    // These keep the upper part of their target, and would wait for it.
    if (op == Op::IntegerToDouble || op == Op::LoadFloat) a_.emit(kIdXorps, first, first);
    form.is_place_target ? a_.emit(form.id, second, first) : a_.emit(form.id, first, second);
  }

  void load(Size size, Reg target, Place source) override {
    if (size != Quad || source.is_memory || source.base != target)
      a_.emit(kIdMov, operand(target, size), operand(source, size));
  }

  void store(Size size, Place target, Reg source) override {
    a_.emit(kIdMov, operand(target, size), operand(source, size));
  }
  void store_constant(Size size, Place target, int32_t constant) override {
    a_.emit(kIdMov, operand(target, size), constant);
  }

  void fill(Place first, uint32_t count, Reg source) override {
    a_.movq(x86::xmm0, general(source));
    a_.movddup(x86::xmm0, x86::xmm0);
    for (uint32_t i = 0; i < count; i += 2, first.offset += 2 * Quad)
      a_.emit(kIdMovups, operand(first, kVector), x86::xmm0);
  }

  void load_constant(Reg target, uint64_t constant) override {
    a_.emit(kIdMov, operand(target, constant > UINT32_MAX ? Quad : Long), constant);
  }

  void alu(Alu op, Size size, Reg target, Place source) override {
    a_.emit(kAluInstructions[static_cast<int>(op)], operand(target, size), operand(source, size));
  }
  void alu_constant(Alu op, Size size, Place target, int32_t constant) override {
    a_.emit(kAluInstructions[static_cast<int>(op)], operand(target, size), constant);
  }

  void increment_unless_greatest(Place counter) override {
    a_.emit(kIdAdd, operand(counter, Long), 1);
    a_.emit(kIdSbb, operand(counter, Long), 0);
  }

  void set_if(Condition condition, Reg target) override {
    a_.set(kConditions[static_cast<int>(condition)], general(target).r8());
  }
  void test_bits(Place place, uint8_t mask) override { a_.emit(kIdTest, operand(place, Byte), mask); }

  void shift(Shift op, Size size, Reg target, uint8_t count) override {
    a_.emit(kShiftInstructions[static_cast<int>(op)], operand(target, size), count);
  }
  void shift_by_r3(Shift op, Size size, Reg target) override {
    a_.emit(kShiftInstructions[static_cast<int>(op)], operand(target, size), x86::cl);
  }

  void divide(Reg divisor) override {
    a_.cdq();
    a_.idiv(general(divisor).r32());
  }

  void multiply_or_jump(Reg target, Reg source, Label overflow) override {
    a_.imul(general(target), general(source));
    a_.jo(label_of(overflow));
  }

  // What is out of range comes out as the least integer.
  void truncate_or_jump(Reg target, FloatReg source, Label out_of_range) override {
    a_.cvttsd2si(general(target), x86::xmm(source));
    a_.cmp(general(target), 1);
    a_.jo(label_of(out_of_range));
  }

  // With two registers pushed, an odd number of words leaves the stack aligned.
  void enter_frame(int32_t size) override {
    a_.push(x86::rbp);
    a_.mov(x86::rbp, x86::rsp);
    a_.push(general(locals));
    a_.sub(x86::rsp, size | Quad);
  }

  void leave_frame() override {
    load(Quad, locals, {fp, -Quad});
    a_.leave();
    a_.ret();
  }

  // Twice, to keep the stack aligned.
  void push_accumulator() override {
    a_.push(x86::rax);
    a_.push(x86::rax);
  }

  void pop_accumulator() override {
    a_.pop(x86::rax);
    a_.pop(x86::rax);
  }

  void jump(Label label) override { a_.jmp(label_of(label)); }
  void jump_if(Condition condition, Label label) override {
    a_.j(kConditions[static_cast<int>(condition)], label_of(label));
  }
  void jump_if_negative(Reg, Label label) override { a_.js(label_of(label)); }
  void jump_to_address(Reg target) override { a_.jmp(general(target)); }

  // Each entry is four bytes: its label's distance from their end.
  void jump_through_table(Reg index, std::span<const Label> targets) override {
    const Label table = out_of_line([&] {
      for (const Label target : targets) {
        const asmjit::Label end = a_.newLabel();
        a_.embedLabelDelta(label_of(target), end, Long);
        a_.bind(end);
      }
    });
    a_.lea(general(r3), x86::ptr(label_of(table)));
    op(Op::Address, Quad, r3, {r3, Long, index, Long});
    a_.movsxd(general(index), x86::dword_ptr(general(r3), -Long));
    a_.add(general(r3), general(index));
    a_.jmp(general(r3));
  }

  void call(Place target) override { a_.emit(kIdCall, operand(target, Quad)); }
  // It becomes relative when the code is copied, or else goes through a table at its end.
  void call_address(uintptr_t address) override { a_.call(address); }
};

}  // namespace

std::unique_ptr<Assembler> make_portable_assembler() { return std::make_unique<PortableAssembler>(); }

}  // namespace seafan::x86_64
