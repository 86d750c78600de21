// How traces, recordings and reports hear of what the optimizer does. Every call comes on the JavaScript thread.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "backend/code.h"
#include "frontend/lift/lift.h"
#include "runtime/baseline/baseline.h"

namespace seafan {

// One function or loop, from lifting until its code is installed or dropped.
struct Compilation {
  uint32_t id = 0;  // counts from 0; also the id of its Code
  FunctionInfo* function = nullptr;
  LiftRequest request;
  Facts* facts = nullptr;
  ProfileSource* profile = nullptr;
  Linkage* linkage = nullptr;
  std::shared_ptr<Graph> graph;  // null until it is lifted
  std::unique_ptr<CodeJob> job;  // null until the passes have run
  std::string_view reason;       // why it was started
  BackendKind backend = BackendKind::Llvm;
  bool is_concurrent = false;
  double passes_milliseconds = 0;   // with lifting
  double backend_milliseconds = 0;  // of CPU time
};

class Observer {
 public:
  virtual ~Observer() = default;

  // With the path that the command was given. Not called for an embedded engine.
  virtual void program_started(std::string_view path) {}
  // It has just got its bytecode, and has not run.
  virtual void function_prepared(JSFunction*) {}
  virtual void baseline_code_made(const BaselineListing&) {}

  // It is hot, but stays in the lower tiers. This is also how a compilation ends that is abandoned.
  virtual void optimization_refused(FunctionInfo*, std::string_view reason) {}
  // Before lifting.
  virtual void compilation_started(Compilation&) {}
  // Whether it must be told of each step as that is made, which keeps all the passes on the JavaScript thread. If no
  // observer must, permit may not be asked, and remarks and passes may be told of late, just before graph_finished.
  virtual bool follows_passes() const { return false; }
  // False forbids the rewrite. Those of lifting come before the compilation has its graph.
  virtual bool permit(Compilation&, const Rewrite&) { return true; }
  virtual bool wants_remarks() const { return false; }
  virtual void remark(Compilation&, Node node, std::string_view pass, bool is_missed, const std::string& text) {}
  // The first pass is "lift". False ends the pipeline, and the graph goes to the back end as it is.
  virtual bool pass_finished(Compilation&, std::string_view pass, size_t change_count, double milliseconds) {
    return true;
  }
  // The job is made and has not started: the time to ask for its listings, or that it keep the graph.
  virtual void graph_finished(Compilation&) {}
  // Not called for a compilation that is still under way at exit. Code is dropped if an assumption has failed already.
  virtual void code_finished(Compilation&, bool is_installed) {}

  // Installed code is lost at most once, by one of these two. Here a guess has failed.
  virtual void deoptimized(Code&, const Deoptimization&) {}
  // An assumption was revoked, or the program asked for it. Must not allocate in the JavaScript heap.
  virtual void invalidated(Code&, const char* reason) {}
  // A frame goes on in the interpreter, and no code is lost by it: the code stays, or is no longer valid.
  virtual void exited(Code&, const Deoptimization&) {}
  // Before any observer's run_finished.
  virtual void program_ended() {}
  // False if a report could not be written. The observer has said why, and the run fails.
  virtual bool run_finished() { return true; }
};

}  // namespace seafan
