#include "runtime/baseline/assembler.h"

#include <asmjit/x86.h>

#include <bit>
#include <utility>

#include "support/check.h"

namespace seafan::baseline {
namespace {

namespace x86 = asmjit::x86;
using enum x86::Inst::Id;

constexpr x86::Inst::Id kAluInstructions[] = {kIdAdd, kIdOr, kIdSbb, kIdAnd, kIdSub, kIdXor, kIdCmp};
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
    case Op::SignExtendLong: return {kIdMovsxd, kSized, Long};
    case Op::Test: return {kIdTest, kSized, kSized, true};
    case Op::Multiply: return {kIdImul, kSized, kSized};
    case Op::ZeroExtendByte: return {kIdMovzx, kSized, Byte};
    case Op::ZeroExtendHalf: return {kIdMovzx, kSized, Half};
    case Op::SignExtendByte: return {kIdMovsx, kSized, Byte};
    case Op::SignExtendHalf: return {kIdMovsx, kSized, Half};
    case Op::StoreVector: return {kIdMovups, kVector, kVector, true};
    case Op::XorVector: return {kIdXorps, kVector, kVector};
    case Op::DuplicateDouble: return {kIdMovddup, kVector, kVector};
    case Op::LoadDouble: return {kIdMovsd, kVector, kVector};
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
    case Op::FloatToDouble: return {kIdCvtss2sd, kVector, kVector};
    case Op::BitsToDouble: return {kIdMovq, kVector, Quad};
    case Op::DoubleToBits: return {kIdMovq, kVector, Quad, true};
  }
  SEAFAN_UNREACHABLE();
}

asmjit::Operand operand(Place place, uint32_t size) {
  if (place.is_memory && place.index == rsp) return x86::ptr(x86::gpq(place.base), place.offset, size);
  if (place.is_memory)
    return x86::ptr(x86::gpq(place.base), x86::gpq(place.index), std::countr_zero(place.scale), place.offset, size);
  switch (size) {
    case Byte: return x86::gpb(place.base);
    case Half: return x86::gpw(place.base);
    case Long: return x86::gpd(place.base);
    case Quad: return x86::gpq(place.base);
    default: return x86::xmm(place.base);
  }
}

// Ours count from 1, since 0 is None.
asmjit::Label label_of(Label label) { return asmjit::Label(static_cast<uint32_t>(label) - 1); }

}  // namespace

struct Assembler::Encoder final : x86::Assembler, asmjit::ErrorHandler {
  void handleError(asmjit::Error, const char* message, asmjit::BaseEmitter*) override {
    fail_check(message, __FILE__, __LINE__);
  }

  void finish() {
    if (std::exchange(is_finished, true)) return;
    SEAFAN_CHECK(holder.flatten() == asmjit::kErrorOk && holder.resolveUnresolvedLinks() == asmjit::kErrorOk);
    size = holder.codeSize();
  }

  asmjit::CodeHolder holder;
  asmjit::Section* cold = nullptr;
  bool is_finished = false;
  uint32_t size = 0;
};

Assembler::Assembler() : encoder_(std::make_unique<Encoder>()) {}
Assembler::~Assembler() = default;

void Assembler::clear() {
  asmjit::CodeHolder& holder = encoder_->holder;
  holder.reset();
  holder.init(asmjit::Environment(asmjit::Arch::kX64));
  holder.setErrorHandler(encoder_.get());
  holder.newSection(&encoder_->cold, ".cold");
  holder.attach(encoder_.get());
  encoder_->is_finished = false;
}

void Assembler::op(Op op, Size size, uint8_t reg, Place place) {
  const Form form = form_of(op);
  const asmjit::Operand first = operand(static_cast<Reg>(reg), form.reg == kSized ? size : form.reg);
  const asmjit::Operand second = operand(place, form.place == kSized ? size : form.place);
  form.is_place_target ? encoder_->emit(form.id, second, first) : encoder_->emit(form.id, first, second);
}

void Assembler::load(Size size, Reg target, Place source) {
  if (size != Quad || source.is_memory || source.base != target)
    encoder_->emit(kIdMov, operand(target, size), operand(source, size));
}

void Assembler::store(Size size, Place target, Reg source) {
  encoder_->emit(kIdMov, operand(target, size), operand(source, size));
}
void Assembler::store_constant(Size size, Place target, int32_t constant) {
  encoder_->emit(kIdMov, operand(target, size), constant);
}

void Assembler::load_constant(Reg target, uint64_t constant) {
  encoder_->emit(kIdMov, operand(target, constant > UINT32_MAX ? Quad : Long), constant);
}

void Assembler::load_address(Reg target, Label label) { encoder_->lea(x86::gpq(target), x86::ptr(label_of(label))); }

void Assembler::alu(Alu op, Size size, Reg target, Place source) {
  encoder_->emit(kAluInstructions[static_cast<int>(op)], operand(target, size), operand(source, size));
}

void Assembler::alu_constant(Alu op, Size size, Place target, int32_t constant) {
  encoder_->emit(kAluInstructions[static_cast<int>(op)], operand(target, size), constant);
}

// AsmJit, too, numbers conditions as the processor does.
void Assembler::set_if(Condition condition, Reg target) {
  encoder_->set(static_cast<x86::CondCode>(condition), x86::gpb(target));
}
void Assembler::jump_if(Condition condition, Label label) {
  encoder_->j(static_cast<x86::CondCode>(condition), label_of(label));
}

void Assembler::test_bits(Place place, uint8_t mask) { encoder_->emit(kIdTest, operand(place, Byte), mask); }

void Assembler::shift(Shift op, Size size, Reg target, uint8_t count) {
  encoder_->emit(kShiftInstructions[static_cast<int>(op)], operand(target, size), count);
}

void Assembler::shift_by_rcx(Shift op, Size size, Reg target) {
  encoder_->emit(kShiftInstructions[static_cast<int>(op)], operand(target, size), x86::cl);
}

void Assembler::divide(Reg divisor) {
  encoder_->cdq();
  encoder_->idiv(x86::gpd(divisor));
}

void Assembler::push(Reg reg) { encoder_->push(x86::gpq(reg)); }
void Assembler::pop(Reg reg) { encoder_->pop(x86::gpq(reg)); }

void Assembler::leave_and_return() {
  encoder_->leave();
  encoder_->ret();
}

Label Assembler::new_label() { return static_cast<Label>(encoder_->newLabel().id() + 1); }
void Assembler::bind(Label label) { encoder_->bind(label_of(label)); }
void Assembler::jump(Label label) { encoder_->jmp(label_of(label)); }
void Assembler::jump(Place target) { encoder_->emit(kIdJmp, operand(target, Quad)); }
void Assembler::call(Place target) { encoder_->emit(kIdCall, operand(target, Quad)); }
// It becomes relative when the code is copied, or else goes through a table at its end.
void Assembler::call_address(uintptr_t address) { encoder_->call(address); }

void Assembler::distance_to(Label label) {
  const asmjit::Label end = encoder_->newLabel();
  encoder_->embedLabelDelta(label_of(label), end, Long);
  encoder_->bind(end);
}

void Assembler::set_out_of_line(bool is_out) {
  encoder_->section(is_out ? encoder_->cold : encoder_->holder.textSection());
}

uint32_t Assembler::position() const { return encoder_->holder.textSection()->bufferSize(); }

uint32_t Assembler::size() {
  encoder_->finish();
  return encoder_->size;
}

uint32_t Assembler::offset_of(Label label) {
  encoder_->finish();
  return encoder_->holder.labelOffsetFromBase(label_of(label));
}

void Assembler::copy_to(uint8_t* memory) {
  asmjit::CodeHolder& holder = encoder_->holder;
  const uint32_t room = size();
  SEAFAN_CHECK(holder.relocateToBase(reinterpret_cast<uintptr_t>(memory)) == asmjit::kErrorOk);
  SEAFAN_CHECK(holder.copyFlattenedData(memory, room) == asmjit::kErrorOk);
}

}  // namespace seafan::baseline
