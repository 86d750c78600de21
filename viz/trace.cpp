// Takes a snapshot of the graph after each pass, and keeps what has changed.
#include "viz/trace.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "ir/schedule.h"
#include "ir/text/fact_fields.h"
#include "ir/text/printer.h"
#include "ir/typer.h"

namespace seafan {
namespace {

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

void Trace::add_shape(std::string name, std::string description) {
  if (const int count = ++shape_name_counts_[name]; count > 1) name += fmt::format(".{}", count);
  shapes.push_back({std::move(name), std::move(description)});
}

void Trace::add_pass(Graph& graph, std::string_view name, double milliseconds) {
  TracedPass pass{.name = std::string(name), .milliseconds = milliseconds, .remarks = std::exchange(remarks_, {})};
  add_rewrites(graph, pass);
  for (size_t id = shapes.size(); id < graph.facts.shapes.size(); ++id)
    add_shape(fmt::format("s{}", id), graph.facts.shapes[id]->description);
  add_functions(graph);
  if (passes.empty() || !pass.rewrites.empty()) add_changes(graph, pass);
  passes.push_back(std::move(pass));
}

// A node that one pass makes and removes again is in no snapshot, so what came from it is credited to its own origin.
void Trace::add_rewrites(const Graph& graph, TracedPass& pass) {
  const size_t first = std::exchange(rewrite_count_, graph.rewrites.size());
  for (const Rewrite& rewrite : std::span(graph.rewrites).subspan(first)) {
    const size_t maker = graph.made_by(rewrite.subject);
    const bool is_new = maker >= first && maker - first < pass.rewrites.size();
    const NodeId origin = is_new ? pass.rewrites[maker - first].origin : rewrite.subject.id();
    pass.rewrites.push_back({std::string(rewrite.rule), rewrite.subject.id(), origin});
  }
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

// As in the text form, but without its header, so shapes and constants get names that say more.
std::string Trace::label_of(Node node) const {
  TextNames names;
  const auto name_shape = [&](ShapeId id) {
    if (id != ShapeId::None)
      names.facts[{Table::Shape, static_cast<int32_t>(id)}] = '@' + shapes[static_cast<size_t>(id)].name;
  };
  const OpInfo& op = node.info();
  for (size_t index = 0; index < op.parameters.size; ++index) {
    const ParameterKind kind = op.parameters[index];
    if (kind == ParameterKind::Shape) name_shape(node.parameter<ShapeId>(index));
    if (kind == ParameterKind::Shapes)
      std::ranges::for_each(node.facts().shapes_in(node.parameter<ListId>(index)), name_shape);
    if (kind != ParameterKind::Constant || node.parameter<ConstantId>(index) == ConstantId::None) continue;
    const ConstantFact& constant = node.facts()[node.parameter<ConstantId>(index)];
    if (is_within(constant.type, TypeMask::String))
      names.facts[{Table::Constant, node.parameter<int32_t>(index)}] = to_text(Datum::string(constant.text));
  }
  return node_label(node, &names);
}

std::string Trace::type_text(const Type& type, const Facts& facts) const {
  // The commonest type of a field, whose parts would fill a line.
  if (type == Type::of(TypeMask::Cell & TypeMask::Value)) return "Cell&Value";
  const ShapeId shape = type.constant == ConstantId::None ? type.shape : facts[type.constant].shape;
  if (shape == ShapeId::None || type.mask != TypeMask::OtherObject) return describe(type, facts);
  return (type.constant == ConstantId::None ? "@" : "constant @") + shapes[static_cast<size_t>(shape)].name;
}

// True if the node is new or has changed.
bool Trace::update(KnownNode& known, Node node, const Type& type) const {
  TracedNode& traced = known.traced;
  const bool is_relabelled = traced.label.empty() || traced.op != node.op() || known.parameters != node.parameters();
  const bool is_retyped = is_relabelled || known.type != type;
  bool is_rewired = traced.inputs.size() != node.input_count();
  for (size_t index = 0; !is_rewired && index < node.input_count(); ++index)
    is_rewired = traced.inputs[index] != node.input(index).id();
  if (!is_retyped && !is_rewired && traced.position == node.position()) return false;

  if (is_relabelled) traced.label = label_of(node);
  const bool has_type = node.rep() != Rep::None && node.rep() != Rep::State && node.rep() != Rep::Word;
  if (is_retyped) traced.type = has_type ? type_text(type, node.facts()) : "";
  traced.inputs.clear();
  traced.input_kinds.clear();
  for (size_t index = 0; index < node.input_count(); ++index) {
    traced.inputs.push_back(node.input(index).id());
    traced.input_kinds += "vsec"[static_cast<size_t>(edge_kind(node, index))];
  }
  std::tie(traced.id, traced.op, traced.position, traced.made_by) =
      std::tuple(node.id(), node.op(), node.position(), node.graph().made_by(node));
  std::tie(known.parameters, known.type) = std::tie(node.parameters(), type);
  return true;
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
    KnownNode& known = nodes_[node.id()];
    if (update(known, node, typer.type(node))) pass.nodes.push_back(known.traced);
  }
  std::vector<TracedBlock> blocks = trace_blocks(schedule);
  if (blocks != blocks_) pass.blocks = blocks_ = std::move(blocks);
}

}  // namespace seafan
