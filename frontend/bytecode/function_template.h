// A function literal, script or module whose bytecode is generated when it is first needed.
#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "frontend/syntax/function_kind.h"
#include "support/source.h"

namespace seafan {

struct BytecodeArray;

class FunctionTemplate {
 public:
  virtual ~FunctionTemplate() = default;

  // Null if generating it would take the stack below `stack_limit`.
  virtual const BytecodeArray* bytecode(uintptr_t stack_limit) = 0;

  std::shared_ptr<const Source> source;
  std::u16string name;     // the value of its `name` property
  std::string debug_name;  // for traces and filters, where `o.p = function () {}` is "o.p"
  std::string type_name;   // for stack traces: its class, or "Object" for a member of a literal; else empty
  SourceOffset begin = 0;  // of the text that toString gives
  SourceOffset parameters_begin = 0;
  SourceOffset end = 0;
  uint32_t length = 0;
  uint32_t expected_property_count = 0;  // `this.x =` assignments and class fields
  FunctionKind kind = FunctionKind::Normal;
  bool is_strict = false;
  bool is_builtin = false;
};

}  // namespace seafan
