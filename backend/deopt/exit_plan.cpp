#include "backend/deopt/exit_plan.h"

#include <algorithm>

#include "backend/compiled_code.h"
#include "ir/op_groups.h"
#include "ir/values.h"

namespace seafan {
namespace {

using Kind = ExitValue::Kind;

class Planner {
 public:
  Planner(const CompiledCode& code, std::vector<Node>& inputs) : code_(code), inputs_(inputs) {}

  ExitPlan run(Node state, Nodes operands) {
    add_frame(state);
    for (Node operand : operands) plan_.operands.push_back(describe(operand));
    plan_.input_count = inputs_.size();
    return std::move(plan_);
  }

 private:
  void add_frame(Node state) {
    if (state.state()) add_frame(state.state());
    ExitPlan::Frame frame{code_.function_info(state.function_id()), state.resume_offset(), state.resumption()};
    const std::span<const int32_t> registers = state.facts()[state.register_list()];
    frame.registers.reserve(registers.size());
    for (size_t i = 0; i < registers.size(); ++i) frame.registers.emplace_back(registers[i], describe(state.value(i)));
    plan_.frames.push_back(std::move(frame));
  }

  ExitValue describe(Node value) {
    value = unrefined(value);
    if (value.is(Op::Constant)) return {Kind::Constant, static_cast<uint32_t>(value.constant())};
    if (value.is(Op::VirtualObject)) return {Kind::Object, object_index(value)};
    if (value.is(Op::BoxInt32) || value.is(Op::BoxBool) || value.is(Op::BoxFloat64) || value.is(Op::Int32ToFloat64)) {
      return describe(value.value());
    }
    if (value.is(Op::BoxInt64)) return {Kind::Int64, input_index(value.value())};
    if (value.is(Op::BoxUint64)) return {Kind::Uint64, input_index(value.value())};
    if (ops::kComputedAtExits.has(value.op())) return {Kind::Object, result_index(value)};
    switch (value.rep()) {
      case Rep::Int32: return {Kind::Int32, input_index(value)};
      case Rep::Bool: return {Kind::Bool, input_index(value)};
      case Rep::Float64: return {Kind::Float64, input_index(value)};
      default: return {Kind::Tagged, input_index(value)};
    }
  }

  uint32_t input_index(Node value) {
    // A search, but for the few exits that have very many.
    constexpr size_t kMostSearched = 64;
    const auto searched = std::span(inputs_).first(std::min(inputs_.size(), kMostSearched));
    if (const auto found = std::ranges::find(searched, value); found != searched.end()) return found - searched.begin();
    if (inputs_.size() >= kMostSearched) {
      const auto [entry, is_new] = input_indices_.emplace(value, inputs_.size());
      if (!is_new) return entry->second;
    }
    inputs_.push_back(value);
    return inputs_.size() - 1;
  }

  uint32_t object_index(Node object) {
    const auto identity = object.identity();
    if (const auto known = object_indices_.find(identity); known != object_indices_.end()) return known->second;
    ExitPlan::Object described{code_.header_of(object)};
    for (Node word : object.values()) {
      described.words.push_back(word.rep() == Rep::Float64 ? ExitValue{Kind::RawFloat64, input_index(word)}
                                                           : describe(word));
    }
    plan_.objects.push_back(std::move(described));
    return object_indices_[identity] = plan_.objects.size() - 1;
  }

  uint32_t result_index(Node operation) {
    if (const auto known = result_indices_.find(operation); known != result_indices_.end()) return known->second;
    ExitPlan::Object described{.operation = operation.op()};
    for (Node operand : operation.values()) described.words.push_back(describe(operand));
    plan_.objects.push_back(std::move(described));
    return result_indices_[operation] = plan_.objects.size() - 1;
  }

  const CompiledCode& code_;
  std::vector<Node>& inputs_;
  ExitPlan plan_;
  std::map<Node, uint32_t> input_indices_;
  std::map<int64_t, uint32_t> object_indices_;
  std::map<Node, uint32_t> result_indices_;
};

}  // namespace

uint32_t ExitTable::add_plan(const CompiledCode& code, Node state, Nodes operands, std::vector<Node>& inputs) {
  plans_.push_back(Planner(code, inputs).run(state, operands));
  return plans_.size() - 1;
}

uint32_t ExitTable::add_cause(const CompiledCode& code, Node node, NodeId origin, uint32_t plan) {
  const DeoptReason reason = deopt_reason(node);
  const bool is_forced = node.is_set(ParameterName::is_forced);
  const ExitCause::Kind kind = node.is(Op::ExitLoop)     ? ExitCause::Kind::LoopEnd
                               : node.info().can_throw() ? ExitCause::Kind::AfterCall
                                                         : ExitCause::Kind::Check;
  const bool is_lazy = reason == DeoptReason::Invalidated && !is_forced;
  causes_.push_back({kind,
                     node.on_throw(),
                     plan,
                     {reason, is_lazy, node.is_hoisted(), is_forced, origin, code.function_info(node.function()),
                      node.position().bytecode_offset}});
  return causes_.size() - 1;
}

}  // namespace seafan
