// The type of each op's result, from the types of its inputs.
#include <algorithm>
#include <bit>

#include "ir/typer.h"
#include "ir/values.h"

namespace seafan {
namespace {

constexpr double kMaxFastLength = 1 << 27;
constexpr double kMaxStringLength = 1 << 29;
constexpr Range kUint32{0, UINT32_MAX};

bool is_natural(Range range) { return range.min >= 0; }
Type wrapped(Range range) { return Type::of_int32(range.fits_int32() ? range : Range::int32()); }
double magnitude(Range range) { return std::max(std::fabs(range.min), std::fabs(range.max)); }
// The least 2^n - 1 that is at least as large.
double all_ones_above(double natural) { return std::exp2(std::bit_width(static_cast<uint32_t>(natural))) - 1; }

Range range_of_bitwise(Op op, Range a, Range b) {
  if (op == Op::Int32And && (is_natural(a) || is_natural(b))) {
    return {0, std::min(is_natural(a) ? a.max : HUGE_VAL, is_natural(b) ? b.max : HUGE_VAL)};
  }
  const double ones = all_ones_above(std::max({a.max, b.max, -a.min - 1, -b.min - 1, 0.0}));
  return {is_natural(a) && is_natural(b) ? 0 : -ones - 1, ones};
}

Range range_of_shift(Op op, Range a, Range count) {
  if (!count.is_within({0, 31})) count = {0, 31};
  if (op == Op::Int32ShiftLeft) return a * Range{std::exp2(count.min), std::exp2(count.max)};
  if (op == Op::Int32ShiftRightLogical && !is_natural(a)) a = kUint32;
  const Range scaled = a * Range{std::exp2(-count.max), std::exp2(-count.min)};
  return {std::floor(scaled.min), std::floor(scaled.max)};
}

Range range_of_remainder(Range dividend, Range divisor) {
  const double limit = std::max(magnitude(divisor) - 1, 0.0);
  return {std::max(std::min(dividend.min, 0.0), -limit), std::min(std::max(dividend.max, 0.0), limit)};
}

Range range_of_quotient(Range dividend, Range divisor) {
  if (divisor.min < 1) return {-magnitude(dividend), magnitude(dividend)};
  return {std::min(std::trunc(dividend.min / divisor.min), 0.0), std::max(std::trunc(dividend.max / divisor.min), 0.0)};
}

Range as_unsigned(Range range) { return is_natural(range) ? range : kUint32; }

Range range_of_typed_elements(ElementsKind kind) {
  switch (kind) {
    case ElementsKind::Int8: return {INT8_MIN, INT8_MAX};
    case ElementsKind::Uint8:
    case ElementsKind::Uint8Clamped: return {0, UINT8_MAX};
    case ElementsKind::Int16: return {INT16_MIN, INT16_MAX};
    case ElementsKind::Uint16: return {0, UINT16_MAX};
    default: return Range::int32();
  }
}

// Gives a Float64's type the mask of what it boxes to.
Type as_float64(Type type) {
  if (type.range.is_empty() && !type.may_be_nan) return {};
  return {type.has_only_int32() ? TypeMask::Smi : TypeMask::Number, type.range, type.may_be_fraction, type.may_be_nan,
          type.may_be_minus_zero};
}

// Rounding is monotonic, so the rounded bounds still hold.
Type type_of_float64_arithmetic(Op op, const Type& a, const Type& b) {
  if (!a.range.is_finite() || !b.range.is_finite()) return Type::of(TypeMask::Number);
  Type result{.may_be_fraction = a.may_be_fraction || b.may_be_fraction, .may_be_nan = a.may_be_nan || b.may_be_nan};
  switch (op) {
    case Op::Float64Add:
      result.range = a.range + b.range;
      result.may_be_minus_zero = a.may_be_minus_zero && b.may_be_minus_zero;
      break;
    case Op::Float64Sub:
      result.range = a.range - b.range;
      result.may_be_minus_zero = a.may_be_minus_zero;
      break;
    case Op::Float64Mul:
      result.range = a.range * b.range;
      result.may_be_minus_zero = result.range.contains(0) && (a.may_be_minus_zero || b.may_be_minus_zero ||
                                                              !is_natural(a.range) || !is_natural(b.range));
      break;
    default:
      if (result.may_be_fraction || a.range.is_empty() || b.range.is_empty()) return Type::of(TypeMask::Number);
      result.range = range_of_remainder(a.range, b.range);
      result.may_be_nan |= b.range.contains(0);
      result.may_be_minus_zero = a.may_be_minus_zero || !is_natural(a.range);
  }
  return as_float64(result);
}

Type with_stable_shape(Type type, const Facts& facts, ShapeId shape) {
  if (!type.is_empty() && shape != ShapeId::None && facts[shape].stability != AssumptionId::None) type.shape = shape;
  return type;
}

Type widest_type(Node node) {
  if (node.rep() == Rep::Tagged) return Type::of(known_type(node));
  return Type::of(node.rep() == Rep::Int32  ? TypeMask::Smi
                  : node.rep() == Rep::Bool ? TypeMask::Boolean
                                            : TypeMask::Number);
}

// Without a default, so that the compiler names an op that has no case.
Type type_from_inputs(Node node, const Type& left, const Type& right) {
  const Facts& facts = node.facts();
  const Range a = left.range, b = right.range;
  const bool is_unordered = left.may_be_nan || right.may_be_nan;
  const auto arithmetic = [&](Range exact) { return node.parameter<bool>() ? Type::of_int32(exact) : wrapped(exact); };
  const auto may_be = [](const Type& type, ConstantId truth) {
    return type.constant == truth || type.constant == ConstantId::None;
  };
  Type result = left;
  switch (node.op()) {
    case Op::Int32Add: return arithmetic(a + b);
    case Op::Int32Sub: return arithmetic(a - b);
    case Op::Int32Mul: return arithmetic(a * b);
    case Op::CheckedInt32Add: return Type::of_int32(a + b);
    case Op::CheckedInt32Sub: return Type::of_int32(a - b);
    case Op::CheckedInt32Mul: return Type::of_int32(a * b);
    case Op::Int32Div:
    case Op::CheckedInt32Div: return wrapped(range_of_quotient(a, b));
    case Op::Int32Mod:
    case Op::CheckedInt32Mod: return wrapped(range_of_remainder(a, b));
    case Op::Uint32Div: return wrapped(range_of_quotient(as_unsigned(a), as_unsigned(b)));
    case Op::Uint32Mod: return wrapped(range_of_remainder(as_unsigned(a), as_unsigned(b)));
    case Op::Int32And:
    case Op::Int32Or:
    case Op::Int32Xor: return wrapped(range_of_bitwise(node.op(), a, b));
    case Op::Int32ShiftLeft:
    case Op::Int32ShiftRight:
    case Op::Int32ShiftRightLogical: return wrapped(range_of_shift(node.op(), a, b));
    case Op::Int32CountLeadingZeros: return Type::of_int32({0, 32});
    case Op::RefineBounds:
    case Op::CheckBounds: return Type::of_int32(a & Range{0, b.max - 1});
    case Op::CheckUint32IsInt32: return Type::of_int32(a & kUint32);
    case Op::CheckSmi:
    case Op::CheckFloat64IsInt32: return Type::of_int32({std::ceil(a.min), std::floor(a.max)});
    case Op::UnboxInt32: return left & TypeMask::Smi;
    case Op::TruncateToInt32:
      if (a.is_empty()) return Type::of_number(0);
      return wrapped(Range{std::trunc(a.min), std::trunc(a.max)} | (left.may_be_nan ? Range{0, 0} : Range()));
    case Op::ClampToUint8: return Type::of_int32({0, UINT8_MAX});
    case Op::Capacity: return Type::of_int32({0, kMaxFastLength});
    case Op::StringLength: return Type::of_int32({0, kMaxStringLength});
    case Op::StringCodeAt: return Type::of_int32({0, UINT16_MAX});
    case Op::LoadTyped:
      return node.rep() == Rep::Int32 ? Type::of_int32(range_of_typed_elements(node.parameter<ElementsKind>()))
                                      : widest_type(node);

    case Op::Int32ToFloat64: return left;
    case Op::Uint32ToFloat64: return Type::of_integers(as_unsigned(a));
    case Op::CheckNumber:
    case Op::UnboxFloat64: return as_float64(left & TypeMask::Number);
    case Op::Float64Add:
    case Op::Float64Sub:
    case Op::Float64Mul:
    case Op::Float64Mod: return type_of_float64_arithmetic(node.op(), left, right);
    case Op::Float64Min:
    case Op::Float64Max: return as_float64(left | right);
    case Op::Float64Negate:
      result.range = {-a.max, -a.min};
      result.may_be_minus_zero = a.contains(0);
      return as_float64(result);
    case Op::Float64Abs:
      if (!a.is_empty()) result.range = {0, magnitude(a)};
      result.may_be_minus_zero = false;
      return as_float64(result);
    case Op::Float64Floor:
    case Op::Float64Ceil:
    case Op::Float64Trunc:
    case Op::Float64Round:
      result.range = {std::floor(a.min), std::ceil(a.max)};
      result.may_be_minus_zero |= left.may_be_fraction && !is_natural(a) && result.range.contains(0);
      result.may_be_fraction = false;
      return as_float64(result);

    case Op::Uint32LessThan:
      if (!is_natural(a) || !is_natural(b)) return Type::of(TypeMask::Boolean);
      [[fallthrough]];
    case Op::Int32LessThan:
    case Op::Float64LessThan: return Type::of_bool(is_unordered || a.max >= b.min, a.min < b.max);
    case Op::Int32LessThanOrEqual:
    case Op::Float64LessThanOrEqual: return Type::of_bool(is_unordered || a.max > b.min, a.min <= b.max);
    case Op::Int32Equal:
    case Op::Float64Equal: return Type::of_bool(is_unordered || a != b || a.min != a.max, !(a & b).is_empty());
    case Op::IsType: {
      const auto mask = node.parameter<TypeMask>();
      return Type::of_bool(!is_within(left.mask, mask), overlaps(left.mask, mask));
    }
    case Op::SameWord: {
      const bool are_constants = left.constant != ConstantId::None && right.constant != ConstantId::None;
      const bool is_same = are_constants && left.constant == right.constant;
      return Type::of_bool(!is_same, are_constants ? is_same : overlaps(left.mask, right.mask));
    }
    case Op::IsTruthy:
      return Type::of_bool(!is_within(left.mask, TypeMask::Object), !is_within(left.mask, TypeMask::Nullish));
    case Op::Not: return Type::of_bool(may_be(left, ConstantId::True), may_be(left, ConstantId::False));

    case Op::Constant: {
      const ConstantFact& fact = facts[node.parameter<ConstantId>()];
      if (overlaps(fact.type, TypeMask::Number)) return Type::of_number(fact.number);
      // A string may be interned later.
      const TypeMask mask = fact.type == TypeMask::OtherString ? TypeMask::String : fact.type;
      return with_stable_shape({.mask = mask, .constant = node.parameter<ConstantId>()}, facts, fact.shape);
    }
    case Op::BoxInt32:
    case Op::BoxFloat64:
    case Op::BoxBool: return left;
    case Op::CheckType: return left & node.parameter<TypeMask>();
    case Op::CheckShape:
    case Op::RefineShape:
      return with_stable_shape(left & known_type(node), facts,
                               node.shapes().size() == 1 ? node.shapes()[0] : ShapeId::None);
    case Op::LoadField:
    case Op::LoadImmutable:
      if (node.rep() != Rep::Tagged) return widest_type(node);
      if (node.field().space == Field::Space::ArrayLength) return Type::of_int32({0, kMaxFastLength});
      if (node.field() == fields::view_length()) return Type::of_int32({0, INT32_MAX});
      return widest_type(node);

      // clang-format off
    // The caller has typed these.
    case Op::Int32Constant: case Op::Float64Constant: case Op::BoolConstant: case Op::Select: case Op::Refine:
    // Nothing more is known of these than their representation or known_type says.
    case Op::JSAdd ... Op::CallFunction:
    case Op::Start: case Op::Dead: case Op::Merge: case Op::Loop: case Op::IfTrue: case Op::IfFalse: case Op::Branch:
    case Op::Return: case Op::Deoptimize: case Op::ExitLoop: case Op::Unreachable: case Op::Phi: case Op::Checkpoint:
    case Op::IsException: case Op::TakeException: case Op::Parameter: case Op::FrameState: case Op::VirtualObject:
    case Op::CheckTrue: case Op::CheckNumberOrOddball: case Op::CheckValue: case Op::CheckFunction: case Op::AssertType:
    case Op::StrictEqual: case Op::And: case Op::Or: case Op::TypeOf: case Op::HasShape: case Op::HasPrototype:
    case Op::SignExtend: case Op::WordAdd: case Op::WordSub: case Op::WordMul: case Op::WordBelow: case Op::WordIsInt32:
    case Op::Float64Div: case Op::Float64Pow: case Op::Float64Sqrt: case Op::Float64Fround: case Op::Float64Math:
    case Op::Float64IsHole: case Op::Allocate: case Op::NewArray: case Op::StoreField: case Op::StoreShape:
    case Op::LoadElement: case Op::StoreElement: case Op::ClearElement: case Op::EnsureCapacity:
    case Op::GrowProperties: case Op::TransitionElements: case Op::StoreTyped: case Op::StringFromCode:
    case Op::StringSlice: case Op::StringConcat: case Op::StringEqual: case Op::StringCompare: case Op::NumberToString:
    case Op::CollectionGet: case Op::CollectionHas: case Op::CollectionSet: case Op::LoadProperty:
      break;
      // clang-format on
  }
  return widest_type(node);
}

Type type_of_refinement(Node refine, const Type& input) {
  const Range range{refine.parameter<double>(1), refine.parameter<double>(2)};
  Type type = input & refine.parameter<TypeMask>();
  if (!range.is_finite()) return type;
  type.range = type.range & range;
  return type.mask == TypeMask::Smi ? Type::of_int32(type.range) : type;
}

}  // namespace

Type type_of_result(Node node, FunctionRef<Type(size_t index)> input_type) {
  const Rep rep = node.rep();
  if (rep == Rep::None || rep == Rep::State || rep == Rep::Word) return {};
  const auto input = [&](size_t index) {
    return index < node.value_count() && node.value(index).rep() != Rep::Word ? input_type(index)
                                                                              : Type::of(TypeMask::Any);
  };
  switch (node.op()) {
    case Op::Int32Constant:
    case Op::Float64Constant: return Type::of_number(*as_number(node));
    case Op::BoolConstant: return Type::of_bool(!*as_bool(node), *as_bool(node));
    case Op::Select: return input(1) | input(2);
    case Op::Refine: return type_of_refinement(node, input(0));
    default: break;
  }
  const Type left = input(0), right = input(1);
  // No value reaches it, at least so far.
  if (left.is_empty() || right.is_empty()) return {};
  return type_from_inputs(node, left, right);
}

}  // namespace seafan
