// A file of bytecode assembly, standing in for a program: it answers the lifter as a heap or a recording would.
#include "driver/assembly/assembly.h"
#include "driver/assembly/function_reader.h"
#include "ir/silent_source.h"
#include "ir/verifier.h"

namespace seafan {
namespace {

class AssembledUnit final : public SilentSource, public ProfileSource {
 public:
  AssembledUnit(UnitSyntax unit, ParsedIr& parsed, const Flags& flags) : facts_(parsed.facts), flags_(flags) {
    TextNames names;
    FactReader reader(facts_, names);
    // A listing stands for its function's declaration.
    for (const ListingSyntax& listing : unit.listings) {
      const auto declares_it = [&](const Declaration& declaration) {
        return declaration.table.text == "function" && declaration.subject[0].text == listing.function.text;
      };
      if (std::ranges::none_of(unit.declarations, declares_it))
        unit.declarations.push_back({Datum::word("function"), {listing.function}});
    }
    reader.declare(unit.declarations);
    for (const ListingSyntax& listing : unit.listings) add(listing, reader);
    facts_.source = this;
    for (const ListingSyntax& listing : unit.listings) {
      const auto function = reader.require<FunctionId>(listing.function);
      const FunctionTraits& traits = functions_.at(function).traits;
      if (!traits.is_callee)
        parsed.graphs.push_back({lift_checked({function, traits.osr_offset, traits.closure}), names});
    }
    if (parsed.graphs.empty()) reject(unit.listings[0].function, "every function here is only a callee");
  }

  std::unique_ptr<Graph> lift(FunctionId function) override {
    if (functions_.contains(function)) return lift_checked({function});
    facts_.note_missing("the bytecode of " + facts_[function].name);
    return nullptr;
  }

  const BytecodeArray* bytecode(FunctionId function) override {
    return functions_.contains(function) ? &functions_.at(function).bytecode : nullptr;
  }
  ConstantId constant(FunctionId function, uint32_t index) override { return functions_.at(function).pool[index]; }
  Site site(FunctionId function, const Instruction& instruction) override {
    return functions_.at(function).sites.at(instruction.slot());
  }
  uint8_t hints(FunctionId function, uint32_t slot) override { return functions_.at(function).hints.at(slot); }
  bool has_caught(FunctionId function, uint32_t slot) override { return functions_.at(function).has_caught.at(slot); }

 private:
  void add(const ListingSyntax& listing, FactReader& reader) {
    const auto function = reader.require<FunctionId>(listing.function);
    if (!places_.emplace(function, listing.function).second)
      reject(listing.function, "{} has bytecode twice", listing.function.text);
    const BytecodeArray& code = (functions_[function] = read_function(listing, function, reader)).bytecode;
    FunctionFact& fact = *facts_.functions[static_cast<size_t>(function)];
    fact.parameter_count = code.parameter_count;
    fact.register_count = std::max(fact.register_count, code.register_count);
    if (!fact.bytecode_size) fact.bytecode_size = code.code.size();
    fact.reads_arguments |= code.reads_arguments;
  }

  std::unique_ptr<Graph> lift_checked(const LiftRequest& request) {
    std::unique_ptr<Graph> graph = seafan::lift(facts_, *this, flags_, request);
    if (const std::optional<Violation> fault = verify(*graph))
      reject(places_.at(request.function), "this bytecode makes no valid graph: {}", fault->message);
    return graph;
  }

  Facts& facts_;
  const Flags& flags_;
  std::map<FunctionId, AssembledFunction> functions_;
  std::map<FunctionId, Datum> places_;
};

}  // namespace

std::vector<std::unique_ptr<ParsedIr>> assemble(std::string_view text, const Flags& flags) {
  std::vector<std::unique_ptr<ParsedIr>> units;
  for (UnitSyntax& unit : parse_assembly_syntax(text)) {
    ParsedIr& parsed = *units.emplace_back(std::make_unique<ParsedIr>());
    parsed.callees = std::make_unique<AssembledUnit>(std::move(unit), parsed, flags);
  }
  return units;
}

}  // namespace seafan
