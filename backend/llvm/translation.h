// Turns a machine graph into one LLVM function. Each machine op has a `TRANSLATE(Name)` in a translate_*.cpp file.
//
// A Tagged or Word value is an i64, an Int32 an i32, a Float64 a double and a Bool an i1.
#pragma once

#include <llvm/IR/IRBuilder.h>

#include <algorithm>
#include <map>

#include "backend/processor.h"
#include "ir/values.h"

namespace seafan {

using Ir = llvm::Value*;

// The id of the stack map that locates the FrameRecord. All others are exits.
inline constexpr uint64_t kFrameRecordId = 1;

class Translation {
 public:
  // With origins, each instruction's debug line is the id of its node.
  Translation(llvm::Module& module, MachineGraph& graph, const LlvmTarget& target, bool marks_origins);
  llvm::Function& run();
  bool has_vector_loop() const { return !vector_loops_.empty(); }

 private:
#define MACHINE_OP(name, ...) Ir translate_##name(Node node);
#include "ir/ops.def"

  using Label = llvm::BasicBlock*;
  // The causes that share a frame state, each with the block that leads to its exit.
  struct Exit {
    Node node;
    uint32_t plan;
    std::vector<Node> inputs;
    std::vector<std::pair<uint32_t, Label>> causes;
  };

  // translate_control.cpp
  void declare_function();
  void translate_block(const Block& block);
  Ir translate(Node node);
  bool translate_switch();
  void complete_phis();
  Ir value(Node node) { return is_constant(node) ? translate(node) : values_[node]; }
  Ir input(Node node, size_t index = 0) { return value(node.value(index)); }
  Ir word(uint64_t bits) { return b_.getInt64(bits); }
  llvm::Type* type_of(Rep rep);
  Label label(const char* name = "");
  void place(Label label) { b_.SetInsertPoint(label); }
  void branch(Ir condition, Label yes, Label no, Likelihood likelihood);
  void branch(Node condition, Label yes, Label no, Likelihood likelihood);
  void mark_origin(Node node);
  bool is_in_vector_loop() const { return block_ && std::ranges::count(vector_loops_, block_->loop) > 0; }

  // translate_exits.cpp
  Label exit_label(Node node);
  template <class Condition>
  void exit_unless(Node node, Condition condition) {
    const Label failed = exit_label(node), passed = label();
    branch(condition, passed, failed, Likelihood::Likely);
    place(passed);
  }
  void complete_exit(const Exit& exit);
  Ir value_at_exit(Node node, std::vector<Node>& computed);

  // translate_memory.cpp
  Ir pointer(Ir bits) { return b_.CreateIntToPtr(bits, b_.getPtrTy()); }
  Ir pointer(uintptr_t address) { return pointer(word(address)); }
  Ir load_word(Ir address) { return b_.CreateLoad(b_.getInt64Ty(), address); }
  Ir word_at(Ir first, int64_t index) { return b_.CreateConstGEP1_64(b_.getInt64Ty(), first, index); }
  Ir stack_slot(size_t word_count);
  Ir address_of_access(Node access, bool is_indexed);
  Ir load(Node node, bool is_indexed);
  Ir store(Node node, bool is_indexed);
  llvm::MDNode* alias_tag(AliasClass alias_class);

  // translate_calls.cpp
  void translate_prologue();
  Ir translate_generic(Node node);
  Ir call_address(Ir function, llvm::Type* result, const std::vector<Ir>& arguments, llvm::CallingConv::ID convention);
  Ir call_and_test(Node node, Ir function, const std::vector<Ir>& arguments, llvm::CallingConv::ID convention);
  Ir store_arguments(Nodes arguments);
  void store_in_record(size_t offset, Ir value);

  llvm::Module& module_;
  llvm::LLVMContext& context_;
  MachineGraph& graph_;
  const LlvmTarget& target_;
  const Schedule& schedule_;
  const bool marks_origins_;
  llvm::IRBuilder<> b_;
  llvm::Function* function_ = nullptr;

  NodeMap<Ir> values_;
  std::vector<Label> first_labels_;  // by block; null for one that a switch has absorbed
  std::vector<Label> last_labels_;
  const Block* block_ = nullptr;
  std::vector<const LoopInfo*> vector_loops_;
  std::map<Node, Exit> exits_;
  std::map<AliasClass, llvm::MDNode*> alias_tags_;

  Ir frame_record_ = nullptr;
  llvm::AllocaInst* argument_list_ = nullptr;
  bool makes_calls_ = false;  // that may throw, or look at the stack
  bool may_collect_ = false;
};

#define TRANSLATE(name) Ir Translation::translate_##name([[maybe_unused]] Node node)

}  // namespace seafan
