// Memory for baseline code. A page is writable or executable, never both.
#pragma once

#include <memory>

#include "runtime/baseline/assembler.h"

namespace seafan::baseline {

class CodeSpace {
 public:
  // Null if the system has no room. A chunk goes back to the system when the last code in it is released.
  std::shared_ptr<const uint8_t> install(const Assembler& code);

 private:
  std::shared_ptr<uint8_t> chunk_;
  size_t used_ = 0;
  size_t capacity_ = 0;
};

}  // namespace seafan::baseline
