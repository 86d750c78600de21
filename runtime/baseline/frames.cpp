// Templates for entering and leaving a function.
#include "runtime/baseline/compiler.h"
#include "runtime/interpreter/interpreter.h"

namespace seafan::baseline {
namespace {

constexpr int32_t kUndefined = tagging::kUndefined;

}  // namespace

// As enter_interpreter does. The arguments of an Entry are in r0 to r5.
void Compiler::emit_prologue() {
  const auto size = static_cast<int32_t>(registers_offset_ + (size_t{bytecode_.register_count} + 1) * layout::kWord);
  const Label refuse = as_.out_of_line([&] {
    as_.load_address(acc, reinterpret_cast<const void*>(interpreter::refuse_entry));
    as_.jump_to_address(acc);
  });
  as_.load_address(r6, function_);
  as_.compare(Long, {r6, offsetof(FunctionInfo, budget)}, 0);
  as_.jump_if(Condition::Less, refuse);
  as_.op(Op::Address, Quad, acc, {sp, -size});
  as_.alu(Alu::Compare, Quad, acc, {r0, offsetof(Runtime, stack_limit)});
  as_.jump_if(Condition::Below, refuse);
  if (bytecode_.is_class_constructor) branch_on(r3, Value::undefined(), Condition::Equal, refuse);

  as_.enter_frame(size);
  as_.op(Op::Address, Quad, locals, {sp, static_cast<int32_t>(registers_offset_)});
  const auto set = [&](int32_t offset, Reg source) { as_.store(Quad, {sp, offset}, source); };
  as_.load(Quad, acc, {r0, offsetof(Runtime, top_frame)});
  set(offsetof(RunningFrame, caller), acc);
  set(offsetof(RunningFrame, function), r1);
  set(offsetof(RunningFrame, registers), locals);
  as_.load_address(acc, bytecode_.code.data());
  set(offsetof(RunningFrame, pc), acc);
  if (bytecode_.reads_arguments) {
    set(offsetof(RunningFrame, arguments), r5);
    set(offsetof(RunningFrame, arguments) + layout::kWord, r4);
  }
  as_.store_constant(Byte, {sp, offsetof(RunningFrame, runs_optimized_loop)}, false);
  set(offsetof(RunningFrame, rt), r0);
  set(offsetof(RunningFrame, info), r6);
  as_.load_address(acc, function_->constants->values());
  set(offsetof(RunningFrame, constants), acc);
  as_.load_address(acc, owner_);
  set(offsetof(RunningFrame, baseline_code), acc);
  as_.store(Quad, {r0, offsetof(Runtime, top_frame)}, sp);
  as_.increment_unless_greatest({r6, offsetof(FunctionInfo, invocation_count)});

  as_.load(Quad, acc, {r1, layout::kFunctionContext});
  as_.store(Quad, slot(Register::context()), acc);
  as_.alu_constant(Alu::Add, Quad, r1, tagging::kStrongTag);
  as_.store(Quad, slot(Register::closure()), r1);
  as_.store(Quad, slot(Register::new_target()), r3);
  as_.store(Quad, slot(Register::receiver()), r2);
  as_.load_constant(acc, kUndefined);
  emit_parameters();
  if (bytecode_.register_count > 0) as_.fill(slot({0}), bytecode_.register_count, acc);

  if (!bytecode_.converts_receiver) return;
  const Label done = as_.new_label();
  const Label convert = as_.out_of_line([&] {
    as_.load(Quad, r1, r2);
    as_.call(convert_receiver);
    as_.store(Quad, slot(Register::receiver()), acc);
    as_.load_constant(acc, kUndefined);
    as_.jump(done);
  });
  test_cell(r2);
  as_.jump_if(Condition::Equal, convert);
  compare_kind(r2, CellKind::Object);
  as_.jump_if(Condition::Below, convert);
  as_.bind(done);
  known_.learn(Register::receiver(), {Tag::Cell});
}

void Compiler::emit_parameters() {
  const auto count = static_cast<int32_t>(bytecode_.parameter_count);
  if (count == 0) return;
  const auto copy = [&](int32_t i) {
    as_.load(Quad, r3, {r5, i * layout::kWord});
    as_.store(Quad, slot(Register::parameter(i)), r3);
  };
  const Label done = as_.new_label();
  as_.compare(Quad, r4, count);
  as_.jump_if(Condition::Below, as_.out_of_line([&] {
    for (int32_t i = 0; i < count; ++i) as_.store(Quad, slot(Register::parameter(i)), acc);
    for (int32_t i = 0; i < count - 1; ++i) {
      as_.compare(Quad, r4, i);
      as_.jump_if(Condition::Equal, done);
      copy(i);
    }
    as_.jump(done);
  }));
  for (int32_t i = 0; i < count; ++i) copy(i);
  as_.bind(done);
}

void Compiler::emit_return() {
  as_.load(Quad, r3, in_frame(offsetof(RunningFrame, info)));
  as_.alu_constant(Alu::Sub, Long, {r3, offsetof(FunctionInfo, budget)},
                   static_cast<int32_t>(now_.offset) + interpreter::kCallCost);
  as_.load(Quad, r3, in_frame(offsetof(RunningFrame, caller)));
  as_.load_address(r2, &rt_.top_frame);
  as_.store(Quad, {r2, 0}, r3);
  as_.leave_frame();
}

void Compiler::emit_entries_and_exits() {
  as_.bind(leave_);
  as_.op(Op::Address, Quad, r0, in_frame(0));
  as_.load(Quad, r1, acc);
  as_.load(Quad, r2, fp);
  as_.call(leave_code);
  as_.leave_frame();
  if (code_.loop_headers.empty()) return;

  const Label loop_entry = as_.new_label();
  as_.bind(loop_entry);
  as_.enter_frame(0);
  as_.load(Quad, locals, {r0, offsetof(RunningFrame, registers)});
  as_.load_constant(acc, kUndefined);
  as_.jump_to_address(r1);
  if (!as_.is_within_reach()) return;
  code_.loop_entry = as_.offset_of(loop_entry);
  for (auto& [offset, position] : code_.loop_headers) position = as_.offset_of(static_cast<Label>(position));
}

}  // namespace seafan::baseline
