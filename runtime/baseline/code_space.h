// Memory for baseline code. A page is writable or executable, never both.
// It lies near the engine's own code, wherever that was loaded, so that a call to the runtime is five bytes.
#pragma once

#include <memory>

#include "runtime/baseline/assembler.h"

namespace seafan::baseline {

class CodeSpace {
 public:
  // Null if the system has no room. A chunk goes back to the system when the last code in it is released.
  std::shared_ptr<const uint8_t> install(const Assembler& code);
  // Whether `address` is within 32 bits of all installed code. One in a shared library is not.
  static bool reaches(uintptr_t address);

 private:
  std::shared_ptr<uint8_t> chunk_;
  size_t used_ = 0;
  size_t capacity_ = 0;
};

}  // namespace seafan::baseline
