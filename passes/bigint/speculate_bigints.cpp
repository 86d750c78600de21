// Turns operators that have seen only BigInts, and the builtins that convert them, into checks and pure ops.
//
// Where operands and results have fitted in a word, it computes in words and checks that they still fit:
//
//   %sum = JSAdd<BigInt> %a, %b     =>    CheckTrue (BigIntIsInt64 %a), and the same for %b
//                                         %bits = WordAdd (BigIntToWord %a), (BigIntToWord %b)
//                                         CheckTrue (it did not overflow)
//                                         %sum = BoxInt64 %bits
//
// Elsewhere it checks that the operator cannot throw, and makes a BigIntAdd or the like. That floats, so it is never
// computed if only its low bits are used, as under BigInt.asUintN(64, ...): an exit that needs it computes it then.
#include <algorithm>

#include "ir/op_groups.h"
#include "passes/bigint/words.h"
#include "passes/pipeline.h"
#include "passes/speculation/speculation.h"
#include "support/bigint_model.h"

namespace seafan {
namespace {

using namespace operand_hint;

bool has_seen_only_bigints(Node node) {
  return ops::kWithOperandHints.has(node.op()) && (node.hints() & ~(kBeyondInt64 | kBeyondUint64)) == kBigInt;
}

// -a is a * -1, and ~a is a ^ -1.
std::optional<Op> arithmetic_for(Op generic) {
  switch (generic) {
    case Op::JSAdd:
    case Op::JSInc: return Op::BigIntAdd;
    case Op::JSSub:
    case Op::JSDec: return Op::BigIntSub;
    case Op::JSMul:
    case Op::JSNegate: return Op::BigIntMul;
    case Op::JSDiv: return Op::BigIntDiv;
    case Op::JSMod: return Op::BigIntMod;
    case Op::JSBitwiseOr: return Op::BigIntOr;
    case Op::JSBitwiseXor:
    case Op::JSBitwiseNot: return Op::BigIntXor;
    case Op::JSBitwiseAnd: return Op::BigIntAnd;
    case Op::JSShiftLeft: return Op::BigIntShiftLeft;
    case Op::JSShiftRight: return Op::BigIntShiftRight;
    default: return std::nullopt;
  }
}

// Nothing if no word has held all the values.
std::optional<Reading> likely_reading(Node node) {
  // One failure is natural, and widens the hints. Two suggest that they cannot tell what is wrong.
  if (node.failures().count >= 2) return std::nullopt;
  if (!(node.hints() & kBeyondInt64)) return Reading::Signed;
  return node.hints() & kBeyondUint64 ? std::nullopt : std::optional(Reading::Unsigned);
}

class BigIntSpeculation {
 public:
  explicit BigIntSpeculation(Editor& edit) : edit_(edit), words_(edit) {}

  bool visit_operator(Node node) {
    const Failures failed = node.failures();
    if (failed.has(DeoptReason::OutOfBounds) || failed.has(DeoptReason::DivisionByZero)) {
      return edit_.missed(node, "a BigInt has been too large, or a divisor zero");
    }
    if (node.is(Op::JSToNumeric)) return replace(node, "known-bigint", [&] { return operand(node, 0); });
    const std::optional<Reading> reading = likely_reading(node);
    if (ops::kComparisons.has(node.op()))
      return replace(node, "compare-bigints", [&] { return compare(node, reading); });
    const std::optional<Op> op = arithmetic_for(node.op());
    if (!op) return false;
    if (!reading) return replace(node, "speculate-bigint", [&] { return exactly(*op, node); });
    return replace(node, "speculate-word", [&] { return box(in_words(*op, node, *reading), *reading); });
  }

  bool visit_call(Node call) {
    const KnownBuiltin builtin = known_builtin(edit_.facts, known_function(call.value()));
    if (builtin == KnownBuiltin::None || call.value_count() < 3 || call.failures().count > 0) return false;
    const Node argument = call.value(2);
    switch (builtin) {
      case KnownBuiltin::BigIntAsIntN: return truncate(call, Reading::Signed);
      case KnownBuiltin::BigIntAsUintN: return truncate(call, Reading::Unsigned);
      case KnownBuiltin::BigInt:
        if (is_known(argument, TypeMask::BigInt)) return edit_.replace(call, argument, "known-bigint");
        return overlaps(known_type(argument), TypeMask::Number) &&
               replace(call, "number-to-bigint", [&] { return box(integer_of(argument), Reading::Signed); });
      case KnownBuiltin::Number: {
        const std::optional<Reading> reading = words_.extent_of(argument).reading();
        return reading && replace(call, "bigint-to-number", [&] { return number_of(argument, *reading); });
      }
      default: return false;
    }
  }

 private:
  bool replace(Node node, std::string_view rule, FunctionRef<Node()> build_result) {
    if (!edit_.rewrite(node, rule)) return false;
    build_.emplace(edit_, node);
    build_->finish(edit_.box(build_result()));
    return true;
  }

  Node make(Op op, Node left, Node right) { return edit_.make(op, {left, right}); }
  Node negate(Node truth) { return edit_.make(Op::Not, {truth}); }
  Node box(Node bits, Reading reading) { return edit_.make(box_for(reading), {bits}); }
  void check(Node holds, DeoptReason reason = DeoptReason::Overflow) { build_->add(Op::CheckTrue, {holds}, {reason}); }

  Node operand(Node node, size_t index) {
    if (index < node.value_count()) {
      return build_->add(Op::CheckType, {node.value(index)}, {TypeMask::BigInt, DeoptReason::WrongType});
    }
    return box(words_.word(node.is(Op::JSInc) || node.is(Op::JSDec) ? 1 : -1), Reading::Signed);
  }

  Node checked_word(Node value, Reading reading, DeoptReason reason = DeoptReason::Overflow) {
    check(words_.fits(value, reading), reason);
    return words_.low_word(value);
  }

  Node in_words(Op op, Node node, Reading reading) {
    const bool is_signed = reading == Reading::Signed;
    const Node a = checked_word(operand(node, 0), reading), b = checked_word(operand(node, 1), reading);
    const auto differ = [&](Node left, Node right) { return make(Op::WordXor, left, right); };
    switch (op) {
      case Op::BigIntAdd: {
        const Node sum = make(Op::WordAdd, a, b);
        check(is_signed ? words_.is_natural(make(Op::WordAnd, differ(a, sum), differ(b, sum)))
                        : negate(words_.is_below(sum, a)));
        return sum;
      }
      case Op::BigIntSub: {
        const Node difference = make(Op::WordSub, a, b);
        check(is_signed ? words_.is_natural(make(Op::WordAnd, differ(a, b), differ(a, difference)))
                        : negate(words_.is_below(a, b)));
        return difference;
      }
      case Op::BigIntMul:
        check(make(is_signed ? Op::Int64ProductFits : Op::Uint64ProductFits, a, b));
        return make(Op::WordMul, a, b);
      case Op::BigIntDiv:
        check(negate(words_.is_zero(b)), DeoptReason::DivisionByZero);
        if (is_signed) check(negate(words_.is_zero(differ(a, words_.word(uint64_t{1} << 63)))));
        return words_.quotient(a, b, reading);
      case Op::BigIntMod:
        check(negate(words_.is_zero(b)), DeoptReason::DivisionByZero);
        return words_.remainder(a, b, reading);
      case Op::BigIntShiftLeft: {
        const Node shifted = make(Op::WordShiftLeft, a, b);
        check(words_.is_below(b, words_.word(64)));
        check(make(Op::WordEqual, words_.shift_right(shifted, b, reading), a));
        return shifted;
      }
      case Op::BigIntShiftRight: check(words_.is_below(b, words_.word(64))); return words_.shift_right(a, b, reading);
      default: return make(op == Op::BigIntOr ? Op::WordOr : op == Op::BigIntXor ? Op::WordXor : Op::WordAnd, a, b);
    }
  }

  // Gives a bound on its bits. Testing a result would make it, so that is put off for as long as a bound allows.
  int limit_size(Node value) {
    const auto made_here = most_bits_.find(value);
    if (made_here != most_bits_.end() && made_here->second <= bigint_limit::kOperandBits) return made_here->second;
    if (words_.extent_of(value).bits < bigint_limit::kModestBits) return bigint_limit::kModestBits;
    check(edit_.make(Op::BigIntIsModest, {value}), DeoptReason::OutOfBounds);
    return bigint_limit::kModestBits;
  }

  Node exactly(Op op, Node node) {
    // More than any operator adds. So it also bounds how much an exit may be left to compute.
    constexpr int kBitsPerOperator = 4 * bigint_limit::kShiftCounts;
    const Node a = operand(node, 0), b = operand(node, 1);
    const int a_bits = limit_size(a), b_bits = limit_size(b);
    if (op == Op::BigIntDiv || op == Op::BigIntMod) {
      const bool is_word = words_.extent_of(b).reading().has_value();
      check(is_word ? negate(words_.is_zero(words_.low_word(b))) : edit_.make(Op::IsTruthy, {b}),
            DeoptReason::DivisionByZero);
    }
    if (op == Op::BigIntShiftLeft || op == Op::BigIntShiftRight) {
      const Node count = checked_word(b, Reading::Signed, DeoptReason::OutOfBounds);
      check(words_.is_below(count, words_.word(bigint_limit::kShiftCounts)), DeoptReason::OutOfBounds);
    }
    const Node result = make(op, a, b);
    most_bits_[result] = (op == Op::BigIntMul ? a_bits + b_bits : std::max(a_bits, b_bits)) + kBitsPerOperator;
    return result;
  }

  Node compare(Node node, std::optional<Reading> reading) {
    Node a = operand(node, 0), b = operand(node, 1);
    if (reading) {
      a = checked_word(a, *reading);
      b = checked_word(b, *reading);
    }
    const Node zero = edit_.int32(0);
    if (node.is(Op::JSEqual) || node.is(Op::JSEqualStrict)) {
      return reading ? make(Op::WordEqual, a, b) : make(Op::Int32Equal, make(Op::BigIntCompare, a, b), zero);
    }
    if (node.is(Op::JSGreaterThan) || node.is(Op::JSLessThanOrEqual)) std::swap(a, b);
    const Node is_less =
        reading ? words_.is_below(a, b, *reading) : make(Op::Int32LessThan, make(Op::BigIntCompare, a, b), zero);
    return node.is(Op::JSLessThan) || node.is(Op::JSGreaterThan) ? is_less : negate(is_less);
  }

  bool truncate(Node call, Reading reading) {
    const double given = as_number(call.value(2)).value_or(0);
    const int width = given >= 1 && given <= 64 ? static_cast<int>(given) : 0;
    if (call.value_count() < 4 || width == 0) return edit_.missed(call, "its width is no constant up to 64");
    return replace(call, "truncate-bigint", [&] {
      const Node bits = words_.low_word(operand(call, 3)), unused = words_.word(64 - width);
      return box(width == 64 ? bits : words_.shift_right(make(Op::WordShiftLeft, bits, unused), unused, reading),
                 reading);
    });
  }

  Node integer_of(Node value) {
    if (is_known(value, TypeMask::Smi)) return edit_.make(Op::SignExtend, {checked_int32(*build_, value)});
    const Node number = checked_float64(*build_, value);
    check(make(Op::Float64Equal, edit_.make(Op::Float64Trunc, {number}), number), DeoptReason::LostPrecision);
    check(make(Op::Float64LessThan, edit_.make(Op::Float64Abs, {number}), edit_.float64(0x1p63)));
    return edit_.make(Op::Float64ToWord, {number});
  }

  // Both halves convert exactly, so the sum is the only rounding.
  Node number_of(Node value, Reading reading) {
    const Node bits = words_.low_word(value), low = edit_.make(Op::WordToInt32, {bits});
    if (words_.extent_of(value).bits <= 31) return low;
    const Node high = edit_.make(reading == Reading::Signed ? Op::Int32ToFloat64 : Op::Uint32ToFloat64,
                                 {edit_.make(Op::WordToInt32, {make(Op::WordShiftRight, bits, words_.word(32))})});
    return make(Op::Float64Add, make(Op::Float64Mul, high, edit_.float64(0x1p32)),
                edit_.make(Op::Uint32ToFloat64, {low}));
  }

  Editor& edit_;
  BigIntWords words_;
  std::optional<Splice> build_;
  std::map<Node, int> most_bits_;  // of the arithmetic made here
};

}  // namespace

void speculate_bigints(Editor& edit) {
  if (std::ranges::none_of(edit.graph.nodes_of(ops::kWithOperandHints), has_seen_only_bigints)) return;
  BigIntSpeculation speculation(edit);
  static constexpr OpSet kSubjects = ops::kWithOperandHints | OpSet{Op::JSCall};
  for_each_fixed_node(edit.graph, kSubjects, [&](Node node) {
    if (node.is(Op::JSCall)) {
      speculation.visit_call(node);
    } else if (has_seen_only_bigints(node) && may_guess(edit, node)) {
      speculation.visit_operator(node);
    }
  });
}

}  // namespace seafan
