// The assembler that both of this folder's code generators write to.
#pragma once

#include <asmjit/x86.h>

#include <memory>

#include "backend/native/checked_assembler.h"
#include "runtime/assembler/assembler.h"

namespace seafan::x86_64 {

namespace x86 = asmjit::x86;

class Emitter final : public CheckedAssembler<x86::Assembler> {
 public:
  // Any jump reaches two gigabytes.
  void restart(Reach) { start(asmjit::Arch::kX64, INT32_MAX); }
};

std::unique_ptr<portable::Assembler> make_portable_assembler();

}  // namespace seafan::x86_64
