// From source text to a function that can be called: scripts, eval and the Function constructors.
#pragma once

#include <memory>
#include <string>

#include "frontend/bytecode/compile.h"
#include "runtime/runtime.h"

namespace seafan {

ParseOptions parse_options(Runtime& rt);

// A closure of what was compiled from `source`, over `context` or else the global one. Throws the error, if any.
Maybe<JSFunction*> instantiate(Runtime& rt, CompileResult compiled, const Source& source, Context* context = nullptr);

// Runs a global script and gives its completion value.
Value run_script(Runtime& rt, std::shared_ptr<const Source> source);

// The constructors Function, GeneratorFunction, AsyncFunction and AsyncGeneratorFunction.
Value create_dynamic_function(Runtime& rt, const NativeCall& call, FunctionKind kind);

// Throws an error that is about a place in `source`, not about the running code.
Thrown throw_parse_error(Runtime& rt, const ParseError& error, const Source& source);
// That place as Source::excerpt gives it; empty for any other value.
std::string syntax_error_place(Runtime& rt, Value error);

}  // namespace seafan
