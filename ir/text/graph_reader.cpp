// Nodes are made first and connected afterwards, since a value may be used above its line, and `%12` must get id 12.
#include "ir/text/graph_reader.h"

#include <algorithm>
#include <charconv>
#include <set>
#include <utility>

#include "ir/text/block_edges.h"
#include "ir/values.h"
#include "ir/verifier.h"

namespace seafan {
namespace {

std::optional<uint32_t> number_after_sigil(std::string_view name) {
  uint32_t number = 0;
  std::from_chars(name.begin() + 1, name.end(), number);
  return name.substr(1) == std::to_string(number) ? std::optional(number) : std::nullopt;
}

// Other numbers are names like any other.
std::optional<NodeId> requested_id(const std::optional<Datum>& result) {
  constexpr NodeId kFirst = 2, kLast = 1 << 20;
  const std::optional<uint32_t> number = result ? number_after_sigil(result->text) : std::nullopt;
  return number >= kFirst && number <= kLast ? number : std::nullopt;
}

Op read_op(const Datum& name) {
  const auto op = static_cast<Op>(read_name(name, op_names(), "op"));
  if (info(op).placement == Placement::Head) reject(name, "{} is not written as a statement; use a label", name.text);
  return op;
}

class GraphReader {
 public:
  GraphReader(const GraphSyntax& syntax, FactReader& reader, TextNames& names)
      : syntax_(syntax),
        reader_(reader),
        names_(names),
        graph_(std::make_unique<Graph>(reader.facts, reader.require<FunctionId>(syntax.function))) {}

  std::unique_ptr<Graph> run() {
    read_opening();
    plan_statements();
    make_nodes();
    connect_blocks();
    for (const auto& [id, line] : lines_) connect_inputs(graph_->node(id), *line.syntax);
    if (const std::optional<Violation> fault = verify(*graph_, &names_)) {
      const auto place = places_.find(fault->node.id());
      reject(place == places_.end() ? syntax_.function : *place->second, "{}", fault->message);
    }
    graph_->sweep();
    return std::move(graph_);
  }

 private:
  struct Line {
    Op op;
    const StatementSyntax* syntax;
  };

  void read_opening() {
    check_keys(syntax_.fields, split_fields("osr_offset, assumptions"));
    if (const Datum* offset = syntax_.fields.find("osr_offset")) reader_.read(*offset, graph_->osr_offset);
    if (const Datum* assumed = syntax_.fields.find("assumptions")) reader_.read(*assumed, graph_->assumptions);
    for (const Declaration& line : syntax_.inlinings) {
      const auto index = static_cast<int32_t>(graph_->inlinings.size());
      if (!line.subject[0].is_word(fmt::format("i{}", index))) reject(line.subject[0], "expected i{}", index);
      const Datum* function = line.fields.find("function");
      if (!function) reject(line.table, "an inlining needs a function");
      reader_.require<FunctionId>(*function);
      graph_->inlinings.push_back(reader_.read_fields<Inlining>(line.fields));
      if (graph_->inlinings.back().call.inlining >= index)
        reject(line.fields, "its call must be in an earlier inlining");
    }
  }

  void define(const Datum& name, NodeId id) {
    if (!name.text.starts_with('%') || name.text.size() < 2) reject(name, "expected a name such as %x");
    if (!values_.emplace(name.text, id).second) reject(name, "{} is defined twice", name.text);
  }

  void plan_statements() {
    for (const BlockSyntax& block : syntax_.blocks) {
      for (const StatementSyntax& statement : block.statements) {
        if (statement.op.text != "Goto") read_op(statement.op);
        if (const std::optional<NodeId> id = requested_id(statement.result)) taken_.insert(*id);
      }
    }
    edges_ = find_edges(syntax_);
    for (const BlockSyntax& block : syntax_.blocks) {
      std::vector<NodeId>& ids = members_.emplace_back();
      for (const StatementSyntax& statement : block.statements) {
        if (statement.op.text == "Goto") continue;
        while (taken_.contains(next_free_)) ++next_free_;
        const NodeId id = requested_id(statement.result).value_or(next_free_);
        if (statement.result) define(*statement.result, id);
        if (statement.result && !requested_id(statement.result)) names_.nodes[id] = statement.result->text;
        taken_.insert(id);
        lines_[id] = {read_op(statement.op), &statement};
        places_[id] = &statement.op;
        ids.push_back(id);
      }
    }
  }

  void make_nodes() {
    for (const auto& [id, line] : lines_) {
      while (graph_->id_limit() < id) graph_->remove(graph_->add(Op::Dead, {}));
      place(graph_->add(line.op, {}, read_parameters(line)), *line.syntax);
    }
    for (const Datum& name : syntax_.arguments) {
      define(name, graph_->leaf(Op::Parameter, registers::argument(names_.arguments.size())).id());
      if (requested_id(name)) reject(name, "an argument's name cannot be a number");
      names_.arguments.push_back(name.text);
    }
    // A constant or Parameter that has a line of its own is shared like any other.
    for (const auto& [id, line] : lines_) {
      const Node node = graph_->node(id);
      if (!line.syntax->result || !(node.is(Op::Parameter) || is_constant(node))) continue;
      values_[line.syntax->result->text] = graph_->leaf(node.op(), node.parameters()[0]).id();
    }
    for (const auto& [id, line] : lines_) {
      if (!line.syntax->parameters.empty() || !takes_rep(line.op)) continue;
      graph_->set_parameter(graph_->node(id), 0, infer_rep(id));
    }
  }

  static bool takes_rep(Op op) { return info(op).parameters.size > 0 && info(op).parameters[0] == ParameterKind::Rep; }

  // A Phi or Select is held as the first of its inputs that says how it is held.
  Rep infer_rep(NodeId root) {
    std::set<NodeId> seen{root};
    for (std::vector<NodeId> pending{root}; !pending.empty();) {
      const Node node = graph_->node(pending.back());
      pending.pop_back();
      const auto line = lines_.find(node.id());
      const bool is_open = line != lines_.end() && (node.info().result == Rep::OfInput ||
                                                    (takes_rep(node.op()) && line->second.syntax->parameters.empty()));
      if (!is_open) return node.rep();
      const std::vector<OperandSyntax>& operands = line->second.syntax->operands;
      for (size_t i = node.is(Op::Select); i < operands.size(); ++i) {
        if (operands[i].rep) return reader_.read<Rep>(*operands[i].rep);
        const auto input = values_.find(operands[i].value.text);
        if (input != values_.end() && seen.insert(input->second).second) pending.push_back(input->second);
      }
    }
    return Rep::Tagged;
  }

  void place(Node node, const StatementSyntax& statement) {
    if (const Datum* position = statement.attributes.find("position"))
      graph_->set_position(node, read_position(*position));
  }

  Parameters read_parameters(const Line& line) {
    const OpInfo& row = info(line.op);
    const std::vector<Datum>& given = line.syntax->parameters;
    const size_t most = row.parameters.size - (line.op == Op::FrameState);
    if (given.size() > most) reject(given[most], "{} takes {} parameters", row.name, most);
    Parameters parameters;
    for (size_t i = 0; i < row.parameters.size; ++i) {
      parameters[i] =
          i < given.size() ? reader_.read_parameter(row.parameters[i], given[i]) : omitted_parameter(line, i);
    }
    return parameters;
  }

  Parameter omitted_parameter(const Line& line, size_t index) {
    const ParameterKind kind = info(line.op).parameters[index];
    if (const std::optional<Parameter> usual = default_parameter(line.op, index)) return *usual;
    if (kind == ParameterKind::Rep) return Rep::Tagged;
    if (kind == ParameterKind::Reason) return DeoptReason::WrongValue;
    if (kind == ParameterKind::Site) return reader_.facts.add(Site());
    if (line.op != Op::FrameState)
      reject(line.syntax->op, "{} needs its {} parameter", info(line.op).name, name_of(kind));
    if (kind == ParameterKind::Function) return graph_->function;
    Datum listed{Datum::Kind::List};
    for (const auto& [value, rep] : line.syntax->operands) {
      listed.items.push_back({.text = value.key.empty() ? value.text : value.key, .offset = value.offset});
    }
    return reader_.read_parameter(kind, listed);
  }

  // A block that one Goto leads to goes on with that chain. Until then a Dead node holds its place.
  void connect_blocks() {
    std::vector<Node> heads, ends;
    for (size_t i = 0; i < edges_.size(); ++i) {
      const auto& [incoming, join] = edges_[i];
      const BlockSyntax& block = syntax_.blocks[i];
      const Node head = join     ? graph_->add(*join, {})
                        : i == 0 ? graph_->start()
                                 : graph_->add(incoming[0].arm.value_or(Op::Dead), {});
      if (block.head.result || !block.head.parameters.empty())
        reject(block.label, "a statement needs a line of its own");
      check_keys(block.head.attributes, split_fields("position"));
      place(head, block.head);
      places_[head.id()] = &block.label;
      labels_[block.label.text] = head;
      if (block.label.text[0] != 'B' || !number_after_sigil(block.label.text))
        names_.nodes[head.id()] = block.label.text;
      heads.push_back(head);
      ends.push_back(link_members(head, members_[i]));
    }
    for (size_t i = 0; i < edges_.size(); ++i) {
      std::vector<Node> controls;
      for (const auto& [from, arm] : edges_[i].incoming) {
        controls.push_back(arm && edges_[i].join ? graph_->add(*arm, {}, {}, {}, {ends[from]}) : ends[from]);
      }
      graph_->set_controls(heads[i], controls);
    }
    for (auto& [label, head] : labels_) {
      if (!head.is(Op::Dead)) continue;
      const Node holder = head, before = holder.control();
      if (before == holder) reject(*places_[holder.id()], "{} is not reached from the entry", label);
      for (const Use& use : holder.uses()) graph_->set_input(use.user, use.index, before);
      for (auto& [other_label, other] : labels_) other = other == holder ? before : other;
      graph_->remove(holder);
    }
  }

  Node link_members(Node head, const std::vector<NodeId>& ids) {
    Node last = head;
    for (const NodeId id : ids) {
      const Node node = graph_->node(id);
      if (node.is(Op::Phi)) {
        if (!head.is(Op::Merge) && !head.is(Op::Loop)) reject(*places_[id], "a Phi needs a block where paths meet");
        graph_->set_controls(node, {head});
      } else if (node.is_fixed() && !lines_[id].syntax->attributes.find("effect")) {
        graph_->set_controls(node, {std::exchange(last, node)});
      }
    }
    return last;
  }

  Node named(const Datum& name) {
    if (const auto found = values_.find(name.text); found != values_.end()) return graph_->node(found->second);
    std::vector<std::string_view> known;
    for (const auto& [other, id] : values_) known.push_back(other);
    reject(name, "{} is not defined{}", to_text(name), suggest(name.text, known));
  }

  Node read_operand(const OperandSyntax& operand, Rep expected) {
    const Datum& value = operand.value;
    if (value.kind == Datum::Kind::Word && !operand.rep) {
      if (value.text.starts_with('%')) return named(value);
      if (const std::optional<int32_t> reg = parse_register(value.text)) return graph_->leaf(Op::Parameter, *reg);
    }
    switch (operand.rep ? reader_.read<Rep>(*operand.rep) : expected) {
      case Rep::Int32: return graph_->leaf(Op::Int32Constant, reader_.read<int32_t>(value));
      case Rep::Float64: return graph_->leaf(Op::Float64Constant, read_double(value));
      case Rep::Word: return graph_->leaf(Op::WordConstant, read_word(value));
      case Rep::Bool: return graph_->leaf(Op::BoolConstant, reader_.read<bool>(value));
      default: return graph_->leaf(Op::Constant, reader_.require<ConstantId>(value));
    }
  }

  Node default_state(Resumption resumption) {
    Node& state = default_states_[resumption];
    if (!state) state = graph_->add(Op::FrameState, {}, {graph_->function, 0, resumption, reader_.facts.list({})});
    return state;
  }

  void connect_inputs(Node node, const StatementSyntax& statement) {
    std::vector<Node> values, states;
    for (size_t i = 0; i < (node.is(Op::Branch) ? 1 : statement.operands.size()); ++i) {
      const OperandSyntax& operand = statement.operands[i];
      if (!operand.value.key.empty() && !node.is(Op::FrameState)) {
        reject(operand.value, "{} has no attribute '{}'", node.info().name, operand.value.key);
      }
      values.push_back(read_operand(operand, expected_rep(node, i)));
    }
    graph_->set_values(node, values);

    const Datum& attributes = statement.attributes;
    std::vector<std::string_view> allowed{"position", "hoisted"};
    for (size_t i = 0; i < node.info().state_count() + node.is(Op::FrameState); ++i) {
      allowed.push_back(state_key(node, i));
      if (const Datum* state = attributes.find(allowed.back())) {
        states.push_back(named(*state));
      } else if (!node.is(Op::FrameState)) {
        states.push_back(default_state(default_resumption(node, i)));
      }
    }
    graph_->set_states(node, states);
    if (node.info().placement == Placement::Read) allowed.push_back("effect");
    if (node.info().can_throw()) allowed.insert(allowed.end(), {"catch", "deopt_on_throw"});
    for (const Datum& attribute : attributes.items) {
      if (!std::ranges::count(allowed, attribute.key))
        reject(attribute, "{} has no attribute '{}'", node.info().name, attribute.key);
    }
    check_keys(attributes, allowed);

    const auto is_set = [&](std::string_view key) {
      return attributes.find(key) && reader_.read<bool>(*attributes.find(key));
    };
    if (is_set("catch")) graph_->set_on_throw(node, OnThrow::Catch);
    if (is_set("deopt_on_throw")) graph_->set_on_throw(node, OnThrow::Deoptimize);
    if (is_set("hoisted")) graph_->set_hoisted(node);
    if (const Datum* effect = attributes.find("effect")) {
      graph_->set_effect(node, labels_.contains(effect->text) ? labels_[effect->text] : named(*effect));
    }
  }

  const GraphSyntax& syntax_;
  FactReader& reader_;
  TextNames& names_;
  std::unique_ptr<Graph> graph_;
  std::vector<BlockEdges> edges_;
  std::vector<std::vector<NodeId>> members_;  // of each block
  std::map<NodeId, Line> lines_;
  std::map<NodeId, const Datum*> places_;
  std::set<NodeId> taken_;
  NodeId next_free_ = 2;
  std::map<std::string, NodeId> values_;
  std::map<std::string, Node> labels_;
  std::map<Resumption, Node> default_states_;
};

}  // namespace

std::unique_ptr<Graph> read_graph(const GraphSyntax& syntax, FactReader& reader, TextNames& names) {
  return GraphReader(syntax, reader, names).run();
}

}  // namespace seafan
