#include "passes/lower/machine_builder.h"

#include <algorithm>
#include <utility>

#include "ir/compute.h"
#include "ir/values.h"

namespace seafan::lowering {
namespace {

Parameters access(Width width, const Place& place) { return {width, place.offset, class_in(place.alias_class)}; }

}  // namespace

Node MachineBuilder::control() { return control_ ? control_ : graph_.add(Op::Dead, {}); }

std::optional<Bits> MachineBuilder::known_bits(Node node) const {
  node = origin_of(node);
  if (node.is(Op::AsTagged)) node = node.value();
  if (node.is(Op::Constant)) return target_ ? std::optional<Bits>(target_->bits_of(node.constant())) : std::nullopt;
  return is_constant(node) ? std::optional<Bits>(node.parameters()[0].bits) : std::nullopt;
}

Node MachineBuilder::literal(Rep rep, Bits bits) {
  if (rep == Rep::Int32) return int32(bits.int32());
  return rep == Rep::Float64 ? float64(bits.float64()) : rep == Rep::Bool ? boolean(bits.word) : word(bits.word);
}

Node MachineBuilder::emit(Op op, Nodes values, const Parameters& parameters) {
  const OpInfo& row = info(op);
  if (row.placement != Placement::Pure) {
    if (row.exits == Exits::None) return control_ = graph_.add(op, values, parameters, {}, {control()});
    Node states[2];
    states[0] = subject_.state();
    if (row.can_throw()) states[row.state_count() - 1] = subject_.state_after();
    control_ = graph_.add(op, values, parameters, std::span<const Node>(states, row.state_count()), {control()});
    if (row.can_throw()) graph_.set_on_throw(control_, subject_.on_throw());
    if (row.is_check() && subject_.is_hoisted()) graph_.set_hoisted(control_);
    return control_;
  }
  if (row.result != Rep::Tagged && !values.empty()) {
    const std::optional<Bits> a = known_bits(values.front()), b = a ? known_bits(values.back()) : std::nullopt;
    if (const std::optional<Bits> result = b ? compute(op, *a, *b) : std::nullopt) return literal(row.result, *result);
  }
  return anchor(graph_.add(op, values, parameters));
}

Node MachineBuilder::anchor(Node node) {
  anchored_.push_back({node, control_});
  return node;
}

void MachineBuilder::append(Node node) {
  graph_.set_control(node, control());
  control_ = node;
}

Node MachineBuilder::address(Landmark landmark, int32_t index) {
  return target_ ? word(target_->address_of(landmark, index)) : emit(Op::Address, {}, {landmark, index});
}

Node MachineBuilder::address(ShapeId shape) {
  return target_ ? word(target_->address_of(shape)) : emit(Op::ShapeAddress, {}, {shape});
}

Node MachineBuilder::number_of(ShapeId shape) {
  return target_ ? int32(static_cast<int32_t>(target_->number_of(shape))) : emit(Op::ShapeNumber, {}, {shape});
}

Node MachineBuilder::cell_of(FunctionId function) {
  return target_ ? word(target_->cell_of(function)) : emit(Op::FunctionCell, {}, {function});
}

Node MachineBuilder::binary(Op of_int32, Op of_word, Node a, Operand b) {
  const Rep rep = a.rep() == Rep::Int32 ? Rep::Int32 : Rep::Word;
  return emit(rep == Rep::Int32 ? of_int32 : of_word, {a, b.node ? b.node : literal(rep, b.literal)});
}

Node MachineBuilder::has_any_of(Node a, Operand bits) {
  if (a.rep() == Rep::Int32) return differs(bit_and(a, bits), 0);
  return emit(Op::WordOverlaps, {a, bits.node ? bits.node : word(bits.literal)});
}

Node MachineBuilder::select(Node condition, Node if_true, Node if_false) {
  if (const std::optional<bool> known = as_bool(condition)) return *known ? if_true : if_false;
  return anchor(graph_.add(Op::Select, {condition, if_true, if_false}, {if_true.rep()}));
}

Node MachineBuilder::load(Width width, Place place) { return emit(Op::Load, {place.base}, access(width, place)); }

Node MachineBuilder::load(Width width, Place first, Node index) {
  return emit(Op::LoadAt, {first.base, index}, access(width, first));
}

void MachineBuilder::store(Width width, Place place, Node value) {
  emit(Op::Store, {place.base, value}, access(width, place));
}

void MachineBuilder::store(Width width, Place first, Node index, Node value) {
  emit(Op::StoreAt, {first.base, index, value}, access(width, first));
}

Node MachineBuilder::call(Helper helper, Nodes arguments) {
  std::vector<Node> all(arguments.begin(), arguments.end());
  if (info(helper).takes_runtime) all.insert(all.begin(), address(Landmark::Runtime));
  return emit(Op::CallHelper, all, {helper});
}

void MachineBuilder::jump(Label& label, Node value) {
  label.controls_.push_back(control());
  if (value) label.values_.push_back(value);
  control_ = {};
}

Node MachineBuilder::bind(Label& label) {
  const auto& [controls, values, reason] = label;
  control_ = controls.size() > 1 ? graph_.add(Op::Merge, {}, {}, {}, controls)
             : controls.empty()  ? Node()
                                 : controls[0];
  if (values.size() < 2) return values.empty() ? Node() : values[0];
  return graph_.add(Op::Phi, values, {values[0].rep()}, {}, {control_});
}

void MachineBuilder::branch(Node condition, Outcomes outcomes) {
  if (outcomes.yes.reason_) return branch(negate(condition), outcomes.inverted());
  continue_if(condition, outcomes.no, outcomes.likelihood);
  jump(outcomes.yes);
}

void MachineBuilder::continue_if(Node condition, Label& other, Likelihood likelihood, Node value) {
  if (other.reason_) return exit_unless(condition, *other.reason_);
  Node yes, no;
  if (const std::optional<bool> known = as_bool(condition)) {
    (*known ? yes : no) = control_;
  } else {
    const Node fork = emit(Op::Branch, {condition}, {likelihood});
    yes = graph_.add(Op::IfTrue, {}, {}, {}, {fork});
    no = graph_.add(Op::IfFalse, {}, {}, {}, {fork});
  }
  control_ = no;
  jump(other, value);
  control_ = yes;
}

void MachineBuilder::exit_unless(Node condition, DeoptReason reason, bool is_forced) {
  if (as_bool(condition) == true) return;
  std::vector<Node> values{condition};
  if (target_ && target_->reports_operands) {
    // A CheckTrue's operand may never be computed as a value, but is known where it fails.
    for (Node operand : reported_operands(subject_))
      values.push_back(subject_.is(Op::CheckTrue) ? boolean(false) : operand);
  }
  emit(Op::ExitUnless, values, {reason, is_forced});
}

Node MachineBuilder::choose(Node condition, Likelihood likelihood, FunctionRef<Node()> if_true,
                            FunctionRef<Node()> if_false) {
  return choose_by([&](Outcomes outcomes) { branch(condition, outcomes); }, likelihood, if_true, if_false);
}

Node MachineBuilder::choose_by(FunctionRef<void(Outcomes)> test, Likelihood likelihood, FunctionRef<Node()> if_true,
                               FunctionRef<Node()> if_false) {
  Label yes, no, done;
  test({yes, no, likelihood});
  bind(yes);
  jump(done, if_true());
  bind(no);
  jump(done, if_false());
  return bind(done);
}

void MachineBuilder::rarely(Node condition, FunctionRef<void()> then) {
  Label done;
  continue_if(condition, done, Likelihood::Unlikely);
  then();
  jump(done);
  bind(done);
}

void MachineBuilder::loop(Node first, FunctionRef<Node(Node)> step) {
  const Node entry = control();
  const Node header = control_ = graph_.add(Op::Loop, {}, {}, {}, {entry, entry});
  const Node phi = graph_.add(Op::Phi, {first, first}, {first.rep()}, {}, {header});
  graph_.set_input(phi, 1, step(phi));
  graph_.set_control(header, control(), 1);
  control_ = {};
}

}  // namespace seafan::lowering
