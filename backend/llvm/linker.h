// Puts an object file into executable memory, through ORC. No page is ever writable and executable at once.
#pragma once

#include <llvm/Support/MemoryBuffer.h>

#include "backend/native/code_generator.h"

namespace seafan {

class Linker {
 public:
  Linker();

  // The result gives the address of `symbol`. It may outlive the linker, and be destroyed on any thread.
  std::unique_ptr<LinkedCode> link(std::unique_ptr<llvm::MemoryBuffer> object, const std::string& symbol);

  struct Session;

 private:
  std::shared_ptr<Session> session_;
};

}  // namespace seafan
