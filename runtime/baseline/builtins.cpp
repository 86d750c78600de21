// Templates for the builtins that take less time to do than to call. Any unusual argument gets the real call.
#include "runtime/baseline/compiler.h"

namespace seafan::baseline {

bool Compiler::emit_builtin(const JSFunction* builtin, std::optional<Register> receiver,
                            std::span<const Register> arguments) {
  struct Row {
    std::string_view name;
    bool has_receiver;
    size_t argument_count;
    void (Compiler::*emit)(Register first, Register second);
  };
  static constexpr Row kRows[] = {
      {"String.prototype.charCodeAt", true, 1, &Compiler::emit_char_code_at},
      {"String.prototype.charAt", true, 1, &Compiler::emit_char_at},
      {"Array.prototype.push", true, 1, &Compiler::emit_push},
      {"Math.imul", false, 2, &Compiler::emit_imul},
      {"Math.floor", false, 1, &Compiler::emit_floor},
  };
  const Row* row = std::ranges::find(kRows, std::string_view(builtin->info->builtin_name), &Row::name);
  if (row == std::end(kRows) || arguments.size() != row->argument_count || (row->has_receiver && !receiver)) {
    return false;
  }
  is_lenient_ = true;
  expect_callee(reg(0), builtin, nullptr);
  (this->*row->emit)(row->has_receiver ? *receiver : arguments.front(), arguments.back());
  count_call();
  return gives({});
}

void Compiler::expect_string_and_index(Register string, Register index) {
  expect(string, Tag::Cell);
  as_.load(Quad, r1, place(string));
  compare_kind(r1, CellKind::String);
  miss_if(Condition::NotEqual);
  load_index(index);
}

void Compiler::emit_char_code_at(Register string, Register index) {
  expect_string_and_index(string, index);
  load_code_unit();
  as_.shift(Shift::Left, Quad, r3, tagging::kSmiShift);
  as_.load(Quad, acc, r3);
}

void Compiler::emit_char_at(Register string, Register index) {
  expect_string_and_index(string, index);
  emit_string_load();
}

void Compiler::emit_push(Register array, Register value) {
  const Label admits_value = as_.new_label();
  const auto branch_if_kind = [&](ElementsKind packed) {
    for (const ElementsKind kind : {packed, to_holey(packed)}) {
      as_.compare(Long, field(r1, layout::kShapeId), static_cast<int32_t>(rt_.array_shape(kind)->id()));
      as_.jump_if(Condition::Equal, admits_value);
    }
  };
  expect(array, Tag::Cell);
  as_.load(Quad, r1, place(array));
  emit_copy(kAccumulator, value);
  branch_if_kind(ElementsKind::Packed);
  expect(value, Tag::Smi);
  branch_if_kind(ElementsKind::PackedSmi);
  as_.jump(miss());
  as_.bind(admits_value);
  as_.compare(Half, in_cell(r3, rt_.protector(Protector::NoElements), layout::kFlags), 0);
  miss_if(Condition::NotEqual);
  const Place length = integer_field(r1, layout::kArrayLength);
  as_.load(Long, r2, length);
  expect_in_bounds(Action::TaggedElement);
  as_.alu_constant(Alu::Add, Long, length, 1);
  store_with_barrier(r0, kFastElement);
  as_.load(Quad, acc, slot(array));
  as_.load(Quad, acc, field(acc, layout::kArrayLength));
}

void Compiler::emit_imul(Register left, Register right) {
  truncate(r1, left, kAnyNumber);
  truncate(r2, right, kAnyNumber);
  as_.shift(Shift::Right, Quad, r2, tagging::kSmiShift);
  as_.op(Op::Multiply, Quad, r1, r2);
  as_.load(Quad, acc, r1);
}

// A positive number that is small enough has the same floor and truncation.
void Compiler::emit_floor(Register number, Register) {
  unbox(d0, number, /*admits_smi=*/true);
  as_.op(Op::DoubleToBits, Quad, d0, r3);
  as_.load_constant(r2, std::bit_cast<uint64_t>(0x1p31));
  as_.alu(Alu::Compare, Quad, r3, r2);
  miss_if(Condition::AboveOrEqual);
  as_.op(Op::TruncateDouble, Long, acc, d0);
  as_.shift(Shift::Left, Quad, acc, tagging::kSmiShift);
}

}  // namespace seafan::baseline
