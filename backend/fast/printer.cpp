#include "backend/fast/printer.h"

#include <fmt/format.h>

#include <algorithm>

#include "backend/processor.h"

namespace seafan::fast {
namespace {

class Printer {
 public:
  Printer(const LowCode& code, const MachineGraph& graph) : code_(code), graph_(graph) {}

  std::string print() {
    for (const LowBlock& block : code_.blocks) print_block(block);
    std::vector<const LowValue*> made;
    for (const LowValue& value : code_.values) {
      if (value.node && !value.is_constant) made.push_back(&value);
    }
    std::ranges::sort(made, {}, [](const LowValue* value) { return std::pair(value->start, value->node); });
    text_ += "lifetimes:\n";
    for (const LowValue* value : made) {
      const std::string slot = value->needs_slot ? fmt::format(" spilled to slot{}", value->slot) : "";
      line(fmt::format("  %{} {}..{}{}", value->node.id(), value->start / 2, value->end / 2, slot), value->node);
    }
    return std::move(text_);
  }

 private:
  void line(std::string_view words, Node node) { text_ += fmt::format("{}  ;; #{}\n", words, graph_.origin(node)); }

  std::string held(ValueId id, Register place) const {
    const LowValue& value = code_.values[id];
    if (value.is_constant && place == kHome) return describe(code_, code_.location(id, place));
    const std::string name = value.is_constant ? fmt::format("{:#x}", value.bits) : fmt::format("%{}", value.node.id());
    return name + ':' + describe(code_, code_.location(id, place));
  }

  void print_spill(ValueId id, Register place) {
    if (code_.values[id].needs_slot && place != kHome)
      line(fmt::format("      spill {} <- {}", describe(code_, code_.location(id, kHome)),
                       code_.registers.name_of(place)),
           code_.values[id].node);
  }

  void print_block(const LowBlock& low) {
    const Block& block = *low.block;
    text_ +=
        fmt::format("B{}:{}{}\n", block.index, block.head.is(Op::Loop) ? " loop" : "", block.is_cold ? " cold" : "");
    for (const LowPhi& phi : low.phis.of(code_.phis)) {
      line(fmt::format("      {} = Phi", held(phi.value, phi.place)), code_.values[phi.value].node);
      print_spill(phi.value, phi.place);
    }
    for (const Instruction& instruction : low.instructions.of(code_.instructions)) {
      for (const Move& move : instruction.moves.of(code_.moves)) {
        line(fmt::format("      {} {} <- {}", move.from.kind == Location::Kind::Slot ? "reload" : "move",
                         describe(code_, move.to), describe(code_, move.from)),
             instruction.node);
      }
      std::string words =
          fmt::format("{:5} {}", &instruction - code_.instructions.data(), describe_instruction(instruction));
      if (&instruction == &low.instructions.of(code_.instructions).back()) {
        for (const Block* next : block.successors) words += fmt::format(" B{}", next->index);
      }
      line(words, instruction.node);
      if (instruction.result) print_spill(instruction.result, instruction.place);
    }
  }

  std::string describe_instruction(const Instruction& instruction) const {
    if (instruction.op == Op::Merge) return "Goto";
    std::string words = instruction.result ? held(instruction.result, instruction.place) + " = " : "";
    words += info(instruction.op).name;
    if (instruction.test.is_negated && instruction.op != Op::Not) words += " Not";
    if (instruction.test.op != Op::BoolConstant && instruction.test.op != instruction.op)
      words += fmt::format(" {}", info(instruction.test.op).name);

    std::vector<std::string> operands;
    for (const Operand& operand : instruction.operands.of(code_.operands))
      operands.push_back(held(operand.value, operand.place));
    if (instruction.test.reads_memory || info(instruction.op).has(ParameterName::width))
      operands[0] = fmt::format("[{}{:+}]", operands[0], instruction.displacement);
    if (instruction.has_immediate)
      operands.insert(operands.end() - instruction.test.is_swapped, std::to_string(instruction.immediate));
    if (!operands.empty()) words += fmt::format(" {}", fmt::join(operands, ", "));
    if (instruction.plan < 0) return words;

    operands.clear();
    for (uint32_t next = instruction.exit_places; ValueId id : code_.plans[instruction.plan].values)
      operands.push_back(held(id, code_.exit_places[next++]));
    return words + fmt::format(" exit({})", fmt::join(operands, ", "));
  }

  const LowCode& code_;
  const MachineGraph& graph_;
  std::string text_;
};

}  // namespace

std::string describe(const LowCode& code, Location place) {
  if (place.kind == Location::Kind::Register) return code.registers.name_of(place.number);
  return place.kind == Location::Kind::Slot ? fmt::format("slot{}", place.number) : fmt::format("{:#x}", place.number);
}

std::string print_allocation(const LowCode& code, const MachineGraph& graph) { return Printer(code, graph).print(); }

}  // namespace seafan::fast
