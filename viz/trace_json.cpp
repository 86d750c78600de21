// Writes V8's --trace-turbo format, with what only Seafan knows under keys named "seafan".
#include "viz/trace_json.h"

#include <fmt/format.h>

#include <algorithm>

#include "ir/op_groups.h"
#include "ir/rules/matcher.h"
#include "support/unicode.h"
#include "viz/json.h"

namespace seafan {
namespace {

constexpr int kVersion = 1;

// Unknown offsets and Graph::kLifted are written as -1.
int32_t or_minus_one(uint32_t number) { return static_cast<int32_t>(number); }

// V8 numbers the compiled function -1, and those inlined from 0.
int source_id(size_t index) { return static_cast<int>(index) - 1; }

Json source_json(const Trace& trace, size_t index) {
  const TracedFunction& function = trace.functions[index];
  const Source* source = function.source.get();
  const LineColumn place = source ? source->locate(function.begin) : LineColumn{};
  return {{"sourceId", source_id(index)},
          {"functionName", function.name},
          {"sourceName", source ? source->name() : ""},
          {"sourceText", source ? to_utf8(source->text().substr(function.begin, function.end - function.begin)) : ""},
          {"startPosition", function.begin},
          {"endPosition", function.end},
          {"seafan", {{"line", place.line}, {"column", place.column}}}};
}

Json bytecode_json(const Trace& trace, size_t index) {
  Json lines = Json::array();
  for (const BytecodeLine& line : trace.functions[index].bytecode) {
    lines.push_back({{"offset", line.offset},
                     {"disassembly", line.text},
                     {"seafan", {{"scriptOffset", line.source_offset}, {"feedback", line.feedback}}}});
  }
  return {{"sourceId", source_id(index)},
          {"functionName", trace.functions[index].name},
          {"bytecodeSource", {{"data", std::move(lines)}}}};
}

Json position_json(const Position& position) {
  return {{"scriptOffset", or_minus_one(position.source_offset)}, {"inliningId", position.inlining}};
}

Json changes_json(const TracedPass& pass) {
  Json nodes = Json::array(), removed = Json::array(), blocks = Json::array();
  Json rewrites = Json::array(), remarks = Json::array();
  for (const TracedNode& node : pass.nodes) {
    nodes.push_back({{"id", node.id},
                     {"op", info(node.op).name},
                     {"label", node.label},
                     {"type", node.type},
                     {"inputs", node.inputs},
                     {"inputKinds", node.input_kinds},
                     {"inliningId", node.position.inlining},
                     {"bytecodeOffset", or_minus_one(node.position.bytecode_offset)},
                     {"scriptOffset", or_minus_one(node.position.source_offset)},
                     {"madeBy", or_minus_one(node.made_by)}});
  }
  for (const auto& [id, rewrite] : pass.removed) removed.push_back({{"id", id}, {"removedBy", or_minus_one(rewrite)}});
  for (const TracedBlock& block : pass.blocks)
    blocks.push_back({{"nodes", block.nodes}, {"successors", block.successors}, {"cold", block.is_cold}});
  for (const TracedRewrite& rewrite : pass.rewrites)
    rewrites.push_back({{"rule", rewrite.rule}, {"subject", rewrite.subject}, {"origin", rewrite.origin}});
  for (const TracedRemark& remark : pass.remarks)
    remarks.push_back({{"node", remark.node}, {"missed", remark.is_missed}, {"text", remark.text}});
  return {{"milliseconds", pass.milliseconds}, {"nodes", std::move(nodes)},       {"removed", std::move(removed)},
          {"blocks", std::move(blocks)},       {"rewrites", std::move(rewrites)}, {"remarks", std::move(remarks)}};
}

// The graph after a pass, put together from the changes up to it.
struct Snapshot {
  Snapshot(const Trace& trace, size_t last_pass) {
    for (const TracedPass& pass : std::span(trace.passes).first(last_pass + 1)) {
      for (const auto& [id, rewrite] : pass.removed) nodes.erase(id);
      for (const TracedNode& node : pass.nodes) nodes[node.id] = &node;
      for (const TracedRewrite& rewrite : pass.rewrites) rules.emplace_back(pass.name, rewrite.rule);
      if (!pass.blocks.empty()) blocks = pass.blocks;
    }
  }

  std::map<NodeId, const TracedNode*> nodes;
  std::vector<std::pair<std::string_view, std::string_view>> rules;  // with their passes, by rewrite
  std::span<const TracedBlock> blocks;
};

std::string properties_of(const OpInfo& op) {
  std::vector<std::string_view> words;
  if (op.reads == alias::None) words.push_back("NoRead");
  if (op.writes == alias::None) words.push_back("NoWrite");
  if (!op.can_throw()) words.push_back("NoThrow");
  if (!op.can_exit()) words.push_back("NoDeopt");
  return fmt::format("{}", fmt::join(words, ", "));
}

Json turbolizer_node(const TracedNode& node, const Snapshot& snapshot) {
  const OpInfo& op = info(node.op);
  const auto count = [&](char kind) { return std::ranges::count(node.input_kinds, kind); };
  const bool floats = op.placement == Placement::Pure || op.placement == Placement::Phi || count('e');
  Json json = {{"id", node.id},
               {"label", node.label},
               {"title", fmt::format("{}: {}", node.label, op.meaning)},
               {"live", true},
               {"properties", properties_of(op)},
               {"opcode", op.name},
               {"control", op.placement == Placement::Head || op.placement == Placement::Tail},
               {"opinfo", fmt::format("{} v {} eff {} ctrl in, {:d} v 0 eff {:d} ctrl out", count('v'), count('e'),
                                      count('c'), op.result != Rep::None, !floats)}};
  if (!node.type.empty()) json["type"] = node.type;
  if (node.position.source_offset != Position::kUnknown) json["sourcePosition"] = position_json(node.position);
  if (node.position.bytecode_offset != Position::kUnknown) {
    const auto [pass, rule] = node.made_by < snapshot.rules.size() ? snapshot.rules[node.made_by]
                                                                   : decltype(snapshot.rules)::value_type{"lift", ""};
    json["origin"] = {{"bytecodePosition", node.position.bytecode_offset}, {"reducer", rule}, {"phase", pass}};
  }
  return json;
}

Json turbolizer_graph(const Snapshot& snapshot) {
  static const std::map<char, const char*> kEdgeTypes = {
      {'v', "value"}, {'s', "frame-state"}, {'e', "effect"}, {'c', "control"}};
  Json nodes = Json::array(), edges = Json::array();
  for (const auto& [id, node] : snapshot.nodes) {
    nodes.push_back(turbolizer_node(*node, snapshot));
    for (size_t index = 0; index < node->inputs.size(); ++index) {
      edges.push_back({{"source", node->inputs[index]},
                       {"target", id},
                       {"index", index},
                       {"type", kEdgeTypes.at(node->input_kinds[index])}});
    }
  }
  return {{"nodes", std::move(nodes)}, {"edges", std::move(edges)}};
}

// Turbolizer puts a schedule's labels into its page as HTML, and a label may quote the program. So it gets only the op.
std::string turbolizer_schedule(const Snapshot& snapshot) {
  std::string text;
  const auto list = [](const char* arrow, const std::vector<uint32_t>& blocks) {
    return blocks.empty() ? "" : fmt::format(" {} B{}", arrow, fmt::join(blocks, ", B"));
  };
  for (size_t index = 0; index < snapshot.blocks.size(); ++index) {
    const TracedBlock& block = snapshot.blocks[index];
    text +=
        fmt::format("--- BLOCK B{}{}{} ---", index, block.is_cold ? " (deferred)" : "", list("<-", block.predecessors));
    for (NodeId id : block.nodes) {
      const TracedNode& node = *snapshot.nodes.at(id);
      text += fmt::format("\n  {}: {}", id, info(node.op).name);
      if (!node.inputs.empty()) text += fmt::format("({})", fmt::join(node.inputs, ", "));
    }
    text += (block.successors.size() == 1 ? "\n  Goto" : "") + list("->", block.successors) + "\n";
  }
  return text;
}

// What the viewer colours and hides a node by.
const char* kind_of(Op op) {
  const OpInfo& row = info(op);
  if (row.placement == Placement::Head || row.placement == Placement::Tail) return "control";
  if (row.placement == Placement::Phi) return "phi";
  if (row.result == Rep::State || row.exits == Exits::State || op == Op::VirtualObject) return "state";
  if (ops::kConstants.has(op)) return "constant";
  if (row.exits == Exits::Eager) return "check";
  if (row.can_throw()) return "generic";
  return row.placement == Placement::Pure ? "pure" : "memory";
}

// The page has the text of the built-in rules already.
Json loaded_rules_json(const Trace& trace) {
  Json list = Json::array();
  if (trace.rule_files.empty()) return list;
  for (const rules::Rule& rule : rules::loaded_index(trace.rule_files).rules())
    list.push_back({{"name", rule.name}, {"file", rule.file}, {"line", rule.line}, {"text", rule.text}});
  return list;
}

Json ops_json(const Trace& trace) {
  constexpr std::array kPlacements = {"pure", "phi", "head", "fixed", "read", "tail"};
  std::array<bool, kOpCount> is_used{};
  for (const TracedPass& pass : trace.passes) {
    for (const TracedNode& node : pass.nodes) is_used[static_cast<size_t>(node.op)] = true;
  }
  Json ops = Json::object();
  for (size_t index = 0; index < kOpCount; ++index) {
    const OpInfo& op = info(static_cast<Op>(index));
    if (!is_used[index]) continue;
    ops[std::string(op.name)] = {{"meaning", op.meaning},
                                 {"kind", kind_of(static_cast<Op>(index))},
                                 {"placement", kPlacements[static_cast<size_t>(op.placement)]},
                                 {"properties", properties_of(op)}};
  }
  return ops;
}

// The members that follow "phases".
Json trailer_json(const Trace& trace) {
  Json sources = Json::object(), bytecodes = Json::object(), inlinings = Json::object(), deopts = Json::array();
  for (size_t index = 0; index < trace.functions.size(); ++index) {
    const std::string key = std::to_string(source_id(index));
    sources[key] = source_json(trace, index);
    bytecodes[key] = bytecode_json(trace, index);
  }
  for (size_t index = 0; index < trace.inlinings.size(); ++index) {
    const Inlining& inlining = trace.inlinings[index];
    inlinings[std::to_string(index)] = {{"inliningId", index},
                                        {"sourceId", source_id(trace.index_of_inlined(inlining.function))},
                                        {"inliningPosition", position_json(inlining.call)},
                                        {"seafan", {{"bytecodeOffset", or_minus_one(inlining.call.bytecode_offset)}}}};
  }
  for (const TracedDeopt& deopt : trace.deopts)
    deopts.push_back({{"check", deopt.check}, {"reason", deopt.reason}, {"count", deopt.count}});
  Json shapes = Json::array();
  for (const TracedShape& shape : trace.shapes)
    shapes.push_back({{"name", shape.name}, {"description", shape.description}});
  return {{"sources", std::move(sources)},
          {"inlinings", std::move(inlinings)},
          {"bytecodeSources", std::move(bytecodes)},
          {"seafan",
           {{"id", trace.id},
            {"osrOffset", trace.osr_offset ? Json(*trace.osr_offset) : Json()},
            {"ops", ops_json(trace)},
            {"rules", loaded_rules_json(trace)},
            {"shapes", std::move(shapes)},
            {"backend", trace.backend},
            {"llvm", trace.llvm},
            {"registers", trace.registers},
            {"deopts", std::move(deopts)}}}};
}

std::string phase_text(const Trace& trace, size_t index, bool has_snapshot) {
  const TracedPass& pass = trace.passes[index];
  Json phase = {{"name", pass.name}, {"type", "graph"}, {"seafan", changes_json(pass)}};
  if (has_snapshot) phase["data"] = turbolizer_graph(Snapshot(trace, index));
  return (index ? ",\n" : "") + json_text(phase);
}

std::string closing_text(const Trace& trace, bool has_schedule) {
  std::string text;
  const auto add_phase = [&](const char* type, const std::string& data) {
    text += ",\n" + json_text({{"name", type}, {"type", type}, {"data", data}});
  };
  if (has_schedule) add_phase("schedule", turbolizer_schedule(Snapshot(trace, trace.passes.size() - 1)));
  if (!trace.assembly.empty()) add_phase("disassembly", trace.assembly);
  return text + "],\n" + json_text(trailer_json(trace)).substr(1) + "\n";
}

std::string file_text(const Trace& trace, bool is_for_turbolizer) {
  std::string text = turbo_opening(trace);
  for (size_t index = 0; index < trace.passes.size(); ++index) text += phase_text(trace, index, is_for_turbolizer);
  return text + closing_text(trace, is_for_turbolizer);
}

}  // namespace

std::string turbo_opening(const Trace& trace) {
  return fmt::format("{{\"seafanVersion\":{},\"function\":{},\"phases\":[\n", kVersion,
                     json_text(source_json(trace, 0)));
}

std::string turbo_pass(const Trace& trace, size_t index) { return phase_text(trace, index, true); }
std::string turbo_closing(const Trace& trace) { return closing_text(trace, true); }
std::string turbo_json(const Trace& trace) { return file_text(trace, true); }
std::string compact_json(const Trace& trace) { return file_text(trace, false); }

}  // namespace seafan
