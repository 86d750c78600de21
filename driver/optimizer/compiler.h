// Takes one function or loop from bytecode to code. Lifting and the passes that ask much of the heap run on the
// JavaScript thread. The rest runs on the thread of its back end, and comes back in between to be linked.
#pragma once

#include <deque>

#include "driver/optimizer/compile_order.h"
#include "driver/optimizer/compiler_thread.h"
#include "driver/optimizer/observers.h"
#include "driver/workbench/pipeline_setup.h"

namespace seafan {

class CompileTask;

class CodeConsumer : public DeoptListener {
 public:
  // The code may have been invalidated already.
  virtual void code_is_ready(Code& code, std::optional<LoopPlace> loop) = 0;
  // No code will come.
  virtual void work_budget_ran_out(FunctionInfo* function, bool is_loop) = 0;

 protected:
  ~CodeConsumer() = default;
};

class Compiler {
 public:
  Compiler(Runtime& rt, const Observers& observers, CodeConsumer& consumer);
  ~Compiler();

  // Unless the order is concurrent, the consumer has the outcome when this returns.
  void compile(const CompileOrder& order);
  // At once, and unknown to the consumer. Gives the cell of valid code, or null.
  Foreign* compile_continuation(const CompileOrder& order);
  // Does what the compiler threads are waiting for, and hands the consumer what they have finished.
  void deliver_finished();
  void finish_all();
  uint32_t next_id() const { return next_id_; }
  size_t pending_count(BackendKind backend) { return lane_of(backend).pending.size(); }

  // What the passes make of a function now; null if the work budget ran out.
  std::shared_ptr<Graph> optimized_graph(JSFunction* closure);
  void visit_activations(const void* return_address, const void* frame_pointer,
                         FunctionRef<void(const OptimizedActivation&)> visit);

 private:
  // A back end with its queue. Fast code never waits for LLVM.
  struct Lane {
    std::unique_ptr<Backend> backend;
    Pipeline early_passes;
    Pipeline late_passes;
    std::deque<std::unique_ptr<CompileTask>> pending;
    CompilerThread thread;  // last, so that it stops before its tasks go
  };

  Lane& lane_of(BackendKind backend) { return lanes_[backend == BackendKind::Fast]; }
  std::unique_ptr<CompileTask> optimize(const CompileOrder& order);
  void start_beside(const CompileOrder& order);
  // Takes a task whose passes have run through its back end.
  void generate(std::unique_ptr<CompileTask> task);
  void deliver(CompileTask& task);

  Runtime& rt_;
  const Observers& observers_;
  CodeConsumer& consumer_;
  const PipelineSetup setup_;
  uint32_t next_id_ = 0;
  Lane lanes_[2];
};

}  // namespace seafan
