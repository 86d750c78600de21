// The registers of x86-64, and the roles that its calling conventions give them.
#pragma once

#include "backend/processor.h"

namespace seafan::x86_64 {

using fast::Register;
using fast::RegisterSet;

// As the instructions number them.
inline constexpr Register kRax = 0, kRcx = 1, kRdx = 2, kRbx = 3, kRsp = 4, kRbp = 5, kRsi = 6, kRdi = 7, kR8 = 8,
                          kR9 = 9, kR10 = 10, kR11 = 11, kR12 = 12, kR13 = 13, kR14 = 14, kR15 = 15;
inline constexpr Register kXmm0 = 16, kXmm15 = kXmm0 + 15;

// Never allocated: any one instruction may use these.
inline constexpr Register kScratch = kR10, kFloatScratch = kXmm15;

inline constexpr Register kArgumentsOfC[] = {kRdi, kRsi, kRdx, kRcx, kR8, kR9};
inline constexpr Register kKeptByC[] = {kRbx, kR12, kR13, kR14, kR15};
// Of a RegisterEntry: clang's preserve_none.
inline constexpr Register kArgumentsOfRegisterEntry[] = {kR12, kR13, kR14, kR15, kRdi, kRsi,
                                                         kRdx, kRcx, kR8,  kR9,  kR11};

extern const Processor kProcessor;

}  // namespace seafan::x86_64
