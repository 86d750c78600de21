// Bytecode as text, in the shape of node 20's --print-bytecode.
#pragma once

#include <string>

#include "frontend/bytecode/bytecodes.h"
#include "support/function_ref.h"

namespace seafan {

struct BytecodeArray;
class FunctionTemplate;

// "r0", "a1", "<this>"...
std::string register_name(Register reg);

// One instruction, as in "GetNamedProperty a0, [0], [1]".
std::string disassemble(const BytecodeArray& bytecode, uint32_t offset);

// The whole listing: header, instructions, constant pool and handlers. What `annotate` gives for an instruction, unless
// it is empty, follows on the same line.
std::string print_bytecode(const FunctionTemplate& function, const BytecodeArray& bytecode,
                           FunctionRef<std::string(const Instruction&)> annotate);
std::string print_bytecode(const FunctionTemplate& function, const BytecodeArray& bytecode);

}  // namespace seafan
