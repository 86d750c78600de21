// What the optimizer remembers of one function. It is made when the function first gets hot, and dies with it.
#pragma once

#include <map>
#include <vector>

#include "ir/facts.h"
#include "runtime/objects/function.h"
#include "runtime/runtime.h"

namespace seafan {

// A loop, as its JumpLoop describes it.
struct LoopPlace {
  uint32_t header_offset;
  uint32_t slot;
};

struct FunctionState final : Payload {
  static FunctionState* find(const FunctionInfo* function) {
    return function->tiering->is_cell() ? &function->tiering->as<Foreign>()->as<FunctionState>() : nullptr;
  }
  static FunctionState& of(Runtime& rt, FunctionInfo* function) {
    if (!find(function)) {
      function->tiering.set(function,
                            rt.heap.allocate_foreign(std::make_unique<FunctionState>(), sizeof(FunctionState)));
    }
    return *find(function);
  }

  void trace(Tracer& tracer) override { tracer.visit_cell(code); }

  // Bytes of bytecode that it has run below the optimizer, since this was made.
  int64_t work(const FunctionInfo* function) const { return work_granted - function->budget; }

  Foreign* code = nullptr;                // of the whole function
  std::vector<LoopPlace> compiled_loops;  // the feedback word of each holds its code
  std::vector<uint32_t> watched_loops;    // their feedback words, from the innermost loop out
  std::map<uint32_t, Failures> failures;  // by bytecode offset
  // By bytecode offset and whether the check was hoisted: the id of the first code that knew of its last failure.
  std::map<std::pair<uint32_t, bool>, uint32_t> first_informed_code;

  int64_t work_granted = 0;        // the sum of its budgets
  uint32_t ticks = 0;              // budgets spent since it last lost its code
  uint32_t ticks_in_one_call = 0;  // the latest of those, as far back as no new call began
  uint32_t calls_at_last_tick = 0;
  uint32_t deopt_count = 0;
  uint32_t growth_count = 0;  // those of them for which fast code only met what had never run
  uint32_t tolerated_exits = 0;
  bool is_compiling = false;
  bool is_compiling_loop = false;
  bool is_marked = false;           // by %OptimizeFunctionOnNextCall
  bool is_marked_for_fast = false;  // by %OptimizeMaglevOnNextCall, as well
  bool is_loop_marked = false;      // by %OptimizeOsr
  bool was_forced = false;          // its latest code was asked for, rather than hot
  bool stays_interpreted = false;
  bool is_never_inlined = false;
  bool keeps_frames = false;  // see TieringRequest
};

}  // namespace seafan
