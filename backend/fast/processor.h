// All that the fast back end asks of a processor. Its folder, such as backend/x86_64/, defines these.
#pragma once

#include <string_view>

#include "backend/fast/low_code.h"
#include "backend/native/code_generator.h"

namespace seafan::fast::processor {

// What the allocator may use.
extern const RegisterSet kGeneralRegisters;
extern const RegisterSet kFloatRegisters;
// It is in neither set, and can hold any value while a cycle of moves is broken.
extern const Register kSpareRegister;

std::string_view name_of(Register one);
// Whether an op on 32 bits, or else on 64, can take these bits as part of the instruction.
bool fits_immediate(Op op, uint64_t bits, bool is_wide);
// Sets its sharing and its clobbers, and its result's place if that is fixed.
void constrain(Instruction& instruction, const MachineGraph& graph);

// Fills in all of the image but `linked`. Its bytes do not depend on where they are put.
void encode(const LowCode& code, MachineGraph& graph, CodeImage& image, Listings& listings);

}  // namespace seafan::fast::processor
