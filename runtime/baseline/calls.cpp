// Templates for calls, construction and instanceof.
#include "runtime/operations/calls.h"
#include "runtime/baseline/compiler.h"
#include "runtime/objects/function_prototype.h"

namespace seafan::baseline {
namespace {

using enum Bytecode;

// True or false; the hole if a proxy would have to be asked, or the constructor's `prototype` is no object.
Value test_prototype_chain(Value value, Value prototype) {
  if (!prototype.is_object()) return Value::hole();
  for (const auto* object = value.try_as<JSObject>(); object;) {
    if (object->is<JSProxy>()) return Value::hole();
    object = object->shape()->prototype();
    if (object == prototype.as<JSObject>()) return Value::boolean(true);
  }
  return Value::boolean(false);
}

}  // namespace

// Leaves the callee in r1.
void Compiler::expect_callee(Register callee, const JSFunction* closure, const FunctionInfo* literal) {
  if (closure) {
    load_value(r1, closure);
    if (known_[callee].constant == closure) return;
    as_.alu(Alu::Compare, Quad, r1, place(callee));
    return miss_if(Condition::NotEqual);
  }
  expect(callee, Tag::Cell);
  as_.load(Quad, r1, place(callee));
  compare_kind(r1, CellKind::CallableProxy);
  miss_if(Condition::Below);
  if (!literal) return;
  load_value(r3, literal);
  as_.alu(Alu::Compare, Quad, r3, field(r1, layout::kFunctionInfo));
  miss_if(Condition::NotEqual);
}

void Compiler::count_call() {
  as_.load_address(r3, &site().word(1));
  as_.alu_constant(Alu::Add, Long, {r3, Long}, 1);
}

// With the callee in r1, the receiver in r2 and new.target in r3. `function` is the callee's, or null.
void Compiler::enter(const FunctionInfo* function, std::span<const Register> arguments) {
  Place first = slot(arguments.empty() ? Register{} : arguments[0]);
  if (arguments.size() == 2 && arguments[1].index != arguments[0].index + 1) {
    first = in_frame(offsetof(RunningFrame, argument_pair));
    for (int i = 0; i < 2; ++i) {
      as_.load(Quad, acc, slot(arguments[i]));
      as_.store(Quad, {locals, first.offset + i * layout::kWord}, acc);
    }
  }
  as_.load(Quad, r0, in_frame(offsetof(RunningFrame, rt)));
  as_.load_constant(r4, arguments.size());
  as_.op(Op::Address, Quad, r5, first);
  function ? load_value(acc, function) : as_.load(Quad, acc, field(r1, layout::kFunctionInfo));
  as_.alu_constant(Alu::Sub, Quad, r1, tagging::kStrongTag);
  as_.call(field(acc, offsetof(FunctionInfo, entry)));
  check_exception();
}

// The registers after the callee.
std::vector<Register> Compiler::call_operands() const {
  const BytecodeInfo& row = info(now_.bytecode);
  const bool has_list = row.operands[1] == Operand::RegList;
  std::vector<Register> registers(has_list ? now_.operands[2] : row.operand_count - 2);
  for (int i = 0; i < std::ssize(registers); ++i) registers[i] = has_list ? Register{reg(1).index + i} : reg(1 + i);
  return registers;
}

bool Compiler::emit_call() {
  const CallFeedback feedback = read_call_feedback(rt_, site());
  const JSFunction* closure = feedback.closure;
  if (feedback.state != CallFeedback::State::Megamorphic && !closure && !feedback.literal) return false;
  const std::vector<Register> operands = call_operands();
  std::span<const Register> arguments = operands;
  const auto take = [&]() -> std::optional<Register> {
    if (arguments.empty()) return std::nullopt;
    return std::exchange(arguments, arguments.subspan(1)).front();
  };
  std::optional<Register> receiver = now_.bytecode <= CallProperty2 ? take() : std::nullopt;

  const std::string_view builtin = closure && closure->info->builtin_name ? closure->info->builtin_name : "";
  if (!builtin.empty() && emit_builtin(closure, receiver, arguments)) return true;
  const bool forwards = builtin == "Function.prototype.call" && receiver;
  if (site().word()->is_cell() && !forwards && !feedback.site_copy) return false;

  expect_callee(reg(0), closure, feedback.literal);
  if (forwards) {
    expect_callee(*receiver, closure = feedback.applied, nullptr);
    receiver = take();
  } else if (feedback.site_copy) {
    load_value(r1, closure = feedback.site_copy);
  }
  count_call();
  store_pc();
  receiver ? as_.load(Quad, r2, place(*receiver)) : load_value(r2, Value::undefined());
  load_value(r3, Value::undefined());
  enter(closure ? closure->info.get() : feedback.literal, arguments);
  forget_outputs();
  return true;
}

bool Compiler::emit_construct() {
  const CallFeedback feedback = read_call_feedback(rt_, site());
  const FunctionInfo* function = feedback.closure ? feedback.closure->info.get() : feedback.literal;
  if (!function || site().word()->is_cell() || function->constructor_kind == ConstructorKind::None) return false;
  expect_callee(reg(0), feedback.closure, feedback.literal);
  count_call();
  store_pc();
  const Place kept = in_frame(offsetof(RunningFrame, accumulator));
  if (function->constructor_kind != ConstructorKind::Base) {
    load_value(r2, function->constructor_kind == ConstructorKind::Derived ? Value::hole() : Value::undefined());
    as_.load(Quad, r3, acc);
    enter(function, call_operands());
  } else {
    emit_new_receiver(feedback.closure, kept);
    as_.store(Quad, kept, r2);
    as_.load(Quad, r1, slot(reg(0)));
    as_.load(Quad, r3, acc);
    enter(function, call_operands());
    const Label done = as_.new_label();
    const Label takes_receiver = as_.new_label();
    test_cell(acc);
    as_.jump_if(Condition::NotEqual, as_.out_of_line([&] {
      compare_kind(acc, CellKind::Object);
      as_.jump_if(Condition::AboveOrEqual, done);
      as_.jump(takes_receiver);
    }));
    as_.bind(takes_receiver);
    as_.load(Quad, acc, kept);
    as_.bind(done);
  }
  forget_outputs();
  return gives({Tag::Cell});
}

// From new.target in acc, which is kept, to r2. Inline if that is `likely_target`, as JSFunction::make_instance does.
void Compiler::emit_new_receiver(const JSFunction* likely_target, Place spill) {
  const auto call_runtime = [&] {
    as_.store(Quad, spill, acc);
    as_.load(Quad, r0, in_frame(offsetof(RunningFrame, rt)));
    as_.load(Quad, r1, acc);
    as_.call(make_receiver);
    check_exception();
    as_.load(Quad, r2, acc);
    as_.load(Quad, acc, spill);
  };
  const auto* data = likely_target ? likely_target->prototype_data->try_as<PrototypeData>() : nullptr;
  const Shape* shape = data && !data->instances_until_shrink.value ? data->initial_shape.get_or_null() : nullptr;
  if (!shape || shape->instance_size() > Heap::kMaxExactSize) return call_runtime();

  const auto size = static_cast<int32_t>(shape->instance_size());
  const Label done = as_.new_label();
  const Label slow = as_.out_of_line([&] {
    call_runtime();
    as_.jump(done);
  });
  as_.alu(Alu::Compare, Quad, acc, r1);
  as_.jump_if(Condition::NotEqual, slow);
  load_value(r3, data);
  as_.alu(Alu::Compare, Quad, r3, field(r1, layout::kFunctionPrototype));
  as_.jump_if(Condition::NotEqual, slow);
  as_.load_address(r0, &rt_.heap.run_for(size));
  as_.load(Quad, r2, {r0, offsetof(AllocationRun, top)});
  as_.alu(Alu::Compare, Quad, r2, {r0, offsetof(AllocationRun, limit)});
  as_.jump_if(Condition::AboveOrEqual, slow);
  as_.op(Op::Address, Quad, r3, {r2, size});
  as_.store(Quad, {r0, offsetof(AllocationRun, top)}, r3);
  as_.load_constant(r3, std::bit_cast<uint64_t>(Cell{shape->id(), shape->instance_kind()}));
  as_.store(Quad, {r2, 0}, r3);
  load_value(r3, rt_.empty_fixed_array);
  for (const int offset : {layout::kObjectProperties, layout::kObjectElements}) as_.store(Quad, {r2, offset}, r3);
  as_.load_constant(r3, 0);
  for (int offset = layout::kObjectSize; offset < size; offset += layout::kWord) as_.store(Quad, {r2, offset}, r3);
  as_.alu_constant(Alu::Add, Quad, r2, tagging::kStrongTag);
  as_.bind(done);
}

// The earlier tests have left the two lookups on the constructor in the shared cache.
bool Compiler::emit_instance_test() {
  const JSFunction* constructor = read_call_feedback(rt_, site()).closure;
  if (!constructor || !constructor->prototype_data->is_cell() || constructor->kind != CellKind::Function) return false;
  Shape* shape = constructor->shape();
  const Handler method = MegamorphicCache::find(rt_, SiteKind::Load, shape, rt_.symbol(WellKnown::hasInstance));
  if (!method.is_guarded() ||
      !MegamorphicCache::find(rt_, SiteKind::Load, shape, prototype_name_).is(Action::FunctionPrototype)) {
    return false;
  }
  const Guarded& guarded = Guarded::of(method);
  if (!guarded.guard->holds() || !guarded.inner.is(Action::Constant) ||
      !is_default_has_instance(rt_, guarded.live_target<Cell>())) {
    return false;
  }
  expect_callee(kAccumulator, constructor, nullptr);
  dispatch(kAccumulator, {{method, {shape}}}, [](const Case&) { return Fact{}; });
  expect_holds(guarded.guard.get());
  as_.load(Quad, r1, field(r1, layout::kFunctionPrototype));
  as_.load(Quad, r1, field(r1, offsetof(PrototypeData, prototype)));
  as_.load(Quad, r0, place(reg(0)));
  call_leaf(test_prototype_chain);
  as_.load(Long, r2, r3);
  branch_on(r2, Value::hole(), Condition::Equal, miss());
  count_call();
  as_.compare(Long, r2, tagging::kTrue);
  return conclude(begin_test(), Condition::Equal);
}

}  // namespace seafan::baseline
