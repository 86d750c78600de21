// What a back end makes of a graph, and what it needs from whoever runs it.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "backend/listings.h"
#include "ir/machine.h"
#include "runtime/objects/frame.h"
#include "runtime/tiering.h"

namespace seafan {

struct Flags;
struct Processor;

enum class BackendKind : uint8_t { Graph, Fast, Llvm };

// As --backend has it.
std::string_view name_of(BackendKind kind);
// The one that makes the best code, of those that --backend allows and this build has.
BackendKind top_backend(const Flags& flags);

// The heap's side of a compilation's Facts. The main thread asks; nothing here is read by the compiler thread.
class Linkage {
 public:
  virtual ~Linkage() = default;

  virtual Value value(ConstantId id) = 0;
  virtual Shape* shape(ShapeId id) = 0;
  virtual FunctionInfo* function(FunctionId id) = 0;
};

// One exit from optimized code.
struct Deoptimization {
  DeoptReason reason;
  bool is_lazy = false;
  bool is_hoisted = false;
  bool is_forced = false;  // by --stress-deopt, so no guess was wrong
  NodeId check = 0;
  // Where the guess was made, which may be later than where the interpreter resumes.
  FunctionInfo* function = nullptr;
  uint32_t bytecode_offset = 0;
  // The first two value inputs of the check, boxed, if CodeJob::reports_operands; the hole for one that it lacks.
  Value operands[2] = {Value::hole(), Value::hole()};
  bool keeps_code = false;  // as the FailureResponse said
};

class Code;
struct ExitState;

struct FailureResponse {
  bool keeps_code = false;
  Foreign* continuation = nullptr;  // code that takes the innermost frame in place of the interpreter
};

class DeoptListener {
 public:
  // If so, check_failed hears of each eager exit from valid code, before `deoptimized` does.
  virtual bool answers_failed_checks() const { return false; }
  virtual FailureResponse check_failed(Code& code, const Deoptimization& exit, const ExitState& state) { return {}; }
  // Before the frames run. Not called for ExitLoop.
  virtual void deoptimized(Code& code, const Deoptimization& exit) = 0;
  // In place of that, where a CheckHeat has spent Code::heat_budget. The closure is the one that runs the code.
  virtual void code_is_hot(Code& code, JSFunction* closure) {}

 protected:
  ~DeoptListener() = default;
};

// The payload of a Foreign cell, and destroyed with it. It keeps its constants, shapes and functions alive.
// A frame that runs it keeps the cell alive.
class Code : public Payload {
 public:
  // Of a whole function, once it is ready.
  virtual Entry entry() const = 0;
  // Of on-stack replacement. The result is that of Tiering::loop_is_hot.
  virtual Value enter_loop(Runtime& rt, Frame& frame) = 0;
  // Before it first runs. Lets optimized callers reach a whole function's code directly, until it is invalidated.
  virtual void publish() = 0;
  // Frames that are running it leave when their current call returns. Allocates nothing.
  virtual void invalidate() = 0;
  virtual bool is_valid() const = 0;
  // For %DisassembleFunction.
  virtual std::string disassembly() const = 0;

  Foreign* cell = nullptr;
  FunctionInfo* function = nullptr;
  uint32_t id = 0;
  BackendKind backend = BackendKind::Graph;
  bool is_loop = false;             // it is entered by enter_loop
  bool is_continuation = false;     // and is the rest of a call, from a failed check on
  int32_t heat_budget = INT32_MAX;  // in bytes of bytecode
};

// A graph on its way to being Code.
class CodeJob {
 public:
  virtual ~CodeJob() = default;

  // The slow part, on any one thread at a time. It reads the graph and its Facts, and never the heap.
  virtual void compile() = 0;
  // Then, on the main thread: makes the code executable, or else invalid.
  virtual void finish() {}
  // The cell whose payload is the Code. The owner of the job keeps it alive from the start.
  virtual Foreign* code() const = 0;

  Listings listings;
  bool reports_operands = false;
  bool keeps_graph = true;  // else compile() lowers it in place, and only its inlinings and positions stay
  // Empty, or by node id: null, or a counter that outlives the code and goes up just before the node runs.
  std::vector<uint64_t*> counters;
  uintptr_t code_address = 0;
  size_t code_size = 0;
};

class Backend {
 public:
  virtual ~Backend() = default;

  // On the main thread: resolves every address, and leaves the rest to the job. The job shares the graph, and with it
  // its Facts.
  virtual std::unique_ptr<CodeJob> prepare(std::shared_ptr<Graph> graph, Linkage& linkage) = 0;
  // Tiering::visit_activations.
  virtual void visit_activations(const void* return_address, const void* frame_pointer,
                                 FunctionRef<void(const OptimizedActivation&)> visit) = 0;
};

// With a target, native code is made only for its listings, and is never valid.
std::unique_ptr<Backend> make_backend(BackendKind kind, Runtime& rt, DeoptListener& listener, Lowerer lowerer,
                                      const Processor* target = nullptr);

}  // namespace seafan
