// What the runtime tells, and asks of, whoever optimizes its code.
#pragma once

#include <cstdint>
#include <string>

#include "runtime/objects/function.h"
#include "support/function_ref.h"

namespace seafan {

struct Frame;

// One function's activation within a frame of optimized code, where several may be inlined.
struct OptimizedActivation {
  FunctionInfo* function;
  uint32_t bytecode_offset;
  bool is_construct_call;
  bool is_inlined;
  bool is_loop;  // it goes on with the Frame that entered this code
};

// What a program asks for through natives. With KeepFrames, which a stack trace asks for, every later call of the
// function has a Frame: its loops are optimized, but it is neither compiled whole nor inlined.
enum class TieringRequest : uint8_t {
  OptimizeOnNextCall,
  OptimizeQuicklyOnNextCall,
  OptimizeLoop,
  NeverOptimize,
  Deoptimize,
  KeepFrames
};

struct TieringStatus {
  bool is_optimized = false;
  bool is_marked = false;
  bool is_compiling = false;
  bool is_below_top_tier = false;  // its optimized code is the fast back end's, and LLVM may yet take over
};

class Tiering {
 public:
  virtual ~Tiering() = default;

  // The function has just got its bytecode and feedback, and has not run. Sets its budget; may change its entry.
  virtual void function_prepared(JSFunction* function) = 0;
  // On entry, the function's budget was spent. Refills it; the interpreter then calls the entry afresh.
  virtual void function_is_hot(JSFunction* function) = 0;
  // At the JumpLoop at frame.pc, the budget was spent or the loop's feedback word is not Smi 0. Returns the function's
  // result or exception; or kLoopExit, with frame.pc and frame.accumulator saying where to go on. If that
  // accumulator is the exception sentinel, the bytecode at frame.pc has thrown.
  virtual Value loop_is_hot(Frame& frame) = 0;

  // A Watchpoint that `code` depends on was revoked. Allocates nothing.
  virtual void invalidate(Cell* code, const char* reason) = 0;

  // For a function that has bytecode.
  virtual void request(TieringRequest request, FunctionInfo* function) = 0;
  virtual TieringStatus status(const FunctionInfo* function) = 0;
  // Empty if it has no optimized code.
  virtual std::string disassembly(const FunctionInfo* function) = 0;
  // Waits for the compiler thread, and installs what it made.
  virtual void finish_compilations() = 0;

  // If `return_address` lies in optimized code, whose frame pointer is `frame_pointer`, shows its activations from the
  // innermost out.
  virtual void visit_activations(const void* return_address, const void* frame_pointer,
                                 FunctionRef<void(const OptimizedActivation&)> visit) = 0;
};

}  // namespace seafan
