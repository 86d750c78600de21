// BigInts, as a sign and GMP limbs inside the cell.
#pragma once

#include <compare>
#include <string>

#include "runtime/objects/maybe.h"

namespace seafan {

class String;
enum class BinaryOperator : uint8_t;
enum class UnaryOperator : uint8_t;

// Whatever returns a Value or a Maybe throws a RangeError if the result is too large, or memory too short to make it.
class BigInt : public Cell {
 public:
  static constexpr CellKind kKind = CellKind::BigInt;

  static BigInt* from_int64(Runtime& rt, int64_t integer);
  static BigInt* from_uint64(Runtime& rt, uint64_t integer);
  // StringToBigInt, which also reads a literal's digits. Null if the text is no integer.
  static Maybe<BigInt*> parse(Runtime& rt, String* text);

  static Value apply(Runtime& rt, BinaryOperator op, BigInt* left, BigInt* right);
  static Value apply(Runtime& rt, UnaryOperator op, BigInt* operand);

  bool is_zero() const { return signed_limb_count_ == 0; }
  size_t limb_count() const { return signed_limb_count_ < 0 ? -signed_limb_count_ : signed_limb_count_; }
  bool is_uint64() const { return static_cast<uint64_t>(signed_limb_count_) <= 1; }
  bool is_int64() const {
    return limb_count() <= 1 && (static_cast<int64_t>(to_uint64()) < 0) == (signed_limb_count_ < 0);
  }
  std::strong_ordering compare(const BigInt* other) const;
  std::partial_ordering compare(double number) const;
  uint32_t hash() const;
  // Modulo 2^64.
  uint64_t to_uint64() const { return is_zero() ? 0 : signed_limb_count_ < 0 ? -limbs()[0] : limbs()[0]; }
  double to_double() const;
  Maybe<String*> to_string(Runtime& rt, int radix = 10) const;
  // For messages: in decimal, unless that would be thousands of digits.
  std::string describe() const;

 private:
  const uint64_t* limbs() const { return reinterpret_cast<const uint64_t*>(this + 1); }
  // Whether a sum of two such values still fits in 128 bits with its sign.
  bool is_small() const { return limb_count() < 2 || (limb_count() == 2 && limbs()[1] >> 62 == 0); }
  __int128 to_int128() const;
  // Null if it takes GMP, or throws.
  static BigInt* apply_to_small(Runtime& rt, BinaryOperator op, const BigInt* left, const BigInt* right);
  static Value apply_to_large(Runtime& rt, BinaryOperator op, BigInt* left, BigInt* right);

  int64_t signed_limb_count_;
};

}  // namespace seafan
