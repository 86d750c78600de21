// Finds the bits of each int32 that are always 0 or always 1, and drops the masks, tests and checks that they decide.
//
//   %high = Int32ShiftLeft %x, 8               %high = Int32ShiftLeft %x, 8
//   %sum = CheckedInt32Add %high, %byte  =>    %sum = Int32Add<1> %high, %byte        (no bit is set in both)
//
// A range says nothing of low bits, nor of a value that may wrap; this starts from the typer's ranges and adds those.
// Sound because a loop's Phis only ever lose bits, until all that is said of them holds on both edges. Runs after
// eliminate-checks, which reads ranges off the masks that this removes.
#include <algorithm>
#include <bit>
#include <optional>

#include "ir/builder.h"
#include "ir/op_groups.h"
#include "ir/typer.h"
#include "ir/values.h"
#include "passes/pipeline.h"

namespace seafan {
namespace {

// A shift in a loop may lose one bit a round. After this many, nothing is known of any loop's Phi.
constexpr int kMostRounds = 6;

constexpr OpSet kBitwise{Op::Int32And, Op::Int32Or, Op::Int32ShiftLeft};

// A bit that is in neither mask may be anything.
struct Bits {
  uint32_t zeros = 0;
  uint32_t ones = 0;

  bool operator==(const Bits&) const = default;
  uint32_t known() const { return zeros | ones; }
  uint32_t possible() const { return ~zeros; }
  Bits flipped() const { return {ones, zeros}; }
};

Bits common(Bits a, Bits b) { return {a.zeros & b.zeros, a.ones & b.ones}; }
Bits known_within(uint32_t value, uint32_t mask) { return {~value & mask, value & mask}; }
uint32_t low_mask(int count) { return count >= 32 ? UINT32_MAX : (1U << count) - 1; }

// The leading bits on which the two ends agree.
Bits bits_of(Range range) {
  if (range.is_empty() || !range.fits_int32()) return {};
  const auto least = static_cast<uint32_t>(static_cast<int32_t>(range.min));
  const auto most = static_cast<uint32_t>(static_cast<int32_t>(range.max));
  return known_within(least, ~low_mask(32 - std::countl_zero(least ^ most)));
}

// A carry is known where the least and the greatest operands give the same one.
Bits sum_of(Bits a, Bits b) {
  const auto carries = [](uint32_t left, uint32_t right) { return (left + right) ^ left ^ right; };
  const uint32_t unsure = carries(a.ones, b.ones) ^ carries(a.possible(), b.possible());
  return known_within(a.ones + b.ones, a.known() & b.known() & ~unsure);
}

Bits shifted(Op op, Bits a, Bits count) {
  if (~count.known() & 31) return op == Op::Int32ShiftLeft ? Bits{low_mask(std::countr_one(a.zeros))} : Bits{};
  const int by = static_cast<int>(count.ones & 31);
  if (op == Op::Int32ShiftLeft) return {a.zeros << by | low_mask(by), a.ones << by};
  if (op == Op::Int32ShiftRightLogical) return {~(a.possible() >> by), a.ones >> by};
  const auto with_sign = [&](uint32_t mask) { return static_cast<uint32_t>(static_cast<int32_t>(mask) >> by); };
  return {with_sign(a.zeros), with_sign(a.ones)};
}

class KnownBits {
 public:
  explicit KnownBits(Editor& edit)
      : edit_(edit),
        typer_(edit.graph, edit.control_flow()),
        order_(inputs_first_order(edit.graph, edit.control_flow())),
        bits_(edit.graph) {}

  void run() {
    for (int round = 1; update_all(round >= kMostRounds); ++round) edit_.facts.work.spend(order_.size());
    for (Node node : order_) simplify(node);
  }

 private:
  Bits operator[](Node node) const { return bits_[node].value_or(Bits{}); }

  // True if a loop's Phi has changed, so that another round is needed.
  bool update_all(bool gives_up) {
    bool has_changed = false;
    for (Node node : order_) {
      if (node.rep() != Rep::Int32) continue;
      Bits bits = node.is(Op::Phi) ? of_phi(node) : of_operation(node);
      const bool is_loop_phi = node.is(Op::Phi) && node.control().is(Op::Loop);
      if (is_loop_phi) bits = gives_up ? Bits{} : common(bits, bits_[node].value_or(bits));
      const Bits by_range = bits_of(typer_.type(node).range);
      bits = {bits.zeros | by_range.zeros, bits.ones | by_range.ones};
      has_changed |= std::exchange(bits_[node], bits) != bits && is_loop_phi;
    }
    return has_changed;
  }

  // The first round has not yet come to a back edge's value.
  Bits of_phi(Node phi) const {
    Bits bits{UINT32_MAX, UINT32_MAX};
    for (Node input : phi.values()) bits = common(bits, bits_[input].value_or(bits));
    return bits;
  }

  Bits of_operation(Node node) const {
    if (const Node input = refined_input(node)) return (*this)[input];
    if (node.is(Op::Select)) return common((*this)[node.value(1)], (*this)[node.value(2)]);
    if (node.value_count() != 2) return {};
    const Bits a = (*this)[node.left()], b = (*this)[node.right()];
    switch (node.op()) {
      case Op::Int32And: return {a.zeros | b.zeros, a.ones & b.ones};
      case Op::Int32Or: return {a.zeros & b.zeros, a.ones | b.ones};
      case Op::Int32Xor: return known_within(a.ones ^ b.ones, a.known() & b.known());
      case Op::Int32ShiftLeft:
      case Op::Int32ShiftRight:
      case Op::Int32ShiftRightLogical: return shifted(node.op(), a, b);
      case Op::Int32Add:
      case Op::CheckedInt32Add: return sum_of(a, b);
      case Op::Int32Sub:
      case Op::CheckedInt32Sub: return sum_of(a.flipped(), b).flipped();
      case Op::Int32Mul:
      case Op::CheckedInt32Mul: return {low_mask(std::countr_one(a.zeros) + std::countr_one(b.zeros))};
      default: return {};
    }
  }

  bool simplify(Node node) {
    if (node.value_count() != 2 || node.is(Op::Phi)) return false;
    edit_.focus(node);
    if (const Bits bits = (*this)[node]; !node.is_fixed() && (bits.zeros ^ bits.ones) == UINT32_MAX)
      return edit_.replace(node, edit_.int32(static_cast<int32_t>(bits.ones)), "all-bits-known");
    const Node left = node.left(), right = node.right();
    const Bits a = (*this)[left], b = (*this)[right];
    const auto has_only_bits_of = [](Bits part, Bits whole) { return (part.possible() & ~whole.ones) == 0; };
    switch (node.op()) {
      case Op::Int32And:
      case Op::Int32Or:
        if (has_only_bits_of(a, b)) return edit_.replace(node, node.is(Op::Int32And) ? left : right, "needless-mask");
        return has_only_bits_of(b, a) && edit_.replace(node, node.is(Op::Int32And) ? right : left, "needless-mask");
      case Op::Int32Equal:
        return ((a.ones & b.zeros) | (a.zeros & b.ones)) && edit_.replace(node, edit_.boolean(false), "bits-differ");
      case Op::CheckedInt32Add:
        return !(a.possible() & b.possible()) &&
               edit_.replace(node, edit_.make(Op::Int32Add, {left, right}, {true}), "sum-without-carry");
      case Op::CheckedInt32Div: {
        const auto divisor = static_cast<uint32_t>(std::max(as_int32(right).value_or(0), 0));
        if (!std::has_single_bit(divisor) || (a.possible() & (divisor - 1))) return false;
        const Node quotient = edit_.make(Op::Int32ShiftRight, {left, edit_.int32(std::countr_zero(divisor))});
        return edit_.replace(node, quotient, "exact-quotient");
      }
      default: return false;
    }
  }

  Editor& edit_;
  const Typer typer_;
  const std::vector<Node> order_;
  NodeMap<std::optional<Bits>> bits_;  // of the Int32 nodes
};

}  // namespace

void known_bits(Editor& edit) {
  if (std::ranges::any_of(edit.graph.nodes(), [](Node node) { return kBitwise.has(node.op()); })) KnownBits(edit).run();
}

}  // namespace seafan
