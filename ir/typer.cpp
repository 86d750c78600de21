#include "ir/typer.h"

#include "ir/values.h"

namespace seafan {
namespace {

// Keeps a switch of many cases from making each query slow.
constexpr size_t kMaxConditionsOnOneValue = 24;
constexpr size_t kMaxPreciseRounds = 24;

bool is_loop_phi(Node node) { return node.is(Op::Phi) && node.control().is(Op::Loop); }

// A bound that has moved goes straight to its limit, so that loops settle in a few rounds.
Type widen(const Type& before, Type after, bool is_last_chance) {
  const Range limit = is_last_chance && after.mask != TypeMask::Smi ? Range::all() : Range::int32();
  if (after.range.min < before.range.min) after.range.min = after.range.min >= limit.min ? limit.min : -HUGE_VAL;
  if (after.range.max > before.range.max) after.range.max = after.range.max <= limit.max ? limit.max : HUGE_VAL;
  return after;
}

Range without_end(Range range, Range point) {
  if (point.min != point.max) return range;
  return {range.min + (range.min == point.min), range.max - (range.max == point.min)};
}

}  // namespace

std::optional<Ordering> as_ordering(Node test, bool outcome) {
  if (test.is(Op::Not)) return as_ordering(test.value(), !outcome);
  if (!test.is(Op::Int32LessThan) && !test.is(Op::Int32LessThanOrEqual)) return std::nullopt;
  const bool is_strict = test.is(Op::Int32LessThan);
  return outcome ? Ordering{test.left(), test.right(), is_strict} : Ordering{test.right(), test.left(), !is_strict};
}

Typer::Typer(Graph& graph, const ControlFlow& flow)
    : flow_(flow), id_limit_(graph.id_limit()), types_(graph), change_counts_(graph), conditions_(graph) {
  collect_conditions();
  std::vector<Node> values = inputs_first_order(graph, flow);
  std::erase_if(values, [](Node node) { return node.rep() == Rep::None || node.rep() == Rep::State; });
  size_t rounds = 0;
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    // A loop that hands a value on from variable to variable would take a round for each.
    if (++rounds == kMaxPreciseRounds) {
      for (Node node : values) {
        if (is_loop_phi(node)) types_[node] = Type::of(known_type(node));
      }
    }
    graph.facts.work.spend(values.size());
    for (Node node : values) has_changed |= update(node);
    if (flow.loops().empty()) return;
  }
  // One more round from a fixpoint is still sound, and wins back what widening lost.
  for (Node node : values) {
    if (is_loop_phi(node)) {
      types_[node] = type_of_phi(node);
    } else {
      update(node);
    }
  }
}

void Typer::collect_conditions() {
  for (const Block* block : flow_.blocks()) {
    if (!block->head.is(Op::IfTrue) && !block->head.is(Op::IfFalse)) continue;
    Condition condition{block, block->head.control().value(), block->head.is(Op::IfTrue)};
    while (condition.test.is(Op::Not)) condition = {block, condition.test.value(), !condition.outcome};
    if (condition.test.info().placement != Placement::Pure) continue;
    for (size_t i = 0; i < condition.test.value_count(); ++i) {
      const Node tested = unrefined(condition.test.value(i));
      if (tested.input_count() == 0 && !tested.is(Op::Parameter)) continue;
      if (conditions_[tested].size() < kMaxConditionsOnOneValue) conditions_[tested].push_back(condition);
    }
  }
}

// True if a loop's Phi has grown, so that another round is needed.
bool Typer::update(Node node) {
  if (!node.is(Op::Phi)) {
    const Block* block = flow_.block_of(node);
    types_[node] = type_of_result(
        node, [&](size_t index) { return block ? type_in(node.value(index), *block) : type(node.value(index)); });
    return false;
  }
  if (!is_loop_phi(node)) {
    types_[node] = type_of_phi(node);
    return false;
  }
  const Type before = types_[node], after = before | type_of_phi(node);
  if (after == before) return false;
  constexpr uint8_t kPatientChanges = 3;
  types_[node] = before.range.is_empty() ? after : widen(before, after, change_counts_[node] >= kPatientChanges);
  ++change_counts_[node];
  return true;
}

Type Typer::type_of_phi(Node phi) const {
  Type all;
  const Block& block = *flow_.block_of(phi);
  for (size_t i = 0; i < phi.value_count(); ++i) all = all | type_in(phi.value(i), *block.predecessors[i]);
  return all;
}

Type Typer::type(Node node) const { return node.id() < id_limit_ ? types_[node] : Type::of(known_type(node)); }

Type Typer::type_in(Node node, const Block& block) const {
  Type narrowed = type(node);
  const Node value = unrefined(node);
  for (const auto& [where, test, outcome] : conditions_[value]) {
    if (!where->dominates(block) || test.is_removed()) continue;
    const bool is_left = unrefined(test.left()) == value;
    const auto other = [&, test = test] { return type(test.value(is_left)); };
    const auto keep = [&](Range range) { narrowed = Type::of_int32(narrowed.range & range); };
    if (const auto order = as_ordering(test, outcome)) {
      if (unrefined(order->low) == value) keep({-HUGE_VAL, type(order->high).range.max - order->is_strict});
      if (unrefined(order->high) == value) keep({type(order->low).range.min + order->is_strict, HUGE_VAL});
    } else if (test.is(Op::Int32Equal)) {
      keep(outcome ? other().range : without_end(narrowed.range, other().range));
    } else if (test.is(Op::Uint32LessThan) && outcome && is_left && other().range.min >= 0) {
      keep({0, other().range.max - 1});
    } else if (test.is(Op::IsType)) {
      narrowed = narrowed & (outcome ? test.mask() : ~test.mask());
    } else if (test.is(Op::IsTruthy) && outcome) {
      narrowed = narrowed & ~TypeMask::Nullish;
    } else if (test.is(Op::SameWord) && is_within(other().mask, TypeMask::Nullish | TypeMask::Hole) &&
               other().constant != ConstantId::None) {
      narrowed = narrowed & (outcome ? other().mask : ~other().mask);
    }
  }
  return narrowed;
}

std::vector<Ordering> Typer::orderings_in(Node node, const Block& block) const {
  std::vector<Ordering> orderings;
  for (const auto& [where, test, outcome] : conditions_[unrefined(node)]) {
    if (!where->dominates(block) || test.is_removed()) continue;
    if (const auto order = as_ordering(test, outcome)) orderings.push_back(*order);
  }
  return orderings;
}

}  // namespace seafan
