// What the module linker needs of the front end, beyond compile.h.
#pragma once

#include "frontend/bytecode/compile.h"
#include "frontend/syntax/program.h"

namespace seafan {

// Fills a new program. Before its body is called, the linker must make the context of its scope, put the functions
// that it declares there, and set `imported` of each import.
CompileResult compile_module(std::shared_ptr<Program> program, const ParseOptions& options);

// A template that generates its bytecode when it is first asked.
std::shared_ptr<FunctionTemplate> make_function_template(std::shared_ptr<Program> program, ast::Function& function);

}  // namespace seafan
