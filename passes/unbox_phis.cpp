// Chooses an int32, uint32, float64 or boolean representation for each tagged Phi whose inputs all allow one.
//
//   %i = Phi<Tagged> 0, %boxed           %raw = Phi<Int32> 0, %next
//   %boxed = BoxInt32 %next        =>    %i = BoxInt32 %raw
//
// Where only a loop's entry value is unknown and the loop computes with it, a check ahead of the loop makes it known.
// Sound because the form is a fixpoint over all inputs, each of which converts without loss. Needs the boxes that
// speculate-operators makes, and `fold` afterwards to cancel the new ones.
#include <algorithm>

#include "ir/op_groups.h"
#include "ir/values.h"
#include "passes/loops/loop_entry.h"
#include "passes/pipeline.h"

namespace seafan {
namespace {

// Natural is an int32 that is not negative, and so a uint32 as well.
enum class Form : uint8_t { Undecided, Natural, Int32, Uint32, Float64, Bool, Tagged };

Form join(Form a, Form b) {
  if (a == b || a == Form::Undecided) return b;
  if (b == Form::Undecided) return a;
  const auto is_number = [](Form form) { return form != Form::Bool && form != Form::Tagged; };
  if (!is_number(a) || !is_number(b)) return Form::Tagged;
  return a == Form::Natural ? b : b == Form::Natural ? a : Form::Float64;
}

// A captured variable is tested for the hole first. It stops at a Refine of Any: a resumption enters a generator's loop
// with no number in that register.
Node before_type_checks(Node value) {
  while (value.is(Op::CheckType) || (value.is(Op::Refine) && value.mask() != TypeMask::Any)) value = value.value();
  return value;
}

// The Phis that a check for a number takes, directly or through a few more Phis.
NodeMap<bool> find_used_as_numbers(Graph& graph) {
  constexpr int kMaxDepth = 2;
  NodeMap<bool> is_used(graph);
  std::vector<Node> users = graph.has_loops() ? graph.nodes_of({Op::CheckSmi, Op::CheckNumber}) : std::vector<Node>();
  for (int depth = 0; depth <= kMaxDepth; ++depth) {
    for (Node user : std::exchange(users, {})) {
      for (size_t i = 0; i < user.value_count(); ++i) {
        const Node input = before_type_checks(user.value(i));
        if (input.is(Op::Phi) && !std::exchange(is_used[input], true)) users.push_back(input);
      }
    }
  }
  return is_used;
}

class PhiUnboxing {
 public:
  explicit PhiUnboxing(Editor& edit) : edit_(edit), forms_(edit.graph, Form::Undecided), may_check_entry_(edit.graph) {
    const NodeMap<bool> is_used_as_number = find_used_as_numbers(edit.graph);
    for (Node node : edit.graph.nodes_of(Op::Phi)) {
      if (node.rep() != Rep::Tagged) continue;
      phis_.push_back(node);
      const Node join = node.control();
      may_check_entry_[node] = join.is(Op::Loop) && overlaps(known_type(node.value(0)), TypeMask::Smi) &&
                               join.failures().hoisted_count < 2 && is_used_as_number[node] && entry_state(join);
      for (size_t i = 0; i < node.value_count(); ++i) {
        if (const Node origin = unrefined(node.value(i)); origin.is(Op::Phi)) flows_.emplace_back(origin, node);
      }
    }
    std::ranges::sort(flows_);
  }

  void run() {
    settle();
    // A Phi that has nothing but guesses to go by stays as it is.
    for (Node phi : phis_) {
      if (forms_[phi] == Form::Undecided) forms_[phi] = Form::Tagged;
    }
    settle();
    std::erase_if(phis_, [&](Node phi) { return forms_[phi] == Form::Tagged; });
    std::vector<Node> guessed;
    std::ranges::copy_if(phis_, std::back_inserter(guessed),
                         [&](Node phi) { return form_of(phi.value(0)) == Form::Tagged; });
    for (Node phi : guessed) {
      if (!check_entry(phi)) return;
    }
    for (Node phi : phis_) unbox(phi);
  }

 private:
  Form form_of(Node input) {
    const Node origin = unrefined(input);
    if (origin.is(Op::Phi) && forms_[origin] != Form::Tagged) return forms_[origin];
    if (is_known(input, TypeMask::Smi)) return as_number(origin).value_or(-1) >= 0 ? Form::Natural : Form::Int32;
    if (origin.is(Op::BoxFloat64) && origin.value().is(Op::Uint32ToFloat64)) return Form::Uint32;
    if (is_known(input, TypeMask::Number)) return Form::Float64;
    return is_known(input, TypeMask::Boolean) ? Form::Bool : Form::Tagged;
  }

  Form form_from_inputs(Node phi) {
    edit_.facts.work.spend(phi.value_count());
    Form form = forms_[phi];
    for (size_t i = 1; i < phi.value_count(); ++i) form = join(form, form_of(phi.value(i)));
    const Form first = form_of(phi.value(0));
    if (first != Form::Tagged || !may_check_entry_[phi]) return join(form, first);
    if (form == Form::Undecided) return form;
    return join(form, phi.control().failures().hoisted_count ? Form::Float64 : Form::Int32);
  }

  // A form only widens, so each Phi changes a few times at most.
  void settle() {
    for (std::vector<Node> pending = phis_; !pending.empty();) {
      for (Node phi : std::exchange(pending, {})) {
        if (forms_[phi] == Form::Tagged) continue;
        const Form form = form_from_inputs(phi);
        if (std::exchange(forms_[phi], form) == form) continue;
        for (const Flow& flow : std::ranges::equal_range(flows_, phi, {}, &Flow::first)) pending.push_back(flow.second);
      }
      std::ranges::sort(pending);
      pending.erase(std::ranges::unique(pending).begin(), pending.end());
    }
  }

  bool check_entry(Node phi) {
    if (!edit_.rewrite(phi.control(), "check-loop-entry")) return false;
    const Node check = edit_.graph.add(forms_[phi] == Form::Int32 ? Op::CheckSmi : Op::CheckNumber, {phi.value(0)});
    place_before_loop(check, phi.control());
    edit_.graph.set_input(phi, 0, edit_.box(check));
    return true;
  }

  Node unboxed(Node input, Form form) {
    if (form == Form::Bool) return edit_.make(Op::SameWord, {input, edit_.constant(ConstantId::True)});
    if (form == Form::Natural || form == Form::Int32) return edit_.make(Op::UnboxInt32, {input});
    const Node number = edit_.make(Op::UnboxFloat64, {input});
    return form == Form::Uint32 ? edit_.make(Op::TruncateToInt32, {number}) : number;
  }

  void unbox(Node phi) {
    const Form form = forms_[phi];
    if (!edit_.rewrite(phi, "unbox-phi")) return;
    std::vector<Node> inputs = phi.values();
    for (Node& input : inputs) input = unboxed(input, form);
    const Node raw = edit_.graph.add(Op::Phi, inputs, {inputs[0].rep()}, {}, {phi.control()});
    edit_.substitute(phi, edit_.box(form == Form::Uint32 ? edit_.make(Op::Uint32ToFloat64, {raw}) : raw));
  }

  Editor& edit_;
  std::vector<Node> phis_;
  NodeMap<Form> forms_;
  NodeMap<bool> may_check_entry_;
  using Flow = std::pair<Node, Node>;  // a Phi, and one that has it as an input
  std::vector<Flow> flows_;
};

}  // namespace

void unbox_phis(Editor& edit) { PhiUnboxing(edit).run(); }

}  // namespace seafan
