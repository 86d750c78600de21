// What a caller tells the parser, and what it hears back when the text is not a program.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "support/source.h"

namespace seafan {

// Gives the whole message of the SyntaxError for a bad pattern or bad flags, and nothing for a good literal.
using RegExpValidator = std::optional<std::string> (*)(std::u16string_view pattern, std::u16string_view flags);

// Gives the message for `%name(...)` if this code may not call it with so many arguments.
using NativeValidator = std::optional<std::string> (*)(std::string_view name, size_t argument_count, bool is_builtin);

struct ParseOptions {
  bool allow_natives_syntax = false;
  // Builtin JavaScript is strict, may use private intrinsics, and makes templates with `is_builtin` set.
  bool is_builtin = false;
  bool is_typescript = false;
  // A script may not, but a program's main file is a function's body to those who write it for node.
  bool allows_top_level_using = false;
  bool allows_top_level_await = false;  // in a script, as the REPL has it
  uintptr_t stack_limit = 0;            // the lowest address that the native stack may reach
  RegExpValidator validate_regexp = nullptr;
  NativeValidator validate_native = nullptr;  // the functions of compile.h fill it in
};

struct ParseError {
  SourceOffset begin = 0;
  SourceOffset end = 0;
  std::string message;
  bool is_stack_overflow = false;  // a RangeError; any other is a SyntaxError
  const char* code = nullptr;      // for the error's property of that name
};

}  // namespace seafan
