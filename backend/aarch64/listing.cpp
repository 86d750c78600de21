// AsmJit logs a condition or a shift as a bare number. This puts its text into the form that an assembler reads.
#include "backend/aarch64/listing.h"

#include <fmt/core.h>

#include <algorithm>

namespace seafan::aarch64 {

void spell_out(std::string& instruction) {
  // In the order of AsmJit's CondCode.
  static constexpr const char* kConditions[] = {"al", "nv", "eq", "ne", "hs", "lo", "mi", "pl",
                                                "vs", "vc", "hi", "ls", "ge", "lt", "gt", "le"};
  const std::string mnemonic = instruction.substr(0, instruction.find(' '));
  const size_t last_operand = instruction.rfind(' ') + 1;
  const auto last_number = [&] { return std::stoul(instruction.substr(last_operand), nullptr, 0); };
  const auto replace_last = [&](std::string_view text) { instruction.replace(last_operand, instruction.npos, text); };
  const bool is_shifted = mnemonic == "movk" || (mnemonic == "add" && std::ranges::count(instruction, ',') == 3);
  if (is_shifted) replace_last(fmt::format("lsl {}", last_number()));
  if (mnemonic == "cset" || mnemonic.ends_with("csel")) replace_last(kConditions[last_number()]);
  if (const size_t scale = instruction.find(" lsl "); scale != instruction.npos && instruction.ends_with(']'))
    instruction.insert(scale, ",");
}

}  // namespace seafan::aarch64
