// What the code of every back end has in common: the heap addresses that it embeds, its generic operations, its exits
// and its call sites.
#pragma once

#include <map>
#include <vector>

#include "backend/code.h"
#include "backend/deopt/exit_plan.h"
#include "backend/operations.h"

namespace seafan {

// What all the code of one back end shares.
struct CodeEnvironment {
  BackendKind kind;
  Runtime& rt;
  DeoptListener& listener;
  Lowerer lowerer;
  const Processor* target;
  int64_t checks_until_forced_exit;            // for --stress-deopt
  const Value* megamorphic_entries = nullptr;  // set before the first graph that needs it is compiled
};

class CompiledCode : public Code {
 public:
  explicit CompiledCode(CodeEnvironment& environment) : environment(environment) { backend = environment.kind; }

  // Resolves every id that the graph uses, and gives the code its cell. After this nothing here reads the Linkage.
  static Foreign* link(std::unique_ptr<CompiledCode> code, Graph& graph, Linkage& linkage);

  Value value(ConstantId id) const { return constants_[static_cast<size_t>(id)].value; }
  Shape* shape(ShapeId id) const { return shapes_[static_cast<size_t>(id)].value.as<Shape>(); }
  FunctionInfo* function_info(FunctionId id) const { return functions_[static_cast<size_t>(id)]; }
  // Storing what has already survived a collection needs no write barrier.
  bool is_young(ConstantId id) const { return constants_[static_cast<size_t>(id)].is_young; }
  bool is_young(ShapeId id) const { return shapes_[static_cast<size_t>(id)].is_young; }
  // Of a LoadImmutable of a raw word from a constant, such as a typed array's data; else null.
  const uint64_t* known_word(Node load) const;
  // Of a generic op.
  const Operation& operation(NodeId node) const { return operations_.at(node); }
  // The header word of the cell that a VirtualObject describes.
  uint64_t header_of(Node allocation) const;

  // Gives the number by which visit_activations knows the place where `node` makes its call. 0 is the entry.
  uint32_t add_call_site(Node node);
  void visit_activations(uint32_t call_site, bool is_construct_call,
                         FunctionRef<void(const OptimizedActivation&)> visit) const;

  void invalidate() override { valid_mask = 0; }
  bool is_valid() const override { return valid_mask != 0; }
  void trace(Tracer& tracer) override;

  CodeEnvironment& environment;
  // All ones until the code is invalidated, so that one test after a call covers that and an exception.
  uint64_t valid_mask = ~uint64_t{0};
  ExitTable exits;

 private:
  struct Linked {
    Value value = Value::smi(0);
    bool is_young = false;
  };

  struct InlinedCall {
    FunctionInfo* function;
    Position call;
    bool is_construct_call;
  };

  void link_parameters(Node node, Linkage& linkage);
  void link_function(FunctionId id, Linkage& linkage);
  Linked linked(Value value) const;
  FeedbackSite feedback_site(const Site& site);
  void add_operation(Node node);
  void prepare_runtime_for(Node node);

  std::vector<Linked> constants_;
  std::vector<Linked> shapes_;
  std::vector<FunctionInfo*> functions_;
  std::vector<FeedbackVector*> own_feedback_;
  std::map<NodeId, uint64_t> known_words_;
  std::map<NodeId, Operation> operations_;
  std::vector<InlinedCall> inlinings_;
  std::vector<Position> call_sites_{{Position::kNotInlined, 0}};
};

}  // namespace seafan
