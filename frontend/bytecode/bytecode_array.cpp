#include "frontend/bytecode/bytecode_array.h"

#include <algorithm>

namespace seafan {

const ExceptionHandler* BytecodeArray::handler_for(uint32_t offset) const {
  const auto has_not_ended = std::ranges::upper_bound(handlers, offset, {}, &ExceptionHandler::end);
  const auto found = std::find_if(has_not_ended, handlers.end(),
                                  [offset](const ExceptionHandler& handler) { return handler.begin <= offset; });
  return found == handlers.end() ? nullptr : &*found;
}

SourceOffset BytecodeArray::source_offset_at(uint32_t offset) const {
  if (positions.empty()) return 0;
  const auto after = std::partition_point(positions.begin() + 1, positions.end(),
                                          [offset](const BytecodePosition& p) { return p.bytecode_offset <= offset; });
  return std::prev(after)->source_offset;
}

}  // namespace seafan
