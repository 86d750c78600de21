// LLVM's optimizer and code generator for a processor, set up once and used for one function after another.
#pragma once

#include <llvm/ADT/SmallVector.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Target/TargetMachine.h>

#include <optional>

#include "backend/processor.h"

namespace seafan {

// Call it before any other use of LLVM. The first call sets LLVM's options, for that model of that processor.
void start_llvm(const LlvmTarget& target, std::string_view model);

class Machine {
 public:
  // Unless it is portable, the code is for this very machine.
  Machine(const LlvmTarget& target, bool is_portable);

  const llvm::TargetMachine& target() const { return *target_; }
  void adopt(llvm::Module& module) const;
  // The few passes that the loop vectorizer needs. Other functions get none: our own have done that work.
  void vectorize(llvm::Function& function);
  // In a hurry it selects instructions one by one: half the time, for code that is about a tenth slower.
  std::unique_ptr<llvm::MemoryBuffer> emit_object(llvm::Module& module, bool is_hurried);

 private:
  std::unique_ptr<llvm::TargetMachine> target_;
  const bool reuses_passes_;
  llvm::SmallVector<char, 0> object_;
  llvm::raw_svector_ostream stream_{object_};
  std::optional<llvm::legacy::PassManager> code_generator_;
};

}  // namespace seafan
