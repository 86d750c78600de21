#include "driver/prover/machine_models.h"

namespace seafan::prover {
namespace {

// One step for each bit of the count.
Integer by_count(Integer bits, const Integer& count, Integer (*step)(const Integer&, int)) {
  for (int distance = 1; distance < 64; distance *= 2)
    bits = choose((count & distance) != 0, step(bits, distance), bits);
  return bits;
}

Integer shifted_left(const Integer& bits, int distance) { return rotate_left(bits, distance) & UINT64_MAX << distance; }
Integer shifted_right(const Integer& bits, int distance) {
  return rotate_left(bits, 64 - distance) & UINT64_MAX >> distance;
}

}  // namespace

std::optional<Behavior> model_of_word_op(Op op, const Datum& first, const Datum& second) {
  const Integer& a = first.bits();
  const Integer& b = second.bits();
  const Float& x = first.number;
  const auto word = [](const Integer& exact) { return Behavior{Datum::word(wrap(exact, 64))}; };
  const auto truncated = [&](const Datum& result, double limit) {
    return Behavior{.result = result, .is_exact = abs(x) < limit};
  };
  switch (op) {
    case Op::SignExtend: return word(a);
    case Op::ZeroExtend: return word(low_bits(a));
    case Op::WordToInt32: return Behavior{wrap(a)};
    case Op::WordAdd: return word(a + b);
    case Op::WordSub: return word(a - b);
    case Op::WordOr: return word(a | b);
    case Op::WordXor: return word(a ^ b);
    case Op::WordAnd: return word(a & b);
    case Op::WordShiftLeft: return word(by_count(a, b, shifted_left));
    case Op::WordShiftRight: return word(by_count(a, b, shifted_right));
    case Op::WordRotateLeft: return word(by_count(a, b, rotate_left));
    case Op::WordOverlaps: return Behavior{(a & b) != 0};
    case Op::WordBelow: return Behavior{low_bits(a, 64) < low_bits(b, 64)};
    case Op::WordEqual:
      return Behavior{first.rep == Rep::Tagged && second.rep == Rep::Tagged ? same_word(first.tagged, second.tagged)
                                                                            : a == b};
    case Op::Float64ToInt32: return truncated(to_integer(x, 32), 0x1p31);
    case Op::Float64ToWord: return truncated(Datum::word(to_integer(x, 64)), 0x1p63);
    case Op::Float64Bits: return Behavior{.result = Datum::word(to_bits(x)), .is_exact = !is_nan(x)};
    case Op::Float64FromBits: return Behavior{from_bits(a)};
    default: return std::nullopt;
  }
}

}  // namespace seafan::prover
