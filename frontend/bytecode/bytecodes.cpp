#include "frontend/bytecode/bytecodes.h"

#include <cstring>

#include "frontend/bytecode/assembler.h"

namespace seafan {
namespace {

int32_t read_operand(const uint8_t* bytes, uint32_t width, Operand operand) {
  uint32_t bits = 0;
  std::memcpy(&bits, bytes, width);
  const uint32_t unused = 32 - 8 * width;
  return is_signed(operand) ? static_cast<int32_t>(bits << unused) >> unused : static_cast<int32_t>(bits);
}

}  // namespace

bool is_signed(Operand operand) { return operand <= Operand::RegListOut || operand == Operand::Imm; }

Instruction decode_instruction(std::span<const uint8_t> code, uint32_t offset) {
  const auto first = static_cast<Bytecode>(code[offset]);
  if (is_numbered_star(first)) return {Bytecode::Star, offset, 1, {code[offset] - static_cast<int>(Bytecode::Star0)}};

  const uint32_t width = first == Bytecode::Wide ? 2 : first == Bytecode::ExtraWide ? 4 : 1;
  uint32_t at = offset + (width > 1);
  Instruction instruction{static_cast<Bytecode>(code[at++]), offset};
  const BytecodeInfo& row = info(instruction.bytecode);
  for (int i = 0; i < row.operand_count; ++i, at += width) {
    instruction.operands[i] = read_operand(&code[at], width, row.operands[i]);
  }
  instruction.size = at - offset;
  return instruction;
}

}  // namespace seafan
