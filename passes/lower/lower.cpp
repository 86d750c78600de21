// Replaces each typed op by the machine ops that it means.
//
//   %n = CheckSmi %x        =>    %low = WordOverlaps %x, 0xffffffff
//                                 %is_smi = Not %low
//                                 ExitUnless<NotASmi> %is_smi
//                                 %high = WordShiftRight %x, 0x20
//                                 %n = WordToInt32 %high
//
// The graph is scheduled first, and each block's chain is built again in that order. Loads and branches thus stay where
// the typed op was proved safe, and the proofs themselves can go. That is also why it is all or nothing.
#include "passes/lower/lower.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "ir/op_groups.h"
#include "ir/switch_chain.h"
#include "passes/lower/lowering.h"
#include "passes/pipeline.h"
#include "support/flags.h"

namespace seafan::lowering {
namespace {

// An exit boxes the values of these itself.
bool describes_for_exits(const Use& use) { return use.user.is(Op::FrameState) || use.user.is(Op::VirtualObject); }
constexpr OpSet kBoxes = ops::kBigIntBoxes | OpSet{Op::BoxInt32, Op::BoxFloat64, Op::BoxBool};
bool is_box(Node node) { return kBoxes.has(node.op()); }

}  // namespace

Lowering::Lowering(Editor& edit, const Target* target)
    : MachineBuilder(edit.graph, target),
      edit_(edit),
      schedule_(edit.graph),
      is_done_(edit.graph),
      is_left_to_exits_(edit.graph),
      is_fused_(edit.graph) {}

// Users come first, so that an exit can be left a whole expression of BigInts or strings.
void Lowering::find_what_exits_make() {
  const auto is_by_code = [this](const Use& use) { return !describes_for_exits(use) && !is_left_to_exits_[use.user]; };
  for (const Block* block : schedule_.flow().blocks() | std::views::reverse) {
    for (Node node : schedule_.nodes_of(*block) | std::views::reverse) {
      if (!is_box(node) && !ops::kComputedAtExits.has(node.op())) continue;
      is_left_to_exits_[node] = !node.find_use(is_by_code);
    }
  }
}

void Lowering::run() {
  find_what_exits_make();
  for (const Block* block : schedule_.flow().blocks()) starts_.push_back(block->head);
  for (const Block* block : schedule_.flow().blocks()) lower_block(*block);
  replace_lowered_nodes();
}

std::optional<std::vector<Anchored>> Lowering::take_places() {
  const auto is_adrift = [](const Anchored& one) {
    return !one.node.is_removed() && (!one.anchor || one.anchor.is_removed());
  };
  if (has_plugin_ops_ || std::ranges::any_of(anchored_, is_adrift)) return std::nullopt;
  return std::move(anchored_);
}

void Lowering::lower_block(const Block& block) {
  block_ = &block;
  control_ = starts_[block.index];
  const std::span<const Node> nodes = schedule_.nodes_of(block);
  for (size_t i = 0; i < nodes.size(); ++i) {
    if (nodes[i].is(Op::Branch) || nodes[i].is(Op::CheckTrue)) fuse_test_into(nodes.first(i), nodes[i]);
  }
  for (Node node : nodes.subspan(1)) {
    if (!node.is(Op::Branch)) {
      lower_node(node);
      if (node.on_throw() == OnThrow::Catch) keep_test_next_to(node, nodes);
      continue;
    }
    // Counters must see each node where it is.
    if (!is_done_[node] && !(target_ && !target_->counters.empty())) clear_switch_from(block);
    lower_branch(node);
  }
  if (block.successors.size() == 1)
    graph_.set_control(block.successors[0]->head, control_ ? control_ : graph_.add(Op::Dead, {}), block.edge_index);
}

// The test for an exception must follow the call at once, though what floats between them may become fixed.
void Lowering::keep_test_next_to(Node call, std::span<const Node> block) {
  const auto between = std::ranges::subrange(std::ranges::find(block, call) + 1, block.end());
  if (std::ranges::all_of(between, [](Node node) { return node.info().level == Level::Machine; })) return;
  const Node has_thrown =
      choose(block.back().value(), Likelihood::Unlikely, [&] { return boolean(true); }, [&] { return boolean(false); });
  graph_.set_input(block.back(), 0, has_thrown);
}

// What floats within a switch goes ahead of it, so that nothing comes between the comparisons.
void Lowering::clear_switch_from(const Block& first) {
  const SwitchChain chain = switch_chain_from(first);
  for (const auto& [link, label] : chain.cases) {
    for (Node node : schedule_.nodes_of(*link)) {
      if (!node.is_fixed()) lower_node(node);
    }
    is_done_[link->nodes.back()] = true;
  }
}

// A test with branches of its own jumps straight to where its one user would go, if nothing happens in between.
void Lowering::fuse_test_into(std::span<const Node> before, Node decider) {
  std::vector<Node> chain;
  Node wanted = decider.value();
  for (Node node : before | std::views::reverse) {
    if (is_constant(node) || schedule_.is_for_exits_only(node)) continue;
    if (node != wanted || !(node.is(Op::Not) || needs_branches(node)) || !node.has_one_use()) return;
    chain.push_back(node);
    if (!node.is(Op::Not)) {
      for (Node link : chain) is_fused_[link] = true;
      return;
    }
    wanted = node.value();
  }
}

void Lowering::lower_node(Node node) {
  if (node.is(Op::Phi) || std::exchange(is_done_[node], true)) return;
  if (is_left_to_exits_[node]) return;
  subject_ = node;
  const bool is_instrumented = target_ && (target_->forces_exits || !target_->counters.empty());
  if (node.info().level != Level::Machine || node.is(Op::Parameter) || is_instrumented)
    edit_.part_of_rewrite(node, node.info().name);
  if (is_instrumented) instrument(node);
  const Node result = is_fused_[node] ? Node() : lower_op(node);
  if (result != node) results_.emplace_back(node, result);
}

void Lowering::instrument(Node node) {
  const auto change = [&](Node counter, int64_t step) {
    const Node changed = add(load(Width::Word, {counter}), step);
    store(Width::Word, {counter}, changed);
    return changed;
  };
  if (node.id() < target_->counters.size() && target_->counters[node.id()] && !schedule_.is_for_exits_only(node))
    change(word(reinterpret_cast<uintptr_t>(target_->counters[node.id()])), 1);
  if (target_->forces_exits && node.info().is_check())
    exit_unless(differs(change(address(Landmark::ChecksUntilForcedExit), -1), 0), deopt_reason(node), true);
}

Node Lowering::lower_op(Node node) {
  if (!is_built_in(node.op())) {
    has_plugin_ops_ = true;
    return lower_plugin_op(node);
  }
  switch (node.op()) {
#define TYPED_OP(name, ...) \
  case Op::name: return lower_##name(node);
#include "ir/ops.def"
#define GENERIC_OP(name, ...) case Op::name:
#include "ir/ops.def"
    return lower_generic(node);
#define MACHINE_OP(name, ...) case Op::name:
#include "ir/ops.def"
    break;
  }
  // A caller passes no context, since the closure has it.
  if (node.is(Op::Parameter) && node.reg() == registers::kContext && !graph_.osr_offset)
    return load(Width::Tagged, within(graph_.leaf(Op::Parameter, registers::kClosure), layout::kFunctionContext));
  return keep(node);
}

Node Lowering::keep(Node node) {
  constexpr OpSet kPlaceless = ops::kConstants | OpSet{Op::Parameter, Op::FrameState, Op::VirtualObject};
  if (node.is_fixed()) append(node);
  return node.is_fixed() || kPlaceless.has(node.op()) ? node : anchor(node);
}

void Lowering::lower_branch(Node branch) {
  if (target_ && branch.id() < target_->counters.size() && target_->counters[branch.id()]) {
    edit_.part_of_rewrite(subject_ = branch, branch.info().name);
    instrument(branch);
  }
  if (!is_fused_[branch.value()]) return append(branch);
  subject_ = branch;
  edit_.part_of_rewrite(branch, branch.info().name);
  const Block &if_true = *block_->successors[0], &if_false = *block_->successors[1];
  Label yes, no;
  decide(branch.value(), {yes, no, likelihood_of_branch(*block_)});
  const auto start = [&](const Block& arm, Label& label) {
    bind(label);
    starts_[arm.index] = control_;
    results_.emplace_back(arm.head, Node());
  };
  start(if_true, yes);
  start(if_false, no);
  results_.emplace_back(branch, Node());
}

// Last first, since a result may be an earlier node that goes too.
void Lowering::replace_lowered_nodes() {
  for (const auto& [node, result] : results_ | std::views::reverse) {
    if (!result) continue;
    if (!is_box(node)) {
      graph_.replace_value_uses(node, result);
      continue;
    }
    for (const Use& use : node.uses()) {
      if (!describes_for_exits(use)) graph_.set_input(use.user, use.index, result);
    }
  }
  for (const auto& [node, result] : results_) {
    if (!is_box(node)) graph_.remove(node);
  }
}

void Lowering::check_by(FunctionRef<void(Outcomes)> test) {
  Label passed, failed = Label::exit(deopt_reason(subject_));
  test({passed, failed, Likelihood::Likely});
  bind(passed);
}

LOWER(Refine) { return node.value(); }
LOWER(RefineShape) { return node.value(); }
LOWER(RefineBounds) { return node.value(); }
LOWER(Checkpoint) { return {}; }

LOWER(Address) { return target_ ? address(node.landmark(), node.index()) : node; }
LOWER(ShapeAddress) { return target_ ? address(node.shape()) : node; }
LOWER(ShapeNumber) { return target_ ? number_of(node.shape()) : node; }
LOWER(FunctionCell) { return target_ ? cell_of(node.function_id()) : node; }

}  // namespace seafan::lowering

namespace seafan {

void lower(Editor& edit) {
  if (edit.rewrite(edit.graph.start(), "lower")) lowering::Lowering(edit, nullptr).run();
}

std::optional<std::vector<Anchored>> lower_for(Graph& graph, const Target& target) {
  static const Flags kNoFlags;
  Editor edit(graph, kNoFlags, "lower");
  lowering::Lowering lowering(edit, &target);
  lowering.run();
  graph.sweep();
  return lowering.take_places();
}

}  // namespace seafan
