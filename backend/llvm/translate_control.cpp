// The walk over the schedule, and the ops of control flow and plain values.
#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Module.h>

#include "backend/llvm/translation.h"
#include "backend/llvm/vector_loops.h"
#include "ir/switch_chain.h"
#include "support/tagging.h"

namespace seafan {
namespace {

void attach_line_table(llvm::Module& module, llvm::Function& function) {
  llvm::DIBuilder debug(module);
  llvm::DIFile* file = debug.createFile("nodes", "");
  debug.createCompileUnit(llvm::dwarf::DW_LANG_C, file, "seafan", true, "", 0, "", llvm::DICompileUnit::LineTablesOnly);
  function.setSubprogram(debug.createFunction(file, function.getName(), "", file, 0, debug.createSubroutineType({}), 0,
                                              llvm::DINode::FlagZero, llvm::DISubprogram::SPFlagDefinition));
  debug.finalize();
  module.addModuleFlag(llvm::Module::Warning, "Debug Info Version", llvm::DEBUG_METADATA_VERSION);
}

}  // namespace

Translation::Translation(llvm::Module& module, MachineGraph& graph, const LlvmTarget& target, bool marks_origins)
    : module_(module),
      context_(module.getContext()),
      graph_(graph),
      target_(target),
      schedule_(graph.schedule()),
      marks_origins_(marks_origins),
      b_(context_),
      values_(graph.graph()),
      vector_loops_(find_vector_loops(schedule_)) {}

llvm::Function& Translation::run() {
  declare_function();
  const Label entry = label("entry");
  const std::vector<Block*>& blocks = schedule_.flow().blocks();
  for (const Block* block : blocks) first_labels_.push_back(label(block->head.is(Op::Loop) ? "loop" : "b"));
  last_labels_.resize(blocks.size());
  for (const Block* block : blocks) {
    if (first_labels_[block->index]) translate_block(*block);
  }
  block_ = nullptr;
  complete_phis();
  for (const auto& [key, exit] : exits_) complete_exit(exit);
  place(entry);
  mark_origin(graph_.graph().start());
  translate_prologue();
  return *function_;
}

void Translation::declare_function() {
  const Convention convention = graph_.convention;
  const size_t count = convention == Convention::Registers ? 5 + kRegisterArguments
                       : convention == Convention::Entry   ? 6
                                                           : 1;
  std::vector<llvm::Type*> parameters(count, b_.getInt64Ty());
  function_ = llvm::Function::Create(llvm::FunctionType::get(b_.getInt64Ty(), parameters, false),
                                     llvm::Function::ExternalLinkage, "code" + std::to_string(graph_.code_id), module_);
  if (convention == Convention::Registers) function_->setCallingConv(llvm::CallingConv::PreserveNone);
  function_->addFnAttr(llvm::Attribute::NoUnwind);
  function_->addFnAttr("frame-pointer", "all");
  // The FrameRecord is found from the frame pointer.
  function_->addFnAttr("no-realign-stack");
  if (marks_origins_) attach_line_table(module_, *function_);
}

void Translation::mark_origin(Node node) {
  if (marks_origins_)
    b_.SetCurrentDebugLocation(llvm::DILocation::get(context_, graph_.origin(node), 0, function_->getSubprogram()));
}

void Translation::translate_block(const Block& block) {
  block_ = &block;
  place(first_labels_[block.index]);
  for (Node node : schedule_.nodes_of(block)) {
    if (is_constant(node) || schedule_.is_for_exits_only(node)) continue;
    mark_origin(node);
    const Ir result = translate(node);
    values_[node] = result;
  }
  last_labels_[block.index] = b_.GetInsertBlock();
  if (!b_.GetInsertBlock()->getTerminator()) b_.CreateBr(first_labels_[block.successors[0]->index]);
}

Ir Translation::translate(Node node) {
  switch (node.op()) {
#define MACHINE_OP(name, ...) \
  case Op::name: return translate_##name(node);
#include "ir/ops.def"
#define GENERIC_OP(name, ...) case Op::name:
#include "ir/ops.def"
    return translate_generic(node);
#define TYPED_OP(name, ...) case Op::name:
#include "ir/ops.def"
    break;
  }
  SEAFAN_UNREACHABLE();
}

void Translation::complete_phis() {
  for (const Block* block : schedule_.flow().blocks()) {
    for (Node phi : schedule_.nodes_of(*block)) {
      if (!phi.is(Op::Phi)) continue;
      for (size_t i = 0; i < block->predecessors.size(); ++i) {
        llvm::cast<llvm::PHINode>(values_[phi])
            ->addIncoming(input(phi, i), last_labels_[block->predecessors[i]->index]);
      }
    }
  }
}

llvm::Type* Translation::type_of(Rep rep) {
  if (rep == Rep::Float64) return b_.getDoubleTy();
  return rep == Rep::None ? b_.getVoidTy() : b_.getIntNTy(rep == Rep::Bool ? 1 : rep == Rep::Int32 ? 32 : 64);
}

Translation::Label Translation::label(const char* name) {
  // Right after the block at hand, so that the listing reads in order.
  const Label current = b_.GetInsertBlock();
  return llvm::BasicBlock::Create(context_, name, function_, current && !*name ? current->getNextNode() : nullptr);
}

void Translation::branch(Ir condition, Label yes, Label no, Likelihood likelihood) {
  llvm::MDBuilder metadata(context_);
  llvm::MDNode* weights = likelihood == Likelihood::Likely     ? metadata.createLikelyBranchWeights()
                          : likelihood == Likelihood::Unlikely ? metadata.createUnlikelyBranchWeights()
                                                               : nullptr;
  b_.CreateCondBr(condition, yes, no, weights);
}

void Translation::branch(Node condition, Label yes, Label no, Likelihood likelihood) {
  if (condition.is(Op::Not)) return branch(condition.value(), no, yes, opposite(likelihood));
  // Flags do not outlive a block, and comparing again is cheaper than keeping the answer in a register.
  const auto* comparison = llvm::dyn_cast<llvm::CmpInst>(value(condition));
  const bool is_stale = comparison && comparison->getParent() != b_.GetInsertBlock() && !condition.is_fixed();
  branch(is_stale ? translate(condition) : value(condition), yes, no, likelihood);
}

bool Translation::translate_switch() {
  const SwitchChain chain = switch_chain_from(*block_);
  if (chain.cases.empty()) return false;
  for (const auto& [absorbed, label] : std::span(chain.cases).subspan(1)) {
    for (Node node : schedule_.nodes_of(*absorbed)) {
      if (!node.is_fixed() && !schedule_.is_for_exits_only(node)) values_[node] = translate(node);
    }
    std::exchange(first_labels_[absorbed->index], nullptr)->eraseFromParent();
  }
  llvm::SwitchInst* table = b_.CreateSwitch(value(chain.selector), first_labels_[chain.otherwise().index]);
  for (const auto& [link, label] : chain.cases)
    table->addCase(b_.getInt32(label), first_labels_[link->successors[0]->index]);
  return true;
}

TRANSLATE(Start) { return nullptr; }
TRANSLATE(Dead) { return nullptr; }
TRANSLATE(Merge) { return nullptr; }
TRANSLATE(Loop) { return nullptr; }
TRANSLATE(IfTrue) { return nullptr; }
TRANSLATE(IfFalse) { return nullptr; }
TRANSLATE(FrameState) { return nullptr; }
TRANSLATE(VirtualObject) { return nullptr; }

TRANSLATE(Branch) {
  if (translate_switch()) return nullptr;
  branch(node.value(), first_labels_[block_->successors[0]->index], first_labels_[block_->successors[1]->index],
         likelihood_of_branch(*block_));
  return nullptr;
}

TRANSLATE(Return) { return b_.CreateRet(input(node)); }
TRANSLATE(Unreachable) { return b_.CreateUnreachable(); }
TRANSLATE(Phi) { return b_.CreatePHI(type_of(node.rep()), node.value_count()); }
TRANSLATE(IsException) { return b_.CreateICmpEQ(input(node), word(tagging::kException)); }

TRANSLATE(Constant) { return word(graph_.bits_of(node)); }
TRANSLATE(WordConstant) { return word(node.bits()); }
TRANSLATE(Int32Constant) { return b_.getInt32(node.integer()); }
TRANSLATE(Float64Constant) { return llvm::ConstantFP::get(b_.getDoubleTy(), node.number()); }
TRANSLATE(BoolConstant) { return b_.getInt1(node.truth()); }
TRANSLATE(Select) { return b_.CreateSelect(input(node), input(node, 1), input(node, 2)); }

}  // namespace seafan
