// Reads what LLVM's stack maps say of a function's exits and frame into NativeCode's smaller tables.
#pragma once

#include <llvm/Object/ObjectFile.h>

#include "backend/native/code_generator.h"

namespace seafan {

void read_stack_maps(const llvm::object::ObjectFile& object, CodeImage& code);

}  // namespace seafan
