// Builds control chains: the one place that wires control and frame states.
#pragma once

#include <vector>

#include "ir/editor.h"

namespace seafan {

// Paths that meet, each bringing the same number of values.
class Join {
 private:
  friend class Builder;
  std::vector<Node> controls_;
  std::vector<Node> values_;  // those of one path after those of another
};

class Builder {
 public:
  // Appends to `control`, which nothing follows yet.
  Builder(Editor& edit, Node control) : edit(edit), control_(control) {}

  Editor& edit;
  // Given to the nodes that need them.
  Node state_before;
  Node state_after;
  OnThrow on_throw = OnThrow::Propagate;

  // Null after a tail, a jump, a branch that cannot be taken or a check that cannot pass. Nodes added then are dropped
  // at the next sweep.
  Node control() const { return control_; }
  void set_control(Node control) { control_ = control; }

  // A node of any placement but Head and Phi, folded on construction. Under OnThrow::Catch, one that can throw is
  // followed by its test, and the throwing path goes to `thrown`.
  Node add(Op op, Nodes values = {}, const Parameters& parameters = {});
  Node load(Node cell, const Field& field) { return add(Op::LoadField, {cell}, {edit.facts.field(field)}); }
  Node load_immutable(Node cell, const Field& field) {
    return add(Op::LoadImmutable, {cell}, {edit.facts.field(field)});
  }
  void store(Node cell, const Field& field, Node value) {
    add(Op::StoreField, {cell, value}, {edit.facts.field(field)});
  }
  Node refine(Node value, TypeMask mask);
  // For an Int32.
  Node refine(Node value, int32_t min, int32_t max);
  // For an index that is known here to be within that length, in place of a CheckBounds.
  Node refine_bounds(Node index, Node length) { return add(Op::RefineBounds, {index, length}); }

  // Goes on where the condition holds, and returns the control for where it does not.
  Node branch(Node condition, Likelihood likelihood = Likelihood::Unknown);
  void jump(Join& join, Nodes values = {});
  // Goes on at the join, and returns its values: Phis where the paths differ. Empty if no path reached it.
  std::vector<Node> bind(Join& join);

  Join thrown;

 private:
  Node control_;
};

// Replaces one fixed node by whatever is built, with that node's frame states and its way of handling exceptions.
// Make one only after Editor::rewrite has agreed, and always finish it.
class Splice : public Builder {
 public:
  Splice(Editor& edit, Node node);

  // `result` may be null if the node's value is unused, or no path gets here.
  void finish(Node result);
  // Finishes with the one value of `join`.
  void finish(Join& join);

 private:
  Node node_;
};

}  // namespace seafan
