// --print-feedback.
#pragma once

#include "runtime/interpreter/feedback.h"

namespace seafan {

// Keeps the function, so that print_kept_feedback shows it.
void print_feedback_at_exit(Runtime& rt, FunctionInfo* function);
void print_kept_feedback(Runtime& rt);

}  // namespace seafan
