#include "backend/listings.h"

#include <fmt/format.h>

namespace seafan {

std::string list_instructions(std::span<const uint8_t> code, uintptr_t start,
                              std::span<const ListedInstruction> instructions,
                              std::span<const std::pair<uint32_t, NodeId>> origins) {
  std::string text;
  for (const ListedInstruction& line : instructions) {
    const size_t end = &line == &instructions.back() ? code.size() : (&line + 1)->offset;
    if (end == line.offset) continue;
    while (origins.size() > 1 && origins[1].first <= line.offset) origins = origins.subspan(1);
    const NodeId node = origins.front().second;
    // V8 gives both the address and the offset of a jump's target.
    const std::string target = line.target ? fmt::format(" {:#x}  <+{:#x}>", start + *line.target, *line.target) : "";
    text += fmt::format("{:#x} {:5x}  {:<20} {}{}{}\n", start + line.offset, line.offset,
                        fmt::format("{:02x}", fmt::join(code.subspan(line.offset, end - line.offset), "")), line.text,
                        target, node ? fmt::format("  ;; #{}", node) : "");
  }
  return text;
}

}  // namespace seafan
