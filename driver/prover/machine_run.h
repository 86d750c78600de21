// Runs a lowered graph on solver terms, down all its paths at once.
#pragma once

#include <map>

#include "driver/prover/op_models.h"
#include "ir/graph.h"

namespace seafan::prover {

struct MachineInput {
  Datum value;
  Integer header;  // decides whatever a cell's class leaves open of its kind and flags
};

// Gives the second input of `last`, an ExitUnless that ends the graph. It is defined if each load reads a cell that has
// the field. Empty if a node has no model, as one in a loop has not.
std::optional<Behavior> run_machine_graph(Graph& graph, const std::map<Node, MachineInput>& inputs, Node last);

}  // namespace seafan::prover
