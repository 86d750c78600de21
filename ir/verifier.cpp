// Each stage takes for granted what those before it have checked, so no graph can make the verifier itself crash.
#include "ir/verifier.h"

#include <algorithm>
#include <utility>

#include "ir/arithmetic.h"
#include "ir/control_flow.h"
#include "ir/machine.h"
#include "ir/text/names.h"
#include "ir/text/spelling.h"
#include "support/intrinsics.h"

namespace seafan {
namespace {

bool is_join(Node node) { return node.is(Op::Merge) || node.is(Op::Loop); }
bool is_arm(Node node) { return node.is(Op::IfTrue) || node.is(Op::IfFalse); }
bool is_value_rep(Rep rep) {
  return rep == Rep::Tagged || rep == Rep::Int32 || rep == Rep::Float64 || rep == Rep::Bool || rep == Rep::Word;
}

bool is_valid_parameter(const Facts& facts, ParameterKind kind, int64_t bits) {
  const auto is_below = [&](size_t limit) { return static_cast<uint64_t>(bits) < limit; };
  const auto id = static_cast<int32_t>(bits);
  switch (kind) {
    case ParameterKind::Text: return facts.has(TextId{id});
    case ParameterKind::Field: return facts.has(FieldId{id});
    case ParameterKind::Ints:
    case ParameterKind::Registers: return facts.has(ListId{id});
    case ParameterKind::Constant: return is_below(facts.constants.size());
    case ParameterKind::Shape: return is_below(facts.shapes.size()) || ShapeId{id} == ShapeId::None;
    case ParameterKind::Function: return is_below(facts.functions.size());
    case ParameterKind::Site: return is_below(facts.sites.size());
    case ParameterKind::Shapes:
      return facts.has(ListId{id}) &&
             std::ranges::all_of(facts[ListId{id}], [&](size_t shape) { return shape < facts.shapes.size(); });
    default: return enumerators(kind).empty() || is_below(enumerators(kind).size());
  }
}

class Verifier {
 public:
  Verifier(Graph& graph, const TextNames& names)
      : graph_(graph), names_(names), nodes_(graph.nodes()), anchors_(graph), ranks_(graph), visits_(graph) {}

  void run() {
    for (Node node : nodes_) check_inputs(node);
    for (Node node : nodes_) check_parameters(node);
    for (Node node : nodes_) check_control(node);
    check_forward_edges();
    for (Node node : nodes_) check_single_entry(node);
    check_dominance();
    for (Node node : nodes_) {
      // A parsed file may have floating nodes that nothing uses, and whose inputs may thus form a cycle.
      if (anchors_[node]) check_values(node);
    }
  }

 private:
  enum class Visit : uint8_t { New, Open, Done };

  std::string name(Node node) const { return fmt::format("{} ({})", names_.value(node), node.info().name); }

  template <class... Values>
  [[noreturn]] void fail(Node node, fmt::string_view format, const Values&... values) const {
    throw Violation{node, name(node) + ' ' + fmt::vformat(format, fmt::make_format_args(values...))};
  }

  void check_count(Node node, std::string_view what, size_t actual, size_t least, size_t most) const {
    if (actual >= least && actual <= most) return;
    const size_t bound = actual < least ? least : most;
    const std::string_view side = least == most ? "" : actual < least ? "at least " : "at most ";
    fail(node, "takes {}{} {}{}, but has {}", side, bound, what, bound == 1 ? "" : "s", actual);
  }

  void check_inputs(Node node) const {
    const OpInfo& row = node.info();
    if (node.is(Op::Dead)) fail(node, "heads code that nothing reaches; the graph has not been swept");
    if (node.is(Op::Start) && node != graph_.start()) fail(node, "is a second entry");
    for (size_t i = 0; i < node.input_count(); ++i) {
      const Node input = node.input(i);
      if (!input) fail(node, "has nothing as input {}", i);
      if (input.is_removed()) fail(node, "uses {}, which has been removed{}", name(input), remover(input));
    }
    const size_t values = row.min_value_count();
    check_count(node, "value input", node.value_count(), values, row.is_variadic() ? SIZE_MAX : values);
    check_count(node, "frame state", node.state_count(), row.state_count(),
                node.is(Op::FrameState) ? 1 : row.state_count());
    if (node.effect() && row.placement != Placement::Read) fail(node, "is no read, and cannot have an effect input");
    const size_t controls = is_join(node) ? 2 : (node.is_fixed() && !node.is(Op::Start)) || node.is(Op::Phi);
    check_count(node, "control input", node.control_count(), controls, node.is(Op::Merge) ? SIZE_MAX : controls);
  }

  std::string remover(Node node) const {
    const uint32_t index = graph_.removed_by(node);
    return index == Graph::kLifted
               ? ""
               : fmt::format(" by {}: {}", graph_.rewrites[index].pass, graph_.rewrites[index].rule);
  }

  void check_parameters(Node node) const {
    const Facts& facts = graph_.facts;
    if (!has_valid_parameters(node)) fail(node, "has a parameter that names nothing");
    if (node.position().inlining >= std::ssize(graph_.inlinings)) fail(node, "has its position in an unknown inlining");
    if (node.on_throw() != OnThrow::Propagate && !node.info().can_throw())
      fail(node, "cannot throw, so cannot be caught");
    for (size_t i = 0; i < node.info().parameters.size; ++i) {
      const ParameterKind kind = node.info().parameters[i];
      if (kind == ParameterKind::Rep && !is_value_rep(node.parameter<Rep>(i)))
        fail(node, "has no value's representation");
      if (kind == ParameterKind::Elements) check_elements(node, node.parameter<ElementsKind>(i));
      if (kind != ParameterKind::Shape || node.parameter<ShapeId>(i) != ShapeId::None) continue;
      if (!node.info().has(ParameterName::cell_kind) || is_object_kind(node.cell_kind())) {
        fail(node, "needs a shape");
      }
    }
    if (node.is(Op::Float64Math) && !find_math_function(facts[node.text()])) {
      fail(node, "has no function named '{}'", facts[node.text()]);
    }
    if (node.is(Op::FrameState)) check_registers(node);
    if (node.is(Op::CallHelper)) {
      const size_t count = info(node.helper()).arguments.size;
      check_count(node, "value input", node.value_count(), count, count);
    }
    if (node.is(Op::CallRegisters)) {
      const size_t fixed = node.info().min_value_count();
      check_count(node, "value input", node.value_count(), fixed + node.argument_count(), fixed + kRegisterArguments);
    }
    if (node.is(Op::Address) && !has_index(node.landmark(), node.index()))
      fail(node, "has no {} with the index {}", name_of(node.landmark()), node.index());
    if (node.is(Op::JSCallRuntime)) check_intrinsic(node, facts[node.text()]);
  }

  void check_intrinsic(Node call, std::string_view name) const {
    const std::optional<Intrinsic> intrinsic = find_intrinsic(name);
    if (!intrinsic) fail(call, "has no intrinsic named '{}'", name);
    const int count = info(*intrinsic).argument_count;
    if (count != kAnyCount) check_count(call, "value input", call.value_count(), count, count);
  }

  void check_elements(Node node, ElementsKind kind) const {
    const bool wants_typed =
        node.is(Op::LoadTyped) || node.is(Op::StoreTyped) || node.is(Op::LoadView) || node.is(Op::StoreView);
    const bool has_width = is_typed(kind) && !holds_bigints(kind) && kind != ElementsKind::Float16;
    if (wants_typed ? !has_width : !is_fast(kind)) fail(node, "cannot take {} elements", name_of(kind));
  }

  void check_registers(Node state) const {
    const std::span<const int32_t> listed = graph_.facts[state.register_list()];
    if (listed.size() != state.value_count()) {
      fail(state, "names {} registers, but has {} values", listed.size(), state.value_count());
    }
    std::vector<int32_t> sorted(listed.begin(), listed.end());
    std::ranges::sort(sorted);
    const auto twice = std::ranges::adjacent_find(sorted);
    if (twice != sorted.end()) fail(state, "holds {} twice", write_register(*twice));
  }

  static std::vector<Node> successors(Node node) {
    std::vector<Node> found;
    for (const Use& use : node.uses()) {
      if (use.kind == EdgeKind::Control && !use.user.is(Op::Phi)) found.push_back(use.user);
    }
    return found;
  }

  void check_control(Node node) const {
    if (node.is(Op::Phi)) {
      if (!is_join(node.control())) fail(node, "must be in a block where paths meet");
      return check_count(node, "value input", node.value_count(), node.control().control_count(),
                         node.control().control_count());
    }
    if (node.effect() && !node.effect().is_fixed())
      fail(node, "has as effect {}, which is in no chain", name(node.effect()));
    for (size_t i = 0; i < node.control_count(); ++i) {
      const Node before = node.control(i);
      if (!before.is_fixed()) fail(node, "follows {}, which is in no chain", name(before));
      if (is_arm(node) != before.is(Op::Branch)) fail(node, "cannot follow {}", name(before));
    }
    if (!node.is_fixed()) return;
    const size_t wanted = node.is(Op::Branch) ? 2 : node.info().placement != Placement::Tail;
    const size_t count = successors(node).size();
    if (count != wanted) fail(node, "must be followed by {} fixed nodes, but is by {}", wanted, count);
    if (node.is(Op::Branch) && !(node.successor(true) && node.successor(false)))
      fail(node, "needs an IfTrue and an IfFalse");
  }

  // Without its back edges the control flow has no cycle, and Start reaches all of it.
  void check_forward_edges() const {
    NodeMap<size_t> arrivals(graph_);
    NodeMap<bool> is_reached(graph_);
    for (std::vector<Node> pending{graph_.start()}; !pending.empty();) {
      const Node node = pending.back();
      pending.pop_back();
      is_reached[node] = true;
      for (Node next : successors(node)) {
        if (next.is(Op::Merge) ? ++arrivals[next] == next.control_count() : next.control() == node)
          pending.push_back(next);
      }
    }
    for (Node node : nodes_) {
      if (arrivals[node] && !is_reached[node]) fail(node, "has an input that is a back edge or is never reached");
    }
    for (Node node : nodes_) {
      if (node.is_fixed() && !is_reached[node]) fail(node, "is not reached from the entry");
    }
  }

  void check_single_entry(Node loop) const {
    if (!loop.is(Op::Loop)) return;
    NodeMap<bool> is_seen(graph_);
    is_seen[loop] = true;
    for (std::vector<Node> pending{loop.control(1)}; !pending.empty();) {
      const Node node = pending.back();
      pending.pop_back();
      if (std::exchange(is_seen[node], true)) continue;
      if (node.is(Op::Start)) fail(loop, "has a back edge that can be reached without passing it");
      for (size_t i = 0; i < node.control_count(); ++i) pending.push_back(node.control(i));
    }
  }

  void check_dominance() {
    const ControlFlow flow(graph_);
    const auto is_same = [](const Block* a, const Block* b) { return a->nodes == b->nodes && a->writes == b->writes; };
    SEAFAN_CHECK(std::ranges::equal(flow.blocks(), graph_.control_flow()->blocks(), is_same));
    flow_ = &flow;
    for (const Block* block : flow.blocks()) {
      for (size_t i = 0; i < block->nodes.size(); ++i) {
        anchors_[block->nodes[i]] = block->nodes[i];
        ranks_[block->nodes[i]] = i;
      }
      for (Node phi : block->head.phis()) anchors_[phi] = block->head;
    }
    for (Node user : nodes_) {
      if (!user.is_fixed() && !user.is(Op::Phi)) continue;
      for (size_t i = 0; i < user.value_count() + user.state_count(); ++i) {
        const Node place = user.is(Op::Phi) ? user.control().control(i) : user.control();
        const Node input = user.input(i), anchor = find_anchor(input);
        if (dominates(anchor, place)) continue;
        const std::string cause =
            anchor == input || input.is(Op::Phi) ? "" : fmt::format(": it needs {}", name(anchor));
        fail(user, "uses {}, which is not computed on every path to that use{}", name(input), cause);
      }
    }
    flow_ = nullptr;
  }

  bool dominates(Node a, Node b) const {
    const Block *first = flow_->block_of(a), *second = flow_->block_of(b);
    return first == second ? ranks_[a] <= ranks_[b] : first->dominates(*second);
  }

  // The last fixed node that a node needs, directly or through floating nodes.
  Node find_anchor(Node root) {
    for (std::vector<Node> path{root}; !path.empty();) {
      const Node node = path.back();
      if (anchors_[node]) {
        path.pop_back();
      } else if (std::exchange(visits_[node], Visit::Open) == Visit::Open) {
        anchors_[node] = latest_anchor(node);
        visits_[node] = Visit::Done;
      } else {
        for (size_t i = 0; i < node.input_count(); ++i) {
          if (visits_[node.input(i)] == Visit::Open) fail(node, "depends on itself with no Phi between");
          path.push_back(node.input(i));
        }
      }
    }
    return anchors_[root];
  }

  Node latest_anchor(Node node) const {
    Node latest = graph_.start();
    for (size_t i = 0; i < node.input_count(); ++i) {
      const Node anchor = anchors_[node.input(i)];
      if (dominates(anchor, latest)) continue;
      if (!dominates(latest, anchor))
        fail(node, "needs both {} and {}, which no path has together", name(latest), name(anchor));
      latest = anchor;
    }
    if (node.effect()) check_no_write_between(node, latest);
    return latest;
  }

  // A floating read must have its inputs before memory changes again.
  void check_no_write_between(Node read, Node anchor) const {
    for (Node node = anchor; node != read.effect();) {
      const Block& block = *flow_->block_of(node);
      if ((node == block.head ? block.writes_before : node.writes()) & read.reads()) {
        fail(read, "reads memory as {} left it, but has its inputs only after {} may change it", name(read.effect()),
             name(node));
      }
      node = node == block.head ? block.dominator->nodes.back() : node.control();
    }
  }

  void check_values(Node node) const {
    for (size_t i = 0; i < node.value_count(); ++i) {
      const Node input = node.value(i);
      const Rep expected = expected_rep(node, i), actual = input.rep();
      if (!is_value_rep(actual)) fail(node, "has {} as input {}, which gives no value", name(input), i);
      if (expected != Rep::Any && actual != expected && !(expected == Rep::Word && actual == Rep::Tagged)) {
        fail(node, "needs {} as input {}, but {} is {}", name_of(expected), i, name(input), name_of(actual));
      }
      if (node.is(Op::Probe) && actual == Rep::Word) fail(node, "cannot show {}, which is a raw word", name(input));
      if (input.is(Op::VirtualObject) && !node.is(Op::FrameState) && !node.is(Op::VirtualObject)) {
        fail(node, "uses {}, which only a frame state may hold", name(input));
      }
    }
    for (size_t i = 0; i < node.state_count(); ++i) {
      const Node state = node.input(node.value_count() + i);
      if (!state.is(Op::FrameState)) fail(node, "has {} as a frame state", name(state));
    }
    if (node.is(Op::IsException) && node.value().on_throw() != OnThrow::Catch) {
      fail(node, "tests {}, which is not marked `catch`", name(node.value()));
    }
    if (node.on_throw() != OnThrow::Catch) return;
    const Node test = node.next();
    if (!test.is(Op::Branch) || test.value_count() != 1 || !test.value().is(Op::IsException) ||
        test.value().value() != node) {
      fail(node, "is marked `catch`, so a Branch on its IsException must come next");
    }
  }

  Graph& graph_;
  const TextNames& names_;
  const std::vector<Node> nodes_;
  const ControlFlow* flow_ = nullptr;
  NodeMap<Node> anchors_;
  NodeMap<size_t> ranks_;  // within a block
  NodeMap<Visit> visits_;
};

}  // namespace

std::optional<Violation> verify(Graph& graph, const TextNames* names) {
  static const TextNames kNoNames;
  try {
    Verifier(graph, names ? *names : kNoNames).run();
    return std::nullopt;
  } catch (const Violation& violation) {
    return violation;
  }
}

Rep expected_rep(Node node, size_t index) {
  const OpInfo& row = node.info();
  if (!row.is_variadic() && index >= row.inputs.size) return Rep::Any;
  if (row.input_rep(index) != Rep::Any || row.parameters.size == 0) return row.input_rep(index);
  switch (row.parameters[0]) {
    case ParameterKind::Rep: return node.held_as();
    case ParameterKind::Width: return rep_of(node.width());
    case ParameterKind::Helper: {
      const auto& arguments = info(node.helper()).arguments;
      return index < arguments.size ? arguments[index] : Rep::Any;
    }
    case ParameterKind::Field: return node.field().rep;
    case ParameterKind::Elements: return rep_of_elements(node.elements_kind());
    default: return Rep::Any;
  }
}

bool has_valid_parameters(Node node) {
  for (size_t i = 0; i < node.info().parameters.size; ++i) {
    if (!is_valid_parameter(node.facts(), node.info().parameters[i], node.parameters()[i].bits)) return false;
  }
  return true;
}

}  // namespace seafan
