// The number ops that are more than one machine op.
#include "passes/lower/lowering.h"

namespace seafan::lowering {

LOWER(CheckedInt32Mul) {
  const Node product = emit(Op::CheckedInt32Product, {node.left(), node.right()});
  if (node.refuses_minus_zero()) {
    rarely(equal(product, 0),
           [&] { exit_unless(negate(is_negative(bit_or(node.left(), node.right()))), DeoptReason::MinusZero); });
  }
  return product;
}

LOWER(CheckedInt32Div) {
  const Node dividend = node.left(), divisor = node.right();
  rarely(emit(Op::Int32LessThanOrEqual, {divisor, int32(0)}), [&] {
    const Node overflows = both(equal(dividend, INT32_MIN), equal(divisor, -1));
    check(negate(either(either(equal(divisor, 0), equal(dividend, 0)), overflows)));
  });
  const Node quotient = emit(Op::Int32Div, {dividend, divisor});
  check(equal(multiply(quotient, divisor), dividend));
  return quotient;
}

LOWER(CheckedInt32Mod) {
  const Node dividend = node.left(), divisor = node.right();
  Label unusual, done;
  continue_if(negate(is_negative(dividend)), unusual, Likelihood::Likely);
  continue_if(emit(Op::Int32LessThan, {int32(0), divisor}), unusual, Likelihood::Likely);
  jump(done, emit(Op::Uint32Mod, {dividend, divisor}));

  bind(unusual);
  const Node rest = emit(Op::Int32Mod, {dividend, divisor});
  const Node is_minus_zero = both(equal(rest, 0), is_negative(dividend));
  check(negate(either(is_minus_zero, equal(divisor, 0))));
  jump(done, rest);
  return bind(done);
}

LOWER(CheckBounds) {
  check(below(node.left(), node.right()));
  return node.left();
}

LOWER(CheckUint32IsInt32) {
  check(negate(is_negative(node.value())));
  return node.value();
}

LOWER(CheckFloat64IsInt32) {
  const Node number = node.value(), integer = emit(Op::Float64ToInt32, {number});
  const Node back = emit(Op::Int32ToFloat64, {integer});
  // Comparing bits tells -0 from 0.
  check(node.refuses_minus_zero() ? equal(bits_of(back), bits_of(number)) : emit(Op::Float64Equal, {back, number}));
  return integer;
}

LOWER(TruncateToInt32) {
  const Node number = node.value();
  const Node fits = emit(Op::Float64LessThan, {emit(Op::Float64Abs, {number}), float64(0x1p63)});
  return choose(
      fits, Likelihood::Likely, [&] { return narrow(emit(Op::Float64ToWord, {number})); },
      [&] { return call(Helper::wrap_large_to_int32, {number}); });
}

LOWER(ClampToUint8) {
  const Node zero = float64(0), limit = float64(UINT8_MAX);
  const Node positive = select(emit(Op::Float64LessThan, {zero, node.value()}), node.value(), zero);
  const Node clamped = select(emit(Op::Float64LessThan, {positive, limit}), positive, limit);
  return emit(Op::Float64ToInt32, {emit(Op::Float64RoundEven, {clamped})});
}

// Going up first keeps the sign of -0.
LOWER(Float64Round) {
  const Node up = emit(Op::Float64Ceil, {node.value()});
  const Node is_too_far = emit(Op::Float64LessThan, {node.value(), emit(Op::Float64Sub, {up, float64(0.5)})});
  return select(is_too_far, emit(Op::Float64Sub, {up, float64(1)}), up);
}

LOWER(Float64Mod) { return call(Helper::modulo, {node.left(), node.right()}); }
LOWER(Float64Pow) { return call(Helper::power, {node.left(), node.right()}); }
LOWER(Float64Math) { return call(*find_helper(graph_.facts[node.text()]), {node.value()}); }
LOWER(Float64IsHole) { return equal(bits_of(node.value()), tagging::kHoleNaN); }
LOWER(WordIsInt32) { return equal(emit(Op::SignExtend, {narrow(node.value())}), node.value()); }

}  // namespace seafan::lowering
