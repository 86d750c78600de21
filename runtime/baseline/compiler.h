// Turns bytecode into machine code in one pass, with the template that each site's feedback asks for.
//
// The frame is the interpreter's and is up to date between any two bytecodes: `locals` points at its registers, and
// acc is the accumulator. The other registers last for one template. A template handles only what the feedback already
// tells of, so it has nothing to record but counts. In any other case it jumps to miss() before it has changed
// anything.
#pragma once

#include "frontend/bytecode/bytecode_array.h"
#include "runtime/assembler/assembler.h"
#include "runtime/baseline/baseline.h"
#include "runtime/baseline/code.h"
#include "runtime/baseline/knowledge.h"
#include "runtime/interpreter/caches/inline_cache.h"
#include "runtime/operations/operators.h"

namespace seafan::baseline {

using namespace portable;
using portable::Op;

// A field of the cell to which `tagged` points.
inline Place field(Reg tagged, size_t offset) { return {tagged, static_cast<int32_t>(offset - tagging::kStrongTag)}; }
// The integer of a SmiField.
inline Place integer_field(Reg tagged, size_t offset) { return field(tagged, offset + Long); }
// Templates keep a backing store in r0 and an index in r2.
inline const Place kFastElement{r0, layout::kFixedArrayItems - tagging::kStrongTag, r2, layout::kWord};

inline constexpr uint8_t kAnyNumber = operand_hint::kSmi | operand_hint::kDouble;

class Compiler {
 public:
  // `owner` holds the Code. Nothing is allocated in the heap after this, so the feedback stands still.
  Compiler(Runtime& rt, Assembler& assembler, const Foreign* owner);
  // Emits the function, and fills in the Code but for its memory.
  void compile(std::vector<BaselineListing::Origin>& origins);

 private:
  // A bytecode that a jump leads to.
  struct Join {
    Label label = Label::None;
    std::unique_ptr<Knowledge> known;  // on all forward jumps so far
    bool is_loop_header = false;
  };
  // Where a test goes on. It ends with `conclude`, and may jump to these before.
  struct Outcomes {
    Label yes;
    Label no;
    std::optional<Instruction> jump;  // on its result, if the two are fused
  };
  // Shapes that share a handler.
  struct Case {
    Handler handler;
    std::vector<Shape*> shapes;
  };

  // compiler.cpp
  void arrive();
  void compile_bytecode();
  bool has_never_run() const;
  // False, with nothing emitted, if there is none for this bytecode and its feedback. So for the other templates.
  bool emit_template();
  void emit_single_step();
  void forget_outputs();
  // Leaves for the interpreter, which will run this bytecode.
  Label exit();
  // The same, unless the site is lenient: then the interpreter's handler runs it, and the code goes on.
  Label miss();
  void miss_if(Condition condition) { as_.jump_if(condition, miss()); }
  void store_pc();
  void check_exception() { branch_on(acc, Thrown{}, Condition::Equal, leave_); }
  Label label_for(uint32_t offset);
  Label jump_to(uint32_t offset);
  bool is_accumulator_live_at(uint32_t offset) const;

  Register reg(int operand) const { return now_.reg(operand); }
  FeedbackSite site() const { return {function_->feedback.get(), now_.slot()}; }
  Place slot(Register reg) const { return {locals, reg.index * layout::kWord}; }
  Place place(Register reg) const { return known_.is_in_accumulator(reg) ? acc : slot(reg); }
  Place in_frame(size_t offset) const { return {locals, static_cast<int32_t>(offset - registers_offset_)}; }
  void load_value(Reg target, Value value);
  // For memory in a cell, which the code then holds weakly.
  Place in_cell(Reg scratch, const Cell* cell, size_t offset);
  // `constant` is an oddball.
  void branch_on(Place value, Value constant, Condition condition, Label target);
  void test_smi(Place value) { as_.compare(Long, value, 0); }
  // Registers hold no weak references, so one bit tells. These and test_smi set Equal if the bits are zero.
  void test_cell(Place value) { as_.test_bits(value, tagging::kStrongTag); }
  void test_double(Place value) { as_.test_bits(value, tagging::kDoubleTag); }
  void compare_kind(Reg cell, CellKind kind) { as_.compare(Byte, field(cell, layout::kKind), static_cast<int>(kind)); }
  // Only on a path that all the rest of the template follows, since it adds to what is known.
  void expect(Register reg, Tag tag);
  void expect_holds(const Watchpoint* watchpoint);
  // The template has left its result in acc.
  bool gives(Fact fact);
  // Keeps acc alone. The arguments are in r0 and r1, and the result is left in r3.
  template <class Function>
  void call_leaf(Function* function) {
    as_.push_accumulator();
    as_.call(function);
    as_.load(Long, r3, acc);
    as_.pop_accumulator();
  }
  // Calls a function of sites.h with the receiver reg(0). Its arguments but those and the site are in place.
  template <class Function>
  bool emit_site_call(Function* function, Reg vector, Reg slot) {
    as_.load(Quad, r1, place(reg(0)));
    as_.load(Quad, r0, in_frame(offsetof(RunningFrame, rt)));
    as_.load_address(vector, site().vector);
    as_.load_constant(slot, site().slot);
    store_pc();
    as_.call(function);
    check_exception();
    forget_outputs();
    return true;
  }
  // Stores acc in a cell, to which `host` is a tagged pointer.
  void store_with_barrier(Reg host, Place target);
  void emit_barrier(Reg host, Place target, Label done);

  // frames.cpp
  void emit_prologue();
  void emit_parameters();
  void emit_return();
  void emit_entries_and_exits();

  // calls.cpp
  void expect_callee(Register callee, const JSFunction* closure, const FunctionInfo* literal);
  void count_call();
  void enter(const FunctionInfo* function, std::span<const Register> arguments);
  std::vector<Register> call_operands() const;
  bool emit_call();
  bool emit_construct();
  void emit_new_receiver(const JSFunction* likely_target, Place spill);
  bool emit_instance_test();

  // builtins.cpp
  bool emit_builtin(const JSFunction* builtin, std::optional<Register> receiver, std::span<const Register> arguments);
  void expect_string_and_index(Register string, Register index);
  void emit_char_code_at(Register string, Register index);
  void emit_char_at(Register string, Register index);
  void emit_push(Register array, Register value);
  void emit_imul(Register left, Register right);
  void emit_floor(Register number, Register);

  // variables.cpp
  bool emit_constant(Value value);
  bool emit_copy(Register target, Register source);
  bool emit_context_access(Register start, uint32_t index, uint32_t depth);
  bool emit_global_load();
  bool emit_global_store();

  // control.cpp
  Outcomes begin_test();
  bool conclude(const Outcomes& outcomes, Condition truth);
  Condition test_truth(Label yes, Label no);
  Condition test_nullish();
  void emit_branch();
  void emit_loop();
  void emit_switch();
  bool emit_simple_test();
  bool emit_type_test(TypeofResult type);
  bool emit_comparison();
  bool emit_identity_test(uint8_t hints, bool is_strict);
  void expect_hints(Register reg, uint8_t hints, bool admits_symbols);

  // arithmetic.cpp
  struct Operands;
  bool emit_arithmetic();
  void emit_smi_arithmetic(const Operands& operands, Label overflow);
  bool emit_number_arithmetic(const Operands& operands, uint8_t hints);
  bool emit_bitwise(const Operands& operands, uint8_t hints);
  // Jumps unless both are Smis. Returns false if they are known not to be.
  bool branch_unless_smis(Register left, Register right, Label target);
  // These three use r3 and r4.
  void unbox(FloatReg target, Register reg, bool admits_smi);
  void decode_double(FloatReg target, Place word);
  // From d0 to acc.
  void box();
  // To the Smi that has its ToInt32. Also uses d0.
  void truncate(Reg target, Register reg, uint8_t hints);
  // From `source`, which has it in its lower half and zero above, to acc.
  void box_uint32(Reg source, bool admits_double);

  // properties.cpp
  // The site's cache entries that `has_template` accepts; the site becomes lenient if there are others.
  std::vector<Case> cases(bool (*has_template)(Handler));
  // Emits each case behind a test of the receiver's shape, with the receiver in r1.
  Fact dispatch(Register receiver, const std::vector<Case>& cases, FunctionRef<Fact(const Case&)> emit);
  bool emit_named_load();
  Fact emit_field_load(const Case& access);
  Fact emit_getter_call();
  bool emit_named_store();
  void emit_field_store(Handler handler, const Shape* next);

  // elements.cpp
  void load_index(Register key);
  std::vector<Case> element_cases(Register key);
  void expect_in_bounds(Handler handler);
  void branch_if_hole(Handler handler, Label target);
  void load_code_unit();
  Fact emit_string_load();
  bool emit_keyed_load();
  Fact emit_typed_load(ElementsKind kind);
  bool emit_element_test();
  bool emit_keyed_store();
  void emit_fast_store(const Case& access);
  void emit_typed_store(ElementsKind kind);

  Runtime& rt_;
  Assembler& as_;
  const Foreign* owner_;
  Code& code_;
  FunctionInfo* function_;
  const BytecodeArray& bytecode_;
  const PropertyKey prototype_name_;
  const size_t registers_offset_;  // from the start of the RunningFrame

  std::vector<Join> joins_{1};
  std::vector<uint32_t> join_at_;  // by bytecode offset; 0 for none
  Label leave_;                    // calls leave_code
  Knowledge known_;
  bool is_reachable_ = true;

  Instruction now_{};
  uint32_t next_offset_ = 0;
  bool is_lenient_ = false;
  Label exit_ = Label::None;
  Label lenient_miss_ = Label::None;
};

}  // namespace seafan::baseline
