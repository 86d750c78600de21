// What a frame of native code keeps on the stack, for the collector and for stack traces.
#pragma once

#include <cstdint>

namespace seafan {

struct FrameRecord {
  // The call site of a prologue that throws: its function has not begun, and is in no stack trace.
  static constexpr uint32_t kNotEntered = UINT32_MAX;

  uint64_t code_cell;
  uint64_t new_target;
  uint32_t call_site;
};

}  // namespace seafan
