// What turns machine ops into a processor's instructions. It needs nothing of the runtime.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "backend/listings.h"
#include "backend/machine_graph.h"

namespace seafan {

struct Processor;

// Executable memory, which is freed with this.
struct LinkedCode {
  virtual ~LinkedCode() = default;
  uintptr_t address = 0;
  size_t size = 0;

  std::span<const uint8_t> bytes() const { return {reinterpret_cast<const uint8_t*>(address), size}; }
};

// Where an exit finds one of its values.
struct ValueLocation {
  enum class Kind : uint8_t { Register, Stack, Constant, LargeConstant };
  Kind kind;
  uint8_t dwarf_register;
  int32_t number;  // an offset from that register, the constant, or an index into CodeImage::large_constants
};

// An exit's values are the result of the call before it, the inputs of its plan, and then its cause unless that is
// given.
struct ExitRecord {
  static constexpr uint32_t kCauseIsAValue = UINT32_MAX;

  uint32_t return_offset;
  uint32_t first_location;
  uint32_t location_count;
  uint32_t cause = kCauseIsAValue;
};

struct CodeImage {
  std::unique_ptr<LinkedCode> linked;  // null until it is installed, or if the system has no room
  std::vector<uint8_t> bytes;          // until then, if the generator has not linked it itself
  std::vector<ListedInstruction> listed;
  // If exits share a call of the trampoline: the register that has the address which tells them apart.
  std::optional<uint8_t> exit_address_register;
  std::optional<int32_t> record_offset;  // of its FrameRecord from the frame pointer; unset if it calls nothing
  std::vector<ExitRecord> exit_records;  // by offset
  std::vector<ValueLocation> locations;
  std::vector<uint64_t> large_constants;
};

// It serves one thread at a time.
class CodeGenerator {
 public:
  virtual ~CodeGenerator() = default;
  virtual CodeImage generate(MachineGraph& graph, Listings& listings) = 0;
  // On the thread that runs the code, and at any time, for whatever must not happen while that does.
  virtual void install(CodeImage& image, Listings& listings) {}
};

// With a target, the code is only listed, and is for any model of that processor. Otherwise it is for this machine.
std::unique_ptr<CodeGenerator> make_fast_generator(const Processor* target);
// These two need a build with LLVM.
std::unique_ptr<CodeGenerator> make_llvm_generator(const Processor* target);
std::vector<ListedInstruction> disassemble(std::span<const uint8_t> code, const Processor& processor);

}  // namespace seafan
