// Templates for entering and leaving a function.
#include "runtime/baseline/compiler.h"
#include "runtime/interpreter/interpreter.h"

namespace seafan::baseline {
namespace {

constexpr int32_t kUndefined = tagging::kUndefined;
const Place kSavedRbx{rbp, -layout::kWord};

// With rbp and rbx pushed, this leaves the stack aligned.
int32_t padded(size_t size) { return static_cast<int32_t>(size | layout::kWord); }

}  // namespace

// As enter_interpreter does. The arguments of an Entry are in rdi, rsi, rdx, rcx, r8 and r9.
void Compiler::emit_prologue() {
  const int32_t size = padded(registers_offset_ + (size_t{bytecode_.register_count} + 1) * layout::kWord);
  const Label refuse = as_.out_of_line([&] {
    as_.load_address(rax, reinterpret_cast<const void*>(interpreter::refuse_entry));
    as_.jump(Place(rax));
  });
  as_.load_address(r10, function_);
  as_.compare(Long, {r10, offsetof(FunctionInfo, budget)}, 0);
  as_.jump_if(Condition::Less, refuse);
  as_.op(Op::Address, Quad, rax, {rsp, -size});
  as_.alu(Alu::Compare, Quad, rax, {rdi, offsetof(Runtime, stack_limit)});
  as_.jump_if(Condition::Below, refuse);
  if (bytecode_.is_class_constructor) branch_on(rcx, Value::undefined(), Condition::Equal, refuse);

  as_.push(rbp);
  as_.load(Quad, rbp, rsp);
  as_.push(rbx);
  as_.alu_constant(Alu::Sub, Quad, rsp, size);
  as_.op(Op::Address, Quad, rbx, {rsp, static_cast<int32_t>(registers_offset_)});
  const auto set = [&](int32_t offset, Reg source) { as_.store(Quad, {rsp, offset}, source); };
  as_.load(Quad, rax, {rdi, offsetof(Runtime, top_frame)});
  set(offsetof(RunningFrame, caller), rax);
  set(offsetof(RunningFrame, function), rsi);
  set(offsetof(RunningFrame, registers), rbx);
  as_.load_address(rax, bytecode_.code.data());
  set(offsetof(RunningFrame, pc), rax);
  if (bytecode_.reads_arguments) {
    set(offsetof(RunningFrame, arguments), r9);
    set(offsetof(RunningFrame, arguments) + layout::kWord, r8);
  }
  as_.store_constant(Byte, {rsp, offsetof(RunningFrame, runs_optimized_loop)}, false);
  set(offsetof(RunningFrame, rt), rdi);
  set(offsetof(RunningFrame, info), r10);
  as_.load_address(rax, function_->constants->values());
  set(offsetof(RunningFrame, constants), rax);
  as_.load_address(rax, owner_);
  set(offsetof(RunningFrame, baseline_code), rax);
  as_.store(Quad, {rdi, offsetof(Runtime, top_frame)}, rsp);
  as_.alu_constant(Alu::Add, Long, {r10, offsetof(FunctionInfo, invocation_count)}, 1);
  as_.alu_constant(Alu::SubWithBorrow, Long, {r10, offsetof(FunctionInfo, invocation_count)}, 0);

  as_.load(Quad, rax, {rsi, layout::kFunctionContext});
  as_.store(Quad, slot(Register::context()), rax);
  as_.alu_constant(Alu::Add, Quad, rsi, tagging::kStrongTag);
  as_.store(Quad, slot(Register::closure()), rsi);
  as_.store(Quad, slot(Register::new_target()), rcx);
  as_.store(Quad, slot(Register::receiver()), rdx);
  as_.load_constant(rax, kUndefined);
  emit_parameters();
  if (bytecode_.register_count > 0) {
    as_.op(Op::BitsToDouble, Quad, xmm0, rax);
    as_.op(Op::DuplicateDouble, Long, xmm0, xmm0);
  }
  for (int32_t i = 0; std::cmp_less(i, bytecode_.register_count); i += 2)
    as_.op(Op::StoreVector, Long, xmm0, slot({i}));

  if (!bytecode_.converts_receiver) return;
  const Label done = as_.new_label();
  const Label convert = as_.out_of_line([&] {
    as_.load(Quad, rsi, rdx);
    as_.call(convert_receiver);
    as_.store(Quad, slot(Register::receiver()), rax);
    as_.load_constant(rax, kUndefined);
    as_.jump(done);
  });
  test_cell(rdx);
  as_.jump_if(Condition::Equal, convert);
  compare_kind(rdx, CellKind::Object);
  as_.jump_if(Condition::Below, convert);
  as_.bind(done);
  known_.learn(Register::receiver(), {Tag::Cell});
}

void Compiler::emit_parameters() {
  const auto count = static_cast<int32_t>(bytecode_.parameter_count);
  if (count == 0) return;
  const auto copy = [&](int32_t i) {
    as_.load(Quad, rcx, {r9, i * layout::kWord});
    as_.store(Quad, slot(Register::parameter(i)), rcx);
  };
  const Label done = as_.new_label();
  as_.compare(Quad, r8, count);
  as_.jump_if(Condition::Below, as_.out_of_line([&] {
    for (int32_t i = 0; i < count; ++i) as_.store(Quad, slot(Register::parameter(i)), rax);
    for (int32_t i = 0; i < count - 1; ++i) {
      as_.compare(Quad, r8, i);
      as_.jump_if(Condition::Equal, done);
      copy(i);
    }
    as_.jump(done);
  }));
  for (int32_t i = 0; i < count; ++i) copy(i);
  as_.bind(done);
}

void Compiler::emit_return() {
  as_.load(Quad, rcx, in_frame(offsetof(RunningFrame, info)));
  as_.alu_constant(Alu::Sub, Long, {rcx, offsetof(FunctionInfo, budget)}, static_cast<int32_t>(now_.offset) + 1);
  as_.load(Quad, rcx, in_frame(offsetof(RunningFrame, caller)));
  as_.load_address(rdx, &rt_.top_frame);
  as_.store(Quad, {rdx, 0}, rcx);
  as_.load(Quad, rbx, kSavedRbx);
  as_.leave_and_return();
}

void Compiler::emit_entries_and_exits() {
  as_.bind(leave_);
  as_.op(Op::Address, Quad, rdi, in_frame(0));
  as_.load(Quad, rsi, rax);
  as_.load(Quad, rdx, rbp);
  as_.call(leave_code);
  as_.load(Quad, rbx, kSavedRbx);
  as_.leave_and_return();
  if (code_.loop_headers.empty()) return;

  const Label loop_entry = as_.new_label();
  as_.bind(loop_entry);
  as_.push(rbp);
  as_.load(Quad, rbp, rsp);
  as_.push(rbx);
  as_.alu_constant(Alu::Sub, Quad, rsp, padded(0));
  as_.load(Quad, rbx, {rdi, offsetof(RunningFrame, registers)});
  as_.load_constant(rax, kUndefined);
  as_.jump(Place(rsi));
  code_.loop_entry = as_.offset_of(loop_entry);
  for (auto& [offset, position] : code_.loop_headers) position = as_.offset_of(static_cast<Label>(position));
}

}  // namespace seafan::baseline
