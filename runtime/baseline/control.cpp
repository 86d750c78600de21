// Templates for tests and jumps.
#include "runtime/baseline/compiler.h"
#include "runtime/interpreter/operand_hints.h"
#include "runtime/operations/conversions.h"
#include "support/flags.h"

namespace seafan::baseline {
namespace {

using enum Bytecode;
using namespace operand_hint;

// In the order of Comparison.
constexpr Condition kSmiConditions[] = {Condition::Equal,   Condition::Equal,       Condition::Less,
                                        Condition::Greater, Condition::LessOrEqual, Condition::GreaterOrEqual};

constexpr uint8_t kHintOfTag[] = {0, kSmi, kDouble, kOddball, 0};

}  // namespace

Compiler::Outcomes Compiler::begin_test() {
  Outcomes outcomes{as_.new_label(), as_.new_label()};
  const Instruction next = bytecode_.at(next_offset_);
  // A jump that is counted needs code of its own.
  if (is_lenient_ || rt_.flags.count_ops || join_at_[next.offset] ||
      (next.bytecode != JumpIfTrue && next.bytecode != JumpIfFalse)) {
    return outcomes;
  }
  outcomes.jump = next;
  if (!is_accumulator_live_at(next.jump_target())) {
    (next.bytecode == JumpIfTrue ? outcomes.yes : outcomes.no) = label_for(next.jump_target());
  }
  return outcomes;
}

bool Compiler::conclude(const Outcomes& outcomes, Condition truth) {
  const bool jumps_if = outcomes.jump && outcomes.jump->bytecode == JumpIfTrue;
  const Label taken = jumps_if ? outcomes.yes : outcomes.no;
  const Label not_taken = jumps_if ? outcomes.no : outcomes.yes;
  const Condition is_taken = jumps_if ? truth : !truth;
  gives({});
  const Label target = outcomes.jump ? jump_to(outcomes.jump->jump_target()) : as_.new_label();
  if (taken == target) {
    as_.jump_if(is_taken, target);
  } else {
    as_.jump_if(!is_taken, not_taken);
    as_.bind(taken);
    load_value(acc, Value::boolean(jumps_if));
    as_.jump(target);
  }
  as_.bind(not_taken);
  if (outcomes.jump) next_offset_ = outcomes.jump->next_offset();
  if (is_accumulator_live_at(next_offset_)) load_value(acc, Value::boolean(!jumps_if));
  if (!outcomes.jump) as_.bind(target);
  return true;
}

// ToBoolean of the accumulator: jumps, or returns the condition for truth.
Condition Compiler::test_truth(Label yes, Label no) {
  const Tag tag = known_[kAccumulator].tag;
  if (tag != Tag::Smi && tag != Tag::Oddball) {
    const Label rare = as_.out_of_line([&] {
      as_.load(Quad, r0, acc);
      call_leaf(to_boolean_slowly);
      as_.test_bits(r3, 1);
      as_.jump_if(Condition::NotEqual, yes);
      as_.jump(no);
    });
    const Label is_plain = as_.new_label();
    as_.test_bits(acc, tagging::kTagMask);
    as_.jump_if(Condition::Equal, is_plain);
    test_double(acc);
    as_.jump_if(Condition::NotEqual, rare);
    compare_kind(acc, CellKind::Object);
    as_.jump_if(Condition::Below, as_.out_of_line([&] {
      compare_kind(acc, CellKind::String);
      as_.jump_if(Condition::NotEqual, rare);
      as_.compare(Long, field(acc, layout::kStringLength), 0);
      as_.jump_if(Condition::NotEqual, yes);
      as_.jump(no);
    }));
    as_.jump(yes);
    as_.bind(is_plain);
  }
  // The falsy ones are the lowest words.
  static_assert(tagging::kUndefined < tagging::kFalse && tagging::kNull < tagging::kFalse);
  as_.compare(Quad, acc, tagging::kFalse);
  return Condition::Above;
}

Condition Compiler::test_nullish() {
  as_.load(Quad, r3, acc);
  as_.alu_constant(Alu::Or, Quad, r3, tagging::kPairBit);
  as_.compare(Quad, r3, tagging::kNull);
  return Condition::Equal;
}

void Compiler::emit_branch() {
  const Label target = jump_to(now_.jump_target());
  const Label next = as_.new_label();
  switch (now_.bytecode) {
    case JumpIfTrue: return branch_on(acc, Value::boolean(true), Condition::Equal, target);
    case JumpIfFalse: return branch_on(acc, Value::boolean(true), Condition::NotEqual, target);
    case JumpIfNull: return branch_on(acc, Value::null(), Condition::Equal, target);
    case JumpIfNotNull: return branch_on(acc, Value::null(), Condition::NotEqual, target);
    case JumpIfUndefined: return branch_on(acc, Value::undefined(), Condition::Equal, target);
    case JumpIfNotUndefined: return branch_on(acc, Value::undefined(), Condition::NotEqual, target);
    case JumpIfUndefinedOrNull: return as_.jump_if(test_nullish(), target);
    case JumpIfToBooleanTrue: as_.jump_if(test_truth(target, next), target); break;
    case JumpIfToBooleanFalse: as_.jump_if(!test_truth(next, target), target); break;
    case JumpIfJSReceiver:
      test_cell(acc);
      as_.jump_if(Condition::Equal, next);
      compare_kind(acc, CellKind::Object);
      as_.jump_if(Condition::AboveOrEqual, target);
      break;
    default: SEAFAN_UNREACHABLE();
  }
  as_.bind(next);
}

// The interpreter reports a hot loop, and enters an optimized one.
void Compiler::emit_loop() {
  as_.load(Quad, r3, in_frame(offsetof(RunningFrame, info)));
  as_.alu_constant(Alu::Sub, Long, {r3, offsetof(FunctionInfo, budget)}, now_.operands[0]);
  as_.jump_if(Condition::Less, exit());
  as_.load_address(r3, &site().word());
  as_.compare(Quad, {r3, 0}, 0);
  as_.jump_if(Condition::Equal, label_for(now_.jump_target()));
  as_.jump(exit());
}

void Compiler::emit_switch() {
  const JumpTable& table = bytecode_.jump_tables[now_.operands[0]];
  const Label next = as_.new_label();
  const Label has_integer = as_.new_label();
  if (known_[kAccumulator].tag != Tag::Smi) {
    test_smi(acc);
    as_.jump_if(Condition::NotEqual, as_.out_of_line([&] {
      test_double(acc);
      as_.jump_if(Condition::Equal, next);
      decode_double(d0, acc);
      as_.op(Op::TruncateDouble, Long, r2, d0);
      as_.op(Op::IntegerToDouble, Long, d1, r2);
      as_.op(Op::CompareDouble, Long, d0, d1);
      as_.jump_if(Condition::Unordered, next);
      as_.jump_if(Condition::Equal, has_integer);
      as_.jump(next);
    }));
  }
  as_.load(Quad, r2, acc);
  as_.shift(Shift::Right, Quad, r2, tagging::kSmiShift);
  as_.bind(has_integer);
  as_.alu_constant(Alu::Sub, Long, r2, table.first_case);
  as_.compare(Long, r2, static_cast<int32_t>(table.targets.size()));
  as_.jump_if(Condition::AboveOrEqual, next);
  std::vector<Label> targets;
  for (const uint32_t target : table.targets) targets.push_back(target == JumpTable::kNoCase ? next : jump_to(target));
  as_.jump_through_table(r2, targets);
  as_.bind(next);
}

// The tests that have no feedback.
bool Compiler::emit_simple_test() {
  switch (now_.bytecode) {
    case LogicalNot: as_.alu_constant(Alu::Xor, Long, acc, tagging::kPairBit); return gives({Tag::Oddball});
    case TestNull: as_.compare(Quad, acc, tagging::kNull); return conclude(begin_test(), Condition::Equal);
    case TestUndefined: as_.compare(Quad, acc, tagging::kUndefined); return conclude(begin_test(), Condition::Equal);
    case TestUndetectable: return conclude(begin_test(), test_nullish());
    case TestReferenceEqual:
      as_.alu(Alu::Compare, Quad, acc, place(reg(0)));
      return conclude(begin_test(), Condition::Equal);
    case ToBooleanLogicalNot: {
      const Outcomes outcomes = begin_test();
      return conclude(outcomes, !test_truth(outcomes.no, outcomes.yes));
    }
    case TestTypeOf: return emit_type_test(static_cast<TypeofResult>(now_.operands[0]));
    default: return false;
  }
}

bool Compiler::emit_type_test(TypeofResult type) {
  const Outcomes outcomes = begin_test();
  if (type == TypeofResult::Undefined) {
    as_.compare(Quad, acc, tagging::kUndefined);
  } else if (type == TypeofResult::String || type == TypeofResult::Function) {
    test_cell(acc);
    as_.jump_if(Condition::Equal, outcomes.no);
    compare_kind(acc, type == TypeofResult::String ? CellKind::String : CellKind::CallableProxy);
  } else {
    as_.load(Quad, r0, acc);
    call_leaf(type_of);
    as_.compare(Byte, r3, static_cast<int>(type));
  }
  return conclude(outcomes, type == TypeofResult::Function ? Condition::AboveOrEqual : Condition::Equal);
}

bool Compiler::emit_comparison() {
  const auto op = static_cast<Comparison>(static_cast<int>(now_.bytecode) - static_cast<int>(TestEqual));
  const uint8_t hints = read_operand_feedback(site());
  const bool is_equality = op <= Comparison::EqualStrict;
  const bool is_strict = op == Comparison::EqualStrict;
  if (hints & ~(kSmi | kDouble)) {
    const uint8_t kinds = hints & ~kUninternedString;
    if (is_strict ? hints & (kOddball | kString | kObject) : is_equality && (kinds == kString || kinds == kObject)) {
      return emit_identity_test(hints, is_strict);
    }
    if (!(hints & (kSmi | kDouble))) return false;
    is_lenient_ = true;
  }
  const Condition for_smis = kSmiConditions[static_cast<int>(op)];
  const auto compare_words = [&] {
    as_.load(Quad, r3, place(reg(0)));
    as_.alu(Alu::Compare, Quad, r3, acc);
  };
  if (!(hints & kDouble) || !(hints & kSmi)) {
    for (const Register operand : {reg(0), kAccumulator}) expect(operand, hints & kSmi ? Tag::Smi : Tag::Double);
  }
  const Outcomes outcomes = begin_test();
  if (!(hints & kDouble)) {
    compare_words();
    return conclude(outcomes, for_smis);
  }
  const Label not_smis = as_.new_label();
  if (hints & kSmi && branch_unless_smis(reg(0), kAccumulator, not_smis)) {
    compare_words();
    as_.jump_if(for_smis, outcomes.yes);
    as_.jump(outcomes.no);
  }
  as_.bind(not_smis);
  // `a < b` is tested as `b > a`.
  const bool swaps = op == Comparison::LessThan || op == Comparison::LessThanOrEqual;
  unbox(swaps ? d1 : d0, reg(0), hints & kSmi);
  unbox(swaps ? d0 : d1, kAccumulator, hints & kSmi);
  as_.op(Op::CompareDouble, Long, d0, d1);
  if (!is_equality)
    return conclude(outcomes, op <= Comparison::GreaterThan ? Condition::DoubleGreater : Condition::DoubleAtLeast);
  as_.jump_if(Condition::Unordered, outcomes.no);
  return conclude(outcomes, Condition::Equal);
}

bool Compiler::emit_identity_test(uint8_t hints, bool is_strict) {
  is_lenient_ |= (hints & (kUninternedString | kDouble | kBigInt)) != 0;
  expect_hints(reg(0), hints, is_strict);
  expect_hints(kAccumulator, hints, is_strict);
  as_.alu(Alu::Compare, Quad, acc, place(reg(0)));
  return conclude(begin_test(), Condition::Equal);
}

// Admits only values that are equal to nothing but themselves: no double, no BigInt, and no string but an interned one.
void Compiler::expect_hints(Register reg, uint8_t hints, bool admits_symbols) {
  const Fact fact = known_[reg];
  const uint8_t sure = fact.constant ? hint_for<true>(fact.constant) : kHintOfTag[static_cast<int>(fact.tag)];
  if (sure & hints & (kSmi | kOddball) || (sure == kString && hints & kString)) return;
  const Label done = as_.new_label();
  const Label is_cell = as_.new_label();
  const bool admits_cells = hints & (kString | kObject);
  as_.load(Quad, r3, place(reg));
  if (hints & (kSmi | kOddball)) {
    as_.test_bits(r3, tagging::kTagMask);
    as_.jump_if(Condition::NotEqual, admits_cells ? is_cell : miss());
    if (!(hints & kSmi) || !(hints & kOddball)) {
      test_smi(r3);
      miss_if(hints & kSmi ? Condition::NotEqual : Condition::Equal);
    }
    if (!admits_cells) return;
    as_.jump(done);
  }
  as_.bind(is_cell);
  test_cell(r3);
  miss_if(Condition::Equal);
  if (hints & kObject && admits_symbols) {
    compare_kind(r3, CellKind::Symbol);
    as_.jump_if(Condition::Equal, done);
  }
  compare_kind(r3, CellKind::String);
  if (hints & kString) {
    if (hints & kObject) as_.jump_if(Condition::Above, done);
    miss_if(Condition::NotEqual);
    as_.test_bits(field(r3, layout::kFlags), String::kInternedFlag);
    miss_if(Condition::Equal);
  } else {
    miss_if(Condition::BelowOrEqual);
  }
  as_.bind(done);
}

}  // namespace seafan::baseline
