// Makes an instruction of each machine op, and folds into it the constants, addresses and comparisons that it uses.
//
//   %shape = Load<Int32, -1> %o
//   %same = Int32Equal %shape, 1234      =>    ExitUnless Int32Equal [%o - 1], 1234
//   ExitUnless %same
//
// It walks backwards, so a node is seen after all its users. One that none of them asked for as a value is left out.
#include "backend/fast/select.h"

#include <algorithm>
#include <ranges>

#include "ir/op_groups.h"
#include "ir/values.h"
#include "support/tagging.h"

namespace seafan::fast {
namespace {

using enum Op;

constexpr OpSet kEqualities{Int32Equal, WordEqual, WordOverlaps};
constexpr OpSet kIntegerTests = kEqualities | OpSet{Int32LessThan, Int32LessThanOrEqual, Uint32LessThan, WordBelow};
constexpr OpSet kTests = kIntegerTests | OpSet{Float64Equal, Float64LessThan, Float64LessThanOrEqual, IsException, Not};
constexpr OpSet kCommutative{Int32Add, Int32Mul, Int32And, Int32Or, Int32Xor,        WordAdd,
                             WordMul,  WordAnd,  WordOr,   WordXor, CheckedInt32Add, CheckedInt32Product};

// The node whose register holds the same bits, since an Int32 is held zero-extended.
Node same_bits(Node node) {
  for (;; node = node.value()) {
    if (node.is(AsTagged) || node.is(ZeroExtend)) continue;
    if (!node.is(WordToInt32) || !node.value().is(WordShiftRight)) return node;
    const Node count = node.value().right();
    if (!count.is(WordConstant) || !(count.bits() & 32)) return node;
  }
}

class Selector {
 public:
  Selector(MachineGraph& graph, const Processor& processor)
      : graph_(graph),
        processor_(processor),
        schedule_(graph.schedule()),
        code_{processor.registers},
        ids_(graph.graph()),
        plans_(graph.graph(), -1) {}

  LowCode run() {
    const std::vector<Block*>& blocks = schedule_.flow().blocks();
    code_.blocks.resize(blocks.size());
    const size_t node_count = graph_.graph().id_limit();
    code_.instructions.reserve(node_count / 2);
    code_.operands.reserve(node_count / 2);
    code_.values.reserve(node_count / 3);
    for (const Block* block : blocks | std::views::reverse) select_block(*block);
    std::ranges::reverse(code_.instructions);
    for (LowBlock& block : code_.blocks)
      block.instructions.first = code_.instructions.size() - block.instructions.first;
    return std::move(code_);
  }

 private:
  void select_block(const Block& block) {
    const size_t after = code_.instructions.size();
    if (block.successors.size() == 1) select_jump(block);
    LowBlock& low = code_.blocks[block.index] = {.block = &block, .phis = {static_cast<uint32_t>(code_.phis.size())}};
    for (Node phi : phis_of(block)) code_.phis.push_back({value(phi)});
    low.phis.count = code_.phis.size() - low.phis.first;
    for (Node node : schedule_.nodes_of(block) | std::views::drop(1 + low.phis.count) | std::views::reverse) {
      const bool is_needed =
          ids_[node] ? !code_.values[ids_[node]].is_constant : node.is_fixed() && !node.is(Load) && !node.is(LoadAt);
      if (is_needed) select(node);
    }
    // Until the instructions are turned round, `first` counts from their end.
    low.instructions = {static_cast<uint32_t>(code_.instructions.size()),
                        static_cast<uint32_t>(code_.instructions.size() - after)};
  }

  std::span<const Node> phis_of(const Block& block) const {
    const std::span<const Node> nodes = std::span(schedule_.nodes_of(block)).subspan(1);
    return {nodes.begin(), std::ranges::find_if(nodes, [](Node node) { return !node.is(Phi); })};
  }

  void select_jump(const Block& from) {
    const Block& to = *from.successors[0];
    begin(Merge, to.head);
    for (Node phi : phis_of(to)) {
      const ValueId flowing = use_anywhere(phi.value(to.index_of(from))), target = value(phi);
      if (!code_.values[flowing].phi) code_.values[flowing].phi = target;
    }
  }

  void select(Node node) {
    const OpInfo& row = node.info();
    Instruction& instruction = begin(node.op(), node);
    if (kTests.has(node.op())) {
      use_test(node, {});
    } else if (node.is(Branch) || node.is(ExitUnless)) {
      use_test(node.value(), node.control());
    } else if (node.is(Select)) {
      use(node.value(2));
      use(node.value(1));
      use_test(node.value(0), {});
    } else if (row.has(ParameterName::width)) {
      use_access(node);
    } else if (row.can_throw() || row.level == Level::Generic || node.is(CallHelper) || node.is(Return)) {
      for (size_t i = 0; i < node.value_count(); ++i) use_anywhere(node.value(i));
    } else if (node.value_count() == 2) {
      const bool swaps = kCommutative.has(node.op()) && known_bits(node.left());
      use(node.value(swaps));
      use_or_embed(node.value(!swaps));
    } else if (node.value_count() == 1) {
      use(node.value());
    }
    if (node.rep() != Rep::None || node.is(KeepAlive)) instruction.result = value(node);
    if (row.can_exit()) instruction.plan = plan_of(node);
    processor_.constrain(instruction);
    if (node.is(Parameter)) instruction.place = place_of_parameter(node.reg());
    constrain_call(instruction);
  }

  // kHome if the convention has it in memory.
  Register place_of_parameter(int32_t reg) const {
    const std::span<const Register> given = processor_.registers.from_callee_on(graph_.convention);
    const size_t index = reg == registers::kClosure     ? 0
                         : reg == registers::kReceiver  ? 1
                         : reg == registers::kNewTarget ? 2
                                                        : 3 + registers::argument(0) - reg;
    return graph_.convention != Convention::Loop && index < given.size() ? given[index] : kHome;
  }

  void constrain_call(Instruction& instruction) const {
    const RegisterFile& file = processor_.registers;
    const Node node = instruction.node;
    const bool calls_c = node.is(CallEntry) || node.info().level == Level::Generic ||
                         (node.is(CallHelper) && !info(node.helper()).is_seldom);
    if (!calls_c && !node.is(CallRegisters)) return;
    instruction.clobbers = calls_c ? ~file.kept_by_c : ~RegisterSet{0};
    if (instruction.result) instruction.place = node.rep() == Rep::Float64 ? file.first_float : file.result;
  }

  // `before` is the fixed node just ahead of the test, if it has a place in a chain.
  void use_test(Node condition, Node before) {
    Test& test = current().test;
    bool is_only_use = true;
    for (; condition.is(Not); condition = condition.value()) {
      test.is_negated = !test.is_negated;
      is_only_use &= condition.has_one_use();
    }
    if (!kTests.has(condition.op())) return use(condition);
    test.op = condition.op();
    if (condition.is(IsException)) {
      test.op = WordEqual;
      use(condition.value());
      return embed(tagging::kException);
    }
    const bool swaps = kIntegerTests.has(test.op) && immediate(test.op, condition.left());
    test.is_swapped = swaps && !kEqualities.has(test.op);
    const Node left = condition.value(swaps), right = condition.value(!swaps);
    const std::optional<uint64_t> bits = immediate(test.op, right);
    test.reads_memory = bits && left == before && left.is(Load) && is_only_use && condition.has_one_use() &&
                        left.has_one_use() && can_compare_in_memory(test.op, left.width(), *bits);
    test.reads_memory ? use_address(left) : use(left);
    bits ? embed(*bits) : use(right);
  }

  static bool can_compare_in_memory(Op test, Width width, uint64_t bits) {
    if (width == Width::Uint8) return bits <= INT8_MAX && (test == Int32Equal || test == Uint32LessThan);
    return size_of(width) >= sizeof(int32_t) && test != WordOverlaps;
  }

  void use_access(Node access) {
    const bool is_indexed = access.is(LoadAt) || access.is(StoreAt);
    use_address(access);
    if (is_indexed) use(access.right());
    if (access.rep() != Rep::None) return;
    const Node stored = access.value(1 + is_indexed);
    size_of(access.width()) >= sizeof(int32_t) ? use_or_embed(stored) : use(stored);
  }

  void use_address(Node access) {
    current().width = access.width();
    current().displacement = access.offset();
    use(access.value());
  }

  std::optional<uint64_t> known_bits(Node node) const {
    node = same_bits(node);
    if (is_constant(node)) return node.is(Int32Constant) ? static_cast<uint32_t>(node.integer()) : graph_.bits_of(node);
    const bool is_missing = node.is(Parameter) && graph_.convention == Convention::Registers &&
                            node.reg() <= registers::argument(static_cast<int32_t>(graph_.parameter_count));
    return is_missing ? std::optional(tagging::kUndefined) : std::nullopt;
  }

  std::optional<uint64_t> immediate(Op user, Node node) const {
    const std::optional<uint64_t> bits = known_bits(node);
    if (!bits) return std::nullopt;
    const Rep rep = node.rep();
    const bool is_wide = rep == Rep::Word || rep == Rep::Tagged;
    return (is_wide || rep == Rep::Int32) && processor_.fits_immediate(user, *bits, is_wide) ? bits : std::nullopt;
  }

  Instruction& begin(Op op, Node node) {
    Instruction& instruction = code_.instructions.emplace_back();
    instruction.op = op;
    instruction.operands.first = code_.operands.size();
    instruction.node = node;
    return instruction;
  }
  Instruction& current() { return code_.instructions.back(); }

  ValueId value(Node node) {
    node = same_bits(node);
    if (!ids_[node]) {
      const std::optional<uint64_t> bits = known_bits(node);
      ids_[node] = code_.values.size();
      LowValue& added = code_.values.emplace_back();
      added.node = node;
      added.is_float = node.rep() == Rep::Float64;
      added.is_constant = bits.has_value();
      added.bits = bits.value_or(0);
    }
    return ids_[node];
  }

  ValueId use_anywhere(Node node) {
    ++current().operands.count;
    return code_.operands.emplace_back(value(node)).value;
  }
  void use(Node node) {
    use_anywhere(node);
    ++current().register_count;
  }
  void embed(uint64_t bits) {
    current().has_immediate = true;
    current().immediate = static_cast<int32_t>(bits);
  }
  void use_or_embed(Node node) {
    const std::optional<uint64_t> bits = immediate(current().op, node);
    bits ? embed(*bits) : use(node);
  }

  int32_t plan_of(Node node) {
    const Node key = graph_.exit_key(node);
    if (plans_[key] < 0) {
      exit_inputs_.clear();
      ExitInputs plan{graph_.add_exit_plan(node, exit_inputs_)};
      plan.values.reserve(exit_inputs_.size());
      for (Node input : exit_inputs_) plan.values.push_back(value(input));
      plans_[key] = static_cast<int32_t>(code_.plans.size());
      code_.plans.push_back(std::move(plan));
    }
    return plans_[key];
  }

  MachineGraph& graph_;
  const Processor& processor_;
  const Schedule& schedule_;
  LowCode code_;
  NodeMap<ValueId> ids_;
  NodeMap<int32_t> plans_;
  std::vector<Node> exit_inputs_;
};

}  // namespace

LowCode select_instructions(MachineGraph& graph, const Processor& processor) {
  return Selector(graph, processor).run();
}

}  // namespace seafan::fast
