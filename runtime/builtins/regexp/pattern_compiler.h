// Gives a runtime's patterns machine code, once it has been told how to get an assembler.
#pragma once

#include <optional>

#include "runtime/regexp/native/native_matcher.h"
#include "runtime/runtime.h"

namespace seafan {

class PatternCompiler : public RuntimeState {
 public:
  explicit PatternCompiler(Runtime&) {}

  // Null without an assembler.
  regexp::NativeCompiler* get();

  std::unique_ptr<portable::Assembler> (*make_assembler)() = nullptr;

 private:
  std::optional<regexp::NativeCompiler> compiler_;
};

}  // namespace seafan
