// Removes the checks and branches that the typer decides, and narrows arithmetic whose ranges allow it.
//
//   Branch (%i < %n), body, done           Branch (%i < %n), body, done
//   body: %k = CheckBounds %i, %n    =>    body: %k = RefineBounds %i, %n        (where %i counts up from 0)
//         %j = CheckedInt32Add %i, 1             %j = Int32Add<1> %i, 1
//
// It applies the rules whose conditions read ranges, those of ir/rules/ranges.rules among them. It needs unboxed Phis,
// and runs after hoisting. Sound because a type holds every value of its node, and because what was learned from a
// branch leaves a Refine, so that nothing that relies on it floats above the branch.
#include <algorithm>
#include <functional>

#include "ir/builder.h"
#include "ir/rules/apply.h"
#include "ir/rules/evaluate.h"
#include "ir/typer.h"
#include "ir/values.h"
#include "passes/pipeline.h"

namespace seafan {
namespace {

bool product_may_be_minus_zero(Range a, Range b) {
  return (a.contains(0) && b.min < 0) || (b.contains(0) && a.min < 0);
}

Op int32_counterpart(Op op) {
  switch (op) {
    case Op::Float64Add: return Op::Int32Add;
    case Op::Float64Sub: return Op::Int32Sub;
    case Op::Float64Mul: return Op::Int32Mul;
    default: return Op::Int32Mod;
  }
}

// The typer knows only the nodes that it saw, so every decision is made before the first rewrite.
class CheckElimination {
 public:
  explicit CheckElimination(Editor& edit) : edit_(edit), flow_(edit.control_flow()), typer_(edit.graph, flow_) {}

  void run() {
    for (Node node : inputs_first_order(edit_.graph, flow_)) {
      if (node.is(Op::Phi) || node.is(Op::FrameState) || node.value_count() == 0) continue;
      block_ = flow_.block_of(node);
      if (input_type(node, 0).is_empty() || (node.value_count() > 1 && input_type(node, 1).is_empty())) continue;
      if (plan_by_rule(node)) continue;
      if (block_) {
        plan_fixed(node);
      } else {
        plan_floating(node);
      }
    }
    for (const std::function<void()>& rewrite : rewrites_) rewrite();
  }

 private:
  Type type_here(Node value) const { return block_ ? typer_.type_in(value, *block_) : typer_.type(value); }
  Type input_type(Node node, size_t index) const { return type_here(node.value(index)); }

  bool plan_by_rule(Node node) {
    const std::optional<rules::Match> match =
        rules::find_rule(edit_.flags, node, rules::Stage::Typed, [this](Node value) { return type_here(value); });
    if (!match) return false;
    std::optional<Range> range_here;
    if (block_ && !rules::is_condition_certain(*match, [this](Node value) { return typer_.type(value); }))
      range_here = typer_.type(node).is_empty() ? Range::int32() : typer_.type(node).range & Range::int32();
    if (rules::makes_check(match->rule().replacement)) explain_overflow_check(node);
    rewrites_.emplace_back([=, this] { rules::apply(edit_, node, *match, range_here); });
    return true;
  }

  void plan(Node check, std::string_view rule, std::function<Node(Splice&)> build_result) {
    rewrites_.emplace_back([this, check, rule, build_result = std::move(build_result)] {
      if (!edit_.rewrite(check, rule)) return;
      Splice build(edit_, check);
      build.finish(build_result(build));
    });
  }

  void plan_value(Node node, std::string_view rule, std::function<Node()> make) {
    rewrites_.emplace_back([this, node, rule, make = std::move(make)] {
      if (edit_.rewrite(node, rule)) edit_.substitute(node, make());
    });
  }

  ConstantId outcome_of(Node condition) const {
    if (condition.is_fixed() || condition.is(Op::Phi)) return typer_.type(condition).constant;
    const auto type_of_input = [&](size_t index) {
      const Node input = condition.value(index);
      const ConstantId outcome = condition.is(Op::Not) ? outcome_of(input) : ConstantId::None;
      return outcome == ConstantId::None ? typer_.type_in(input, *block_)
                                         : Type{.mask = TypeMask::Boolean, .constant = outcome};
    };
    return type_of_result(condition, type_of_input).constant;
  }

  void plan_fixed(Node node) {
    const Type input = input_type(node, 0);
    switch (node.op()) {
      case Op::Branch:
        if (const ConstantId outcome = outcome_of(node.value()); outcome != ConstantId::None) {
          rewrites_.emplace_back([=, this] { edit_.fold_branch(node, outcome == ConstantId::True, "decided-branch"); });
        }
        return;
      case Op::CheckTrue:
        if (outcome_of(node.value()) == ConstantId::True) plan(node, "decided-check", [](Splice&) { return Node(); });
        return;
      case Op::CheckSmi: return plan_type_check(node, input, TypeMask::Smi, Op::UnboxInt32);
      case Op::CheckNumber:
      case Op::CheckNumberOrOddball: return plan_type_check(node, input, TypeMask::Number, Op::UnboxFloat64);
      case Op::CheckType: return plan_type_check(node, input, node.mask(), std::nullopt);
      case Op::JSConvertReceiver: return plan_type_check(node, input, TypeMask::Object, std::nullopt);
      case Op::CheckShape:
        if (std::ranges::find(node.shapes(), input.shape) == node.shapes().end()) return;
        return plan(node, "known-stable-shape", [=, this](Splice& build) {
          edit_.assume(edit_.facts[input.shape].stability);
          return build.add(Op::RefineShape, {node.value()}, {edit_.facts.shape_list(std::span(&input.shape, 1))});
        });
      case Op::CheckBounds: return plan_bounds_check(node, input.range, input_type(node, 1).range);
      default: return explain_overflow_check(node);
    }
  }

  void plan_type_check(Node check, const Type& input, TypeMask mask, std::optional<Op> unbox) {
    if (!is_within(input.mask, mask)) return;
    plan(check, "known-type", [=](Splice& build) {
      const Node refined = build.refine(check.value(), input.mask);
      return unbox ? build.add(*unbox, {refined}) : refined;
    });
  }

  void plan_bounds_check(Node check, Range index, Range length) {
    const auto is_below_length = [&](const Ordering& order) {
      return order.is_strict && unrefined(order.low) == unrefined(check.left()) &&
             unrefined(order.high) == unrefined(check.right());
    };
    if (index.min < 0) {
      edit_.missed(check, "the index may be negative");
    } else if (index.max < length.min ||
               std::ranges::any_of(typer_.orderings_in(check.left(), *block_), is_below_length)) {
      plan(check, "index-within-bounds",
           [=](Splice& build) { return build.refine_bounds(check.left(), check.right()); });
    } else {
      edit_.missed(check, "the index may reach the length");
    }
  }

  void explain_overflow_check(Node check) {
    if (!check.is(Op::CheckedInt32Add) && !check.is(Op::CheckedInt32Sub) && !check.is(Op::CheckedInt32Mul)) return;
    const Range a = input_type(check, 0).range, b = input_type(check, 1).range;
    const Range result = check.is(Op::CheckedInt32Add) ? a + b : check.is(Op::CheckedInt32Sub) ? a - b : a * b;
    if (check.is_set(ParameterName::refuses_minus_zero) && product_may_be_minus_zero(a, b)) {
      edit_.missed(check, "the product may be -0");
    } else {
      edit_.missed(check, "the result may be from {} to {}", result.min, result.max);
    }
  }

  void plan_floating(Node node) {
    const Type type = typer_.type(node), left = input_type(node, 0);
    const auto truncated = [=, this](size_t index) { return edit_.make(Op::TruncateToInt32, {node.value(index)}); };
    if (node.rep() == Rep::Bool && type.constant != ConstantId::None) {
      return plan_value(node, "decided-test", [=, this] { return edit_.boolean(type.constant == ConstantId::True); });
    }
    switch (node.op()) {
      case Op::Float64Add:
      case Op::Float64Sub:
      case Op::Float64Mul:
      case Op::Float64Mod:
        if (!type.has_only_int32() || !left.has_only_int32() || !input_type(node, 1).has_only_int32()) return;
        return plan_value(node, "compute-in-int32", [=, this] {
          return edit_.make(Op::Int32ToFloat64,
                            {edit_.make(int32_counterpart(node.op()), {truncated(0), truncated(1)})});
        });
      default: return;
    }
  }

  Editor& edit_;
  const ControlFlow& flow_;
  const Typer typer_;
  const Block* block_ = nullptr;  // of the node in hand, unless it floats
  std::vector<std::function<void()>> rewrites_;
};

}  // namespace

void eliminate_checks(Editor& edit) { CheckElimination(edit).run(); }

}  // namespace seafan
