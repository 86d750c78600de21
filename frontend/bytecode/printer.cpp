// Prints bytecode.
#include "frontend/bytecode/printer.h"

#include <fmt/core.h>

#include "frontend/bytecode/bytecode_array.h"
#include "frontend/bytecode/function_template.h"
#include "support/intrinsics.h"
#include "support/numbers.h"
#include "support/object_model.h"
#include "support/unicode.h"

namespace seafan {
namespace {

std::string table_text(const JumpTable& table) {
  std::string text;
  for (size_t i = 0; i < table.targets.size(); ++i) {
    if (table.targets[i] == JumpTable::kNoCase) continue;
    text += fmt::format("{} {}: @{}", text.empty() ? "" : ",", table.first_case + static_cast<int64_t>(i),
                        table.targets[i]);
  }
  return "{" + text + " }";
}

std::string operand_text(const BytecodeArray& bytecode, const Instruction& instruction, int index) {
  const int32_t value = instruction.operands[index];
  switch (info(instruction.bytecode).operands[index]) {
    case Operand::Reg:
    case Operand::RegOut: return register_name({value});
    case Operand::RegList:
    case Operand::RegListOut: {
      const int32_t count = instruction.operands[index + 1];
      return count == 0 ? "()" : register_name({value}) + "-" + register_name({value + count - 1});
    }
    case Operand::Intrinsic: return fmt::format("[{}]", info(static_cast<Intrinsic>(value)).name);
    case Operand::Forward:
    case Operand::Backward: return fmt::format("[{}] (@ {})", value, instruction.jump_target());
    case Operand::JumpTable: return fmt::format("[{}] {}", value, table_text(bytecode.jump_tables[value]));
    default:
      if (instruction.bytecode == Bytecode::TestTypeOf) return fmt::format("#{}", kTypeofNames[value]);
      return fmt::format("[{}]", value);
  }
}

// On one line, and cut short if it is long.
std::string printable(std::u16string_view text) {
  constexpr size_t kLongest = 80;
  std::string result;
  for (const char byte : to_utf8(text.substr(0, kLongest))) {
    result += byte == '\n'              ? "\\n"
              : byte >= 0 && byte < ' ' ? fmt::format("\\x{:02x}", int{byte})
                                        : std::string(1, byte);
  }
  return text.size() > kLongest ? result + "..." : result;
}

struct ConstantText {
  std::string operator()(double number) const { return fmt::format("<HeapNumber {}>", number_to_string(number)); }
  std::string operator()(const std::u16string& text) const {
    return fmt::format("<String[{}]: #{}>", text.size(), printable(text));
  }
  std::string operator()(const BigIntLiteral& literal) const { return fmt::format("<BigInt {}>", literal.digits); }
  std::string operator()(const std::shared_ptr<FunctionTemplate>& function) const {
    return fmt::format("<SharedFunctionInfo{}{}>", function->debug_name.empty() ? "" : " ", function->debug_name);
  }
  std::string operator()(const ObjectLiteralKeys& keys) const {
    std::string names;
    for (const std::u16string& name : keys.names) names += " #" + printable(name);
    return fmt::format("<ObjectLiteralKeys[{}]{}>", keys.names.size(), names);
  }
  std::string operator()(const ArrayLiteralValues& array) const {
    return fmt::format("<ArrayLiteralValues[{}]>", array.values.size());
  }
  std::string operator()(const TemplateStrings& strings) const {
    return fmt::format("<TemplateStrings[{}]>", strings.raw.size());
  }
  std::string operator()(const ParameterSlots& mapping) const {
    return fmt::format("<ParameterSlots[{}]>", mapping.slots.size());
  }
  std::string operator()(const std::shared_ptr<const EvalScope>&) const { return "<EvalScope>"; }
};

std::string tables_text(const BytecodeArray& bytecode) {
  std::string text = fmt::format("Constant pool (size = {})\n", bytecode.constants.size());
  for (size_t i = 0; i < bytecode.constants.size(); ++i) {
    text += fmt::format("{:12}: {}\n", i, std::visit(ConstantText(), bytecode.constants[i]));
  }
  text += fmt::format("Handler Table (size = {})\n", bytecode.handlers.size());
  if (!bytecode.handlers.empty()) text += "   from   to       hdlr (context)\n";
  for (const ExceptionHandler& handler : bytecode.handlers) {
    text += fmt::format("  ({:4},{:4})  ->  {:4} ({})\n", handler.begin, handler.end, handler.target,
                        register_name(handler.context));
  }
  return text + fmt::format("Source Position Table (size = {})\n", bytecode.positions.size());
}

}  // namespace

std::string register_name(Register reg) {
  constexpr const char* kFixedNames[Register::kFixedCount] = {"<context>", "<closure>", "<new.target>", "<this>"};
  if (reg.index >= 0) return fmt::format("r{}", reg.index);
  if (reg.index >= -Register::kFixedCount) return kFixedNames[-reg.index - 1];
  return fmt::format("a{}", Register::parameter(0).index - reg.index);
}

std::string disassemble(const BytecodeArray& bytecode, uint32_t offset) {
  const auto first = static_cast<Bytecode>(bytecode.code[offset]);
  if (is_numbered_star(first)) return std::string(info(first).name);
  const Instruction instruction = bytecode.at(offset);
  const BytecodeInfo& row = info(instruction.bytecode);
  std::string text(row.name);
  if (first != instruction.bytecode) text += fmt::format(".{}", info(first).name);
  for (int i = 0; i < row.operand_count; ++i) {
    if (row.operands[i] != Operand::RegCount) text += (i ? ", " : " ") + operand_text(bytecode, instruction, i);
  }
  return text;
}

std::string print_bytecode(const FunctionTemplate& function, const BytecodeArray& bytecode,
                           FunctionRef<std::string(const Instruction&)> annotate) {
  const std::string& name = function.debug_name;
  std::string text = fmt::format(
      "[generated bytecode for function: {} (<SharedFunctionInfo{}{}>)]\n"
      "Bytecode length: {}\nParameter count {}\nRegister count {}\nFrame size {}\n",
      name, name.empty() ? "" : " ", name, bytecode.code.size(), bytecode.parameter_count + 1, bytecode.register_count,
      bytecode.register_count * layout::kWord);
  auto position = bytecode.positions.begin();
  for (uint32_t offset = 0; offset < bytecode.code.size();) {
    const Instruction instruction = bytecode.at(offset);
    std::string place;
    if (position != bytecode.positions.end() && position->bytecode_offset == offset) {
      place = fmt::format("{} {}>", position->source_offset, position->is_statement ? 'S' : 'E');
      ++position;
    }
    std::string bytes;
    for (uint32_t i = offset; i < instruction.next_offset(); ++i) bytes += fmt::format("{:02x} ", bytecode.code[i]);
    const std::string note = annotate(instruction);
    text += fmt::format("{:>8} @ {:4} : {:18}{}{}{}\n", place, offset, bytes, disassemble(bytecode, offset),
                        note.empty() ? "" : " ", note);
    offset = instruction.next_offset();
  }
  return text + tables_text(bytecode);
}

std::string print_bytecode(const FunctionTemplate& function, const BytecodeArray& bytecode) {
  return print_bytecode(function, bytecode, [](const Instruction&) { return std::string(); });
}

}  // namespace seafan
