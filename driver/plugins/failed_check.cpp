// Lets hooks decide what follows a failed check, and compiles the continuations that they ask for.
#include "backend/deopt/deoptimizer.h"
#include "driver/optimizer/compiler.h"
#include "driver/optimizer/live_facts.h"
#include "driver/plugins/plugin_host.h"
#include "frontend/bytecode/bytecode_array.h"
#include "ir/misuse.h"
#include "support/flags.h"

namespace seafan {
namespace {

std::vector<FailedCheck::LiveRegister> registers_of(const PluginHost& host, const ExitState& state) {
  std::vector<FailedCheck::LiveRegister> shown;
  shown.reserve(state.plan.registers.size());
  for (const auto& [reg, source] : state.plan.registers) {
    if (reg == registers::kContext || reg == registers::kClosure) continue;
    shown.push_back(
        {reg, host.show(reg == registers::kAccumulator ? state.image.accumulator : state.image.registers[reg])});
  }
  return shown;
}

class LiveFailedCheck final : public FailedCheck {
 public:
  LiveFailedCheck(PluginHost& host, const LiveExit& exit, const ExitState& state)
      : FailedCheck(exit, host.show(state.plan.function), state.image.bytecode_offset, state.frame_count,
                    registers_of(host, state)),
        host_(host),
        closure_(state.image.registers[registers::kClosure].as<JSFunction>()) {}

  void keep_code() override { response.keeps_code = true; }

  std::optional<ContinuationId> compile_continuation(Tier tier, Specializer specializer) override {
    const Flags& flags = host_.runtime().flags;
    if (FunctionState::of(host_.runtime(), closure_->info.get()).stays_interpreted || tier == Tier::Unoptimized ||
        std::cmp_greater(function.bytecode_size, flags.max_optimized_bytecode_size))
      return std::nullopt;
    const auto first_pass = [&](Editor& edit, LiveFacts& live) { specialize(edit, live, specializer); };
    const ContinuationOrder rest{bytecode_offset, first_pass};
    Foreign* code = host_.compiler().compile_continuation(
        {.closure = closure_,
         .reason = "continuation",
         .backend = tier == Tier::Fast && flags.backend == "tiered" ? BackendKind::Fast : top_backend(flags),
         .continuation = &rest});
    if (!code) return std::nullopt;
    const ContinuationId id{code->as<Code>().id};
    PluginHost::Continuation& kept = host_.continuations[id] = {code, bytecode_offset};
    for (const LiveRegister& live : registers) {
      if (live.value.shape) kept.shapes.push_back(Value::from_bits(live.value.bits).as_cell()->shape());
    }
    return id;
  }

  bool continue_in(ContinuationId id) override {
    const auto found = host_.continuations.find(id);
    if (found == host_.continuations.end()) return false;
    const Code& code = found->second.code->as<Code>();
    if (!code.is_valid() || code.function != closure_->info.get() || found->second.bytecode_offset != bytecode_offset)
      return false;
    response.continuation = code.cell;
    return true;
  }

  FailureResponse response;

 private:
  void specialize(Editor& edit, LiveFacts& live, Specializer specializer) const {
    Graph& graph = edit.graph;
    if (!edit.rewrite(graph.start(), "specialize-continuation")) return;
    const Node rest = graph.add(Op::Dead, {});
    graph.move_successor(graph.start(), rest);
    Builder build(edit, graph.start());
    for (const auto& [reg, value] : registers) {
      const auto last_local = static_cast<int32_t>(closure_->info->bytecode->register_count);
      const Node parameter = graph.leaf(Op::Parameter, reg == registers::kAccumulator ? last_local : reg);
      const std::vector<Use> uses = parameter.uses();
      if (uses.empty() || !overlaps(value.type, TypeMask::Value)) continue;
      const Node known = specializer(build, parameter, value, live.id_of(Value::from_bits(value.bits)));
      if (!known || known.rep() != Rep::Tagged || edit.test_count > 0)
        refuse_misuse("a continuation's specializer must give a tagged value, and can add no check or branch");
      for (const Use& use : uses) graph.set_input(use.user, use.index, known);
    }
    graph.move_successor(rest, build.control());
    graph.remove(rest);
  }

  PluginHost& host_;
  JSFunction* closure_;
};

}  // namespace

FailureResponse PluginHost::check_failed(Code& code, const Deoptimization& exit, const ExitState& state) {
  LiveFailedCheck failed(*this, show(code, exit), state);
  for (const auto& hook : hooks) hook->check_failed(*this, failed);
  return failed.response;
}

}  // namespace seafan
