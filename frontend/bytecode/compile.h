// The front end's entry points: source text in, a function template or a syntax error out.
#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "frontend/bytecode/function_template.h"
#include "frontend/syntax/parse_options.h"

namespace seafan {

class EvalScope;

struct CompileResult {
  std::shared_ptr<FunctionTemplate> function;  // null if there is an error
  ParseError error;
  bool awaits = false;  // at its top level, so that a call of it gives a promise
};

// Call a closure of the result, which needs no context, with the global object as receiver. It makes the script's
// declarations and returns its completion value.
CompileResult compile_script(std::shared_ptr<const Source> source, const ParseOptions& options);

// The same for eval. With a `scope` it is a direct eval, whose closure needs the context of the calling site.
CompileResult compile_eval(std::shared_ptr<const Source> source, const ParseOptions& options,
                           std::shared_ptr<const EvalScope> scope);

// The whole source as the body of a function with these parameters, as CommonJS has it.
CompileResult compile_function_body(std::shared_ptr<const Source> source, const ParseOptions& options,
                                    std::span<const std::u16string_view> parameters);

// The text that the Function constructors put together: one function, whose parameters must close at
// `parameters_end`.
CompileResult compile_dynamic_function(std::shared_ptr<const Source> source, const ParseOptions& options,
                                       SourceOffset parameters_end);

// What Function.prototype.toString shows of it: JavaScript, with blanks in the place of any types.
std::u16string source_text_of(const FunctionTemplate& code);

// Its syntax tree, for --print-ast. Empty for a builtin.
std::string print_syntax_tree(const FunctionTemplate& code);

// The variable in each slot of each context that a closure of `code` has, innermost first. Empty for a builtin.
std::vector<std::vector<std::u16string_view>> captured_variable_names(const FunctionTemplate& code);

}  // namespace seafan
