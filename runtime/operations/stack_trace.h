// The JavaScript call stack, the same in every tier, and the `stack` property that shows it.
#pragma once

#include <string>

#include "runtime/objects/function.h"
#include "runtime/runtime.h"
#include "support/source.h"

namespace seafan {

struct Frame;

// One running function.
struct Activation {
  FunctionInfo* function;
  uint32_t bytecode_offset;  // 0 for a native function
  bool is_construct_call;
  bool is_optimized = false;
  bool is_inlined = false;
  const Frame* frame = nullptr;  // null for a native function, and for optimized code other than a loop's
};

// Whether it has run, and is the program's rather than a builtin.
bool is_user_code(const FunctionInfo* function);
bool is_strict_code(const FunctionInfo* function);
// For an activation of user code.
SourceOffset source_offset(const Activation& activation);

// Shows them from the innermost out, native and builtin ones included, until `visit` returns false.
void visit_stack(Runtime& rt, FunctionRef<bool(const Activation&)> visit);
// The innermost one, if it runs bytecode: for an intrinsic, its caller. Otherwise `function` is null.
Activation calling_bytecode(Runtime& rt);

// Gives `error`, an ordinary extensible object, its `stack`: its present name and message, then up to
// Error.stackTraceLimit frames. If `skip_through` is a function, its innermost call and all above it are left out:
// an error's constructor passes new.target, or else itself. The text is put together when it is first read.
void capture_stack_trace(Runtime& rt, JSObject* error, Value skip_through = Value::undefined());

// The value that Error.prepareStackTrace starts with: (error, call sites).
Value default_prepare_stack_trace(Runtime& rt, const NativeCall& call);

// "name: message", as Error.prototype.toString gives it.
Maybe<String*> error_to_string(Runtime& rt, JSObject* error);
// The same, read without running JavaScript.
std::string error_heading(Runtime& rt, JSObject* error);

// Remembers where `exception` is being thrown.
void note_throw(Runtime& rt, Value exception);
// The file, line and caret of that place, or else of where the error was made; empty if neither is known.
std::string throw_excerpt(Runtime& rt, Value exception);

}  // namespace seafan
