// How a JavaScript value is packed into a 64-bit word. The runtime and the code generator share this.
//
//   low bits  meaning
//   00        a Smi if the whole lower half is zero (its int32 is the upper half), else one of the oddballs below
//   01        a strong pointer to a cell
//   11        a weak pointer to a cell
//   10        an immediate double
#pragma once

#include <cstdint>

namespace seafan::tagging {

inline constexpr uint64_t kTagMask = 3;
inline constexpr uint64_t kStrongTag = 1;
inline constexpr uint64_t kDoubleTag = 2;
inline constexpr uint64_t kWeakTag = 3;
inline constexpr int kSmiShift = 32;

// word = rotl(bits + kDoubleBias, kDoubleRotation). A double that does not come out with kDoubleTag is a heap number.
inline constexpr uint64_t kDoubleBias = uint64_t{5} << 59;
inline constexpr int kDoubleRotation = 4;

// Each pair differs in kPairBit alone, so "null or undefined" and "a boolean" are single tests.
inline constexpr uint64_t kPairBit = 0x08;
inline constexpr uint64_t kUndefined = 0x04;
inline constexpr uint64_t kNull = 0x0C;
inline constexpr uint64_t kFalse = 0x14;
inline constexpr uint64_t kTrue = 0x1C;
inline constexpr uint64_t kHole = 0x24;
// Returned in place of a result while an exception is pending.
inline constexpr uint64_t kException = 0x2C;
// Returned by a compiled loop that has handed its frame back to the interpreter.
inline constexpr uint64_t kLoopExit = 0x34;

// The hole in an array of raw doubles. Every NaN stored there is first made kCanonicalNaN.
inline constexpr uint64_t kHoleNaN = 0xFFF7FFFFFFF7FFFF;
inline constexpr uint64_t kCanonicalNaN = 0x7FF8000000000000;

}  // namespace seafan::tagging
