// Sets of the classes into which tagged words fall. Ops test and promise these; the typer's lattice refines them.
#pragma once

#include <cstdint>

namespace seafan {

enum class TypeMask : uint16_t {
  None = 0,
  Smi = 1 << 0,
  ImmediateDouble = 1 << 1,
  Undefined = 1 << 2,
  Null = 1 << 3,
  Boolean = 1 << 4,
  InternedString = 1 << 5,
  OtherString = 1 << 6,
  Symbol = 1 << 7,
  BigInt = 1 << 8,
  Callable = 1 << 9,
  OtherObject = 1 << 10,
  Hole = 1 << 11,
  Internal = 1 << 12,  // a cell that JavaScript never sees
  HeapNumber = 1 << 13,

  Double = ImmediateDouble | HeapNumber,  // any number that is not held as a Smi, whatever its value
  Number = Smi | Double,
  Nullish = Undefined | Null,
  Oddball = Nullish | Boolean,
  String = InternedString | OtherString,
  Object = Callable | OtherObject,
  Primitive = Number | Oddball | String | Symbol | BigInt,
  Value = Primitive | Object,
  Cell = HeapNumber | String | Symbol | BigInt | Object | Internal,
  Identity = Oddball | Symbol | Object | Hole,  // === to nothing but the same word
  Any = Value | Hole | Internal,
};

constexpr TypeMask operator|(TypeMask a, TypeMask b) {
  return static_cast<TypeMask>(static_cast<uint16_t>(a) | static_cast<uint16_t>(b));
}
constexpr TypeMask operator&(TypeMask a, TypeMask b) {
  return static_cast<TypeMask>(static_cast<uint16_t>(a) & static_cast<uint16_t>(b));
}
constexpr TypeMask operator~(TypeMask mask) {
  return static_cast<TypeMask>(~static_cast<uint16_t>(mask) & static_cast<uint16_t>(TypeMask::Any));
}
constexpr bool overlaps(TypeMask a, TypeMask b) { return (a & b) != TypeMask::None; }
constexpr bool is_within(TypeMask part, TypeMask whole) { return (part & whole) == part; }

}  // namespace seafan
