// Takes one function or loop from bytecode to code: lifting, the passes and the fast back end here, LLVM on its own
// thread.
#pragma once

#include <deque>

#include "driver/optimizer/compiler_thread.h"
#include "driver/optimizer/function_state.h"
#include "driver/optimizer/observers.h"
#include "driver/workbench/pipeline_setup.h"

namespace seafan {

class LiveFacts;

// The rest of one call, from any bytecode on.
struct ContinuationOrder {
  uint32_t bytecode_offset;
  FunctionRef<void(Editor&, LiveFacts&)> specialize;  // the first pass
};

struct CompileOrder {
  JSFunction* closure;
  std::optional<LoopPlace> loop;
  std::string_view reason;
  BackendKind backend = BackendKind::Llvm;
  bool counts_heat = false;  // so that LLVM can take over
  bool is_generic = false;
  bool is_concurrent = false;
  const ContinuationOrder* continuation = nullptr;
  std::shared_ptr<Graph>* final_graph = nullptr;  // for one who wants to see it
};

class CodeConsumer : public DeoptListener {
 public:
  // The code may have been invalidated already.
  virtual void code_is_ready(Code& code, std::optional<LoopPlace> loop) = 0;

 protected:
  ~CodeConsumer() = default;
};

class Compiler {
 public:
  Compiler(Runtime& rt, const Observers& observers, CodeConsumer& consumer);
  ~Compiler();

  // Unless the order is concurrent, the consumer has the code when this returns. False if the work budget ran out,
  // and no code will come.
  bool compile(const CompileOrder& order);
  // At once, and unknown to the consumer. Gives the cell of valid code, or null.
  Foreign* compile_continuation(const CompileOrder& order);
  // Hands the consumer what the compiler thread has finished.
  void deliver_finished();
  void finish_all();
  uint32_t next_id() const { return next_id_; }
  size_t pending_count(BackendKind backend) { return lane_of(backend).pending.size(); }

  // What the passes make of a function now; null if the work budget ran out.
  std::shared_ptr<Graph> optimized_graph(JSFunction* closure);
  void visit_activations(const void* return_address, const void* frame_pointer,
                         FunctionRef<void(const OptimizedActivation&)> visit);

 private:
  class Task;

  // A back end with its queue. Fast code never waits for LLVM.
  struct Lane {
    std::unique_ptr<Backend> backend;
    std::deque<std::unique_ptr<Task>> pending;
    CompilerThread thread;  // last, so that it stops before its tasks go
  };

  Lane& lane_of(BackendKind backend) { return lanes_[backend == BackendKind::Fast]; }
  std::unique_ptr<Task> optimize(const CompileOrder& order);
  void deliver(Task& task);

  Runtime& rt_;
  const Observers& observers_;
  CodeConsumer& consumer_;
  const PipelineSetup setup_;
  uint32_t next_id_ = 0;
  Lane lanes_[2];
};

}  // namespace seafan
