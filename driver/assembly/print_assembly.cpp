// Writes bytecode and feedback in the form that `assemble` reads.
#include <fmt/format.h>

#include "driver/assembly/assembly.h"
#include "driver/assembly/function_reader.h"
#include "driver/recording/format.h"
#include "ir/text/fact_writer.h"
#include "support/intrinsics.h"

namespace seafan {
namespace {

std::string with_fields(std::string line, const Datum& fields) {
  return fields.items.empty() ? line : line + ' ' + to_text(fields.items, " ");
}

class FunctionPrinter {
 public:
  FunctionPrinter(Facts& facts, FactWriter& writer, ProfileSource& profile, FunctionId function)
      : facts_(facts),
        writer_(writer),
        profile_(profile),
        function_(function),
        bytecode_(*profile.bytecode(function)) {}

  std::string print(FunctionTraits traits) {
    traits.is_strict = bytecode_.is_strict;
    traits.converts_receiver = bytecode_.converts_receiver;
    std::vector<std::string> parameters;
    for (uint32_t i = 0; i < bytecode_.parameter_count; ++i) parameters.push_back(fmt::format("a{}", i));
    const std::string head = fmt::format("bytecode {}({})", writer_.write(function_).text, fmt::join(parameters, ", "));
    std::string text = with_fields(head, writer_.write(traits)) + " {\n";
    for (const ExceptionHandler& handler : bytecode_.handlers) {
      text += fmt::format("  try {}, {}, {}, {}{}\n", label(handler.begin).text, label(handler.end).text,
                          label(handler.target).text, write_register(handler.context.index),
                          profile_.has_caught(function_, handler.slot) ? " has_caught" : "");
    }
    std::map<uint32_t, std::string> lines;
    for (const Instruction& instruction : instructions_of(bytecode_)) lines[instruction.offset] = line_of(instruction);
    for (const auto& [offset, line] : lines)
      text += fmt::format("{}  {}\n", labelled_.contains(offset) ? label(offset).text + ":\n" : "", line);
    return text + "}\n";
  }

 private:
  Datum label(uint32_t offset) {
    labelled_.insert(offset);
    return Datum::word(fmt::format("L{}", offset));
  }

  std::string line_of(const Instruction& instruction) {
    const BytecodeInfo& row = info(instruction.bytecode);
    std::vector<Datum> operands;
    for (int i = 0; i < row.operand_count; ++i) {
      if (row.operands[i] != Operand::RegCount && row.operands[i] != Operand::Slot)
        operands.push_back(operand_of(instruction, i));
    }
    Datum feedback = Datum::record();
    if (row.feedback == FeedbackKind::Operands)
      feedback.set("hints", writer_.write(OperandHints{profile_.hints(function_, instruction.slot())}));
    if (has_site(row.feedback)) {
      // The assembler knows where the site is.
      Site site = profile_.site(function_, instruction);
      site.function = FunctionId::None;
      site.slot = 0;
      site.is_strict = false;
      feedback = writer_.write(site);
    }
    return with_fields(fmt::format("{}{}{}", row.name, operands.empty() ? "" : " ", to_text(operands, ", ")), feedback);
  }

  Datum operand_of(const Instruction& instruction, int index) {
    const int32_t value = instruction.operands[index];
    switch (info(instruction.bytecode).operands[index]) {
      case Operand::Reg:
      case Operand::RegOut: return Datum::word(write_register(value));
      case Operand::RegList:
      case Operand::RegListOut: {
        Datum list{Datum::Kind::List};
        for (int32_t i = 0; i < instruction.operands[index + 1]; ++i)
          list.items.push_back(Datum::word(write_register(value + i)));
        return list;
      }
      case Operand::Constant: return constant_of(instruction.bytecode, value);
      case Operand::Intrinsic: return Datum::word(info(static_cast<Intrinsic>(value)).name);
      case Operand::Forward:
      case Operand::Backward: return label(instruction.jump_target());
      case Operand::JumpTable: return cases_of(bytecode_.jump_tables[value]);
      default:
        return instruction.bytecode == Bytecode::TestTypeOf ? Datum::word(kTypeofNames[value]) : writer_.write(value);
    }
  }

  Datum constant_of(Bytecode bytecode, uint32_t index) {
    using enum Bytecode;
    if (bytecode == CreateMappedArguments)
      return writer_.write(std::get<ParameterSlots>(bytecode_.constants[index]).slots);
    if (bytecode == CreateObjectLiteral || bytecode == CreateArrayLiteral || bytecode == GetTemplateObject)
      return Datum::word("_");
    const ConstantId constant = profile_.constant(function_, index);
    return bytecode == CreateClosure ? writer_.write(facts_[constant].function) : writer_.write(constant);
  }

  Datum cases_of(const JumpTable& table) {
    Datum cases = Datum::record();
    for (size_t i = 0; i < table.targets.size(); ++i) {
      if (table.targets[i] != JumpTable::kNoCase)
        cases.set(std::to_string(table.first_case + static_cast<int64_t>(i)), label(table.targets[i]));
    }
    return cases;
  }

  Facts& facts_;
  FactWriter& writer_;
  ProfileSource& profile_;
  const FunctionId function_;
  const BytecodeArray& bytecode_;
  std::set<uint32_t> labelled_;
};

}  // namespace

std::string print_assembly(Facts& facts, ProfileSource& profile, const LiftRequest& request,
                           const std::set<FunctionId>& callees) {
  FactWriter writer(facts);
  const FunctionTraits traits{.osr_offset = request.osr_offset, .closure = request.closure};
  std::string listings = '\n' + FunctionPrinter(facts, writer, profile, request.function).print(traits);
  for (const FunctionId callee : callees) {
    if (callee != request.function && profile.bytecode(callee))
      listings += '\n' + FunctionPrinter(facts, writer, profile, callee).print({.is_callee = true});
  }
  // Whatever a pass has asked about may be asked again.
  visit_answers(facts, [&](std::string_view, const auto& answers) {
    for (const auto& [key, answer] : answers)
      visit_parts(key, [&](const auto&... parts) { (writer.write(parts), ...); });
  });
  std::string text = fmt::format("seafan-bytecode {}\n", kAssemblyVersion);
  for (const Declaration& fact : writer.declarations())
    text += with_fields(fact.table.text + ' ' + to_text(fact.subject, ", "), fact.fields) + '\n';
  return text + listings;
}

}  // namespace seafan
