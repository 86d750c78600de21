// Exits to the interpreter. Each is a patchpoint, whose stack map says where its values are, so the hot path moves
// none of them. Checks with the same frame state share one.
#include "backend/llvm/translation.h"

namespace seafan {

Translation::Label Translation::exit_label(Node node) {
  const auto [entry, is_new] = exits_.try_emplace(graph_.exit_key(node));
  Exit& exit = entry->second;
  if (is_new) {
    exit.node = node;
    exit.plan = graph_.add_exit_plan(node, exit.inputs);
  }
  exit.causes.emplace_back(graph_.add_exit_cause(node, exit.plan), label("exit"));
  return exit.causes.back().second;
}

Ir Translation::value_at_exit(Node node, std::vector<Node>& computed) {
  std::vector<Node> pending{node};
  while (!pending.empty()) {
    const Node next = pending.back();
    const size_t waiting = pending.size();
    if (schedule_.is_for_exits_only(next) && !values_[next]) {
      for (Node operand : next.values()) {
        if (schedule_.is_for_exits_only(operand) && !values_[operand]) pending.push_back(operand);
      }
      if (pending.size() > waiting) continue;
      values_[next] = translate(next);
      computed.push_back(next);
    }
    pending.pop_back();
  }
  return value(node);
}

void Translation::complete_exit(const Exit& exit) {
  mark_origin(exit.node);
  Ir cause = b_.getInt32(exit.causes[0].first);
  place(exit.causes[0].second);
  if (exit.causes.size() > 1) {
    const Label shared = label("exit");
    place(shared);
    llvm::PHINode* phi = b_.CreatePHI(b_.getInt32Ty(), exit.causes.size());
    for (const auto& [index, from] : exit.causes) {
      llvm::BranchInst::Create(shared, from);
      phi->addIncoming(b_.getInt32(index), from);
    }
    cause = phi;
  }

  std::vector<Ir> arguments{word(0), b_.getInt32(target_.exit_call_size), pointer(exit_trampoline_address()),
                            b_.getInt32(0), exit.node.info().can_throw() ? value(exit.node) : word(0)};
  std::vector<Node> computed;
  for (Node input : exit.inputs) {
    Ir held = value_at_exit(input, computed);
    if (input.rep() == Rep::Bool) held = b_.CreateZExt(held, b_.getInt32Ty());
    if (llvm::isa<llvm::ConstantFP>(held)) held = b_.CreateBitCast(held, b_.getInt64Ty());
    arguments.push_back(held);
  }
  arguments.push_back(cause);
  for (Node node : computed) values_[node] = nullptr;
  llvm::CallInst* patchpoint =
      b_.CreateIntrinsic(llvm::Intrinsic::experimental_patchpoint, {b_.getInt64Ty()}, arguments);
  b_.CreateRet(patchpoint);
}

TRANSLATE(Deoptimize) { return b_.CreateBr(exit_label(node)); }
TRANSLATE(ExitLoop) { return b_.CreateBr(exit_label(node)); }

TRANSLATE(ExitUnless) {
  exit_unless(node, node.value());
  return nullptr;
}

}  // namespace seafan
