// The instruction set as data: opcodes, operands, registers and a decoder.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace seafan {

enum class Bytecode : uint8_t {
#define BYTECODE(name, ...) name,
#include "frontend/bytecode/bytecodes.def"
};

enum class AccumulatorUse : uint8_t { None, Read, Write, ReadWrite };
enum class Flow : uint8_t { Next, Jump, Loop, Branch, Switch, Throw, Return };

// Registers and Imm are signed, the rest unsigned. A Slot is the index of the site's first word in the feedback vector.
enum class Operand : uint8_t {
  Reg,
  RegOut,
  RegList,
  RegListOut,
  RegCount,
  Imm,
  UImm,
  Constant,
  Slot,
  Intrinsic,
  Forward,
  Backward,
  JumpTable,
};

enum class FeedbackKind : uint8_t { None, Operands, Property, Global, Call, Literal, Loop, Handler };

constexpr uint32_t feedback_words(FeedbackKind kind) {
  switch (kind) {
    case FeedbackKind::None: return 0;
    case FeedbackKind::Operands:
    case FeedbackKind::Global:
    case FeedbackKind::Literal:
    case FeedbackKind::Loop:
    case FeedbackKind::Handler: return 1;
    case FeedbackKind::Property:
    case FeedbackKind::Call: return 2;
  }
  return 0;
}

inline constexpr int kMaxOperands = 5;

struct BytecodeInfo {
  std::string_view name;
  AccumulatorUse accumulator;
  Flow flow;
  FeedbackKind feedback;
  uint8_t operand_count;
  std::array<Operand, kMaxOperands> operands;
  std::string_view meaning;
};

namespace bytecode_table {

using enum Operand;

template <class... Operands>
constexpr uint8_t count(Operands...) {
  return sizeof...(Operands);
}

#define SEAFAN_OPERAND_LIST(...) {__VA_ARGS__}
inline constexpr BytecodeInfo kRows[] = {
#define BYTECODE(name, accumulator, flow, feedback, operands, meaning)               \
  {#name,          AccumulatorUse::accumulator,  Flow::flow, FeedbackKind::feedback, \
   count operands, SEAFAN_OPERAND_LIST operands, meaning},
#include "frontend/bytecode/bytecodes.def"
};
#undef SEAFAN_OPERAND_LIST

}  // namespace bytecode_table

constexpr const BytecodeInfo& info(Bytecode bytecode) { return bytecode_table::kRows[static_cast<size_t>(bytecode)]; }

// An index into a frame: locals r0, r1... count up from 0; the fixed registers and then a0, a1... count down from -1.
struct Register {
  int32_t index = 0;

  static constexpr int32_t kFixedCount = 4;
  static constexpr Register context() { return {-1}; }
  static constexpr Register closure() { return {-2}; }
  static constexpr Register new_target() { return {-3}; }
  static constexpr Register receiver() { return {-4}; }
  static constexpr Register parameter(uint32_t number) { return {-kFixedCount - 1 - static_cast<int32_t>(number)}; }

  constexpr bool operator==(const Register&) const = default;
};

enum class ResumeMode : int32_t { Next, Return, Throw };

constexpr bool is_numbered_star(Bytecode bytecode) {
  return bytecode >= Bytecode::Star0 && bytecode <= Bytecode::Star15;
}

// One decoded instruction. A prefix is folded in, and Star0 to Star15 read as Star.
struct Instruction {
  Bytecode bytecode;
  uint32_t offset;
  uint32_t size;
  std::array<int32_t, kMaxOperands> operands;

  uint32_t next_offset() const { return offset + size; }
  Register reg(int operand) const { return {operands[operand]}; }
  // For the flows Jump, Loop and Branch.
  uint32_t jump_target() const { return bytecode == Bytecode::JumpLoop ? offset - operands[0] : offset + operands[0]; }
  // For a bytecode with feedback.
  uint32_t slot() const { return operands[info(bytecode).operand_count - 1]; }
};

Instruction decode_instruction(std::span<const uint8_t> code, uint32_t offset);

}  // namespace seafan
