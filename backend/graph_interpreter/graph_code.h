// Code that is just a lowered graph, laid out as a list of steps, and the interpreter that runs them.
#pragma once

#include <memory>

#include "backend/compiled_code.h"
#include "backend/machine_graph.h"
#include "ir/compute.h"
#include "ir/text/printer.h"

namespace seafan {

class GraphCode;

// One running graph, for stack traces.
struct GraphActivation {
  GraphActivation* caller;
  GraphCode* code;
  const void* frame_pointer;
  uint32_t call_site;
  bool is_construct_call;
};

struct GraphEnvironment : CodeEnvironment {
  GraphActivation* innermost = nullptr;
};

// What the Parameter nodes give.
struct GraphEntry {
  Value callee;
  Value receiver;
  Value new_target;
  Arguments arguments;
  const Frame* frame;  // under on-stack replacement; else null
};

// One node, with its values as indices of slots. A Phi step copies one slot, and a Merge or Loop step jumps.
struct Step {
  Op op;
  Width width = Width::Word;
  uint32_t result = 0;  // slot 0 takes what has none
  std::array<uint32_t, 3> inputs{};
  int32_t number = 0;  // an access's offset; a call's site; the block that a jump, or a Branch that fails, goes to
  Node node;
};

class GraphCode final : public CompiledCode {
 public:
  GraphCode(GraphEnvironment& environment, std::shared_ptr<Graph> graph)
      : CompiledCode(environment), typed_(std::move(graph)) {}

  void lay_out(const CodeJob& job);
  Value run(const GraphEntry& entry);

  Entry entry() const override;
  Value enter_loop(Runtime& rt, Frame& frame) override;
  void publish() override;
  std::string disassembly() const override { return print_ir(lowered->graph()); }

  std::optional<MachineGraph> lowered;
  std::vector<Step> steps;
  std::vector<uint32_t> block_starts;
  std::vector<uint32_t> slots;      // by node id
  std::vector<Bits> initial_slots;  // with the constants

  // Made when it is first taken.
  struct Exit {
    uint32_t cause;
    std::vector<Node> inputs;
  };
  std::map<Node, Exit> taken_exits;

 private:
  void assign_slots();
  void add_step(Node node, const Block& block);
  void add_jump(const Block& from);

  const std::shared_ptr<Graph> typed_;  // it keeps the Facts
};

std::unique_ptr<Backend> make_graph_backend(const CodeEnvironment& environment);

}  // namespace seafan
