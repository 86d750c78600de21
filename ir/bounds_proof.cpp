#include "ir/bounds_proof.h"

#include <set>

#include "ir/typer.h"
#include "ir/values.h"

namespace seafan {
namespace {

// An array's length or backing store, known by where it came from.
struct Part {
  Node node;
  bool is_owner = false;  // it is whatever the object `node` holds; else it is `node` itself
  int64_t count = 0;      // without a node: a constant length

  auto operator<=>(const Part&) const = default;
};

Part store_part(Node store) {
  const Node owner = owner_of_store(origin_of(store));
  return {origin_of(owner ? owner : store), static_cast<bool>(owner)};
}

// What was shown to be below a length serves in its place, as the shorter length does that `pop` leaves.
Part length_part(Node length) {
  for (;;) {
    if (const std::optional<double> count = as_number(length); count && length.input_count() == 0)
      return {.count = static_cast<int64_t>(std::clamp<double>(*count, INT32_MIN, INT32_MAX))};
    if (length.is(Op::CheckBounds) || length.is(Op::RefineBounds)) {
      length = length.right();
    } else if (length.is(Op::BoxInt32) || length.is(Op::UnboxInt32) || length.is(Op::Refine)) {
      length = length.value();
    } else {
      const bool is_load = length.is(Op::LoadField) && length.field().space == Field::Space::ArrayLength;
      return {is_load ? origin_of(length.value()) : length, is_load};
    }
  }
}

// Escape analysis replaces an array's loads by the words that it was made with, and merges those word by word. So two
// parts may be related only through an Allocate, or edge by edge through Phis.
class PathWalk {
 public:
  using Test = bool (*)(const Part& first, const Part& store);
  using Resolve = Part (*)(Node);

  // `first_offset` is the word of an array that the first part stands for, and `resolve` makes a part of such a word.
  PathWalk(const ControlFlow& flow, int32_t first_offset, Resolve resolve)
      : flow_(flow), offsets_{first_offset, layout::kObjectElements}, resolvers_{resolve, store_part} {}

  bool holds_on_every_path(Part first, Part store, Test test) {
    for (pending_ = {{first, store}}; !pending_.empty();) {
      const Pair pair = pending_.back();
      pending_.pop_back();
      if (!seen_.insert(pair).second || test(pair[0], pair[1])) continue;
      if (!open_allocation(pair) && !split_at_phi(pair)) return false;
    }
    return true;
  }

 private:
  using Pair = std::array<Part, 2>;

  bool open_allocation(Pair pair) {
    for (size_t side = 0; side < pair.size(); ++side) {
      const Node object = pair[side].node;
      const size_t word = word_index(offsets_[side]);
      if (!pair[side].is_owner || !object.is(Op::Allocate) || word >= object.value_count()) continue;
      pair[side] = resolvers_[side](object.value(word));
      pending_.push_back(pair);
      return true;
    }
    return false;
  }

  // The later join goes first, since its inputs may be Phis of the earlier.
  bool split_at_phi(const Pair& pair) {
    Node join;
    for (const Part& part : pair) {
      if (!part.node || !part.node.is(Op::Phi)) continue;
      if (!join || flow_.block_of(part.node)->index > flow_.block_of(join)->index) join = part.node.control();
    }
    if (!join) return false;
    for (size_t edge = 0; edge < join.control_count(); ++edge) {
      Pair next = pair;
      for (size_t side = 0; side < pair.size(); ++side) {
        const Node phi = pair[side].node;
        if (!phi || !phi.is(Op::Phi) || phi.control() != join) continue;
        next[side] = pair[side].is_owner ? Part{origin_of(phi.value(edge)), true} : resolvers_[side](phi.value(edge));
      }
      pending_.push_back(next);
    }
    return true;
  }

  const ControlFlow& flow_;
  const std::array<int32_t, 2> offsets_;
  const std::array<Resolve, 2> resolvers_;
  std::vector<Pair> pending_;
  std::set<Pair> seen_;
};

bool fits(const Part& length, const Part& store) {
  if (length.is_owner) return length == store;
  if (length.node) return length.node.is(Op::Capacity) && store_part(length.node.value()) == store;
  if (length.count <= 0) return true;
  return !store.is_owner && store.node.is(Op::Allocate) && std::cmp_less_equal(length.count, store.node.value_count());
}

bool indexes_store(Node access) { return access.info().needs[0] == Need::Store; }

}  // namespace

Node owner_of_store(Node store) {
  const bool is_load = store.is(Op::LoadField) && store.field().space == Field::Space::ElementsPointer;
  return is_load || store.is(Op::EnsureCapacity) ? store.value() : Node();
}

bool BoundsProof::is_within_bounds(Node access, Node index) const {
  const Node store = access.value();
  if (store.is(Op::EnsureCapacity) && origin_of(store.value(2)) == origin_of(index)) return true;
  for (Node node = index; node; node = refined_input(node)) {
    if ((node.is(Op::CheckBounds) || node.is(Op::RefineBounds)) && is_length_for(access, node.right())) return true;
    if (node.is(Op::Refine) && node.min() >= 0 && is_below_a_test(access, node)) return true;
    if (node.is(Op::Int32Constant)) return *as_int32(node) >= 0 && has_room(access, int64_t{*as_int32(node)} + 1);
  }
  return false;
}

// A Refine never moves, so the branches that lead to it speak for whatever takes its result.
bool BoundsProof::is_below_a_test(Node access, Node refine) const {
  if (const auto max = refine.max(); max <= INT32_MAX && max >= 0) {
    if (has_room(access, static_cast<int64_t>(max) + 1)) return true;
  }
  for (const Block* block = flow_->block_of(refine); block; block = block->dominator) {
    if (!block->head.is(Op::IfTrue) && !block->head.is(Op::IfFalse)) continue;
    const Node test = block->head.control().value();
    const bool outcome = block->head.is(Op::IfTrue);
    const std::optional<Ordering> order =
        test.is(Op::Uint32LessThan) && outcome ? Ordering{test.left(), test.right(), true} : as_ordering(test, outcome);
    if (order && order->is_strict && origin_of(order->low) == origin_of(refine) && is_length_for(access, order->high))
      return true;
  }
  return false;
}

bool BoundsProof::is_length_for(Node access, Node length) const {
  const Part part = length_part(length);
  if (!part.node) return has_room(access, part.count);
  if (indexes_store(access)) {
    return PathWalk(*flow_, layout::kArrayLength, length_part)
        .holds_on_every_path(part, store_part(access.value()), fits);
  }
  const bool is_a_length =
      part.node.is(Op::StringLength) || (part.node.is(Op::LoadImmutable) && part.node.field() == fields::view_length());
  return !part.is_owner && is_a_length && origin_of(part.node.value()) == origin_of(access.value());
}

bool BoundsProof::has_room(Node access, int64_t count) const {
  if (indexes_store(access)) {
    return PathWalk(*flow_, layout::kArrayLength, length_part)
        .holds_on_every_path({.count = count}, store_part(access.value()), fits);
  }
  const Node cell = origin_of(access.value());
  if (!cell.is(Op::Constant)) return count <= 0;
  const Facts& facts = access.facts();
  if (access.is(Op::StringCodeAt)) return count <= facts[*as_constant(cell)].length;
  const auto length = facts.words.find({*as_constant(cell), layout::kViewLength});
  return length != facts.words.end() && length->second.value != ConstantId::None &&
         static_cast<double>(count) <= facts[length->second.value].number;
}

bool BoundsProof::is_store_of(Node object, Node store) const {
  return PathWalk(*flow_, layout::kObjectElements, store_part)
      .holds_on_every_path({origin_of(object), true}, store_part(store),
                           [](const Part& a, const Part& b) { return a == b; });
}

}  // namespace seafan
