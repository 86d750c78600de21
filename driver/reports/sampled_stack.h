// Reads the JavaScript stack of a thread that a signal has stopped at any instruction. Allocates nothing.
//
// Interpreted, baseline and native functions are in the list of Frames. Optimized code is not: it is found by its
// return addresses along the chain of frame pointers. Both lie on the native stack, so their addresses merge them.
#pragma once

#include <ucontext.h>

#include <array>

#include "driver/reports/code_map.h"
#include "driver/reports/profile.h"

namespace seafan {

class SampledStack {
 public:
  // Also fills in the sample's tier, and what it says of the program's innermost function.
  SampledStack(const Frame* top_frame, const CodeMap& code, const mcontext_t& registers, const void* stack_end,
               Sample& sample);

  // From the innermost out. A very deep stack loses its outer end.
  std::span<const Call> calls() const { return {calls_.data(), depth_}; }
  // The outermost under that function; or null.
  const NativeCall* native_call() const { return native_call_; }

 private:
  // What a frame pointer points at.
  struct Link {
    const Link* caller;
    uintptr_t return_address;
  };

  bool is_link(const void* candidate, const void* floor) const;
  bool starts_chain(const Link* link, const void* floor) const;
  const Link* find_chain(const uintptr_t* stack) const;
  void visit_unlinked_caller(uintptr_t pc, const Link* link);
  void visit_code(uintptr_t address);
  void visit_frames_below(const void* address);
  uint32_t bytecode_offset_of(const Frame& frame) const;
  void add(FunctionInfo* function, uint32_t bytecode_offset);
  bool is_full() const { return depth_ == calls_.size(); }

  const CodeMap& code_;
  const mcontext_t& registers_;
  const void* const stack_end_;
  Sample& sample_;
  const Frame* frame_;            // the next to visit
  bool is_interpreting_ = false;  // until the first Frame is visited
  bool has_shown_loop_ = false;   // optimized code has stood in for the next Frame
  bool has_users_call_ = false;
  std::optional<Call> baseline_place_;  // more exact than what the next Frame says
  const NativeCall* native_call_ = nullptr;
  std::array<Call, 255> calls_;
  size_t depth_ = 0;
};

}  // namespace seafan
