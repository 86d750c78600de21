#include "ir/text/printer.h"

#include <algorithm>

#include "ir/schedule.h"
#include "ir/text/fact_writer.h"
#include "ir/values.h"
#include "ir/verifier.h"

namespace seafan {
namespace {

// Frame states and positions start here, so that what is computed reads down the left.
constexpr size_t kRightColumn = 60;
const TextNames kNoNames;

bool is_leaf(Node node) { return node.is(Op::Parameter) || is_constant(node); }

// One that the parser supplies where a file gives none.
bool is_default_state(Node state) {
  return state.is(Op::FrameState) && state.input_count() == 0 && state.position() == Position() &&
         state.function_id() == state.graph().function && state.resume_offset() == 0 &&
         std::ranges::all_of(state.uses(), [&](const Use& use) {
           return !use.user.is(Op::FrameState) &&
                  state.resumption() == default_resumption(use.user, use.index - use.user.value_count());
         });
}

bool is_default_parameter(Node node, size_t index, FactWriter& writer) {
  const ParameterKind kind = node.info().parameters[index];
  if (kind == ParameterKind::Site) return writer.write_fields(node.site()).items.empty();
  if (kind == ParameterKind::Registers) return true;  // each is written beside its value
  return !is_leaf(node) && default_parameter(node.op(), index) == node.parameters()[index];
}

std::string label(Node node, FactWriter& writer) {
  const OpInfo& row = node.info();
  size_t count = row.parameters.size;
  while (count > 0 && is_default_parameter(node, count - 1, writer)) --count;
  std::vector<Datum> written;
  for (size_t i = 0; i < count; ++i) written.push_back(writer.write_parameter(row.parameters[i], node.parameters()[i]));
  return count ? fmt::format("{}<{}>", row.name, to_text(written, ", ")) : std::string(row.name);
}

std::string fields_text(const Datum& record) { return record.items.empty() ? "" : ' ' + to_text(record.items, " "); }

class Printer {
 public:
  Printer(Graph& graph, const TextNames& names, FactWriter& writer)
      : graph_(graph), names_(names), writer_(writer), schedule_(graph) {}

  std::string print() {
    print_opening();
    for (const Block* block : schedule_.flow().blocks()) print_block(*block);
    return body_ + "}\n";
  }

 private:
  void print_opening() {
    body_ = "\ngraph " + writer_.write(graph_.function).text;
    std::vector<Datum> arguments;
    for (const std::string& name : names_.arguments) arguments.push_back(Datum::word(name));
    if (!arguments.empty()) body_ += '(' + to_text(arguments, ", ") + ')';
    Datum fields = Datum::record();
    if (graph_.osr_offset) fields.set("osr_offset", writer_.write(graph_.osr_offset));
    if (!graph_.assumptions.empty()) fields.set("assumptions", writer_.write(graph_.assumptions));
    body_ += fields_text(fields) + " {\n";
    for (size_t i = 0; i < graph_.inlinings.size(); ++i) {
      const Datum inlining = writer_.write_fields(graph_.inlinings[i]);
      body_ += fmt::format("  inlining i{}{}\n", i, fields_text(inlining));
    }
  }

  std::string block_name(const Block& block) const {
    const auto given = names_.nodes.find(block.head.id());
    return given == names_.nodes.end() ? fmt::format("B{}", block.index) : given->second;
  }

  std::string block_names(const std::vector<Block*>& blocks) const {
    std::string text;
    for (const Block* block : blocks) text += (text.empty() ? "" : ", ") + block_name(*block);
    return text;
  }

  void print_block(const Block& block) {
    std::string head = block_name(block) + ':';
    if (block.predecessors.size() > 1)
      head += fmt::format(" {} {}", block.head.info().name, block_names(block.predecessors));
    print_line(head, with_position({}, block.head));
    for (Node node : schedule_.nodes_of(block)) {
      if (node != block.head && !is_leaf(node) && !is_default_state(node)) print_node(node, block);
    }
    if (block.successors.size() == 1) body_ += fmt::format("  Goto {}\n", block_names(block.successors));
  }

  void print_node(Node node, const Block& block) {
    const bool is_used = node.rep() != Rep::None ||
                         std::ranges::any_of(node.uses(), [](const Use& use) { return use.kind == EdgeKind::Effect; });
    std::string line(schedule_.is_for_exits_only(node) ? 8 : 2, ' ');
    if (is_used || names_.nodes.contains(node.id())) line += names_.value(node) + " = ";
    line += label(node, writer_);
    for (size_t i = 0; i < node.value_count(); ++i) line += (i ? ", " : " ") + operand(node, i);
    if (node.is(Op::Branch)) line += ", " + block_names(block.successors);
    print_line(line, with_position(attributes(node), node));
  }

  void print_line(std::string left, const std::string& right) {
    if (!right.empty()) left.resize(std::max(left.size() + 1, kRightColumn), ' ');
    body_ += left + right + '\n';
  }

  std::string operand(Node user, size_t index) {
    const Node input = user.value(index);
    const std::string value = is_leaf(input) ? leaf(input, expected_rep(user, index)) : names_.value(input);
    if (!user.is(Op::FrameState)) return value;
    const std::string reg = write_register(graph_.facts[user.register_list()][index]);
    return reg == value ? reg : reg + '=' + value;
  }

  std::string leaf(Node node, Rep expected) {
    if (node.is(Op::Parameter)) {
      const int64_t index = int64_t{registers::argument(0)} - node.reg();
      if (index >= 0 && index < std::ssize(names_.arguments)) return names_.arguments[index];
    }
    const std::string text =
        to_text(node.is(Op::BoolConstant) ? writer_.write(node.truth())
                                          : writer_.write_parameter(node.info().parameters[0], node.parameters()[0]));
    const bool is_tagged_by_default = node.is(Op::Parameter) || (node.rep() == Rep::Tagged && expected != Rep::Word);
    return is_tagged_by_default || node.rep() == expected ? text : fmt::format("{}({})", name_of(node.rep()), text);
  }

  std::string attributes(Node node) {
    std::string text;
    for (size_t i = 0; i < node.state_count(); ++i) {
      const Node state = node.input(node.value_count() + i);
      if (!is_default_state(state)) text += fmt::format("{}={} ", state_key(node, i), names_.value(state));
    }
    if (const Node effect = node.effect()) {
      const Block& block = *schedule_.block_of(effect);
      text += fmt::format("effect={} ", effect == block.head ? block_name(block) : names_.value(effect));
    }
    if (node.on_throw() != OnThrow::Propagate) text += node.on_throw() == OnThrow::Catch ? "catch " : "deopt_on_throw ";
    if (node.is_hoisted()) text += "hoisted ";
    return text;
  }

  static std::string with_position(std::string text, Node node) {
    if (node.position() != Position()) return text + write_position(node.position());
    if (!text.empty()) text.pop_back();
    return text;
  }

  Graph& graph_;
  const TextNames& names_;
  FactWriter& writer_;
  Schedule schedule_;
  std::string body_;
};

// It comes first, but is written last: only then is it known which facts the graphs name.
std::string print_header(FactWriter& writer, std::string_view title) {
  std::string header = fmt::format("seafan-ir {}{}{}\n", kTextVersion, title.empty() ? "" : " ; ", title);
  for (const Declaration& fact : writer.declarations()) {
    header += fmt::format("{} {}{}\n", fact.table.text, to_text(fact.subject, ", "), fields_text(fact.fields));
  }
  return header;
}

}  // namespace

std::string print_ir(Graph& graph, const TextNames* names, std::string_view title) {
  FactWriter writer(graph.facts, names);
  const std::string body = Printer(graph, names ? *names : kNoNames, writer).print();
  return print_header(writer, title) + body;
}

std::string print_ir(std::span<const NamedGraph> graphs, std::string_view title) {
  FactWriter writer(graphs[0].graph->facts, &graphs[0].names);
  std::string bodies;
  for (const auto& [graph, names] : graphs) bodies += Printer(*graph, names, writer).print();
  return print_header(writer, title) + bodies;
}

std::string print_unscheduled(Graph& graph, const TextNames* given) {
  constexpr std::string_view kEdgeWords[] = {"", "state=", "effect=", "control="};
  const TextNames& names = given ? *given : kNoNames;
  FactWriter writer(graph.facts, given);
  std::string text;
  for (Node node : graph.nodes()) {
    text +=
        fmt::format("{} = {}", names.value(node), has_valid_parameters(node) ? label(node, writer) : node.info().name);
    for (size_t i = 0; i < node.input_count(); ++i) {
      text += fmt::format(" {}{}", kEdgeWords[static_cast<size_t>(edge_kind(node, i))], names.value(node.input(i)));
    }
    if (const uint32_t made_by = graph.made_by(node); made_by != Graph::kLifted) {
      text += fmt::format("  ; {}: {}", graph.rewrites[made_by].pass, graph.rewrites[made_by].rule);
    }
    text += '\n';
  }
  return text;
}

std::string node_label(Node node, const TextNames* names) {
  FactWriter writer(node.facts(), names);
  return label(node, writer);
}

}  // namespace seafan
