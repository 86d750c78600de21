// How to rebuild interpreter frames from the values that optimized code has at an exit.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "backend/code.h"

namespace seafan {

class CompiledCode;

struct ExitValue {
  enum class Kind : uint8_t { Constant, Object, Tagged, Int32, Bool, Float64, RawFloat64, Int64, Uint64 };

  Kind kind;
  uint32_t index;  // a ConstantId, an index into the plan's objects, or else one into the exit's inputs
};

struct ExitPlan {
  struct Object {
    uint64_t header;
    std::vector<ExitValue> words;
    std::optional<Op> operation;  // if set, it is the BigInt or the string that this makes of the words
  };

  struct Frame {
    FunctionInfo* function;
    uint32_t bytecode_offset;
    Resumption resumption;
    std::vector<std::pair<int32_t, ExitValue>> registers;
  };

  std::vector<Object> objects;      // each after those that it holds
  std::vector<Frame> frames;        // the outermost first
  std::vector<ExitValue> operands;  // of the check, for Deoptimization::operands
  uint32_t input_count = 0;
};

// Why code leaves. Many causes may share one plan.
struct ExitCause {
  enum class Kind : uint8_t { Check, AfterCall, LoopEnd };

  Kind kind;
  OnThrow on_throw;
  uint32_t plan;
  Deoptimization report;
};

class ExitTable {
 public:
  // Gives the plan's index, and appends the nodes whose values the exit must supply.
  uint32_t add_plan(const CompiledCode& code, Node state, Nodes operands, std::vector<Node>& inputs);
  // `origin` is the node that reports name.
  uint32_t add_cause(const CompiledCode& code, Node node, NodeId origin, uint32_t plan);

  const ExitCause& cause(uint32_t index) const { return causes_[index]; }
  const ExitPlan& plan(uint32_t index) const { return plans_[index]; }

 private:
  std::deque<ExitPlan> plans_;  // the graph interpreter adds to these while others are in use
  std::deque<ExitCause> causes_;
};

}  // namespace seafan
