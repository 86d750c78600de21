// Feedback in words, and --print-feedback.
#pragma once

#include <string>

#include "runtime/interpreter/feedback.h"

namespace seafan {

struct Instruction;

std::string function_text(const FunctionInfo* function);
// "#12{x, y}", "#3[PACKED_SMI_ELEMENTS]" or "String", with the number that --print-shapes gives it.
std::string shape_text(Runtime& rt, const Shape* shape);
// Empty for an instruction without feedback.
std::string site_text(Runtime& rt, FunctionInfo* function, const Instruction& instruction);

// Keeps the function, so that print_kept_feedback shows it.
void print_feedback_at_exit(Runtime& rt, FunctionInfo* function);
void print_kept_feedback(Runtime& rt);

}  // namespace seafan
