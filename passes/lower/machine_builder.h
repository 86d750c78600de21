// Builds machine ops with code that reads like the code it makes.
//
//   Node doubled_unless_large(Node x) {
//     return choose(below(x, 100), Likelihood::Likely, [&] { return add(x, x); }, [&] { return x; });
//   }
//
// A value is used only on the paths through the place where it is made, since the fast back end leaves it there.
// It computes what is constant, and applies no other rule, since a back end runs it where the heap cannot be asked.
#pragma once

#include <optional>
#include <vector>

#include "ir/machine.h"
#include "support/function_ref.h"

namespace seafan {
struct Bits;
}

namespace seafan::lowering {

// Where paths meet, each bringing at most one value. Or else the exit of the node that is being lowered.
class Label {
 public:
  static Label exit(DeoptReason reason) {
    Label label;
    label.reason_ = reason;
    return label;
  }

 private:
  friend class MachineBuilder;
  std::vector<Node> controls_;
  std::vector<Node> values_;
  std::optional<DeoptReason> reason_;
};

// Where a test goes.
struct Outcomes {
  Label& yes;
  Label& no;
  Likelihood likelihood = Likelihood::Unknown;

  Outcomes inverted() const { return {no, yes, opposite(likelihood)}; }
};

// A node, or an integer that takes the representation of the node beside it.
struct Operand {
  Operand(Node node) : node(node) {}
  template <class T>
    requires std::is_integral_v<T> || std::is_enum_v<T>
  Operand(T literal) : literal(static_cast<uint64_t>(literal)) {}

  Node node;
  uint64_t literal = 0;
};

// A byte offset from a node.
struct Place {
  Node base;
  int32_t offset = 0;
  AliasSet alias_class = alias::None;  // if none is given, it may be any memory
};

class MachineBuilder {
 public:
  // Without a target, addresses stay ops.
  MachineBuilder(Graph& graph, const Target* target) : graph_(graph), target_(target) {}

  // Any machine op. One that can exit takes the frame state of `subject`.
  Node emit(Op op, Nodes values = {}, const Parameters& parameters = {});

  Node word(uint64_t bits) { return graph_.leaf(Op::WordConstant, bits); }
  Node int32(int32_t integer) { return graph_.leaf(Op::Int32Constant, integer); }
  Node float64(double number) { return graph_.leaf(Op::Float64Constant, number); }
  Node boolean(bool truth) { return graph_.leaf(Op::BoolConstant, truth); }
  Node constant(ConstantId id) { return graph_.leaf(Op::Constant, id); }
  Node address(Landmark landmark, int32_t index = 0);
  Node address(ShapeId shape);
  Node number_of(ShapeId shape);
  Node cell_of(FunctionId function);

  // These suit the representation of `a`.
  Node add(Node a, Operand b) { return binary(Op::Int32Add, Op::WordAdd, a, b); }
  Node subtract(Node a, Operand b) { return binary(Op::Int32Sub, Op::WordSub, a, b); }
  Node multiply(Node a, Operand b) { return binary(Op::Int32Mul, Op::WordMul, a, b); }
  Node bit_and(Node a, Operand b) { return binary(Op::Int32And, Op::WordAnd, a, b); }
  Node bit_or(Node a, Operand b) { return binary(Op::Int32Or, Op::WordOr, a, b); }
  Node bit_xor(Node a, Operand b) { return binary(Op::Int32Xor, Op::WordXor, a, b); }
  Node shift_left(Node a, Operand b) { return binary(Op::Int32ShiftLeft, Op::WordShiftLeft, a, b); }
  Node shift_right(Node a, Operand b) { return binary(Op::Int32ShiftRightLogical, Op::WordShiftRight, a, b); }
  Node equal(Node a, Operand b) { return binary(Op::Int32Equal, Op::WordEqual, a, b); }
  Node differs(Node a, Operand b) { return negate(equal(a, b)); }
  // As unsigned.
  Node below(Node a, Operand b) { return binary(Op::Uint32LessThan, Op::WordBelow, a, b); }
  Node has_any_of(Node a, Operand bits);
  Node is_negative(Node integer) { return emit(Op::Int32LessThan, {integer, int32(0)}); }

  Node negate(Node truth) { return truth.is(Op::Not) ? truth.value() : emit(Op::Not, {truth}); }
  Node both(Node a, Node b) { return emit(Op::And, {a, b}); }
  Node either(Node a, Node b) { return emit(Op::Or, {a, b}); }
  // Computes both, and has no branch.
  Node select(Node condition, Node if_true, Node if_false);
  Node widen(Node uint32) { return emit(Op::ZeroExtend, {uint32}); }
  Node narrow(Node bits) { return emit(Op::WordToInt32, {bits}); }
  Node tagged(Node bits) { return emit(Op::AsTagged, {bits}); }

  Node load(Width width, Place place);
  Node load(Width width, Place first, Node index);
  void store(Width width, Place place, Node value);
  void store(Width width, Place first, Node index, Node value);
  // The runtime is supplied here, if the helper takes it.
  Node call(Helper helper, Nodes arguments);

  void jump(Label& label, Node value = {});
  // Goes on at the label, and gives the value that its paths brought.
  Node bind(Label& label);
  void branch(Node condition, Outcomes outcomes);
  // Goes on here if the condition holds, and otherwise to `other`, with `value`.
  void continue_if(Node condition, Label& other, Likelihood likelihood = Likelihood::Unknown, Node value = {});
  void exit_unless(Node condition, DeoptReason reason, bool is_forced = false);
  Node choose(Node condition, Likelihood likelihood, FunctionRef<Node()> if_true, FunctionRef<Node()> if_false);
  Node choose_by(FunctionRef<void(Outcomes)> test, Likelihood likelihood, FunctionRef<Node()> if_true,
                 FunctionRef<Node()> if_false);
  void rarely(Node condition, FunctionRef<void()> then);
  // Runs `step` on `first`, then on what it gives, until it jumps out.
  void loop(Node first, FunctionRef<Node(Node)> step);

 protected:
  // Links a node that is already there at the end of the chain.
  void append(Node node);
  // Notes that a floating node is made here.
  Node anchor(Node node);

  Graph& graph_;
  const Target* const target_;
  Node subject_;  // the node being lowered
  // Null after a jump. What is added then hangs on a Dead node, and goes at the next sweep.
  Node control_;
  std::vector<Anchored> anchored_;

 private:
  Node control();
  Node binary(Op of_int32, Op of_word, Node a, Operand b);
  std::optional<Bits> known_bits(Node node) const;
  Node literal(Rep rep, Bits bits);
};

}  // namespace seafan::lowering
