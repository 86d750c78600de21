// Templates for arithmetic on Smis and immediate doubles. They give a Smi just where the interpreter does.
#include "runtime/baseline/compiler.h"

namespace seafan::baseline {
namespace {

using enum BinaryOperator;
using namespace operand_hint;

constexpr int kSmiShift = tagging::kSmiShift;

// In the order of BinaryOperator.
constexpr Op kDoubleOps[] = {Op::AddDouble, Op::SubtractDouble, Op::MultiplyDouble, Op::DivideDouble};
constexpr Alu kBitwiseOps[] = {Alu::Or, Alu::Xor, Alu::And};
constexpr Shift kShifts[] = {Shift::Left, Shift::SignedRight, Shift::Right};

template <class Enum>
int distance(Enum first, Enum second) {
  return static_cast<int>(second) - static_cast<int>(first);
}

}  // namespace

// The right operand is the constant if there is one, and else the accumulator.
struct Compiler::Operands {
  static Operands of(const Instruction& instruction) {
    const Bytecode bytecode = instruction.bytecode;
    const auto counted_from = [&](Bytecode first) { return static_cast<BinaryOperator>(distance(first, bytecode)); };
    if (bytecode < Bytecode::AddSmi) return {counted_from(Bytecode::Add), instruction.reg(0)};
    switch (bytecode) {
      case Bytecode::Inc: return {Add, kAccumulator, 1};
      case Bytecode::Dec: return {Sub, kAccumulator, 1};
      case Bytecode::Negate: return {Mul, kAccumulator, -1};
      case Bytecode::BitwiseNot: return {BitwiseXor, kAccumulator, -1};
      default: return {counted_from(Bytecode::AddSmi), kAccumulator, instruction.operands[0]};
    }
  }

  BinaryOperator op;
  Register left;
  std::optional<int32_t> constant;
};

bool Compiler::emit_arithmetic() {
  const Operands operands = Operands::of(now_);
  uint8_t hints = read_operand_feedback(site());
  const uint8_t handled = operands.op >= BitwiseOr ? kAnyNumber | kOddball : kAnyNumber;
  if (operands.op == Exp || hints & (kString | kBigInt) || !(hints & handled)) return false;
  if (operands.constant && !(hints & kSmi)) return false;
  is_lenient_ |= (hints & kObject) != 0;
  if (operands.op >= BitwiseOr) return emit_bitwise(operands, hints);
  is_lenient_ |= (hints & kOddball) != 0;
  hints &= kSmi | kSmiOverflow | kDouble;
  if (operands.op == Mod && hints != kSmi) {
    if (!(hints & kSmi)) return false;
    is_lenient_ = true;
  } else if (hints != kSmi) {
    return emit_number_arithmetic(operands, hints);
  }
  expect(operands.left, Tag::Smi);
  expect(kAccumulator, Tag::Smi);
  emit_smi_arithmetic(operands, miss());
  return gives({Tag::Smi});
}

// A Smi's word is its integer times 2^32, so whole words add, subtract and overflow as the integers do.
void Compiler::emit_smi_arithmetic(const Operands& operands, Label overflow) {
  const auto& [op, left, constant] = operands;
  const Reg right = constant || op >= Mul ? r1 : acc;
  if (constant) {
    as_.load_constant(right, op >= Mul ? int64_t{*constant} : Value::smi(*constant).bits());
  } else if (op >= Mul) {
    as_.load(Quad, right, acc);
    as_.shift(Shift::SignedRight, Quad, right, kSmiShift);
  }
  as_.load(Quad, r3, place(left));
  const bool is_positive = constant && *constant > 0;
  if (op <= Mul) {
    if (op == Mul) {
      as_.multiply_or_jump(r3, right, overflow);
    } else {
      as_.alu(op == Add ? Alu::Add : Alu::Sub, Quad, r3, right);
      as_.jump_if(Condition::Overflow, overflow);
    }
    if (op == Mul && !is_positive) {
      const Label done = as_.new_label();
      as_.compare(Quad, r3, 0);
      as_.jump_if(Condition::NotEqual, done);
      as_.alu(Alu::Or, Quad, right, place(left));
      as_.jump_if_negative(right, overflow);
      as_.bind(done);
    }
    return as_.load(Quad, acc, r3);
  }
  if (!is_positive) {
    as_.compare(Long, right, 0);
    miss_if(Condition::LessOrEqual);
  }
  as_.shift(Shift::SignedRight, Quad, r3, kSmiShift);
  if (op == Mod) as_.jump_if_negative(r3, miss());
  as_.load(Quad, r0, acc);
  as_.load(Long, acc, r3);
  as_.divide(right);
  as_.load(Long, r3, op == Mod ? r2 : acc);
  if (op == Div) {
    as_.load(Quad, acc, r0);
    as_.compare(Long, r2, 0);
    as_.jump_if(Condition::NotEqual, overflow);
  }
  as_.shift(Shift::Left, Quad, r3, kSmiShift);
  as_.load(Quad, acc, r3);
}

bool Compiler::emit_number_arithmetic(const Operands& operands, uint8_t hints) {
  const Label use_doubles = as_.new_label();
  const Label done = as_.new_label();
  if (!(hints & kSmi) || !(hints & kDouble)) {
    for (const Register operand : {operands.left, kAccumulator}) expect(operand, hints & kSmi ? Tag::Smi : Tag::Double);
  }
  const bool may_be_smis = hints & kSmi && branch_unless_smis(operands.left, kAccumulator, use_doubles);
  if (may_be_smis) {
    emit_smi_arithmetic(operands, hints & kSmiOverflow ? use_doubles : miss());
    as_.jump(done);
  }
  as_.bind(use_doubles);
  unbox(d0, operands.left, hints & kSmi);
  if (operands.constant) {
    as_.load_constant(r3, std::bit_cast<uint64_t>(static_cast<double>(*operands.constant)));
    as_.op(Op::BitsToDouble, Quad, d1, r3);
  } else {
    unbox(d1, kAccumulator, hints & kSmi);
  }
  as_.op(kDoubleOps[static_cast<int>(operands.op)], Long, d0, d1);
  box();
  as_.bind(done);
  return gives({may_be_smis ? Tag::Unknown : Tag::Double});
}

bool Compiler::emit_bitwise(const Operands& operands, uint8_t hints) {
  const auto& [op, left, constant] = operands;
  // Both become Smis: one in r1, and unless the other is the constant, that in `right`.
  Reg right = acc;
  if (hints & (kDouble | kOddball)) {
    truncate(r1, left, hints);
    if (!constant) truncate(right = r2, kAccumulator, hints);
  } else {
    expect(left, Tag::Smi);
    expect(kAccumulator, Tag::Smi);
    if (constant == 0 && op != BitwiseAnd && op != ShiftRightLogical) return true;
    as_.load(Quad, r1, place(left));
  }
  if (op <= BitwiseAnd) {
    if (constant) load_value(right = acc, Value::smi(*constant));
    as_.load(Quad, acc, right);
    as_.alu(kBitwiseOps[distance(BitwiseOr, op)], Quad, acc, r1);
    return gives({Tag::Smi});
  }
  const Shift shift = kShifts[distance(ShiftLeft, op)];
  const int count = constant.value_or(0) & 31;
  if (constant) {
    as_.shift(shift, Quad, r1, op == ShiftLeft ? count : count + kSmiShift);
  } else {
    as_.load(Quad, r3, right);
    as_.shift(Shift::Right, Quad, r3, kSmiShift);
    as_.shift(Shift::Right, Quad, r1, kSmiShift);
    as_.shift_by_r3(shift, Long, r1);
  }
  if (op == ShiftRightLogical && count == 0) {
    box_uint32(r1, hints & kSmiOverflow);
    return gives({hints & kSmiOverflow ? Tag::Unknown : Tag::Smi});
  }
  if (!constant || op != ShiftLeft) as_.shift(Shift::Left, Quad, r1, kSmiShift);
  as_.load(Quad, acc, r1);
  return gives({Tag::Smi});
}

bool Compiler::branch_unless_smis(Register left, Register right, Label target) {
  if (known_[left].tag == Tag::Double || known_[right].tag == Tag::Double) return false;
  for (const Register operand : {left, right}) {
    if (known_[operand].tag != Tag::Smi) {
      test_smi(place(operand));
      as_.jump_if(Condition::NotEqual, target);
    }
    if (left == right) break;
  }
  return true;
}

void Compiler::decode_double(FloatReg target, Place word) {
  as_.load(Quad, r3, word);
  as_.shift(Shift::RotateRight, Quad, r3, tagging::kDoubleRotation);
  as_.load_constant(r4, tagging::kDoubleBias);
  as_.alu(Alu::Sub, Quad, r3, r4);
  as_.op(Op::BitsToDouble, Quad, target, r3);
}

void Compiler::unbox(FloatReg target, Register reg, bool admits_smi) {
  const auto convert_smi = [&] {
    as_.load(Quad, r3, place(reg));
    as_.shift(Shift::Right, Quad, r3, kSmiShift);
    as_.op(Op::IntegerToDouble, Long, target, r3);
  };
  if (admits_smi && known_[reg].tag == Tag::Smi) return convert_smi();
  const Label done = as_.new_label();
  if (known_[reg].tag != Tag::Double) {
    test_double(place(reg));
    as_.jump_if(Condition::Equal, !admits_smi ? miss() : as_.out_of_line([&] {
      test_smi(place(reg));
      miss_if(Condition::NotEqual);
      convert_smi();
      as_.jump(done);
    }));
  }
  decode_double(target, place(reg));
  as_.bind(done);
}

void Compiler::box() {
  as_.op(Op::DoubleToBits, Quad, d0, r3);
  as_.load_constant(r4, tagging::kDoubleBias);
  as_.alu(Alu::Add, Quad, r3, r4);
  as_.shift(Shift::RotateLeft, Quad, r3, tagging::kDoubleRotation);
  as_.op(Op::Address, Long, r4, {r3, -static_cast<int32_t>(tagging::kDoubleTag)});
  as_.test_bits(r4, tagging::kTagMask);
  miss_if(Condition::NotEqual);
  as_.load(Quad, acc, r3);
}

void Compiler::truncate(Reg target, Register reg, uint8_t hints) {
  as_.load(Quad, target, place(reg));
  if (hints & kSmi && known_[reg].tag == Tag::Smi) return;
  const Label done = as_.new_label();
  test_smi(target);
  as_.jump_if(Condition::Equal, hints & kSmi ? done : miss());
  if (hints & kOddball) {
    const Label is_other = as_.new_label();
    as_.test_bits(target, tagging::kTagMask);
    as_.jump_if(Condition::NotEqual, is_other);
    as_.compare(Long, target, tagging::kTrue);
    as_.set_if(Condition::Equal, target);
    as_.shift(Shift::Left, Quad, target, kSmiShift);
    as_.jump(done);
    as_.bind(is_other);
  }
  test_double(target);
  hints& kDouble ? miss_if(Condition::Equal) : as_.jump(miss());
  decode_double(d0, target);
  as_.truncate_or_jump(target, d0, miss());
  as_.shift(Shift::Left, Quad, target, kSmiShift);
  as_.bind(done);
}

void Compiler::box_uint32(Reg source, bool admits_double) {
  const Label done = as_.new_label();
  as_.compare(Long, source, 0);
  as_.jump_if(Condition::Less, !admits_double ? miss() : as_.out_of_line([&] {
    as_.op(Op::IntegerToDouble, Quad, d0, source);
    box();
    as_.jump(done);
  }));
  as_.shift(Shift::Left, Quad, source, kSmiShift);
  as_.load(Quad, acc, source);
  as_.bind(done);
}

}  // namespace seafan::baseline
