// LLVM IR and machine code as text, each line with the id of the node that it comes from.
#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Object/ObjectFile.h>
#include <llvm/Target/TargetMachine.h>

#include "backend/llvm/native_code.h"

namespace seafan {

std::string list_llvm(const llvm::Module& module);
// `start` is the function's place in the object file.
std::string list_assembly(const llvm::TargetMachine& target, const llvm::object::ObjectFile& object,
                          llvm::object::SectionedAddress start, const LinkedCode& code);

}  // namespace seafan
