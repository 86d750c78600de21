// The low 64 bits of a sum, product, left shift or bitwise result depend only on those of the operands. Right shifts
// and divisions need operands that fit.
#include "passes/bigint/words.h"

#include <algorithm>

#include "ir/op_groups.h"
#include "ir/values.h"
#include "support/bigint_model.h"

namespace seafan {
namespace {

// What lies deeper counts as unknown.
constexpr int kMaxDepth = 64;

// The fact of a BigInt of up to 128 bits spells it, as in "-12n". This takes those that surely fit with a sign.
std::optional<__int128> as_bigint(Node value) {
  constexpr size_t kMostDigits = 38;
  const std::optional<ConstantId> constant = as_constant(value);
  if (!constant || value.facts()[*constant].type != TypeMask::BigInt) return std::nullopt;
  std::string_view text = value.facts()[*constant].text;
  const bool is_negative = text.starts_with('-');
  text.remove_prefix(is_negative);
  if (!text.ends_with('n') || text.size() > kMostDigits + 1) return std::nullopt;
  __int128 magnitude = 0;
  for (const char digit : text.substr(0, text.size() - 1)) {
    if (digit < '0' || digit > '9') return std::nullopt;
    magnitude = magnitude * 10 + (digit - '0');
  }
  return is_negative ? -magnitude : magnitude;
}

Extent extent_of_constant(__int128 integer) {
  Extent extent{0, integer < 0};
  for (__int128 rest = integer < 0 ? ~integer : integer; rest != 0; rest >>= 1) ++extent.bits;
  return extent;
}

Extent extent_of_box(Node box) {
  if (box.is(Op::BoxUint64)) return {64, false};
  return {box.value().is(Op::SignExtend) ? 31 : 63, true};
}

}  // namespace

std::optional<Reading> Extent::reading() const {
  if (fits(Reading::Unsigned)) return Reading::Unsigned;
  return fits(Reading::Signed) ? std::optional(Reading::Signed) : std::nullopt;
}

void BigIntWords::forget() {
  extents_.clear();
  low_words_.clear();
}

Extent BigIntWords::extent_at(Node value, int depth) {
  const Node origin = unrefined(value);
  if (const auto known = extents_.find(origin); known != extents_.end()) return known->second;
  if (const std::optional<__int128> constant = as_bigint(origin)) return extent_of_constant(*constant);
  if (ops::kBigIntBoxes.has(origin.op())) return extent_of_box(origin);
  if (!ops::kBigIntArithmetic.has(origin.op()) || depth == kMaxDepth) return {};
  Extent extent = extent_of_arithmetic(origin, depth + 1);
  extent.bits = std::min(extent.bits, Extent::kUnbounded);
  return extents_[origin] = extent;
}

Extent BigIntWords::extent_of_arithmetic(Node node, int depth) {
  const Extent a = extent_at(node.left(), depth), b = extent_at(node.right(), depth);
  const int widest = std::max(a.bits, b.bits);
  const bool has_sign = a.may_be_negative || b.may_be_negative;
  const auto count_or = [&](int unknown) {
    return static_cast<int>(
        std::clamp<__int128>(as_bigint(node.right()).value_or(unknown), 0, bigint_limit::kShiftCounts));
  };
  switch (node.op()) {
    case Op::BigIntAdd: return {widest + 1, has_sign};
    case Op::BigIntSub: return {widest + 1, true};
    case Op::BigIntMul: return {a.bits + b.bits + has_sign, has_sign};
    case Op::BigIntDiv: return {a.bits + b.may_be_negative, has_sign};
    case Op::BigIntMod: return {std::min(a.bits, b.bits), a.may_be_negative};
    case Op::BigIntAnd:
      if (a.may_be_negative && b.may_be_negative) return {widest, true};
      return {a.may_be_negative ? b.bits : b.may_be_negative ? a.bits : std::min(a.bits, b.bits), false};
    case Op::BigIntShiftLeft: return {a.bits + count_or(bigint_limit::kShiftCounts), a.may_be_negative};
    case Op::BigIntShiftRight:
      return {a.bits == Extent::kUnbounded ? a.bits : std::max(a.bits - count_or(0), 0), a.may_be_negative};
    default: return {widest, has_sign};
  }
}

Node BigIntWords::low_word_at(Node value, int depth) {
  const Node origin = unrefined(value);
  if (const std::optional<__int128> constant = as_bigint(origin)) return word(static_cast<uint64_t>(*constant));
  if (ops::kBigIntBoxes.has(origin.op())) return origin.value();
  if (ops::kBigIntArithmetic.has(origin.op()) && depth < kMaxDepth) {
    Node& known = low_words_[origin];
    if (!known) known = low_word_of_arithmetic(origin, depth + 1);
    if (known) return known;
  }
  return edit_.make(Op::BigIntToWord, {value});
}

// Null if the whole of an operand is needed.
Node BigIntWords::low_word_of_arithmetic(Node node, int depth) {
  const auto operand = [&](size_t index) { return low_word_at(node.value(index), depth); };
  const auto wrapping = [&](Op op) { return edit_.make(op, {operand(0), operand(1)}); };
  switch (node.op()) {
    case Op::BigIntAdd: return wrapping(Op::WordAdd);
    case Op::BigIntSub: return wrapping(Op::WordSub);
    case Op::BigIntMul: return wrapping(Op::WordMul);
    case Op::BigIntOr: return wrapping(Op::WordOr);
    case Op::BigIntXor: return wrapping(Op::WordXor);
    case Op::BigIntAnd: return wrapping(Op::WordAnd);
    case Op::BigIntShiftLeft: return if_count_is_small(operand(1), wrapping(Op::WordShiftLeft), word(0));
    default: break;
  }
  for (const Reading reading : {Reading::Unsigned, Reading::Signed}) {
    if (!extent_at(node.left(), depth).fits(reading)) continue;
    if (node.is(Op::BigIntShiftRight)) {
      const Node bits = operand(0), count = operand(1);
      const Node sign = reading == Reading::Signed ? shift_right(bits, word(63), reading) : word(0);
      return if_count_is_small(count, shift_right(bits, count, reading), sign);
    }
    if (!extent_at(node.right(), depth).fits(reading)) continue;
    const Node left = operand(0), right = operand(1);
    return node.is(Op::BigIntDiv) ? quotient(left, right, reading) : remainder(left, right, reading);
  }
  return {};
}

Node BigIntWords::if_count_is_small(Node count, Node shifted, Node otherwise) {
  return edit_.make(Op::Select, {is_below(count, word(64)), shifted, otherwise}, {Rep::Word});
}

Node BigIntWords::fits(Node value, Reading reading) {
  const Extent extent = extent_of(value);
  if (extent.fits(reading)) return edit_.boolean(true);
  // It fits the other way, and the two agree on just the words without a top bit.
  return extent.reading() ? is_natural(low_word(value)) : edit_.make(test_for(reading), {value});
}

Node BigIntWords::is_below(Node left, Node right, Reading reading) {
  if (reading == Reading::Signed) {
    const Node top_bit = word(uint64_t{1} << 63);
    return is_below(edit_.make(Op::WordXor, {left, top_bit}), edit_.make(Op::WordXor, {right, top_bit}));
  }
  if (left.is(Op::WordConstant) && right.is(Op::WordConstant)) return edit_.boolean(left.bits() < right.bits());
  return edit_.make(Op::WordBelow, {left, right});
}

Node BigIntWords::is_zero(Node bits) {
  return bits.is(Op::WordConstant) ? edit_.boolean(bits.bits() == 0) : edit_.make(Op::WordEqual, {bits, word(0)});
}

// A negative number is flipped, shifted with zeros coming in, and flipped back.
Node BigIntWords::shift_right(Node bits, Node count, Reading reading) {
  if (reading == Reading::Unsigned) return edit_.make(Op::WordShiftRight, {bits, count});
  const Node sign = edit_.make(Op::WordSub, {word(0), edit_.make(Op::WordShiftRight, {bits, word(63)})});
  return edit_.make(Op::WordXor,
                    {edit_.make(Op::WordShiftRight, {edit_.make(Op::WordXor, {bits, sign}), count}), sign});
}

Node BigIntWords::quotient(Node left, Node right, Reading reading) {
  return edit_.make(reading == Reading::Signed ? Op::Int64Div : Op::Uint64Div, {left, right});
}

Node BigIntWords::remainder(Node left, Node right, Reading reading) {
  return edit_.make(Op::WordSub, {left, edit_.make(Op::WordMul, {quotient(left, right, reading), right})});
}

}  // namespace seafan
