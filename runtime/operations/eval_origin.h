// Code that eval or a Function constructor compiled has no file. Its origin is the place in a file that asked for it.
#pragma once

#include <memory>
#include <string>

#include "runtime/runtime.h"
#include "support/source.h"

namespace seafan {

struct EvalOrigin {
  std::shared_ptr<const Source> file;  // null if no code of the program was running
  SourceOffset offset = 0;
  std::string function_name;

  bool operator==(const EvalOrigin&) const = default;
};

// The running code or, if that came from eval too, its origin.
EvalOrigin running_origin(Runtime& rt);
std::shared_ptr<const Source> make_eval_source(Runtime& rt, std::u16string text, EvalOrigin origin);
// Null for the source of a file.
const EvalOrigin* eval_origin(Runtime& rt, const Source& source);

}  // namespace seafan
