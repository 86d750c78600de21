// LLVM IR and machine code as text, each line with the id of the node that it comes from.
#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Object/ObjectFile.h>
#include <llvm/Target/TargetMachine.h>

#include "backend/native/code_generator.h"

namespace seafan {

std::string list_llvm(const llvm::Module& module);
// As Listings::origins. `start` is the function's place in the object file.
std::vector<std::pair<uint32_t, NodeId>> list_origins(const llvm::object::ObjectFile& object,
                                                      llvm::object::SectionedAddress start, size_t size);

}  // namespace seafan
