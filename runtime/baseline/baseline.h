// The baseline tier: machine code made from templates, between the interpreter and the optimizer.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>

namespace seafan {

class Runtime;
struct FunctionInfo;
namespace portable {
class Assembler;
}

struct BaselineListing {
  // From `code_offset` on, the code is that of one bytecode.
  struct Origin {
    uint32_t code_offset;
    uint32_t bytecode_offset;
  };
  // For the slow paths, which follow all else. They store their bytecode's address in the frame before they call.
  static constexpr uint32_t kUnknown = UINT32_MAX;

  FunctionInfo* function;
  uintptr_t address;
  size_t size;
  std::span<const Origin> origins;  // in order
};

// Hears of each piece of code that is made.
using BaselineListener = std::function<void(const BaselineListing&)>;

// Before any function runs.
void install_baseline_tier(Runtime& rt, std::unique_ptr<portable::Assembler> assembler,
                           BaselineListener listener = nullptr);

}  // namespace seafan
