#include "ir/type.h"

#include <fmt/core.h>

#include "support/numbers.h"

namespace seafan {

Type Type::of(TypeMask mask) {
  if (overlaps(mask, TypeMask::Double)) return {mask, Range::all(), true, true, true};
  Type type{mask, overlaps(mask, TypeMask::Smi) ? Range::int32() : Range()};
  if (mask == TypeMask::Undefined) type.constant = ConstantId::Undefined;
  if (mask == TypeMask::Null) type.constant = ConstantId::Null;
  if (mask == TypeMask::Hole) type.constant = ConstantId::Hole;
  return type;
}

Type Type::of_number(double number) {
  if (number != number) return {.mask = TypeMask::Double, .may_be_nan = true};
  const TypeMask mask = is_int32(number) ? TypeMask::Smi : TypeMask::Double;
  return {mask, {number, number}, number != std::trunc(number), false, is_minus_zero(number)};
}

Type Type::of_int32(Range range) {
  range = range & Range::int32();
  return range.is_empty() ? Type() : Type{TypeMask::Smi, range};
}

Type Type::of_integers(Range range) { return range.fits_int32() ? of_int32(range) : Type{TypeMask::Number, range}; }

Type Type::of_bool(bool may_be_false, bool may_be_true) {
  if (may_be_false == may_be_true) return of(may_be_true ? TypeMask::Boolean : TypeMask::None);
  return {.mask = TypeMask::Boolean, .constant = may_be_true ? ConstantId::True : ConstantId::False};
}

Type operator|(const Type& a, const Type& b) {
  if (a.is_empty() || b.is_empty()) return a.is_empty() ? b : a;
  return {a.mask | b.mask,
          a.range | b.range,
          a.may_be_fraction || b.may_be_fraction,
          a.may_be_nan || b.may_be_nan,
          a.may_be_minus_zero || b.may_be_minus_zero,
          a.constant == b.constant ? a.constant : ConstantId::None,
          a.shape == b.shape ? a.shape : ShapeId::None};
}

Type operator&(const Type& type, TypeMask mask) {
  mask = mask & type.mask;
  if (mask == type.mask) return type;
  Type result = Type::of(mask);
  result.range = result.range & type.range;
  result.may_be_fraction &= type.may_be_fraction;
  result.may_be_nan &= type.may_be_nan;
  result.may_be_minus_zero &= type.may_be_minus_zero;
  if (!result.is_empty()) result.shape = type.shape;
  return result;
}

std::string describe(TypeMask mask) {
  using enum TypeMask;
  static constexpr std::pair<TypeMask, std::string_view> kNames[] = {
      {Any, "Any"},
      {Value, "Value"},
      {Number, "Number"},
      {Smi, "Smi"},
      {Double, "Double"},
      {ImmediateDouble, "ImmediateDouble"},
      {HeapNumber, "HeapNumber"},
      {Undefined, "Undefined"},
      {Null, "Null"},
      {Boolean, "Boolean"},
      {String, "String"},
      {InternedString, "InternedString"},
      {OtherString, "OtherString"},
      {Symbol, "Symbol"},
      {BigInt, "BigInt"},
      {Object, "Object"},
      {Callable, "Callable"},
      {OtherObject, "OtherObject"},
      {Hole, "Hole"},
      {Internal, "Internal"},
  };
  std::string text;
  for (const auto& [part, name] : kNames) {
    if (!is_within(part, mask)) continue;
    text.append(text.empty() ? "" : "|").append(name);
    mask = mask & ~part;
  }
  return text.empty() ? "None" : text;
}

std::string describe(const Type& type, const Facts& facts) {
  if (type.constant != ConstantId::None) return fmt::format("{}({})", describe(type.mask), facts[type.constant].text);
  std::string text = describe(type.mask);
  if (type.shape != ShapeId::None) text += fmt::format("(shape {})", static_cast<int>(type.shape));
  const Type widest = Type::of(type.mask);
  if (type.range == widest.range && type.may_be_fraction == widest.may_be_fraction) return text;
  const bool is_integral = overlaps(type.mask, TypeMask::Double) && !type.may_be_fraction;
  if (!type.range.is_empty()) {
    text += fmt::format("[{}, {}{}]", number_to_string(type.range.min), number_to_string(type.range.max),
                        is_integral ? "; integer" : "");
  }
  return text + (type.may_be_minus_zero ? "|-0" : "") + (type.may_be_nan ? "|NaN" : "");
}

}  // namespace seafan
