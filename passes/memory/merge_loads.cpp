// Replaces a load by a Phi, where every path to it has stored or loaded the same word.
//
//                                            %first = LoadField<@count> %p
//   loop: %n = LoadField<@count> %p    =>    loop: %n = Phi %first, %more
//         StoreField<@count> %p, %more             StoreField<@count> %p, %more
//
// So a field, captured variable or global that a loop updates stays in a register, and unbox-phis can drop its checks.
// Sound because the walk back from the load gives up at anything that may write the word, and because a load is safe
// wherever its input is ready. Runs after hoist-invariants, which makes that input invariant. It keeps every store, and
// leaves elements, lengths and backing stores: a Phi would hide what their loads prove.
#include <map>
#include <set>
#include <tuple>

#include "ir/values.h"
#include "passes/loops/loop_entry.h"
#include "passes/pipeline.h"

namespace seafan {
namespace {

// Of the search for one load. It keeps the pass linear.
constexpr int kMostSteps = 300;

bool is_join(Node node) { return node.is(Op::Merge) || node.is(Op::Loop); }

bool loads_variable(Node node) {
  if (!node.is(Op::LoadField)) return false;
  const Field::Space space = node.field().space;
  return space == Field::Space::Property || space == Field::Space::ContextSlot || space == Field::Space::Global;
}

// What the cell is on one way into the join.
Node arriving(Node cell, Node join, size_t edge) {
  return cell.is(Op::Phi) && cell.control() == join ? unrefined(cell.value(edge)) : cell;
}

class LoadMerging {
 public:
  explicit LoadMerging(Editor& edit) : edit_(edit), flow_(edit.control_flow()) {}

  void run() {
    for (const Block* block : flow_.blocks()) {
      for (Node node : block->nodes) {
        if (!block->is_cold && loads_variable(node)) pending_.emplace_back(node, block);
      }
    }
    // The loads that are put ahead of loops have their turn too.
    for (size_t i = 0; i < pending_.size(); ++i) {
      std::tie(load_, block_) = pending_[i];
      steps_left_ = kMostSteps;
      searched_.clear();
      const Node cell = unrefined(load_.value());
      if (is_known_after(load_.control(), cell) && edit_.rewrite(load_, "load-through-phis"))
        edit_.forward(load_, value_after(load_.control(), cell));
    }
  }

 private:
  // A word where paths meet: the join, the cell and the field.
  using Word = std::tuple<Node, Node, FieldId>;

  // The nearest join, or node that tells what the word holds. Null if something that may change it is nearer.
  Node nearest_source(Node from, Node cell) {
    for (Node node = from; !node.is(Op::Start); node = node.control()) {
      edit_.facts.work.spend(1);
      if (--steps_left_ < 0) return {};
      if (is_join(node)) return node;
      if (node == cell && node.is(Op::Allocate))
        return word_index(load_.field().offset) < node.value_count() ? node : Node();
      if (node.is(Op::LoadField) || node.is(Op::StoreField)) {
        if (!may_alias(node.field(), load_.field())) continue;
        if (unrefined(node.value()) == cell) return node;
      }
      if (node.writes() & load_.reads()) return {};
    }
    return {};
  }

  Node value_told_by(Node source) const {
    if (source.is(Op::Allocate)) return source.value(word_index(load_.field().offset));
    return source.is(Op::StoreField) ? source.right() : source;
  }

  // On the way into a loop around the load, the word is loaded anew.
  bool is_entry_to_own_loop(Node join, size_t edge) const {
    return edge == 0 && join.is(Op::Loop) && flow_.block_of(join)->loop->contains(*block_);
  }

  // A join that is met again counts as known: if it is not, the whole search fails.
  bool is_known_after(Node control, Node cell) {
    const Node source = nearest_source(control, cell);
    if (!source) return false;
    if (!is_join(source)) return value_told_by(source).rep() == load_.rep();
    const Word word{source, cell, load_.field_id()};
    if (phis_.contains(word) || !searched_.insert(word).second) return true;
    if (source.is(Op::Loop)) {
      // In another iteration the same node may be another cell.
      Invariance invariance(flow_, *flow_.block_of(source)->loop);
      if (!invariance.holds_for(is_entry_to_own_loop(source, 0) ? load_.value() : cell)) return false;
    }
    for (size_t edge = 0; edge < source.control_count(); ++edge) {
      if (!is_entry_to_own_loop(source, edge) && !is_known_after(source.control(edge), arriving(cell, source, edge)))
        return false;
    }
    return true;
  }

  Node value_after(Node control, Node cell) {
    steps_left_ = kMostSteps;
    const Node source = nearest_source(control, cell);
    if (!is_join(source)) return value_told_by(source);
    Node& phi = phis_[{source, cell, load_.field_id()}];
    if (phi) return phi;
    phi = edit_.graph.add(Op::Phi, std::vector(source.control_count(), load_), {load_.rep()}, {}, {source});
    for (size_t edge = 0; edge < source.control_count(); ++edge) {
      const Node value = is_entry_to_own_loop(source, edge)
                             ? load_ahead_of(source)
                             : value_after(source.control(edge), arriving(cell, source, edge));
      edit_.graph.set_input(phi, edge, value);
    }
    return phi;
  }

  Node load_ahead_of(Node loop) {
    const Node first = edit_.graph.add(Op::LoadField, {load_.value()}, load_.parameters());
    place_before_loop(first, loop);
    pending_.emplace_back(first, flow_.block_of(loop)->loop->preheader());
    return first;
  }

  Editor& edit_;
  const ControlFlow& flow_;
  std::vector<std::pair<Node, const Block*>> pending_;
  std::map<Word, Node> phis_;
  // Of the load in hand.
  Node load_;
  const Block* block_ = nullptr;
  int steps_left_ = 0;
  std::set<Word> searched_;
};

}  // namespace

void merge_loads(Editor& edit) { LoadMerging(edit).run(); }

}  // namespace seafan
