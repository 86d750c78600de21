// Takes one function or loop from bytecode to code: lifting and the passes here, the back end on its own thread.
#pragma once

#include <deque>

#include "driver/optimizer/compiler_thread.h"
#include "driver/optimizer/observers.h"
#include "driver/workbench/pipeline_setup.h"

namespace seafan {

// A loop, as its JumpLoop describes it.
struct LoopPlace {
  uint32_t header_offset;
  uint32_t slot;
};

struct CompileOrder {
  JSFunction* closure;
  std::optional<LoopPlace> loop;
  std::string_view reason;
  bool is_generic = false;
  bool is_concurrent = false;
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
  // Hands the consumer what the compiler thread has finished.
  void deliver_finished();
  void finish_all();
  uint32_t next_id() const { return next_id_; }
  size_t pending_count() const { return pending_.size(); }

  // What the passes make of a function now; null if the work budget ran out.
  std::shared_ptr<Graph> optimized_graph(JSFunction* closure);
  Backend& backend() { return *backend_; }

 private:
  class Task;

  std::unique_ptr<Task> optimize(const CompileOrder& order);
  void deliver(Task& task);

  Runtime& rt_;
  const Observers& observers_;
  CodeConsumer& consumer_;
  const PipelineSetup setup_;
  const std::unique_ptr<Backend> backend_;
  uint32_t next_id_ = 0;
  std::deque<std::unique_ptr<Task>> pending_;
  CompilerThread thread_;  // last, so that it stops before its tasks go
};

}  // namespace seafan
