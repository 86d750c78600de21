// One frame of a captured stack trace: as a line of `stack`, and as the object that Error.prepareStackTrace gets.
#pragma once

#include <string>

#include "runtime/operations/stack_trace.h"

namespace seafan {

struct CallSite {
  Activation activation;
  // Optimized code keeps neither of these, so for its frames both are the hole.
  Value closure;
  Value receiver;
  bool is_async = false;       // it is not on the stack, but waits for the frames above it
  bool is_plain_call = false;  // its caller's source gives it no receiver
};

// A suspended async function or generator at one of its suspend ids, or Promise.all or its kin at an index.
struct Waiter {
  JSFunction* function;
  uint32_t place;
};

// Shows what waits for the running job, from the nearest on, until `visit` returns false. language/ defines it.
void visit_waiters(Runtime& rt, FunctionRef<bool(Waiter)> visit);

// What follows "at ".
std::string call_site_text(const CallSite& site);

// `follows_strict_code` says that a frame above it was strict, which hides its receiver and function, as in V8.
Value make_call_site_object(Runtime& rt, const CallSite& site, bool follows_strict_code);

}  // namespace seafan
