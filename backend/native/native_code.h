// Machine code, and where it keeps what its exits and stack traces need.
#pragma once

#include <atomic>

#include "backend/compiled_code.h"
#include "backend/native/code_generator.h"

namespace seafan {

class NativeCode;

// Shared, because code dies with the heap, which outlives the back end.
struct NativeEnvironment : CodeEnvironment {
  // Null unless the address lies in published code. A signal handler may ask.
  NativeCode* find(const void* address) const;

  std::map<uintptr_t, NativeCode*> code_by_end;
  std::atomic<bool> is_changing = false;
};

class NativeCode final : public CompiledCode {
 public:
  NativeCode(std::shared_ptr<NativeEnvironment> shared, const Graph& graph);
  ~NativeCode() override;

  Entry entry() const override;
  Value enter_loop(Runtime& rt, Frame& frame) override;
  void publish() override;
  void invalidate() override;
  std::string disassembly() const override;

  void visit_frame(const void* frame_pointer, FunctionRef<void(const OptimizedActivation&)> visit) const;
  // For the exit whose call returns to that address. `registers` are in DWARF's order.
  Value leave(uintptr_t return_address, const uint64_t* registers);

  const Convention convention;
  const uint32_t parameter_count;
  CodeImage image;

 private:
  const std::shared_ptr<NativeEnvironment> shared_;
  bool is_published_ = false;
};

std::unique_ptr<Backend> make_native_backend(const CodeEnvironment& environment);

}  // namespace seafan
