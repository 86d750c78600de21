// Draws a function's syntax tree, for --print-ast.
#pragma once

#include <string>

#include "frontend/syntax/ast.h"

namespace seafan::inline syntax {

// A line for each node, with its line and column, and for a variable its place. An inner function takes one line.
std::string print_ast(const ast::Function& function, const Source& source);

}  // namespace seafan::inline syntax
