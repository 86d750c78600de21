// Exits to the interpreter. Each is a patchpoint, whose stack map says where its values are, so the hot path moves
// none of them. Checks with the same frame state share one.
#include "backend/llvm/lowering.h"

namespace seafan {

Label Lowering::exit_label(Node node, DeoptReason reason, bool is_forced) {
  const bool stands_alone = node.info().can_throw() || job_.reports_operands;
  const auto [entry, is_new] = exits_.try_emplace(stands_alone ? node : exit_state(node));
  Exit& exit = entry->second;
  if (is_new) {
    exit.node = node;
    exit.plan = code_.exits.add_plan(code_, exit_state(node), exit.inputs);
  }
  exit.causes.emplace_back(code_.exits.add_cause(code_, node, exit.plan, reason, is_forced), label("exit"));
  return exit.causes.back().second;
}

void Lowering::check(Node check, FunctionRef<void(Outcomes)> test) {
  const Label passed = label();
  test({passed, exit_label(check), Likelihood::Likely});
  place(passed);
}

void Lowering::force_exit_in_turn(Node check) {
  const Ir counter = address(&code_.environment.checks_until_forced_exit);
  const Ir left = b_.CreateSub(load(b_.getInt64Ty(), counter), word(1));
  store(left, counter);
  continue_if(b_.CreateICmpSGT(left, word(0)), exit_label(check, deopt_reason(check), true), Likelihood::Likely);
}

Ir Lowering::value_at_exit(Node node, std::vector<Node>& computed) {
  std::vector<Node> pending{node};
  while (!pending.empty()) {
    const Node next = pending.back();
    const size_t waiting = pending.size();
    if (schedule_.is_for_exits_only(next) && !values_[next]) {
      for (Node operand : next.values()) {
        if (schedule_.is_for_exits_only(operand) && !values_[operand]) pending.push_back(operand);
      }
      if (pending.size() > waiting) continue;
      values_[next] = lower_node(next);
      computed.push_back(next);
    }
    pending.pop_back();
  }
  return value(node);
}

void Lowering::complete_exit(const Exit& exit) {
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

  const std::vector<Node> operands = job_.reports_operands ? reported_operands(exit.node) : std::vector<Node>();
  std::vector<Ir> arguments{word(0),
                            b_.getInt32(kExitCallSize),
                            address(reinterpret_cast<void*>(exit_trampoline_address())),
                            b_.getInt32(0),
                            cause,
                            exit.node.info().can_throw() ? call_results_.at(exit.node) : word(0),
                            word(operands.size())};
  for (Node operand : operands) {
    const bool is_undecided = operand.rep() == Rep::Bool && !value(operand);
    arguments.push_back(is_undecided ? word(Value::boolean(false)) : boxed(operand));
  }
  std::vector<Node> computed;
  for (Node input : exit.inputs) {
    Ir held = value_at_exit(input, computed);
    if (input.rep() == Rep::Bool) held = b_.CreateZExt(held, b_.getInt32Ty());
    if (llvm::isa<llvm::ConstantFP>(held)) held = b_.CreateBitCast(held, b_.getInt64Ty());
    arguments.push_back(held);
  }
  for (Node node : computed) values_[node] = nullptr;
  llvm::CallInst* patchpoint =
      b_.CreateIntrinsic(llvm::Intrinsic::experimental_patchpoint, {b_.getInt64Ty()}, arguments);
  b_.CreateRet(patchpoint);
}

LOWER(Deoptimize) { return b_.CreateBr(exit_label(node)); }
LOWER(ExitLoop) { return b_.CreateBr(exit_label(node)); }

LOWER(CheckTrue) {
  check(node, [&](Outcomes outcomes) { decide(node.value(), outcomes); });
  return nullptr;
}

}  // namespace seafan
