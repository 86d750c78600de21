// What the runtime and the compiler agree on about strings.
#pragma once

#include <cstdint>

namespace seafan {

inline constexpr int32_t kLongestString = (1 << 29) - 24;  // in code units

}  // namespace seafan
