// Code that is just a scheduled graph, and the interpreter that runs it.
#pragma once

#include <memory>

#include "backend/compiled_code.h"
#include "ir/schedule.h"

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

class GraphCode final : public CompiledCode {
 public:
  // What is worked out once for each node.
  struct Step {
    uint32_t slot = 0;  // where its value is kept; slot 0 takes what has none
    uint32_t call_site = 0;
    const Operation* operation = nullptr;
    uint64_t* counter = nullptr;
    std::optional<uint32_t> plan;
    std::vector<Node> exit_inputs;
    std::optional<uint32_t> causes[2];  // unforced and forced
  };

  GraphCode(GraphEnvironment& environment, std::shared_ptr<Graph> graph);

  void number_steps(std::span<uint64_t* const> counters);
  Value run(const GraphEntry& entry);

  Entry entry() const override;
  Value enter_loop(Runtime& rt, Frame& frame) override;
  void publish() override;

  const std::shared_ptr<Graph> graph;
  const Schedule schedule;
  NodeMap<Step> steps;
  uint32_t slot_count = 1;
};

}  // namespace seafan
