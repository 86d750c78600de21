// What a back end tells of the code that it makes.
#pragma once

#include <string>
#include <vector>

#include "ir/graph.h"

namespace seafan {

// For --print-llvm, --print-code, the viewer and the sampler, made only if asked for.
struct Listings {
  bool wants_llvm = false;
  bool wants_assembly = false;
  bool wants_origins = false;
  bool wants_registers = false;
  std::string llvm;       // each instruction that comes from a node ends in `; #ID`
  std::string assembly;   // in Turbolizer's line format, likewise with `;; #ID`
  std::string registers;  // the fast back end's allocation, likewise
  // In order: from each offset on, the machine code comes from that node, or from none if it is 0.
  std::vector<std::pair<uint32_t, NodeId>> origins;
  double milliseconds = 0;  // that making them took

  bool wants_any() const { return wants_llvm || wants_assembly || wants_origins; }
};

struct ListedInstruction {
  uint32_t offset;
  std::string text;                // without the target
  std::optional<uint32_t> target;  // of a jump
};

// For Listings::assembly. `start` is the address to show for the code. `origins` has at least one entry.
std::string list_instructions(std::span<const uint8_t> code, uintptr_t start,
                              std::span<const ListedInstruction> instructions,
                              std::span<const std::pair<uint32_t, NodeId>> origins);

}  // namespace seafan
