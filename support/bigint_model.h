// What the runtime and the compiler agree on about BigInts.
#pragma once

#include <cstdint>

#include "support/object_model.h"

namespace seafan {

namespace layout {
inline constexpr int32_t kBigIntLimbCount = 8;  // 64 bits, negative if the number is
inline constexpr int32_t kBigIntLimbs = 16;     // the magnitude, lowest first, with no leading zero limb
}  // namespace layout

// Beside kBigInt, two bits of a site's hints say which machine words would not have held an operand or the result.
namespace operand_hint {
inline constexpr uint8_t kBeyondInt64 = kSmiOverflow;
inline constexpr uint8_t kBeyondUint64 = kUninternedString;
inline constexpr uint8_t kAnyBigInt = kBigInt | kBeyondInt64 | kBeyondUint64;
}  // namespace operand_hint

// Within these limits arithmetic cannot throw, and is soon done. So the compiler may move it, or drop it.
namespace bigint_limit {
inline constexpr int32_t kModestBits = 1 << 14;   // what optimized code tests an operand for
inline constexpr int32_t kOperandBits = 1 << 17;  // what several operators may make of those, with no further test
inline constexpr int32_t kShiftCounts = 1 << 10;
}  // namespace bigint_limit

}  // namespace seafan
