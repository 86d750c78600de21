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
};

// What follows "at ".
std::string call_site_text(const Activation& activation);

// `follows_strict_code` says that a frame above it was strict, which hides its receiver and function, as in V8.
Value make_call_site_object(Runtime& rt, const CallSite& site, bool follows_strict_code);

}  // namespace seafan
