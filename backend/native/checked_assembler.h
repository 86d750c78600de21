// One of AsmJit's assemblers, with its own buffer.
#pragma once

#include <asmjit/core.h>

#include "support/check.h"

namespace seafan {

template <class Assembler>
class CheckedAssembler : public Assembler, asmjit::ErrorHandler {
 public:
  // Whether every jump is sure to reach its label. If not, some may be missing.
  bool is_within_reach() const { return holder.codeSize() < farthest_jump_; }

  asmjit::CodeHolder holder;

 protected:
  void start(asmjit::Arch architecture, size_t farthest_jump) {
    farthest_jump_ = farthest_jump;
    holder.reset();
    holder.init(asmjit::Environment(architecture));
    holder.setErrorHandler(this);
    holder.attach(this);
  }

 private:
  // AsmJit would otherwise leave out an instruction that it cannot encode.
  void handleError(asmjit::Error error, const char* message, asmjit::BaseEmitter*) override {
    if (error != asmjit::kErrorInvalidDisplacement || is_within_reach()) fail_check(message, __FILE__, __LINE__);
  }

  size_t farthest_jump_ = 0;
};

}  // namespace seafan
