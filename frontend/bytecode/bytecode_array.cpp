#include "frontend/bytecode/bytecode_array.h"

#include <algorithm>

namespace seafan {

const ExceptionHandler* BytecodeArray::handler_for(uint32_t offset) const {
  for (const ExceptionHandler& handler : handlers) {
    if (handler.begin <= offset && offset < handler.end) return &handler;
  }
  return nullptr;
}

SourceOffset BytecodeArray::source_offset_at(uint32_t offset) const {
  if (positions.empty()) return 0;
  const auto after = std::partition_point(positions.begin() + 1, positions.end(),
                                          [offset](const BytecodePosition& p) { return p.bytecode_offset <= offset; });
  return std::prev(after)->source_offset;
}

}  // namespace seafan
