// Allocation, write barriers, fields and elements.
#include <cmath>

#include "passes/lower/lowering.h"

namespace seafan::lowering {
namespace {

// The hole is a signalling NaN. A processor's arithmetic never gives one, but a back end may drop any operation that
// changes nothing else, so only a value that is no NaN at all is trusted.
bool may_be_nan(Node number) {
  if (const std::optional<double> constant = as_number(number)) return std::isnan(*constant);
  return !number.is(Op::Int32ToFloat64) && !number.is(Op::Uint32ToFloat64);
}

Width width_of(Rep rep) {
  return rep == Rep::Float64 ? Width::Float64 : rep == Rep::Word ? Width::Word : Width::Tagged;
}

}  // namespace

Width Lowering::width_of_typed(ElementsKind kind) {
  switch (kind) {
    case ElementsKind::Int8: return Width::Int8;
    case ElementsKind::Uint8:
    case ElementsKind::Uint8Clamped: return Width::Uint8;
    case ElementsKind::Int16: return Width::Int16;
    case ElementsKind::Uint16: return Width::Uint16;
    case ElementsKind::Int32:
    case ElementsKind::Uint32: return Width::Int32;
    case ElementsKind::Float32: return Width::Float32;
    case ElementsKind::Float64: return Width::Float64;
    default: SEAFAN_UNREACHABLE();
  }
}

Node Lowering::shape_of(Node cell) {
  return add(multiply(widen(shape_number_of(cell)), layout::kWord), address(Landmark::Region));
}

// Gives the untagged address.
Node Lowering::allocate(size_t size) {
  const auto slowly = [&] { return call(Helper::allocate, {word(size)}); };
  if (size > layout::kLargestRunCell) return slowly();
  const Node run = address(Landmark::AllocationRun, static_cast<int32_t>(size));
  const Node top = load(Width::Word, {run, layout::kRunTop});
  const auto bump = [&] {
    store(Width::Word, {run, layout::kRunTop}, add(top, size));
    return top;
  };
  return choose(below(top, load(Width::Word, {run, layout::kRunLimit})), Likelihood::Likely, bump, slowly);
}

// A double stays raw, and anything else is boxed.
Node Lowering::held_in_memory(Node value, bool may_meet_holes) {
  if (value.rep() != Rep::Float64) return box(value);
  if (!may_meet_holes || !may_be_nan(value)) return value;
  // As integers, whose bits a back end must keep. All that are not below the hole's are NaNs, as is the one just below.
  const Node bits = bits_of(value), highest = word(tagging::kHoleNaN - 1);
  return select(below(bits, highest), bits, highest);
}

void Lowering::write_barrier(Node host, Node stored, FunctionRef<Node()> slot) {
  if (subject_.no_barrier() || stored.rep() != Rep::Tagged || !overlaps(known_type(stored), TypeMask::Cell)) return;
  if (target_ && stored.is(Op::Constant) && !target_->is_young(stored.constant())) return;
  Label done;
  if (!is_known(stored, TypeMask::Cell)) continue_if(is_cell(stored), done);
  continue_if(needs_barrier(host), done, Likelihood::Unlikely);
  call(Helper::remember_store, {host, slot()});
  jump(done);
  bind(done);
}

LOWER(Allocate) {
  const CellKind kind = node.cell_kind();
  const auto length = static_cast<int32_t>(node.value_count() - (kind == CellKind::Context));
  const Node number = node.shape() == ShapeId::None ? int32(length) : number_of(node.shape());
  const Node start = allocate((1 + node.value_count()) * layout::kWord);
  store(Width::Word, {start}, bit_or(widen(number), layout::header_word(0, kind, node.header_flags())));
  int32_t offset = 0;
  for (Node value : node.values()) {
    const Node held = held_in_memory(value, kind == CellKind::FixedDoubleArray);
    store(width_of(held.rep()), {start, offset += layout::kWord}, held);
  }
  return tagged(add(start, tagging::kStrongTag));
}

LOWER(NewArray) {
  return call(Helper::new_array,
              {node.value(), int32(static_cast<int32_t>(node.elements_kind())), int32(node.header_flags())});
}

LOWER(LoadField) { return load(width_of(node.rep()), within(node.value(), node.field().offset, node.reads())); }

LOWER(LoadImmutable) {
  if (const std::optional<uint64_t> known = target_ ? target_->known_word(node) : std::nullopt) return word(*known);
  // A raw address does not keep its owner alive.
  if (node.rep() == Rep::Word) emit(Op::KeepAlive, {node.value()});
  return load(width_of(node.rep()), within(node.value(), node.field().offset));
}

LOWER(StoreField) {
  const Node host = node.left(), stored = node.right();
  const Place place = within(host, node.field().offset, node.writes());
  store(width_of(stored.rep()), place, stored);
  write_barrier(host, stored, [&] { return add(host, place.offset); });
  return {};
}

LOWER(StoreShape) {
  const Node host = node.value();
  const Place header = within(host, layout::kShapeId, alias::Shape);
  store(Width::Int32, header, number_of(node.shape()));
  if (node.no_barrier() || (target_ && !target_->is_young(node.shape()))) return {};
  rarely(needs_barrier(host), [&] { call(Helper::remember_store, {host, add(host, header.offset)}); });
  return {};
}

LOWER(Capacity) { return shape_number_of(node.value()); }

LOWER(LoadElement) {
  return load(width_of(node.rep()), within(node.left(), layout::kFixedArrayItems, node.reads()), node.right());
}

LOWER(StoreElement) {
  const Node host = node.value(0), index = node.value(1), stored = node.value(2), held = held_in_memory(stored, true);
  const Place first = within(host, layout::kFixedArrayItems, node.writes());
  store(width_of(held.rep()), first, index, held);
  write_barrier(host, stored, [&] { return add(add(host, multiply(widen(index), layout::kWord)), first.offset); });
  return {};
}

LOWER(ClearElement) {
  const Node hole = word(holds_doubles(node.elements_kind()) ? tagging::kHoleNaN : tagging::kHole);
  store(Width::Word, within(node.left(), layout::kFixedArrayItems, node.writes()), node.right(), hole);
  return {};
}

LOWER(EnsureCapacity) {
  const Node object = node.value(0), elements = node.value(1), index = node.value(2);
  const auto grow = [&] {
    const Node grown = call(Helper::grow_elements, {object, index});
    check(differs(grown, tagging::kException));
    return grown;
  };
  return choose(below(index, shape_number_of(elements)), Likelihood::Likely, [&] { return elements; }, grow);
}

LOWER(GrowProperties) { return call(Helper::grow_properties, {node.value(), address(node.shape())}); }

LOWER(TransitionElements) {
  Label must_widen, done;
  decide_shape(node, {must_widen, done, Likelihood::Unlikely});
  bind(must_widen);
  call(Helper::transition_elements, {node.value(), address(node.shape())});
  check(differs(load(Width::Word, {address(Landmark::ValidMask)}), 0));
  jump(done);
  return bind(done);
}

LOWER(LoadTyped) { return load(width_of_typed(node.elements_kind()), {node.value(1), 0, node.reads()}, node.value(2)); }

LOWER(StoreTyped) {
  store(width_of_typed(node.elements_kind()), {node.value(1), 0, node.writes()}, node.value(2), node.value(3));
  return {};
}

}  // namespace seafan::lowering
