// The walk over the schedule, and the ops of control flow and plain values.
#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Module.h>

#include <set>

#include "backend/llvm/lowering.h"
#include "backend/llvm/vector_loops.h"
#include "ir/op_groups.h"
#include "runtime/runtime.h"
#include "support/flags.h"

namespace seafan {
namespace {

constexpr size_t kFewestSwitchCases = 4;
// Of the entry conventions that have them: see RegisterEntry and Entry.
constexpr unsigned kFirstRegisterArgument = 5;

bool is_leaf(Node node) { return ops::kConstants.has(node.op()); }

void attach_line_table(llvm::Module& module, llvm::Function& function) {
  llvm::DIBuilder debug(module);
  llvm::DIFile* file = debug.createFile("nodes", "");
  debug.createCompileUnit(llvm::dwarf::DW_LANG_C, file, "seafan", true, "", 0, "", llvm::DICompileUnit::LineTablesOnly);
  function.setSubprogram(debug.createFunction(file, function.getName(), "", file, 0, debug.createSubroutineType({}), 0,
                                              llvm::DINode::FlagZero, llvm::DISubprogram::SPFlagDefinition));
  debug.finalize();
  module.addModuleFlag(llvm::Module::Warning, "Debug Info Version", llvm::DEBUG_METADATA_VERSION);
}

// The constant that a Branch compares `selector` with, if it does.
std::optional<int32_t> case_label(Node branch, Node selector) {
  if (!branch.is(Op::Branch) || !branch.value().is(Op::Int32Equal) || branch.value().left() != selector)
    return std::nullopt;
  return as_int32(branch.value().right());
}

}  // namespace

LoweredFunction lower(llvm::LLVMContext& context, Graph& graph, NativeCode& code, const CodeJob& job) {
  auto module = std::make_unique<llvm::Module>("seafan", context);
  Lowering lowering(*module, graph, code, job);
  llvm::Function* function = lowering.run();
  return {std::move(module), function, lowering.has_vector_loop()};
}

Lowering::Lowering(llvm::Module& module, Graph& graph, NativeCode& code, const CodeJob& job)
    : module_(module),
      context_(module.getContext()),
      graph_(graph),
      facts_(graph.facts),
      code_(code),
      job_(job),
      rt_(code.environment.rt),
      schedule_(graph),
      b_(context_),
      values_(graph),
      vector_loops_(find_vector_loops(schedule_)) {}

llvm::Function* Lowering::run() {
  declare_function();
  const Label entry = label("entry");
  const std::vector<Block*>& blocks = schedule_.flow().blocks();
  for (const Block* block : blocks) first_labels_.push_back(label(block->head.is(Op::Loop) ? "loop" : "b"));
  last_labels_.resize(blocks.size());
  for (const Block* block : blocks) {
    if (first_labels_[block->index]) lower_block(*block);
  }
  block_ = nullptr;
  complete_phis();
  for (const auto& [key, exit] : exits_) complete_exit(exit);
  place(entry);
  mark_origin(graph_.start());
  lower_prologue();
  return function_;
}

void Lowering::declare_function() {
  llvm::Type* word = b_.getInt64Ty();
  llvm::Type* pointer = b_.getPtrTy();
  llvm::FunctionType* type = code_.convention == Convention::Registers ? register_entry_type()
                             : code_.convention == Convention::Loop
                                 ? llvm::FunctionType::get(word, {pointer}, false)
                                 : llvm::FunctionType::get(word, {pointer, word, word, word, word, pointer}, false);
  function_ = llvm::Function::Create(type, llvm::Function::ExternalLinkage, "code" + std::to_string(code_.id), module_);
  if (code_.convention == Convention::Registers) function_->setCallingConv(llvm::CallingConv::PreserveNone);
  function_->addFnAttr(llvm::Attribute::NoUnwind);
  function_->addFnAttr("frame-pointer", "all");
  // The FrameRecord is found from the frame pointer.
  function_->addFnAttr("no-realign-stack");
  if (job_.listings.wants_any()) attach_line_table(module_, *function_);
}

void Lowering::mark_origin(Node node) {
  if (llvm::DISubprogram* scope = function_->getSubprogram()) {
    b_.SetCurrentDebugLocation(llvm::DILocation::get(context_, node.id(), 0, scope));
  }
}

void Lowering::lower_block(const Block& block) {
  block_ = &block;
  place(first_labels_[block.index]);
  std::vector<Node> nodes;
  std::ranges::copy_if(schedule_.nodes_of(block), std::back_inserter(nodes),
                       [&](Node node) { return !is_leaf(node) && !schedule_.is_for_exits_only(node); });
  for (size_t i = 0; i < nodes.size(); ++i) {
    const Node node = nodes[i];
    mark_origin(node);
    if (node.id() < job_.counters.size() && job_.counters[node.id()] && !node.is(Op::Phi)) {
      const Ir counter = address(job_.counters[node.id()]);
      store(b_.CreateAdd(load(b_.getInt64Ty(), counter), word(1)), counter);
    }
    // A test with branches of its own jumps straight to where its one user would go.
    const bool is_decided_next =
        i + 1 < nodes.size() && (nodes[i + 1].is(Op::Branch) || nodes[i + 1].is(Op::CheckTrue));
    if (is_decided_next && nodes[i + 1].value() == node && needs_branches(node) && node.uses().size() == 1) continue;
    if (rt_.flags.stress_deopt && node.info().exits == Exits::Eager && node.info().placement != Placement::Tail)
      force_exit_in_turn(node);
    const Ir result = lower_node(node);
    values_[node] = result;
  }
  last_labels_[block.index] = b_.GetInsertBlock();
  if (!b_.GetInsertBlock()->getTerminator()) b_.CreateBr(first_labels_[block.successors[0]->index]);
}

Ir Lowering::lower_node(Node node) {
  switch (node.op()) {
#define OP(name, ...)                                     \
  case Op::name:                                          \
    if constexpr (ops::kGeneric.has(Op::name)) {          \
      return lower_generic(node, *code_.operation(node)); \
    } else {                                              \
      return lower_##name(node);                          \
    }
#include "ir/ops.def"
  }
  SEAFAN_UNREACHABLE();
}

void Lowering::complete_phis() {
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

Ir Lowering::value(Node node) { return is_leaf(node) ? lower_node(node) : values_[node]; }

llvm::Type* Lowering::type_of(Rep rep) {
  if (rep == Rep::Float64) return b_.getDoubleTy();
  return b_.getIntNTy(rep == Rep::Bool ? 1 : rep == Rep::Int32 ? 32 : 64);
}

Label Lowering::label(const char* name) {
  // Right after the block at hand, so that the listing reads in order.
  const Label current = b_.GetInsertBlock();
  return llvm::BasicBlock::Create(context_, name, function_, current && !*name ? current->getNextNode() : nullptr);
}

Lowering::Outcomes Lowering::Outcomes::inverted() const {
  return {no, yes,
          likelihood == Likelihood::Likely     ? Likelihood::Unlikely
          : likelihood == Likelihood::Unlikely ? Likelihood::Likely
                                               : likelihood};
}

void Lowering::branch(Ir condition, Outcomes outcomes) {
  llvm::MDBuilder metadata(context_);
  llvm::MDNode* weights = outcomes.likelihood == Likelihood::Likely     ? metadata.createLikelyBranchWeights()
                          : outcomes.likelihood == Likelihood::Unlikely ? metadata.createUnlikelyBranchWeights()
                                                                        : nullptr;
  b_.CreateCondBr(condition, outcomes.yes, outcomes.no, weights);
}

void Lowering::continue_if(Ir condition, Label other, Likelihood likelihood) {
  const Label next = label();
  branch(condition, {next, other, likelihood});
  place(next);
}

Ir Lowering::choose(Ir condition, Likelihood likelihood, FunctionRef<Ir()> if_true, FunctionRef<Ir()> if_false) {
  return choose_by([&](Outcomes outcomes) { branch(condition, outcomes); }, likelihood, if_true, if_false);
}

Ir Lowering::choose_by(FunctionRef<void(Outcomes)> test, Likelihood likelihood, FunctionRef<Ir()> if_true,
                       FunctionRef<Ir()> if_false) {
  const Label done = label(), no = label(), yes = label();
  test({yes, no, likelihood});
  const auto arm = [&](Label start, FunctionRef<Ir()> compute) {
    place(start);
    const Ir result = compute();
    b_.CreateBr(done);
    return std::pair(result, b_.GetInsertBlock());
  };
  const std::pair<Ir, Label> arms[] = {arm(yes, if_true), arm(no, if_false)};
  place(done);
  llvm::PHINode* phi = b_.CreatePHI(arms[0].first->getType(), 2);
  for (const auto& [result, from] : arms) phi->addIncoming(result, from);
  return phi;
}

void Lowering::rarely(Ir condition, FunctionRef<void()> then) {
  const Label done = label();
  continue_if(condition, done, Likelihood::Unlikely);
  then();
  b_.CreateBr(done);
  place(done);
}

// A chain of comparisons of one integer, with nothing fixed between them, becomes a jump table.
bool Lowering::lower_switch(const Block& block, Node branch) {
  // A table would run the floating nodes of the whole chain ahead of it, where nothing counts them.
  if (!branch.value().is(Op::Int32Equal) || !job_.counters.empty()) return false;
  const Node selector = branch.value().left();
  std::vector<const Block*> chain;
  std::set<int32_t> labels;
  for (const Block* next = &block; chain.empty() || next->nodes.size() == 2; next = next->successors[1]) {
    const std::optional<int32_t> label = case_label(next->nodes.back(), selector);
    if (!label || !labels.insert(*label).second) break;
    chain.push_back(next);
  }
  if (chain.size() < kFewestSwitchCases) return false;

  for (const Block* absorbed : std::span(chain).subspan(1)) {
    for (Node node : schedule_.nodes_of(*absorbed)) {
      if (!node.is_fixed() && !schedule_.is_for_exits_only(node)) values_[node] = lower_node(node);
    }
    std::exchange(first_labels_[absorbed->index], nullptr)->eraseFromParent();
  }
  llvm::SwitchInst* table = b_.CreateSwitch(value(selector), first_labels_[chain.back()->successors[1]->index]);
  for (const Block* link : chain) {
    table->addCase(b_.getInt32(*case_label(link->nodes.back(), selector)), first_labels_[link->successors[0]->index]);
  }
  return true;
}

LOWER(Start) { return nullptr; }
LOWER(Dead) { return nullptr; }
LOWER(Merge) { return nullptr; }
LOWER(Loop) { return nullptr; }
LOWER(IfTrue) { return nullptr; }
LOWER(IfFalse) { return nullptr; }
LOWER(Checkpoint) { return nullptr; }
LOWER(FrameState) { return nullptr; }
LOWER(VirtualObject) { return nullptr; }

LOWER(Branch) {
  if (lower_switch(*block_, node)) return nullptr;
  const Block &yes = *block_->successors[0], &no = *block_->successors[1];
  const Likelihood by_cold = yes.is_cold == no.is_cold ? node.parameter<Likelihood>()
                             : yes.is_cold             ? Likelihood::Unlikely
                                                       : Likelihood::Likely;
  decide(node.value(), {first_labels_[yes.index], first_labels_[no.index], by_cold});
  return nullptr;
}

LOWER(Return) { return b_.CreateRet(input(node)); }
LOWER(Unreachable) { return b_.CreateUnreachable(); }
LOWER(Phi) { return b_.CreatePHI(type_of(node.rep()), node.value_count()); }
LOWER(Refine) { return input(node); }
LOWER(RefineShape) { return input(node); }
LOWER(RefineBounds) { return input(node); }
LOWER(IsException) { return b_.CreateICmpEQ(input(node), word(tagging::kException)); }

LOWER(TakeException) {
  const Ir exception = load(b_.getInt64Ty(), address(&rt_.pending_exception));
  store(word(Value::hole()), address(&rt_.pending_exception));
  return exception;
}

LOWER(Parameter) {
  const auto reg = node.parameter<int32_t>();
  llvm::Type* type = b_.getInt64Ty();
  if (code_.convention == Convention::Loop) return load(type, b_.CreateConstGEP1_64(type, function_->getArg(0), reg));
  const bool has_registers = code_.convention == Convention::Registers;
  const unsigned callee = has_registers ? 2 : 1;
  const auto closure = [&] { return b_.CreateAdd(function_->getArg(callee), word(tagging::kStrongTag)); };
  if (reg == registers::kClosure) return closure();
  if (reg == registers::kContext) return load(type, address_in(closure(), layout::kFunctionContext));
  if (reg == registers::kReceiver) return function_->getArg(callee + 1);
  if (reg == registers::kNewTarget) return function_->getArg(callee + 2);
  const unsigned index = registers::argument(0) - reg;
  if (has_registers)
    return index < code_.parameter_count ? function_->getArg(kFirstRegisterArgument + index) : word(Value::undefined());
  return choose(
      b_.CreateICmpUGT(function_->getArg(callee + 3), word(index)), Likelihood::Unknown,
      [&] { return load(type, b_.CreateConstGEP1_64(type, function_->getArg(callee + 4), index)); },
      [&] { return word(Value::undefined()); });
}

LOWER(Constant) { return word(code_.value(node.parameter<ConstantId>())); }
LOWER(Int32Constant) { return b_.getInt32(node.parameter<int32_t>()); }
LOWER(Float64Constant) { return llvm::ConstantFP::get(b_.getDoubleTy(), node.parameter<double>()); }
LOWER(BoolConstant) { return b_.getInt1(node.parameter<bool>()); }
LOWER(Select) { return b_.CreateSelect(input(node), input(node, 1), input(node, 2)); }

}  // namespace seafan
