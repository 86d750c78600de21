#include "driver/prover/machine_run.h"

#include "ir/machine.h"
#include "ir/schedule.h"
#include "ir/values.h"
#include "support/code_layout.h"
#include "support/tagging.h"

namespace seafan::prover {
namespace {

// Any kind that a cell of its class may have.
Integer kind_of(const MachineInput& cell) {
  const Integer wanted = cell.header & UINT8_MAX;
  std::map<TypeMask, std::vector<int>> kinds_by_class;
  for (int kind = 0; kind < std::ssize(kCellKindNames); ++kind)
    kinds_by_class[type_of_instances(static_cast<CellKind>(kind))].push_back(kind);
  Integer result;
  for (const auto& [type, kinds] : kinds_by_class) {
    Truth is_possible = false;
    for (int kind : kinds) is_possible = is_possible || wanted == kind;
    result = choose((cell.value.tagged.cell_class & static_cast<int>(type)) != 0, choose(is_possible, wanted, kinds[0]),
                    result);
  }
  return result;
}

Integer flags_of(const MachineInput& cell) {
  const Integer any = (cell.header >> 8) & UINT16_MAX;
  return choose(cell.value.tagged.is(TypeMask::InternedString), any | layout::kInternedFlag,
                choose(cell.value.tagged.is(TypeMask::OtherString), any & ~layout::kInternedFlag, any));
}

std::optional<Behavior> load_from(const MachineInput& cell, Node load) {
  const Tagged& value = cell.value.tagged;
  const auto reads = [&](int32_t offset, Width width) {
    return load.offset() + static_cast<int32_t>(tagging::kStrongTag) == offset && load.width() == width;
  };
  const auto of = [&](TypeMask holders, const Datum& field) {
    return Behavior{.result = field, .is_defined = value.is(holders)};
  };
  if (reads(layout::kKind, Width::Uint8)) return of(TypeMask::Cell, kind_of(cell));
  if (reads(layout::kFlags, Width::Uint16)) return of(TypeMask::Cell, flags_of(cell));
  if (reads(layout::kStringLength, Width::Int32)) return of(TypeMask::String, value.string_length());
  if (reads(layout::kHeapNumberValue, Width::Float64)) return of(TypeMask::HeapNumber, value.cell_number);
  return std::nullopt;
}

// Each of these is the runtime's own form of a typed op, and is what that op's model is checked against.
std::optional<Behavior> call(Helper helper, std::span<const Datum> arguments) {
  static const std::map<Helper, Op> kMeanings = {
      {Helper::heap_number, Op::BoxFloat64},     {Helper::is_truthy, Op::IsTruthy},
      {Helper::strictly_equal, Op::StrictEqual}, {Helper::wrap_large_to_int32, Op::TruncateToInt32},
      {Helper::modulo, Op::Float64Mod},          {Helper::power, Op::Float64Pow}};
  if (!kMeanings.contains(helper)) return std::nullopt;
  return model_of(kMeanings.at(helper), 0, arguments.subspan(info(helper).takes_runtime));
}

class MachineRun {
 public:
  MachineRun(Graph& graph, const std::map<Node, MachineInput>& inputs) : schedule_(graph), inputs_(inputs) {}

  std::optional<Behavior> run(Node last) {
    if (!schedule_.flow().loops().empty()) return std::nullopt;
    Truth is_defined = true;
    for (const Block* block : schedule_.flow().blocks()) {
      Truth is_here = is_entered(*block);
      for (Node node : schedule_.nodes_of(*block)) {
        if (node == last) return Behavior{values_.at(node.right()), is_here, is_defined};
        if (node == block->head || node.is(Op::Branch) || node.is(Op::FrameState)) continue;
        const std::optional<Behavior> step = behavior_of(node, *block);
        if (!step) return std::nullopt;
        values_.emplace(node, step->result);
        is_defined = is_defined && implies(is_here, step->is_defined);
        is_here = is_here && step->passes;
      }
      reaches_end_.push_back(is_here);
    }
    return std::nullopt;
  }

 private:
  Truth is_entered(const Block& block) const {
    Truth any = block.predecessors.empty();
    for (const Block* before : block.predecessors) any = any || reaches_end_[before->index];
    if (!block.head.is(Op::IfTrue) && !block.head.is(Op::IfFalse)) return any;
    const Truth& condition = values_.at(block.head.control().value()).truth;
    return any && (block.head.is(Op::IfTrue) ? condition : !condition);
  }

  std::optional<Behavior> behavior_of(Node node, const Block& block) const {
    if (inputs_.contains(node)) return Behavior{inputs_.at(node).value};
    std::vector<Datum> in;
    for (Node input : node.values()) in.push_back(values_.at(input));
    switch (node.op()) {
      case Op::Int32Constant: return Behavior{Integer(node.integer())};
      case Op::WordConstant: return Behavior{Datum::word(node.bits())};
      case Op::Float64Constant: return Behavior{Float(node.number())};
      case Op::BoolConstant: return Behavior{Truth(node.truth())};
      case Op::Constant: {
        const ConstantFact& fact = node.facts()[node.constant()];
        return Behavior{
            Datum::literal(Rep::Tagged, {fact.type, node.constant() == ConstantId::True ? 1.0 : fact.number})};
      }
      case Op::Address: return Behavior{Datum::word(Integer::unknown(64))};
      case Op::AsTagged: return Behavior{Tagged{in[0].bits()}};
      case Op::ExitUnless: return Behavior{.passes = in[0].truth};
      case Op::CallHelper: return call(node.helper(), in);
      case Op::Load: return inputs_.contains(node.value()) ? load_from(inputs_.at(node.value()), node) : std::nullopt;
      case Op::Phi:
        for (size_t i = 1; i < in.size(); ++i) in[0] = choose(reaches_end_[block.predecessors[i]->index], in[i], in[0]);
        return Behavior{in[0]};
      default: return model_of(node.op(), node.is_set(ParameterName::cannot_overflow), in);
    }
  }

  const Schedule schedule_;
  const std::map<Node, MachineInput>& inputs_;
  std::map<Node, Datum> values_;
  std::vector<Truth> reaches_end_;  // by block
};

}  // namespace

std::optional<Behavior> run_machine_graph(Graph& graph, const std::map<Node, MachineInput>& inputs, Node last) {
  return MachineRun(graph, inputs).run(last);
}

}  // namespace seafan::prover
