// BigInt arithmetic: GMP reads the limbs in place, and each result is copied from a scratch integer into a new cell.
#include "runtime/objects/bigint.h"

#include <gmp.h>

#include <algorithm>
#include <cmath>

#include "runtime/operations/errors.h"
#include "runtime/operations/operators.h"
#include "support/characters.h"

namespace seafan {
namespace {

constexpr uint64_t kMaxBits = 1 << 30;
static_assert(GMP_NUMB_BITS == 64);

// BigInt's layout, with the limbs that follow it.
struct BigIntCell : Cell {
  int64_t signed_limb_count;
  mp_limb_t* limbs() { return reinterpret_cast<mp_limb_t*>(this + 1); }
};
static_assert(sizeof(BigIntCell) == sizeof(BigInt));

// A read-only GMP integer over a cell's limbs.
class View {
 public:
  explicit View(const BigInt* integer) {
    auto* cell = static_cast<BigIntCell*>(const_cast<Cell*>(static_cast<const Cell*>(integer)));
    value_[0] = {0, static_cast<int>(cell->signed_limb_count), cell->limbs()};
  }

  operator mpz_srcptr() const { return value_; }
  int sign() const { return mpz_sgn(value_); }
  uint64_t bit_count() const { return mpz_sizeinbase(value_, 2); }
  // The magnitude, or something above kMaxBits.
  uint64_t as_bit_count() const {
    return mpz_size(value_) > 1 ? kMaxBits + 1 : std::min(mpz_get_ui(value_), kMaxBits + 1);
  }

 private:
  mpz_t value_;
};

struct Scratch : RuntimeState {
  explicit Scratch(Runtime&) { mpz_init(value); }
  ~Scratch() override { mpz_clear(value); }
  mpz_t value;
};

mpz_ptr scratch(Runtime& rt) { return rt.state<Scratch>().value; }

BigInt* make(Runtime& rt, const mp_limb_t* limbs, size_t count, bool negative) {
  auto* cell = rt.heap.allocate<BigIntCell>(CellKind::BigInt, rt.bigint_shape->id(),
                                            sizeof(BigIntCell) + count * sizeof(mp_limb_t));
  cell->signed_limb_count = negative ? -count : count;
  std::copy_n(limbs, count, cell->limbs());
  return static_cast<BigInt*>(static_cast<Cell*>(cell));
}

BigInt* make(Runtime& rt, mpz_srcptr value) {
  return make(rt, mpz_limbs_read(value), mpz_size(value), mpz_sgn(value) < 0);
}

Thrown throw_too_big(Runtime& rt) { return throw_range_error(rt, "Maximum BigInt size exceeded"); }

Value make_checked(Runtime& rt, mpz_srcptr value) {
  if (mpz_size(value) > kMaxBits / GMP_NUMB_BITS) return throw_too_big(rt);
  return make(rt, value);
}

Status shift(Runtime& rt, mpz_ptr result, const View& value, const View& distance, bool left) {
  if (!left) {
    mpz_fdiv_q_2exp(result, value, distance.as_bit_count());
    return Done{};
  }
  if (value.sign() != 0 && value.bit_count() + distance.as_bit_count() > kMaxBits) return throw_too_big(rt);
  mpz_mul_2exp(result, value, distance.as_bit_count());
  return Done{};
}

Status power(Runtime& rt, mpz_ptr result, const View& base, const View& exponent) {
  if (exponent.sign() < 0) return throw_range_error(rt, "Exponent must be non-negative");
  if (base.bit_count() == 1) {
    // Of the powers of 0, 1 and -1, only these three differ.
    mpz_pow_ui(result, base, exponent.sign() == 0 ? 0 : mpz_tstbit(exponent, 0) ? 1 : 2);
    return Done{};
  }
  if ((base.bit_count() - 1) * exponent.as_bit_count() >= kMaxBits) return throw_too_big(rt);
  mpz_pow_ui(result, base, exponent.as_bit_count());
  return Done{};
}

}  // namespace

BigInt* BigInt::from_int64(Runtime& rt, int64_t integer) {
  const mp_limb_t magnitude = integer < 0 ? -static_cast<uint64_t>(integer) : integer;
  return make(rt, &magnitude, integer != 0, integer < 0);
}

BigInt* BigInt::from_uint64(Runtime& rt, uint64_t integer) { return make(rt, &integer, integer != 0, false); }

BigInt* BigInt::parse(Runtime& rt, std::u16string_view text) {
  while (!text.empty() && is_js_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_js_space(text.back())) text.remove_suffix(1);
  if (text.empty()) return from_int64(rt, 0);
  const char16_t prefix = text.size() > 1 && text[0] == '0' ? text[1] | 0x20 : 0;
  const int radix = prefix == 'x' ? 16 : prefix == 'o' ? 8 : prefix == 'b' ? 2 : 10;
  const bool negative = text[0] == '-';
  text.remove_prefix(radix != 10 ? 2 : negative || text[0] == '+');
  const auto is_digit = [&](char16_t unit) { return digit_value(unit) < radix; };
  if (text.empty() || !std::all_of(text.begin(), text.end(), is_digit)) return nullptr;
  mpz_ptr result = scratch(rt);
  mpz_set_str(result, std::string(text.begin(), text.end()).c_str(), radix);
  if (negative) mpz_neg(result, result);
  return make(rt, result);
}

Value BigInt::apply(Runtime& rt, BinaryOperator op, BigInt* left, BigInt* right) {
  const View a(left), b(right);
  mpz_ptr result = scratch(rt);
  if ((op == BinaryOperator::Div || op == BinaryOperator::Mod) && right->is_zero()) {
    return throw_range_error(rt, "Division by zero");
  }
  switch (op) {
    case BinaryOperator::Add: mpz_add(result, a, b); break;
    case BinaryOperator::Sub: mpz_sub(result, a, b); break;
    case BinaryOperator::Mul:
      if (mpz_size(a) + mpz_size(b) > kMaxBits / GMP_NUMB_BITS + 1) return throw_too_big(rt);
      mpz_mul(result, a, b);
      break;
    case BinaryOperator::Div: mpz_tdiv_q(result, a, b); break;
    case BinaryOperator::Mod: mpz_tdiv_r(result, a, b); break;
    case BinaryOperator::Exp: JS_TRY(power(rt, result, a, b)); break;
    case BinaryOperator::BitwiseOr: mpz_ior(result, a, b); break;
    case BinaryOperator::BitwiseXor: mpz_xor(result, a, b); break;
    case BinaryOperator::BitwiseAnd: mpz_and(result, a, b); break;
    case BinaryOperator::ShiftLeft: JS_TRY(shift(rt, result, a, b, b.sign() > 0)); break;
    case BinaryOperator::ShiftRight: JS_TRY(shift(rt, result, a, b, b.sign() < 0)); break;
    case BinaryOperator::ShiftRightLogical:
      return throw_type_error(rt, "BigInts have no unsigned right shift, use >> instead");
  }
  return make_checked(rt, result);
}

Value BigInt::apply(Runtime& rt, UnaryOperator op, BigInt* operand) {
  const View value(operand);
  mpz_ptr result = scratch(rt);
  switch (op) {
    case UnaryOperator::Inc: mpz_add_ui(result, value, 1); break;
    case UnaryOperator::Dec: mpz_sub_ui(result, value, 1); break;
    case UnaryOperator::Negate: mpz_neg(result, value); break;
    case UnaryOperator::BitwiseNot: mpz_com(result, value); break;
  }
  return make_checked(rt, result);
}

std::strong_ordering BigInt::compare(const BigInt* other) const { return mpz_cmp(View(this), View(other)) <=> 0; }

std::partial_ordering BigInt::compare(double number) const {
  if (std::isnan(number)) return std::partial_ordering::unordered;
  return mpz_cmp_d(View(this), number) <=> 0;
}

uint32_t BigInt::hash() const {
  const View value(this);
  uint64_t mixed = signed_limb_count_;
  for (size_t index = 0; index < mpz_size(value); ++index) {
    mixed = (std::rotl(mixed, 29) ^ mpz_getlimbn(value, index)) * 0x9E3779B97F4A7C15;
  }
  return mixed >> 32;
}

uint64_t BigInt::to_uint64() const {
  const uint64_t low = mpz_getlimbn(View(this), 0);
  return signed_limb_count_ < 0 ? -low : low;
}

// GMP would truncate. Two limbs hold more than a double does, so the rest only break a tie.
double BigInt::to_double() const {
  const View value(this);
  const size_t below = std::max<size_t>(mpz_size(value), 2) - 2;
  __uint128_t leading = static_cast<__uint128_t>(mpz_getlimbn(value, below + 1)) << 64 | mpz_getlimbn(value, below);
  if (mpz_scan1(value, 0) < below * GMP_NUMB_BITS) leading |= 1;
  return value.sign() * std::ldexp(static_cast<double>(leading), below * GMP_NUMB_BITS);
}

std::string BigInt::to_string(int radix) const {
  const View value(this);
  std::string digits(mpz_sizeinbase(value, radix) + 2, '\0');
  digits.resize(std::strlen(mpz_get_str(digits.data(), radix, value)));
  return digits;
}

}  // namespace seafan
