// Memory for machine code, which many functions share. A page is writable or executable, never both.
// It lies near the engine's own code, wherever that was loaded, so that a call to the runtime can be relative.
#pragma once

#include <cstdint>
#include <memory>

#include "support/function_ref.h"

namespace seafan {

// How a conditional jump is encoded, where a processor has a choice. Code that outgrows Near is made again with Far.
enum class Reach : uint8_t { Near, Far };

// Before this thread first runs the code, whichever thread wrote it. The instruction cache need not follow stores.
void synchronize_code(const uint8_t* code, size_t size);

// Only the thread that installs code here may run it, since its pages are briefly not executable.
class CodeSpace {
 public:
  // Null if the system has no room. A chunk goes back to the system when the last code in it is released.
  std::shared_ptr<const uint8_t> install(size_t code_size, FunctionRef<void(uint8_t*)> write);

 private:
  std::shared_ptr<uint8_t> chunk_;
  size_t used_ = 0;
  size_t capacity_ = 0;
};

}  // namespace seafan
