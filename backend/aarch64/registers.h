// The registers of AArch64, and the roles that its calling conventions give them.
#pragma once

#include "backend/processor.h"

namespace seafan::aarch64 {

using fast::Register;
using fast::RegisterSet;

// xN is N, and dN is kD0 + N.
inline constexpr Register kPlatformRegister = 18, kFramePointer = 29, kLinkRegister = 30, kStackPointer = 31, kD0 = 32;

// Never allocated: any one instruction may use these. The Emitter's own methods use the second.
inline constexpr Register kScratch = 16, kEmitterScratch = 17, kFloatScratch = kD0 + 31;

constexpr RegisterSet from_to(Register first, Register last) {
  return (~RegisterSet{0} << first) & (~RegisterSet{0} >> (fast::kMostRegisters - 1 - last));
}

inline constexpr Register kArgumentsOfC[] = {0, 1, 2, 3, 4, 5, 6, 7};
inline constexpr RegisterSet kKeptByC = from_to(19, 28) | from_to(kD0 + 8, kD0 + 15);
// Of a RegisterEntry: clang's preserve_none.
inline constexpr Register kArgumentsOfRegisterEntry[] = {20, 21, 22, 23, 24, 25, 26, 27, 28, 0, 1};

extern const Processor kProcessor;

}  // namespace seafan::aarch64
