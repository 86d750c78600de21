// Boxing and unboxing, and the checks that unbox. support/tagging.h has the encoding.
#include <cmath>

#include "passes/lower/lowering.h"

namespace seafan::lowering {

Node Lowering::double_of_immediate(Node value) {
  const Node rotated = emit(Op::WordRotateLeft, {value, word(64 - tagging::kDoubleRotation)});
  return emit(Op::Float64FromBits, {subtract(rotated, tagging::kDoubleBias)});
}

Node Lowering::box(Node value) {
  const Rep rep = value.rep();
  if (rep == Rep::Int32) return tagged(smi_of(value));
  if (rep == Rep::Bool) return select(value, constant(ConstantId::True), constant(ConstantId::False));
  return rep == Rep::Float64 ? box_double(value) : value;
}

Node Lowering::box_double(Node number) {
  const Node bits = bits_of(number), integer = emit(Op::Float64ToInt32, {number});
  // Comparing bits tells -0 from 0.
  const Node is_integer = equal(bits_of(emit(Op::Int32ToFloat64, {integer})), bits);
  const Node rotated = emit(Op::WordRotateLeft, {add(bits, tagging::kDoubleBias), word(tagging::kDoubleRotation)});
  const Node fits = equal(bit_and(rotated, tagging::kTagMask), tagging::kDoubleTag);
  return choose(
      fits, Likelihood::Likely, [&] { return tagged(select(is_integer, smi_of(integer), rotated)); },
      [&] { return call(Helper::heap_number, {number}); });
}

Node Lowering::unbox_number(Node value, bool is_checked) {
  const auto from_smi = [&] { return emit(Op::Int32ToFloat64, {int32_of(value)}); };
  const auto from_cell = [&] {
    const TypeMask rest = known_type(value) & ~(TypeMask::Smi | TypeMask::ImmediateDouble);
    if (is_checked) check_by([&](Outcomes outcomes) { decide_type(value, rest, TypeMask::HeapNumber, outcomes); });
    return load(Width::Float64, within(value, layout::kHeapNumberValue));
  };
  return choose(
      is_immediate_double(value), Likelihood::Unknown, [&] { return double_of_immediate(value); },
      [&] { return choose(is_smi(value), Likelihood::Likely, from_smi, from_cell); });
}

LOWER(BoxInt32) { return box(node.value()); }
LOWER(BoxFloat64) { return box(node.value()); }
LOWER(BoxBool) { return box(node.value()); }
LOWER(UnboxInt32) { return int32_of(node.value()); }
LOWER(UnboxFloat64) { return unbox_number(node.value(), false); }
LOWER(CheckNumber) { return unbox_number(node.value(), true); }

LOWER(CheckSmi) {
  check(is_smi(node.value()));
  return int32_of(node.value());
}

LOWER(CheckNumberOrOddball) {
  const Node value = node.value();
  const auto from_oddball = [&] {
    const Node zero_or_one = emit(Op::Int32ToFloat64, {select(equal(value, tagging::kTrue), int32(1), int32(0))});
    return select(equal(value, tagging::kUndefined), float64(NAN), zero_or_one);
  };
  return choose(is_immediate_of(value, TypeMask::Oddball), Likelihood::Unknown, from_oddball,
                [&] { return unbox_number(value, true); });
}

LOWER(AssertType) {
  const Node classes_and_flags = int32(static_cast<int32_t>(node.mask()) | node.number_flags() << 16);
  return call(Helper::assert_type, {box(node.value()), classes_and_flags, float64(node.min()), float64(node.max()),
                                    int32(static_cast<int32_t>(node.id()))});
}

}  // namespace seafan::lowering
