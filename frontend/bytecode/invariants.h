// Checks what bytecodes.def promises the optimizer: of the generator's bytecode in tests, and of what people write.
#pragma once

#include <optional>
#include <string_view>

#include "frontend/bytecode/bytecode_array.h"

namespace seafan {

struct BrokenInvariant {
  uint32_t offset;
  std::string_view message;
};

// The code decodes, and its jumps and handlers point to instructions or to its end.
std::optional<BrokenInvariant> first_broken_invariant(const BytecodeArray& bytecode);

}  // namespace seafan
