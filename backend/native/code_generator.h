// What turns machine ops into a processor's instructions. It needs nothing of the runtime.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "backend/listings.h"
#include "backend/machine_graph.h"

namespace seafan {

// Executable memory, which is freed with this.
struct LinkedCode {
  virtual ~LinkedCode() = default;
  uintptr_t address = 0;
  size_t size = 0;
};

// Where an exit finds one of its values.
struct ValueLocation {
  enum class Kind : uint8_t { Register, Stack, Constant, LargeConstant };
  Kind kind;
  uint8_t dwarf_register;
  int32_t number;  // an offset from that register, the constant, or an index into CodeImage::large_constants
};

// An exit's values: the index of its cause, the result of the call before it, and then the inputs of its plan.
struct ExitRecord {
  static constexpr uint32_t kFirstInput = 2;

  uint32_t return_offset;
  uint32_t first_location;
  uint32_t location_count;
};

struct CodeImage {
  std::unique_ptr<LinkedCode> linked;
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
};

std::unique_ptr<CodeGenerator> make_llvm_generator();

// What an exit calls. It saves every register, and returns what the code itself must return.
uintptr_t exit_trampoline_address();
bool is_saved_at_exits(unsigned dwarf_register);

}  // namespace seafan
