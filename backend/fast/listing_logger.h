// Collects the text of each instruction as AsmJit encodes it.
#pragma once

#include <asmjit/core.h>

#include <charconv>

#include "backend/listings.h"

namespace seafan::fast {

class ListingLogger final : public asmjit::Logger {
 public:
  explicit ListingLogger(const asmjit::BaseAssembler& assembler) : assembler_(assembler) {
    addFlags(asmjit::FormatFlags::kHexImms);
    // For other processors it would print a negative offset without its sign.
    if (assembler.environment().isFamilyX86()) addFlags(asmjit::FormatFlags::kHexOffsets);
  }

  // AsmJit logs an instruction before it moves on past it. Labels and directives are left out.
  asmjit::Error _log(const char* data, size_t size) noexcept override {
    std::string_view line = size == SIZE_MAX ? std::string_view(data) : std::string_view(data, size);
    line = line.substr(0, line.find_last_not_of(" \n") + 1);
    if (!line.empty() && !line.ends_with(':') && !line.starts_with('.') && !line.starts_with("align"))
      lines_.push_back({static_cast<uint32_t>(assembler_.offset()), std::string(line)});
    return asmjit::kErrorOk;
  }

  // Once every label is bound.
  std::vector<ListedInstruction> instructions(const asmjit::CodeHolder& code) {
    for (ListedInstruction& line : lines_) {
      if (line.text.starts_with("short ") || line.text.starts_with("rex ")) line.text.erase(0, line.text.find(' ') + 1);
      const size_t space = line.text.find(" L");
      uint32_t label = 0;
      if (space == line.text.npos ||
          std::from_chars(&line.text[space + 2], line.text.data() + line.text.size(), label).ec != std::errc())
        continue;
      line.target = code.labelOffset(label);
      line.text.resize(space);
    }
    return std::move(lines_);
  }

 private:
  const asmjit::BaseAssembler& assembler_;
  std::vector<ListedInstruction> lines_;
};

}  // namespace seafan::fast
