// The type of each op's result, from the types of its inputs. What it says of numbers is in ir/transfer.h.
#include "ir/transfer.h"
#include "ir/typer.h"
#include "ir/values.h"

namespace seafan {
namespace {

constexpr double kMaxFastLength = 1 << 27;
constexpr double kMaxStringLength = 1 << 29;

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

transfer::Numbers<double> numbers_of(const Type& type) {
  return {type.range, type.may_be_fraction, type.may_be_nan, type.may_be_minus_zero};
}

// A Float64's type has the mask of what it boxes to.
Type type_of_float64(const transfer::Numbers<double>& numbers) {
  Type type{TypeMask::Number, numbers.range, numbers.may_be_fraction, numbers.may_be_nan, numbers.may_be_minus_zero};
  if (type.has_only_int32()) type.mask = TypeMask::Smi;
  return type.range.is_empty() && !type.may_be_nan ? Type() : type;
}

template <class Number>
Type type_of_comparison(Op op, Interval<Number> a, Interval<Number> b, bool is_unordered) {
  const auto [may_be_false, may_be_true] = *transfer::of_comparison(op, a, b, is_unordered);
  return Type::of_bool(may_be_false, may_be_true);
}

Type type_of_int32_op(Node node, const Type& left, const Type& right) {
  const Range a = transfer::int32_within(left.range), b = transfer::int32_within(right.range);
  if (a.is_empty() || b.is_empty()) return {};
  const auto exact = [](Range range) {
    return Interval<int64_t>{static_cast<int64_t>(range.min), static_cast<int64_t>(range.max)};
  };
  if (node.rep() == Rep::Bool) return type_of_comparison(node.op(), exact(a), exact(b), false);
  const auto [min, max] =
      *transfer::of_int32_op(node.op(), node.is_set(ParameterName::cannot_overflow), exact(a), exact(b));
  return Type::of_int32({static_cast<double>(min), static_cast<double>(max)});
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

Type type_from_inputs(Node node, const Type& left, const Type& right) {
  const Facts& facts = node.facts();
  const auto may_be = [](const Type& type, ConstantId truth) {
    return type.constant == truth || type.constant == ConstantId::None;
  };
  switch (node.op()) {
      // clang-format off
    case Op::Int32Add: case Op::Int32Sub: case Op::Int32Mul: case Op::Int32Div: case Op::Int32Mod:
    case Op::CheckedInt32Add: case Op::CheckedInt32Sub: case Op::CheckedInt32Mul: case Op::CheckedInt32Div:
    case Op::CheckedInt32Mod: case Op::Uint32Div: case Op::Uint32Mod: case Op::Int32And: case Op::Int32Or:
    case Op::Int32Xor: case Op::Int32ShiftLeft: case Op::Int32ShiftRight: case Op::Int32ShiftRightLogical:
    case Op::Int32CountLeadingZeros: case Op::RefineBounds: case Op::CheckBounds: case Op::CheckUint32IsInt32:
    case Op::Int32Equal: case Op::Int32LessThan: case Op::Int32LessThanOrEqual: case Op::Uint32LessThan:
      return type_of_int32_op(node, left, right);
    case Op::CheckSmi: case Op::CheckFloat64IsInt32: case Op::TruncateToInt32: case Op::ClampToUint8:
      return Type::of_int32(*transfer::of_conversion(node.op(), numbers_of(left)));
    case Op::Int32ToFloat64: case Op::Uint32ToFloat64: case Op::Float64Add: case Op::Float64Sub: case Op::Float64Mul:
    case Op::Float64Mod: case Op::Float64Min: case Op::Float64Max: case Op::Float64Negate: case Op::Float64Abs:
    case Op::Float64Floor: case Op::Float64Ceil: case Op::Float64Trunc: case Op::Float64Round:
      return type_of_float64(*transfer::of_float64_op(node.op(), numbers_of(left), numbers_of(right)));
    case Op::Float64Equal: case Op::Float64LessThan: case Op::Float64LessThanOrEqual:
      return type_of_comparison(node.op(), left.range, right.range, left.may_be_nan || right.may_be_nan);
      // clang-format on

    case Op::UnboxInt32: return left & TypeMask::Smi;
    case Op::CheckNumber:
    case Op::UnboxFloat64: return type_of_float64(numbers_of(left & TypeMask::Number));
    case Op::Capacity: return Type::of_int32({0, kMaxFastLength});
    case Op::StringLength: return Type::of_int32({0, kMaxStringLength});
    case Op::StringCodeAt: return Type::of_int32({0, UINT16_MAX});
    case Op::StringIndexOf: return Type::of_int32({-1, kMaxStringLength});
    case Op::CollectionSize:
    case Op::ViewLength: return Type::of_int32({0, INT32_MAX});
    case Op::LoadView:
    case Op::LoadTyped:
      return node.rep() == Rep::Int32 ? Type::of_int32(range_of_typed_elements(node.elements_kind()))
                                      : widest_type(node);

    case Op::IsType: {
      const auto mask = node.mask();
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
      const ConstantFact& fact = facts[node.constant()];
      if (overlaps(fact.type, TypeMask::Number)) return Type::of_number(fact.number);
      // A string may be interned later.
      const TypeMask mask = fact.type == TypeMask::OtherString ? TypeMask::String : fact.type;
      return with_stable_shape({.mask = mask, .constant = node.constant()}, facts, fact.shape);
    }
    case Op::BoxInt32:
    case Op::BoxFloat64:
    case Op::BoxBool: return left;
    case Op::CheckType: return left & node.mask();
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

    // Sound for any op, so a new one needs no case.
    default: return widest_type(node);
  }
}

Type type_of_refinement(Node refine, const Type& input) {
  const Range range{refine.min(), refine.max()};
  Type type = input & refine.mask();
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
