// DataView: numbers at any byte offset, in either byte order. The processor's own order is little-endian.
#include "passes/lower/lowering.h"

namespace seafan::lowering {
namespace {

Width unsigned_width(uint32_t size) {
  return size == 1 ? Width::Uint8 : size == 2 ? Width::Uint16 : size == 4 ? Width::Int32 : Width::Word;
}

}  // namespace

// Swaps neighbouring bytes, then pairs of them, then halves. Of an Int32, the bytes above `size` are zero or ignored.
Node Lowering::reverse_bytes(Node bits, uint32_t size) {
  for (uint32_t group = 1; group < size; group *= 2) {
    uint64_t lower = 0;
    for (uint32_t byte = 0; byte < size; ++byte) lower |= byte & group ? 0 : uint64_t{0xFF} << 8 * byte;
    bits = bit_or(shift_left(bit_and(bits, lower), 8 * group), bit_and(shift_right(bits, 8 * group), lower));
  }
  return bits;
}

// A view that its buffer has left has the length 0.
Place Lowering::checked_bytes_of(Node access) {
  const Node view = access.value(0), offset = widen(access.value(1));
  const Node length = load(Width::Int32, integer_within(view, layout::kViewCurrentLength));
  check(below(add(offset, element_size(access.elements_kind()) - 1), widen(length)));
  return {add(load(Width::Word, within(view, layout::kViewData)), offset), 0, alias::TypedData};
}

LOWER(ViewLength) {
  const Node length = load(Width::Int32, integer_within(node.value(), layout::kViewCurrentLength));
  check(differs(length, 0));
  return length;
}

LOWER(LoadView) {
  const ElementsKind kind = node.elements_kind();
  const uint32_t size = element_size(kind);
  const Place place = checked_bytes_of(node);
  const auto in_order = [&] { return load(width_of_typed(kind), place); };
  const auto reversed = [&] {
    const Node bits = reverse_bytes(load(unsigned_width(size), place), size);
    if (kind == ElementsKind::Float64) return emit(Op::Float64FromBits, {bits});
    if (kind == ElementsKind::Float32) return call(Helper::float32_from_bits, {bits});
    return kind == ElementsKind::Int16 ? emit(Op::Int32ShiftRight, {shift_left(bits, 16), int32(16)}) : bits;
  };
  return size == 1 ? in_order() : choose(node.value(2), Likelihood::Unknown, in_order, reversed);
}

LOWER(StoreView) {
  const uint32_t size = element_size(node.elements_kind());
  const Place place = checked_bytes_of(node);
  store(width_of_typed(node.elements_kind()), place, node.value(3));
  if (size == 1) return {};
  // Turning it round in memory saves an op for the bits of a float32.
  Label done;
  continue_if(negate(node.value(2)), done);
  store(unsigned_width(size), place, reverse_bytes(load(unsigned_width(size), place), size));
  jump(done);
  return bind(done);
}

}  // namespace seafan::lowering
