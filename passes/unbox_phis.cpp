// Chooses an int32, uint32, float64 or boolean representation for each tagged Phi whose inputs all allow one.
// Where only a loop's entry value is unknown and the loop computes with it, a check ahead of the loop makes it known.
#include <algorithm>

#include "ir/values.h"
#include "passes/loops/loop_entry.h"
#include "passes/pipeline.h"

namespace seafan {
namespace {

// Natural is an int32 that is not negative, and so a uint32 as well.
enum class Form : uint8_t { Undecided, Natural, Int32, Uint32, Float64, Bool, Tagged };

Form join(Form a, Form b) {
  if (a > b) std::swap(a, b);
  if (a == b || a == Form::Undecided) return b;
  if (b >= Form::Bool) return Form::Tagged;
  return a == Form::Natural ? b : Form::Float64;
}

bool is_used_as_number(Node value, int depth = 0) {
  constexpr int kMaxDepth = 2;
  return std::ranges::any_of(value.uses(), [&](const Use& use) {
    if (use.user.is(Op::CheckSmi) || use.user.is(Op::CheckNumber)) return true;
    return depth < kMaxDepth && use.user.is(Op::Phi) && is_used_as_number(use.user, depth + 1);
  });
}

class PhiUnboxing {
 public:
  explicit PhiUnboxing(Editor& edit) : edit_(edit), forms_(edit.graph, Form::Undecided), may_check_entry_(edit.graph) {
    for (Node node : edit.graph.nodes()) {
      if (!node.is(Op::Phi) || node.rep() != Rep::Tagged) continue;
      phis_.push_back(node);
      const Node join = node.control();
      may_check_entry_[node] = join.is(Op::Loop) && overlaps(known_type(node.value(0)), TypeMask::Smi) &&
                               join.failures().hoisted_count < 2 && entry_state(join) && is_used_as_number(node);
    }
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
    Form form = forms_[phi];
    for (size_t i = 1; i < phi.value_count(); ++i) form = join(form, form_of(phi.value(i)));
    const Form first = form_of(phi.value(0));
    if (first != Form::Tagged || !may_check_entry_[phi]) return join(form, first);
    if (form == Form::Undecided) return form;
    return join(form, phi.control().failures().hoisted_count ? Form::Float64 : Form::Int32);
  }

  void settle() {
    for (bool has_changed = true; has_changed;) {
      has_changed = false;
      for (Node phi : phis_) {
        const Form form = form_from_inputs(phi);
        has_changed |= std::exchange(forms_[phi], form) != form;
      }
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
    if (form <= Form::Int32) return edit_.make(Op::UnboxInt32, {input});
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
};

}  // namespace

void unbox_phis(Editor& edit) { PhiUnboxing(edit).run(); }

}  // namespace seafan
