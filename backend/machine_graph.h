// A lowered graph, with what its nodes need of the running program. It is all that a code generator sees.
#pragma once

#include <memory>
#include <optional>

#include "ir/machine.h"
#include "ir/schedule.h"

namespace seafan {

class CodeJob;
class CompiledCode;

// How a generic op is carried out: `function(self, a, b, c, list, count)`, by C's convention.
struct GenericCall {
  static constexpr size_t kMaxSingleInputs = 3;

  uintptr_t function;
  uintptr_t self;
  size_t single_count;       // of its inputs; the rest make the list
  bool takes_own_arguments;  // the list is the arguments of the running function instead
};

// What code does before its first node, besides filling its FrameRecord. Each function is `function(runtime, callee)`,
// and the code returns its result.
struct Prologue {
  uint64_t code_cell;
  bool keeps_new_target;
  uintptr_t without_new;  // 0, or what to call if new.target is undefined
  uintptr_t on_overflow;  // what code that makes calls must call if the stack is beyond Landmark::StackLimit
};

class MachineGraph final : public Target {
 public:
  // Lowers the graph, or a copy if the job keeps it. Like all here, it reads nothing of the heap.
  MachineGraph(CompiledCode& code, Graph& typed, const CodeJob& job);

  Graph& graph() const { return *graph_; }
  const Schedule& schedule() const { return *schedule_; }
  // The node of the given graph that a node stands for.
  NodeId origin(Node node) const;
  // Of a constant of any representation. An Int32 is sign-extended.
  uint64_t bits_of(Node constant) const;
  uintptr_t address_of(Helper helper) const;
  GenericCall generic_call(Node node) const;
  Prologue prologue() const;

  // The number for FrameRecord::call_site.
  uint32_t add_call_site(Node call);
  // Nodes with the same key can share a plan.
  Node exit_key(Node node) const;
  // Gives its index, and appends the nodes whose values the exit must supply.
  uint32_t add_exit_plan(Node node, std::vector<Node>& inputs);
  uint32_t add_exit_cause(Node node, uint32_t plan);

  uint64_t bits_of(ConstantId constant) const override;
  uint64_t address_of(Landmark landmark, int32_t index = 0) const override;
  uint64_t address_of(ShapeId shape) const override;
  uint32_t number_of(ShapeId shape) const override;
  uint64_t cell_of(FunctionId function) const override;
  bool is_young(ConstantId constant) const override;
  bool is_young(ShapeId shape) const override;
  std::optional<uint64_t> known_word(Node load) const override;

  const Convention convention;
  const uint32_t parameter_count;
  const uint32_t code_id;
  const bool is_verified;  // by --verify-ir

 private:
  CompiledCode& code_;
  const NodeId first_new_id_;
  const std::unique_ptr<Graph> copy_;
  Graph* const graph_;
  std::optional<Schedule> schedule_;
};

}  // namespace seafan
