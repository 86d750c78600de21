// BigInts, and the 64-bit arithmetic that has no machine op. support/bigint_model.h has the layout.
#include "passes/lower/lowering.h"
#include "support/bigint_model.h"

namespace seafan::lowering {

Node Lowering::limb_count_of(Node bigint) { return load(Width::Word, within(bigint, layout::kBigIntLimbCount)); }

// Zero has no limb to read.
Node Lowering::lowest_limb_of(Node bigint, Node limb_count) {
  const auto read = [&] { return load(Width::Word, within(bigint, layout::kBigIntLimbs)); };
  return choose(differs(limb_count, 0), Likelihood::Likely, read, [&] { return word(0); });
}

Node Lowering::bigint_arithmetic(Node node) {
  return call(Helper::bigint_arithmetic, {int32(static_cast<int32_t>(node.op())), node.left(), node.right()});
}

LOWER(BigIntAdd) { return bigint_arithmetic(node); }
LOWER(BigIntSub) { return bigint_arithmetic(node); }
LOWER(BigIntMul) { return bigint_arithmetic(node); }
LOWER(BigIntDiv) { return bigint_arithmetic(node); }
LOWER(BigIntMod) { return bigint_arithmetic(node); }
LOWER(BigIntOr) { return bigint_arithmetic(node); }
LOWER(BigIntXor) { return bigint_arithmetic(node); }
LOWER(BigIntAnd) { return bigint_arithmetic(node); }
LOWER(BigIntShiftLeft) { return bigint_arithmetic(node); }
LOWER(BigIntShiftRight) { return bigint_arithmetic(node); }
LOWER(BigIntCompare) { return call(Helper::bigint_compare, node.values()); }
LOWER(BoxInt64) { return call(Helper::bigint_of_int64, node.values()); }
LOWER(BoxUint64) { return call(Helper::bigint_of_uint64, node.values()); }

LOWER(BigIntIsModest) {
  constexpr int32_t kLimbs = bigint_limit::kModestBits / 64;
  return below(add(limb_count_of(node.value()), kLimbs), 2 * kLimbs + 1);
}

LOWER(BigIntIsUint64) { return below(limb_count_of(node.value()), 2); }

// A negative one may have a magnitude that is one larger.
LOWER(BigIntIsInt64) {
  const Node count = limb_count_of(node.value());
  const Node magnitude = subtract(lowest_limb_of(node.value(), count), shift_right(count, 63));
  return both(below(add(count, 1), 3), below(magnitude, uint64_t{1} << 63));
}

LOWER(BigIntToWord) {
  const Node count = limb_count_of(node.value()), is_negative = shift_right(count, 63);
  return add(bit_xor(lowest_limb_of(node.value(), count), subtract(word(0), is_negative)), is_negative);
}

LOWER(Int64Div) { return call(Helper::int64_quotient, node.values()); }
LOWER(Uint64Div) { return call(Helper::uint64_quotient, node.values()); }

LOWER(Int64ProductFits) {
  constexpr uint64_t kInt32Bias = uint64_t{1} << 31;
  const Node are_int32 = below(bit_or(add(node.left(), kInt32Bias), add(node.right(), kInt32Bias)), 2 * kInt32Bias);
  return choose(
      are_int32, Likelihood::Likely, [&] { return boolean(true); },
      [&] { return call(Helper::int64_product_fits, node.values()); });
}

LOWER(Uint64ProductFits) {
  const Node are_uint32 = below(bit_or(node.left(), node.right()), uint64_t{1} << 32);
  return choose(
      are_uint32, Likelihood::Likely, [&] { return boolean(true); },
      [&] { return call(Helper::uint64_product_fits, node.values()); });
}

}  // namespace seafan::lowering
