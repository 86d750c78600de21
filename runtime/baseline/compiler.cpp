// The pass over the bytecode, and what all templates share.
#include "runtime/baseline/compiler.h"

#include "runtime/interpreter/counting.h"
#include "support/flags.h"

namespace seafan::baseline {
namespace {

using enum Bytecode;

// A site's first exits are put down to feedback that was not ripe.
constexpr uint32_t kExitsUntilLenient = 2;

}  // namespace

Compiler::Compiler(Runtime& rt, Assembler& assembler, const Foreign* owner)
    : rt_(rt),
      as_(assembler),
      owner_(owner),
      code_(owner->as<Code>()),
      function_(code_.function),
      bytecode_(*function_->bytecode),
      prototype_name_(rt.name<"prototype">()),
      registers_offset_(interpreter::registers_offset(bytecode_)),
      join_at_(bytecode_.code.size()),
      leave_(as_.new_label()) {
  rt.state<MegamorphicCache>();
}

void Compiler::compile(std::vector<BaselineListing::Origin>& origins) {
  std::vector<Instruction> instructions;
  for (uint32_t offset = 0; offset < bytecode_.code.size(); offset = instructions.back().next_offset()) {
    const Instruction& instruction = instructions.emplace_back(bytecode_.at(offset));
    if (instruction.bytecode != JumpLoop) continue;
    label_for(instruction.jump_target());
    joins_[join_at_[instruction.jump_target()]].is_loop_header = true;
  }
  origins.assign(1, {0, 0});
  code_.embedded.clear();
  code_.loop_headers.clear();
  emit_prologue();
  for (const Instruction& instruction : instructions) {
    if (instruction.offset < next_offset_) continue;
    now_ = instruction;
    next_offset_ = now_.next_offset();
    arrive();
    if (!is_reachable_) continue;
    origins.push_back({as_.position(), now_.offset});
    if (rt_.flags.count_ops) {
      as_.load_address(r3, &rt_.state<BytecodeCounts>().of(function_).in_baseline_code[now_.offset]);
      as_.alu_constant(Alu::Add, Quad, {r3, 0}, 1);
    }
    compile_bytecode();
  }
  origins.push_back({as_.position(), BaselineListing::kUnknown});
  emit_entries_and_exits();
}

void Compiler::arrive() {
  if (!join_at_[now_.offset]) return;
  Join& join = joins_[join_at_[now_.offset]];
  if (join.is_loop_header) {
    // The interpreter may enter here with anything.
    known_ = {};
    code_.loop_headers.emplace_back(now_.offset, static_cast<uint32_t>(join.label));
  } else if (is_reachable_) {
    known_.keep_common(*join.known);
  } else {
    known_ = *join.known;
  }
  join.known.reset();
  is_reachable_ = true;
  as_.bind(join.label);
}

void Compiler::compile_bytecode() {
  const auto exits = code_.earlier_exits.find(now_.offset);
  is_lenient_ = exits != code_.earlier_exits.end() && exits->second >= kExitsUntilLenient;
  const Flow flow = info(now_.bytecode).flow;
  const bool has_run = !has_never_run();
  if (!has_run && !is_lenient_) {
    as_.jump(exit());
    is_reachable_ = false;
  } else if (!has_run || !emit_template()) {
    emit_single_step();
    forget_outputs();
  }
  if (flow == Flow::Return) emit_return();
  if (flow != Flow::Next && flow != Flow::Branch && flow != Flow::Switch) is_reachable_ = false;

  if (lenient_miss_ != Label::None) {
    const Label done = as_.new_label();
    as_.bind(done);
    as_.out_of_line(
        [&] {
          emit_single_step();
          as_.jump(done);
        },
        std::exchange(lenient_miss_, Label::None));
    forget_outputs();
  }
  if (exit_ != Label::None) {
    as_.out_of_line(
        [&] {
          store_pc();
          as_.jump(leave_);
        },
        std::exchange(exit_, Label::None));
  }
}

bool Compiler::has_never_run() const {
  const FeedbackKind kind = info(now_.bytecode).feedback;
  if (kind == FeedbackKind::None || kind == FeedbackKind::Loop) return false;
  return !has_run(site()) && (feedback_words(kind) == 1 || site().word(1).get() == Value::smi(0));
}

bool Compiler::emit_template() {
  const Bytecode bytecode = now_.bytecode;
  if (bytecode >= Add && bytecode <= BitwiseNot) return emit_arithmetic();
  if (bytecode >= TestEqual && bytecode <= TestGreaterThanOrEqual) return emit_comparison();
  if (bytecode >= CallProperty && bytecode <= CallUndefinedReceiver2) return emit_call();
  switch (info(bytecode).flow) {
    case Flow::Jump: as_.jump(jump_to(now_.jump_target())); return true;
    case Flow::Loop: emit_loop(); return true;
    case Flow::Branch: emit_branch(); return true;
    case Flow::Switch: emit_switch(); return true;
    default: break;
  }
  const auto& operands = now_.operands;
  switch (bytecode) {
    case LdaZero: return emit_constant(Value::smi(0));
    case LdaSmi: return emit_constant(Value::smi(operands[0]));
    case LdaUndefined: return emit_constant(Value::undefined());
    case LdaNull: return emit_constant(Value::null());
    case LdaTheHole: return emit_constant(Value::hole());
    case LdaTrue: return emit_constant(Value::boolean(true));
    case LdaFalse: return emit_constant(Value::boolean(false));
    case LdaConstant: return emit_constant(function_->constants->get(operands[0]));
    case Ldar: return emit_copy(kAccumulator, reg(0));
    case Star: return emit_copy(reg(0), kAccumulator);
    case Mov: return emit_copy(reg(1), reg(0));
    case PushContext: return emit_copy(reg(0), Register::context()) && emit_copy(Register::context(), kAccumulator);
    case PopContext: return emit_copy(Register::context(), reg(0));
    case LdaGlobal:
    case LdaGlobalInsideTypeof: return emit_global_load();
    case StaGlobal: return emit_global_store();
    case LdaContextSlot:
    case LdaImmutableContextSlot:
    case StaContextSlot: return emit_context_access(reg(0), operands[1], operands[2]);
    case LdaCurrentContextSlot:
    case LdaImmutableCurrentContextSlot:
    case StaCurrentContextSlot: return emit_context_access(Register::context(), operands[0], 0);
    case ThrowReferenceErrorIfHole:
    case ThrowSuperNotCalledIfHole: branch_on(acc, Value::hole(), Condition::Equal, miss()); return true;
    case ThrowSuperAlreadyCalledIfNotHole: branch_on(acc, Value::hole(), Condition::NotEqual, miss()); return true;
    case GetNamedProperty: return emit_named_load();
    case SetNamedProperty:
    case DefineNamedOwnProperty: return emit_named_store();
    case GetKeyedProperty: return emit_keyed_load();
    case TestIn: return emit_element_test();
    case SetKeyedProperty:
    case DefineKeyedOwnProperty: return emit_keyed_store();
    case ToNumber:
    case ToNumeric:
      if (read_operand_feedback(site()) != operand_hint::kSmi) return false;
      expect(kAccumulator, Tag::Smi);
      return true;
    case Construct: return emit_construct();
    case TestInstanceOf: return emit_instance_test();
    case Return: return true;
    default: return emit_simple_test();
  }
}

void Compiler::emit_single_step() {
  const uint8_t* pc = &bytecode_.code[now_.offset];
  as_.op(Op::Address, Quad, r0, in_frame(0));
  as_.load(Quad, r1, acc);
  as_.load_address(r2, pc);
  as_.call(single_step(pc));
  check_exception();
}

// After the interpreter's handler, which may have run any JavaScript.
void Compiler::forget_outputs() {
  const BytecodeInfo& row = info(now_.bytecode);
  if (row.accumulator >= AccumulatorUse::Write) known_.assign(kAccumulator, {});
  known_.forget_shapes();
  for (int i = 0; i < row.operand_count; ++i) {
    if (row.operands[i] == Operand::RegOut || row.operands[i] == Operand::RegListOut) known_ = {};
  }
}

Label Compiler::exit() {
  if (exit_ == Label::None) exit_ = as_.new_label();
  return exit_;
}

Label Compiler::miss() {
  if (!is_lenient_) return exit();
  if (lenient_miss_ == Label::None) lenient_miss_ = as_.new_label();
  return lenient_miss_;
}

// The upper half is the same for all of the function, unless its bytecode straddles a multiple of four gigabytes.
void Compiler::store_pc() {
  const auto address = [&](size_t offset) { return reinterpret_cast<uintptr_t>(bytecode_.code.data() + offset); };
  const uintptr_t pc = address(now_.offset);
  as_.store_constant(Long, in_frame(offsetof(RunningFrame, pc)), static_cast<int32_t>(pc));
  if ((address(0) ^ address(bytecode_.code.size())) >> 32) {
    as_.store_constant(Long, in_frame(offsetof(RunningFrame, pc) + Long), static_cast<int32_t>(pc >> 32));
  }
}

Label Compiler::label_for(uint32_t offset) {
  if (!join_at_[offset]) {
    join_at_[offset] = joins_.size();
    joins_.push_back({as_.new_label()});
  }
  return joins_[join_at_[offset]].label;
}

Label Compiler::jump_to(uint32_t offset) {
  const Label label = label_for(offset);
  std::unique_ptr<Knowledge>& known = joins_[join_at_[offset]].known;
  if (known) {
    known->keep_common(known_);
  } else {
    known = std::make_unique<Knowledge>(known_);
  }
  return label;
}

// Looks only a few bytecodes ahead, and says yes when in doubt.
bool Compiler::is_accumulator_live_at(uint32_t offset) const {
  constexpr int kFarthest = 4;
  for (int step = 0; step < kFarthest; ++step) {
    const Instruction next = bytecode_.at(offset);
    const BytecodeInfo& row = info(next.bytecode);
    if (row.accumulator != AccumulatorUse::None) return row.accumulator != AccumulatorUse::Write;
    if (row.flow == Flow::Loop) return false;
    offset = row.flow == Flow::Jump ? next.jump_target() : next.next_offset();
  }
  return true;
}

void Compiler::load_value(Reg target, Value value) {
  if (value.is_cell()) code_.embedded.push_back(Value::weak(value.as_cell()));
  as_.load_constant(target, value.bits());
}

Place Compiler::in_cell(Reg scratch, const Cell* cell, size_t offset) {
  load_value(scratch, cell);
  return field(scratch, offset);
}

void Compiler::branch_on(Place value, Value constant, Condition condition, Label target) {
  as_.compare(Quad, value, static_cast<int32_t>(constant.bits()));
  as_.jump_if(condition, target);
}

void Compiler::expect(Register reg, Tag tag) {
  if (known_[reg].tag == tag) return;
  tag == Tag::Smi ? test_smi(place(reg)) : tag == Tag::Cell ? test_cell(place(reg)) : test_double(place(reg));
  miss_if(tag == Tag::Smi ? Condition::NotEqual : Condition::Equal);
  if (!is_lenient_) known_.learn(reg, {tag});
}

// Never lenient, since only a new compilation can mend it.
void Compiler::expect_holds(const Watchpoint* watchpoint) {
  as_.compare(Half, in_cell(r3, watchpoint, layout::kFlags), 0);
  as_.jump_if(Condition::NotEqual, exit());
}

bool Compiler::gives(Fact fact) {
  known_.assign(kAccumulator, fact);
  return true;
}

void Compiler::store_with_barrier(Reg host, Place target) {
  as_.store(Quad, target, acc);
  if (!known_[kAccumulator].may_be_cell()) return;
  const Label done = as_.new_label();
  if (known_[kAccumulator].tag != Tag::Cell) {
    test_cell(acc);
    as_.jump_if(Condition::Equal, done);
  }
  emit_barrier(host, target, done);
}

void Compiler::emit_barrier(Reg host, Place target, Label done) {
  as_.compare(Byte, field(host, layout::kBarrierState), 0);
  as_.jump_if(Condition::NotEqual, as_.out_of_line([&] {
    as_.op(Op::Address, Quad, r3, target);
    as_.op(Op::Address, Quad, r0, field(host, 0));
    as_.load(Quad, r1, r3);
    call_leaf(Cell::remember_store);
    as_.jump(done);
  }));
  as_.bind(done);
}

}  // namespace seafan::baseline
