// Machine code, and where it keeps what its exits and stack traces need.
#pragma once

#include <atomic>

#include "backend/compiled_code.h"
#include "backend/llvm/convention.h"

namespace seafan {

class NativeCode;

// Shared, because code dies with the heap, which outlives the back end.
struct NativeEnvironment : CodeEnvironment {
  // Null unless the address lies in published code. A signal handler may ask.
  NativeCode* find(const void* address) const;

  const Value* megamorphic_entries = nullptr;  // set before the first graph that needs it is compiled
  std::map<uintptr_t, NativeCode*> code_by_end;
  std::atomic<bool> is_changing = false;
};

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
  int32_t number;  // an offset from that register, the constant, or an index into NativeCode::large_constants
};

// An exit's values: the index of its cause, the result of the call before it, the count of the check's operands, those
// operands, and then the inputs of its plan.
struct ExitRecord {
  static constexpr uint32_t kFirstOperand = 3;

  uint32_t return_offset;
  uint32_t first_location;
  uint32_t location_count;
};

class NativeCode final : public CompiledCode {
 public:
  NativeCode(std::shared_ptr<NativeEnvironment> shared, const Graph& graph);
  ~NativeCode() override;

  Entry entry() const override;
  Value enter_loop(Runtime& rt, Frame& frame) override;
  void publish() override;
  void invalidate() override;

  void visit_frame(const void* frame_pointer, FunctionRef<void(const OptimizedActivation&)> visit) const;
  // For the exit whose call returns to that address. `registers` are in DWARF's order.
  Value leave(uintptr_t return_address, const uint64_t* registers);

  const Convention convention;
  const uint32_t parameter_count;
  std::unique_ptr<LinkedCode> linked;
  std::optional<int32_t> record_offset;  // of its FrameRecord from the frame pointer; unset if it calls nothing
  std::vector<ExitRecord> exit_records;  // by offset
  std::vector<ValueLocation> locations;
  std::vector<uint64_t> large_constants;

 private:
  const std::shared_ptr<NativeEnvironment> shared_;
  bool is_published_ = false;
};

// The instructions by which an exit calls the trampoline take this many bytes.
inline constexpr uint32_t kExitCallSize = 13;
// Saves every register, and returns what NativeCode::leave gives for the calling code.
uintptr_t exit_trampoline_address();
bool is_saved_at_exits(unsigned dwarf_register);
// For the trampoline, which is given nothing but a return address.
NativeCode& running_code_at(uintptr_t address);

}  // namespace seafan
