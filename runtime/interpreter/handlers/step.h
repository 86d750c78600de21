// What the code of one bytecode works with. Each is an overload of `execute`, inlined into the loop of dispatch.cpp.
#pragma once

#include <cstring>

#include "frontend/bytecode/bytecode_array.h"
#include "runtime/interpreter/feedback.h"
#include "runtime/interpreter/running_frame.h"

namespace seafan::interpreter {

// The interpreter's state: five words, which stay in the processor's five callee-saved registers.
struct Machine {
  const uint8_t* pc;
  Value* registers;
  Value accumulator;
  FeedbackVector* feedback;
  RunningFrame* frame;
};

// After Missed, nothing has happened yet and the bytecode's SLOW_PATH takes over. That keeps calls, and with them a
// stack frame, out of the fast code.
enum class Outcome : uint8_t { Next, Jumped, Threw, Returned, Missed };

// One execution of `bytecode`, whose operands are `width` bytes each.
template <Bytecode bytecode, int width>
class Step {
 public:
  static constexpr int kOperandCount = info(bytecode).operand_count;
  static constexpr int kOperandsStart = width == 1 ? 1 : 2;
  static constexpr int kSize = kOperandsStart + kOperandCount * width;

  explicit Step(Machine& machine) : acc(machine.accumulator), machine_(machine) {}

  int32_t signed_operand(int index) const { return read<int8_t, int16_t, int32_t>(index); }
  uint32_t operand(int index) const { return read<uint8_t, uint16_t, uint32_t>(index); }
  Value& reg(int index) const { return machine_.registers[signed_operand(index)]; }
  Value& operator[](Register fixed) const { return machine_.registers[fixed.index]; }
  Arguments list(int index) const { return {&reg(index), operand(index + 1)}; }
  Value constant(int index) const { return machine_.frame->constants[operand(index)]; }
  PropertyKey name(int index) const { return PropertyKey::name(constant(index)); }
  uint32_t slot() const { return operand(kOperandCount - 1); }
  FeedbackSite site() const { return {machine_.feedback, slot()}; }
  Context* context() const { return (*this)[Register::context()].template as<Context>(); }
  RunningFrame& frame() const { return *machine_.frame; }
  FunctionInfo* function() const { return frame().info; }
  bool is_strict() const { return function()->bytecode->is_strict; }

  // The only way to the runtime, so that the frame always says which bytecode is calling it.
  Runtime& runtime() const {
    frame().pc = machine_.pc;
    return *frame().rt;
  }

  void add_hints(uint8_t hints) const {
    constexpr int kSmiByte = tagging::kSmiShift / 8;
    reinterpret_cast<uint8_t*>(&site().word())[kSmiByte] |= hints;
  }

  // The ways to end.
  Outcome load(Value value) const {
    acc = value;
    return Outcome::Next;
  }
  Outcome load_if(bool has_hit, const Value& value) const {
    return __builtin_expect(has_hit, 1) ? load(value) : Outcome::Missed;
  }
  static Outcome miss_unless(bool has_hit) { return __builtin_expect(has_hit, 1) ? Outcome::Next : Outcome::Missed; }
  Outcome load_boolean(bool truth) const { return load(Value::boolean(truth)); }
  Outcome load_checked(Value result) const {
    acc = result;
    return check(result);
  }
  static Outcome check(Value result) {
    return __builtin_expect(result.is_exception(), 0) ? Outcome::Threw : Outcome::Next;
  }
  Outcome jump_by(intptr_t distance) const { return jump_to(machine_.pc + distance); }
  Outcome jump_to(const uint8_t* target) const {
    machine_.pc = target;
    return Outcome::Jumped;
  }
  Outcome jump_if(bool condition) const { return condition ? jump_by(operand(0)) : Outcome::Next; }
  Outcome leave() const {
    frame().pc = machine_.pc;
    return Outcome::Returned;
  }

  // A test is nearly always followed by a jump on its result, which is taken here to save a dispatch.
  Outcome finish_test(bool truth) const {
    const uint8_t* next = machine_.pc + kSize;
    constexpr int kJumpSize = 2;
    if (truth) {
      acc = Value::boolean(true);
      if (next[0] == static_cast<uint8_t>(Bytecode::JumpIfFalse)) return jump_to(next + kJumpSize);
    } else {
      acc = Value::boolean(false);
      if (next[0] == static_cast<uint8_t>(Bytecode::JumpIfFalse)) return jump_to(next + next[1]);
    }
    return Outcome::Next;
  }

  Value& acc;

 private:
  template <class Byte, class Half, class Word>
  Word read(int index) const {
    std::conditional_t<width == 1, Byte, std::conditional_t<width == 2, Half, Word>> raw;
    std::memcpy(&raw, machine_.pc + kOperandsStart + index * width, width);
    return raw;
  }

  Machine& machine_;
};

template <Bytecode bytecode>
constexpr int distance_from(Bytecode first) {
  return static_cast<int>(bytecode) - static_cast<int>(first);
}

}  // namespace seafan::interpreter

// Starts the code of one bytecode, which sees its Step as `step`; or of a run of the table, which also sees `bytecode`.
#define HANDLER(name) HANDLERS(name, name)
#define HANDLERS(first, last) SEAFAN_STEP_FUNCTION(execute, first, last)
#define SLOW_PATH(name) SLOW_PATHS(name, name)
#define SLOW_PATHS(first, last) SEAFAN_STEP_FUNCTION(execute_slowly, first, last)

#define SEAFAN_STEP_FUNCTION(function, first, last)                     \
  template <Bytecode bytecode, int width>                               \
    requires(bytecode >= Bytecode::first && bytecode <= Bytecode::last) \
  [[gnu::always_inline]] inline Outcome function(Step<bytecode, width> step)
