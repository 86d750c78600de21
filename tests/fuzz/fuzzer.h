// What libFuzzer calls. A target defines fuzz(), and fails by crashing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "support/check.h"

namespace seafan {

static void fuzz(std::string_view input);

}  // namespace seafan

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  seafan::fuzz({reinterpret_cast<const char*>(data), size});
  return 0;
}
