#include "ir/editor.h"

#include <algorithm>
#include <cmath>

#include "ir/fold.h"
#include "ir/values.h"

namespace seafan {
namespace {

// A node that a loaded rule made within another rewrite stays that rule's.
void claim(Graph& graph, NodeId id, uint32_t rewrite) {
  const uint32_t maker = graph.made_by(graph.node(id));
  if (maker >= graph.rewrites.size() || !graph.rewrites[maker].is_at_construction)
    graph.set_made_by(graph.node(id), rewrite);
}

}  // namespace

Editor::Editor(Graph& graph, const Flags& flags, std::string_view pass, RewriteListener* listener)
    : graph(graph),
      facts(graph.facts),
      flags(flags),
      pass_(pass),
      listener_(listener),
      first_unclaimed_(graph.id_limit()) {}

const ControlFlow& Editor::control_flow() {
  std::shared_ptr<const ControlFlow> flow = graph.control_flow();
  if (flows_.empty() || flows_.back() != flow) flows_.push_back(std::move(flow));
  return *flows_.back();
}

void Editor::focus(Node node) {
  graph.current_position = node.position();
  first_unclaimed_ = graph.id_limit();
}

bool Editor::is_permitted(const Rewrite& rewrite) {
  const WorkBudget::Scope uncounted(facts.work, false);
  return !listener_ || listener_->permit(rewrite);
}

bool Editor::rewrite(Node subject, std::string_view rule) {
  if (!is_permitted({pass_, rule, subject, subject.position()})) return false;
  part_of_rewrite(subject, rule);
  return true;
}

void Editor::part_of_rewrite(Node subject, std::string_view rule) {
  graph.current_rewrite = graph.rewrites.size();
  graph.rewrites.push_back({pass_, rule, subject, subject.position()});
  ++change_count_;
  focus(subject);
}

bool Editor::replace(Node node, Node replacement, std::string_view rule) {
  // The replacement was built before its rule was named.
  const NodeId first_built = first_unclaimed_;
  if (!rewrite(node, rule)) return false;
  for (NodeId id = first_built; id < graph.id_limit(); ++id) claim(graph, id, graph.current_rewrite);
  node.info().placement == Placement::Read&& replacement ? forward(node, replacement) : substitute(node, replacement);
  return true;
}

bool Editor::remove(Node node, std::string_view rule) { return replace(node, {}, rule); }

bool Editor::fold_branch(Node branch, bool condition, std::string_view rule) {
  if (!rewrite(branch, rule)) return false;
  take_branch(branch, condition);
  return true;
}

void Editor::substitute(Node node, Node replacement) {
  if (node.on_throw() == OnThrow::Catch) take_branch(node.next(), false);
  if (node.is_fixed()) graph.unlink(node);
  if (replacement) graph.replace_value_uses(node, replacement);
  graph.remove(node);
}

void Editor::forward(Node read, Node value) {
  const TypeMask promised = known_type(read), known = known_type(value);
  // Whatever was stored, or is chosen by a Phi, is no hole unless its node says so. Internal cells are known by origin.
  const TypeMask given = known == TypeMask::Any ? TypeMask::Value : known;
  if (read.is_fixed() && read.rep() == Rep::Tagged && promised != TypeMask::Internal && !is_within(given, promised)) {
    graph.current_position = read.position();
    value = graph.add(Op::Refine, {value}, {promised, -HUGE_VAL, HUGE_VAL});
    graph.link_before(value, read);
  }
  substitute(read, value);
}

void Editor::end_after(Node check) {
  graph.move_successor(check, {});
  const Node exit = graph.add(Op::Deoptimize, {}, {deopt_reason(check)}, {check.state()}, {check});
  graph.set_position(exit, check.position());
  if (check.is_hoisted()) graph.set_hoisted(exit);
}

void Editor::take_branch(Node branch, bool condition) {
  const Node taken = branch.successor(condition), dropped = branch.successor(!condition);
  graph.move_successor(taken, branch.control());
  graph.move_successor(dropped, {});
  for (Node node : {taken, dropped, branch}) graph.remove(node);
}

void Editor::assume(AssumptionId assumption) {
  if (std::ranges::find(graph.assumptions, assumption) == graph.assumptions.end())
    graph.assumptions.push_back(assumption);
}

void Editor::assume(const Assumptions& assumptions) {
  for (AssumptionId assumption : assumptions) assume(assumption);
}

Node Editor::make(Op op, Nodes values, const Parameters& parameters) {
  const Node node = graph.add(op, values, parameters);
  const Node simpler = fold_new(node);
  return simpler ? simpler : node;
}

Node Editor::fold_new(Node node) {
  const Folded folded = fold(*this, node);
  // The pass `fold` has more rules for checks.
  if (!folded.replacement && node.info().exits != Exits::Eager) graph.set_folded(node);
  if (!folded.replacement || !fold_at_construction(node, folded.rule)) return {};
  // Whoever loads a rule wants to watch it, so it gets a rewrite of its own even here.
  if (folded.is_loaded) {
    for (NodeId id = node.id() + 1; id < graph.id_limit(); ++id) claim(graph, id, graph.rewrites.size());
    graph.rewrites.push_back({pass_, folded.rule, node, node.position(), /*is_at_construction=*/true});
    note(node, "{}", folded.rule);
  }
  graph.remove(node);
  return folded.replacement;
}

bool Editor::fold_at_construction(Node node, std::string_view rule) {
  return is_permitted({pass_, rule, node, node.position(), /*is_at_construction=*/true});
}

Node Editor::box(Node value) {
  switch (value.rep()) {
    case Rep::Int32: return make(Op::BoxInt32, {value});
    case Rep::Float64: return make(Op::BoxFloat64, {value});
    case Rep::Bool: return make(Op::BoxBool, {value});
    default: return value;
  }
}

void Editor::remark(Node node, bool is_missed, fmt::string_view format, fmt::format_args values) {
  const WorkBudget::Scope uncounted(facts.work, false);
  listener_->remark(node, pass_, is_missed, fmt::vformat(format, values));
}

}  // namespace seafan
