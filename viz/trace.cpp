// Takes a snapshot of the graph after each pass, and keeps what has changed.
#include "viz/trace.h"

#include <algorithm>
#include <utility>

#include "ir/schedule.h"
#include "ir/text/printer.h"
#include "ir/typer.h"

namespace seafan {
namespace {

TracedNode trace_node(Node node, const Typer& typer) {
  TracedNode traced{.id = node.id(), .op = node.op(), .label = node_label(node)};
  if (node.rep() != Rep::None && node.rep() != Rep::State && node.rep() != Rep::Word)
    traced.type = describe(typer.type(node), node.facts());
  for (size_t index = 0; index < node.input_count(); ++index) {
    traced.inputs.push_back(node.input(index).id());
    traced.input_kinds += "vsec"[static_cast<size_t>(edge_kind(node, index))];
  }
  traced.position = node.position();
  traced.made_by = node.graph().made_by(node);
  return traced;
}

std::vector<TracedBlock> trace_blocks(const Schedule& schedule) {
  std::vector<TracedBlock> blocks;
  for (const Block* block : schedule.flow().blocks()) {
    TracedBlock& traced = blocks.emplace_back();
    for (Node node : schedule.nodes_of(*block)) traced.nodes.push_back(node.id());
    for (const Block* other : block->predecessors) traced.predecessors.push_back(other->index);
    for (const Block* other : block->successors) traced.successors.push_back(other->index);
    traced.is_cold = block->is_cold;
  }
  return blocks;
}

}  // namespace

void Trace::add_remark(Node node, bool is_missed, std::string text) {
  remarks_.push_back({node.id(), is_missed, std::move(text)});
}

void Trace::add_pass(Graph& graph, std::string_view name, double milliseconds) {
  TracedPass pass{.name = std::string(name), .milliseconds = milliseconds, .remarks = std::exchange(remarks_, {})};
  for (; rewrite_count_ < graph.rewrites.size(); ++rewrite_count_) {
    const Rewrite& rewrite = graph.rewrites[rewrite_count_];
    pass.rewrites.push_back({std::string(rewrite.rule), rewrite.subject});
  }
  add_functions(graph);
  add_changes(graph, pass);
  passes.push_back(std::move(pass));
}

// A function that is inlined into itself is listed twice, as Turbolizer expects.
size_t Trace::index_of_inlined(FunctionId function) const {
  return std::ranges::find(functions.begin() + 1, functions.end(), function, &TracedFunction::id) - functions.begin();
}

void Trace::add_functions(const Graph& graph) {
  const auto add = [&](FunctionId function) {
    const FunctionFact& fact = graph.facts[function];
    functions.push_back({function, fact.name, fact.source, fact.begin, fact.end});
  };
  if (functions.empty()) add(graph.function);
  osr_offset = graph.osr_offset;
  inlinings = graph.inlinings;
  for (const Inlining& inlining : inlinings) {
    if (index_of_inlined(inlining.function) == functions.size()) add(inlining.function);
  }
}

void Trace::add_changes(Graph& graph, TracedPass& pass) {
  const Schedule schedule(graph);
  const Typer typer(graph, schedule.flow());
  std::erase_if(nodes_, [&](const auto& entry) {
    const Node node = graph.node(entry.first);
    if (node.is_removed()) pass.removed.emplace_back(node.id(), graph.removed_by(node));
    return node.is_removed();
  });
  for (Node node : graph.nodes()) {
    TracedNode traced = trace_node(node, typer);
    TracedNode& known = nodes_[node.id()];
    if (known != traced) pass.nodes.push_back(known = std::move(traced));
  }
  std::vector<TracedBlock> blocks = trace_blocks(schedule);
  if (blocks != blocks_) pass.blocks = blocks_ = std::move(blocks);
}

}  // namespace seafan
