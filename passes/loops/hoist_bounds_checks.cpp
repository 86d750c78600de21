// Replaces a counted loop's bounds checks by checks ahead of it.
//
//   loop: %i = Phi 0, %next                    CheckTrue (%n <= 0, or 0 and %n - 1 are below %length)  hoisted
//         Branch %i < %n, body, done     =>    loop: ...
//   body: %at = CheckBounds %i, %length        body: %at = RefineBounds %i, %length
//
// Sound because an index that is linear in the iteration number, such as `i + 1` or `i * n + j`, is within bounds
// throughout if it is so in the first and the last iteration. Needs the length to be invariant, so it runs after
// hoist-invariants. It leaves checks that only some iterations reach: their index may well be out of bounds in others.
#include "ir/builder.h"
#include "ir/typer.h"
#include "ir/values.h"
#include "passes/loops/induction.h"
#include "passes/loops/loop_entry.h"
#include "passes/pipeline.h"

namespace seafan {
namespace {

class CountedLoop {
 public:
  CountedLoop(Editor& edit, const ControlFlow& flow, const LoopInfo& loop)
      : edit_(edit), flow_(flow), loop_(loop), header_(loop.header->head), invariance_(flow, loop) {}

  void hoist_checks() {
    if (!entry_state(header_)) return;
    for (const InductionVariable& counter : induction_variables(loop_)) steps_[counter.phi] = counter.step;
    const Block* body = find_exit_test();
    if (!body) return;
    bool has_hoisted = false;
    for (uint32_t index = body->index; index < loop_.end; ++index) {
      const Block& block = *flow_.blocks()[index];
      if (block.loop != &loop_ || !block.dominates(*loop_.latch())) continue;
      for (Node node : block.nodes) has_hoisted |= !node.is_removed() && node.is(Op::CheckBounds) && hoist_bounds(node);
    }
    if (!has_hoisted) return;
    for (const auto& [phi, step] : steps_) hoist_overflow_checks(phi.value(1), false);
  }

 private:
  // Of a counter plus or minus something invariant; else 0.
  int32_t step_of(Node value) {
    value = unrefined(value);
    if (steps_.contains(value)) return steps_[value];
    const ExactOp* op = as_exact(value);
    return op && op->wide != Op::WordMul && invariance_.holds_for(value.right()) ? step_of(value.left()) : 0;
  }

  Node first_int32(Node counter) {
    counter = unrefined(counter);
    if (steps_.contains(counter)) return counter.value(0);
    return edit_.make(as_exact(counter)->unchecked, {first_int32(counter.left()), counter.right()});
  }

  // Gives the block where the loop goes on after a test that bounds the number of iterations, or null.
  const Block* find_exit_test() {
    for (uint32_t index = loop_.header->index; index < loop_.end; ++index) {
      const Block& block = *flow_.blocks()[index];
      if (block.loop != &loop_ || block.successors.size() != 2 || !block.dominates(*loop_.latch())) continue;
      const bool stays_if_true = loop_.contains(*block.successors[0]);
      if (stays_if_true == loop_.contains(*block.successors[1])) continue;
      const auto order = as_ordering(block.nodes.back().value(), stays_if_true);
      if (order && count_iterations(*order)) return body_ = block.successors[!stays_if_true];
    }
    return nullptr;
  }

  bool count_iterations(const Ordering& order) {
    const bool goes_up = step_of(order.low) > 0 && invariance_.holds_for(order.high);
    if (!goes_up && !(step_of(order.high) < 0 && invariance_.holds_for(order.low))) return false;
    edit_.focus(header_);
    const Node low = goes_up ? first_int32(order.low) : order.low,
               high = goes_up ? order.high : first_int32(order.high);
    const int32_t stride = goes_up ? step_of(order.low) : -step_of(order.high);
    const Node gap = edit_.int32(order.is_strict);
    never_runs_ = edit_.make(order.is_strict ? Op::Int32LessThanOrEqual : Op::Int32LessThan, {high, low});
    if (stride == 1) {
      last_iteration_ = edit_.make(Op::WordSub, {edit_.make(Op::WordSub, {wide(high), wide(low)}), wide(gap)});
    } else {
      const Node distance = edit_.make(Op::Int32Sub, {edit_.make(Op::Int32Sub, {high, low}), gap});
      last_iteration_ = wide(edit_.make(Op::Uint32Div, {distance, edit_.int32(stride)}));
    }
    return true;
  }

  Node wide(Node integer) { return edit_.make(Op::SignExtend, {integer}); }

  bool is_linear(Node value, int depth = 0) {
    constexpr int kMaxDepth = 6;
    if (invariance_.holds_for(value)) return true;
    value = unrefined(value);
    const ExactOp* op = as_exact(value);
    if (!op) return steps_.contains(value) || invariance_.holds_for(value);
    if (op->wide == Op::WordMul && !invariance_.holds_for(value.left()) && !invariance_.holds_for(value.right()))
      return false;
    return depth < kMaxDepth && is_linear(value.left(), depth + 1) && is_linear(value.right(), depth + 1);
  }

  // A linear value in the first or the last iteration, in 64 bits.
  Node at_end(Node value, bool is_last) {
    if (invariance_.holds_for(value)) return wide(value);
    value = unrefined(value);
    if (const ExactOp* op = as_exact(value)) {
      return edit_.make(op->wide, {at_end(value.left(), is_last), at_end(value.right(), is_last)});
    }
    if (!steps_.contains(value)) return wide(value);
    if (!is_last) return wide(value.value(0));
    const Node advance = edit_.make(Op::WordMul, {last_iteration_, wide(edit_.int32(steps_[value]))});
    return edit_.make(Op::WordAdd, {wide(value.value(0)), advance});
  }

  void check_both_ends(Node value, DeoptReason reason, FunctionRef<Node(Node)> test) {
    const Node holds = edit_.make(Op::And, {test(at_end(value, false)), test(at_end(value, true))});
    place_before_loop(edit_.graph.add(Op::CheckTrue, {edit_.make(Op::Or, {never_runs_, holds})}, {reason}), header_);
  }

  bool hoist_bounds(Node check) {
    const Node index = check.left(), length = check.right();
    if (!invariance_.holds_for(length)) return edit_.missed(check, "the length may change in the loop");
    if (!is_linear(index)) return edit_.missed(check, "the index is not linear in the loop's counter");
    if (check.failures().hoisted_count) return edit_.missed(check, "it has failed ahead of the loop");
    if (!edit_.rewrite(check, "hoist-bounds-check")) return false;
    check_both_ends(index, DeoptReason::OutOfBounds,
                    [&](Node end) { return edit_.make(Op::WordBelow, {end, wide(length)}); });
    Splice build(edit_, check);
    build.finish(build.refine_bounds(index, length));
    hoist_overflow_checks(index, true);
    return true;
  }

  void hoist_overflow_checks(Node value, bool is_known_to_fit) {
    if (invariance_.holds_for(value)) return;
    value = unrefined(value);
    const ExactOp* op = as_exact(value);
    if (!op) return;
    for (size_t i = 0; i < 2; ++i) hoist_overflow_checks(value.value(i), false);
    // One ahead of the exit test runs once more than the body. One for -0 cannot be decided at the ends.
    const Block* block = value.is(op->checked) ? flow_.block_of(value) : nullptr;
    if (!block || !body_->dominates(*block) || value.is_set(ParameterName::refuses_minus_zero) ||
        value.failures().hoisted_count)
      return;
    if (!edit_.rewrite(value, "hoist-overflow-check")) return;
    if (!is_known_to_fit) {
      check_both_ends(value, DeoptReason::Overflow, [&](Node end) { return edit_.make(Op::WordIsInt32, {end}); });
    }
    Splice build(edit_, value);
    build.finish(build.refine(build.add(op->unchecked, value.values(), {1}), INT32_MIN, INT32_MAX));
  }

  Editor& edit_;
  const ControlFlow& flow_;
  const LoopInfo& loop_;
  Node header_;
  Invariance invariance_;
  std::map<Node, int32_t> steps_;  // of the Phis that count
  const Block* body_ = nullptr;
  Node never_runs_;
  Node last_iteration_;  // counting from 0
};

}  // namespace

void hoist_bounds_checks(Editor& edit) {
  const ControlFlow& flow = edit.control_flow();
  for (const LoopInfo* loop : flow.loops()) CountedLoop(edit, flow, *loop).hoist_checks();
}

}  // namespace seafan
