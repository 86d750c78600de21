// For a plugin that adds an op. docs/plugin-ops.md describes it.
#pragma once

#include <string_view>
#include <vector>

#include "passes/lower/machine_builder.h"
#include "support/tagging.h"

namespace seafan {

using lowering::Label;
using lowering::MachineBuilder;

// A row of the op table, as ir/ops.def explains it, and the lowering that is the op's meaning.
struct OpDefinition {
  std::string_view name;
  std::string_view meaning;
  Placement placement = Placement::Pure;  // or Fixed, or Read
  Rep result = Rep::None;
  std::vector<Rep> inputs = {};
  std::vector<Need> needs = {};  // of the first inputs; the verifier proves them
  std::vector<ParameterName> parameters = {};
  AliasSet reads = alias::None;
  AliasSet writes = alias::None;
  bool is_check = false;  // it has a frame state, and may leave by MachineBuilder::exit_unless before it writes
  // Builds machine ops, and gives the result. It runs on a compiler thread.
  Node (*lower)(MachineBuilder& build, Node node) = nullptr;
};

}  // namespace seafan
