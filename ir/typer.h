// Infers a Type for every value, to a fixpoint over loops. It is an analysis: the graph stores no types.
#pragma once

#include <vector>

#include "ir/control_flow.h"
#include "ir/type.h"
#include "support/function_ref.h"

namespace seafan {

// The type of a node other than a Phi, given those of its value inputs.
Type type_of_result(Node node, FunctionRef<Type(size_t index)> input_type);

// A comparison of two int32 values that holds: low < high, or low <= high.
struct Ordering {
  Node low;
  Node high;
  bool is_strict;
};

// What a test with that outcome says, if it is such a comparison.
std::optional<Ordering> as_ordering(Node test, bool outcome);

class Typer {
 public:
  Typer(Graph& graph, const ControlFlow& flow);

  // Wherever the node is computed. Every value is possible for a node made later.
  Type type(Node node) const;
  // Narrowed by the branches that lead to the block. A rewrite that relies on this leaves a Refine there.
  Type type_in(Node node, const Block& block) const;
  // What those branches say of an int32 value.
  std::vector<Ordering> orderings_in(Node node, const Block& block) const;

 private:
  struct Condition {
    const Block* block;  // it holds in what this dominates
    Node test;
    bool outcome;
  };

  void collect_conditions();
  bool update(Node node);
  Type type_of_phi(Node phi) const;

  const ControlFlow& flow_;
  NodeId id_limit_;
  NodeMap<Type> types_;
  NodeMap<uint8_t> change_counts_;
  NodeMap<std::vector<Condition>> conditions_;  // by the unrefined values that they test
};

}  // namespace seafan
