#include "ir/text/parser.h"

#include <algorithm>

#include "ir/silent_source.h"
#include "ir/text/graph_reader.h"

namespace seafan {
namespace {

// A graph stands for its function's declaration. Its size in bytecode is taken to be its number of lines.
void declare_function_of(const GraphSyntax& graph, std::vector<Declaration>& declarations) {
  const auto declared = std::ranges::find_if(declarations, [&](const Declaration& declaration) {
    return declaration.table.text == "function" && declaration.subject[0].text == graph.function.text;
  });
  const Datum parameter_count = Datum::word(std::to_string(graph.arguments.size()));
  if (declared != declarations.end()) {
    // Native code is given no arguments beyond these.
    if (!declared->fields.find("parameter_count")) declared->fields.set("parameter_count", parameter_count);
    return;
  }
  size_t line_count = 0;
  for (const BlockSyntax& block : graph.blocks) line_count += block.statements.size();
  Declaration function{Datum::word("function"), {graph.function}};
  function.fields.set("parameter_count", parameter_count);
  function.fields.set("bytecode_size", Datum::word(std::to_string(line_count)));
  declarations.push_back(std::move(function));
}

class Callees final : public SilentSource {
 public:
  Callees(UnitSyntax unit, ParsedIr& parsed) : unit_(std::move(unit)), reader_(parsed.facts, fact_names_) {
    for (const GraphSyntax& graph : unit_.graphs) declare_function_of(graph, unit_.declarations);
    reader_.declare(unit_.declarations);
    for (const GraphSyntax& graph : unit_.graphs) {
      const auto function = reader_.require<FunctionId>(graph.function);
      if (!graphs_.emplace(function, &graph).second) reject(graph.function, "{} has two graphs", graph.function.text);
      NamedGraph& named = parsed.graphs.emplace_back();
      named.graph = read_graph(graph, reader_, named.names);
    }
    for (NamedGraph& named : parsed.graphs) named.names.facts = fact_names_.facts;
  }

  std::unique_ptr<Graph> lift(FunctionId function) override {
    const auto found = graphs_.find(function);
    if (found == graphs_.end() || found->second->fields.find("osr_offset")) {
      reader_.facts.note_missing("the graph of " + reader_.facts[function].name);
      return nullptr;
    }
    TextNames unused;
    return read_graph(*found->second, reader_, unused);
  }

 private:
  UnitSyntax unit_;
  TextNames fact_names_;
  FactReader reader_;
  std::map<FunctionId, const GraphSyntax*> graphs_;
};

}  // namespace

std::vector<std::unique_ptr<ParsedIr>> parse_ir(std::string_view text) {
  std::vector<std::unique_ptr<ParsedIr>> units;
  for (UnitSyntax& unit : parse_syntax(text)) {
    ParsedIr& parsed = *units.emplace_back(std::make_unique<ParsedIr>());
    parsed.title = unit.title;
    parsed.callees = std::make_unique<Callees>(std::move(unit), parsed);
    parsed.facts.source = parsed.callees.get();
  }
  return units;
}

}  // namespace seafan
