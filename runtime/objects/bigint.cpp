// BigInt arithmetic. Small values are computed in 128 bits. For the others GMP reads the limbs in place, and each
// result is copied from a scratch integer into a new cell.
#include "runtime/objects/bigint.h"

#include <gmp.h>
#include <sys/mman.h>

#include <algorithm>
#include <cmath>

#include "runtime/heap/region.h"
#include "runtime/objects/operator_names.h"
#include "runtime/objects/upcalls.h"
#include "support/bigint_model.h"
#include "support/characters.h"

namespace seafan {
namespace {

constexpr uint64_t kMaxBits = 1 << 30;
static_assert(GMP_NUMB_BITS == 64);
// Smaller numbers are allocated like any other cell.
constexpr size_t kManyLimbs = 8192;

// Bounds on GMP's memory, as a multiple of the numbers in hand. Multiplying, dividing and changing radix were measured
// at up to 8.6 times.
enum class Appetite : uint8_t { Linear = 3, Transform = 12 };

// BigInt's layout, with the limbs that follow it.
struct BigIntCell : Cell {
  int64_t signed_limb_count;
  mp_limb_t* limbs() { return reinterpret_cast<mp_limb_t*>(this + 1); }
};
static_assert(sizeof(BigIntCell) == sizeof(BigInt));
static_assert(offsetof(BigIntCell, signed_limb_count) == layout::kBigIntLimbCount &&
              sizeof(BigInt) == layout::kBigIntLimbs);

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

// The caller fills the limbs.
BigIntCell* allocate(Runtime& rt, size_t room, int64_t signed_limb_count) {
  auto* cell = static_cast<BigIntCell*>(rt.heap.allocate_uninitialized(sizeof(BigIntCell) + room * sizeof(mp_limb_t)));
  *static_cast<Cell*>(cell) = {rt.bigint_shape->id(), CellKind::BigInt};
  cell->signed_limb_count = signed_limb_count;
  return cell;
}

BigInt* as_bigint(Cell* cell) { return static_cast<BigInt*>(cell); }

[[gnu::always_inline]] inline BigInt* make(Runtime& rt, __uint128_t magnitude, bool is_negative) {
  const auto high = static_cast<uint64_t>(magnitude >> 64);
  const int64_t count = high ? 2 : magnitude != 0;
  BigIntCell* cell = allocate(rt, high ? 2 : 1, is_negative ? -count : count);
  cell->limbs()[0] = static_cast<uint64_t>(magnitude);
  if (high) cell->limbs()[1] = high;
  return as_bigint(cell);
}

__uint128_t magnitude_of(__int128 integer) { return integer < 0 ? -integer : integer; }

BigInt* make(Runtime& rt, mpz_srcptr value) {
  const auto count = static_cast<int64_t>(mpz_size(value));
  BigIntCell* cell = allocate(rt, count, mpz_sgn(value) < 0 ? -count : count);
  std::copy_n(value->_mp_d, count, cell->limbs());
  return as_bigint(cell);
}

Thrown throw_too_big(Runtime& rt) { return throw_range_error(rt, "Maximum BigInt size exceeded"); }

Thrown throw_no_memory(Runtime& rt) { return throw_range_error(rt, "Out of memory: BigInt too big"); }

[[gnu::noinline]] bool system_has_memory(size_t bytes) {
  void* trial = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return trial != MAP_FAILED && munmap(trial, bytes) == 0;
}

// GMP aborts when an allocation fails, and lets no allocator refuse. So this comes before each call that allocates.
Status check_memory(Runtime& rt, size_t limbs, Appetite appetite) {
  // Asking costs two system calls, and a process that cannot find this little is lost anyway.
  constexpr size_t kAlwaysThere = 4 * kMegabyte;
  const size_t bytes = limbs * sizeof(mp_limb_t) * static_cast<size_t>(appetite);
  if (bytes < kAlwaysThere || system_has_memory(bytes)) return Done{};
  return throw_no_memory(rt);
}

[[gnu::noinline]] Maybe<BigInt*> take_large_result(Runtime& rt, mpz_ptr value) {
  const bool is_too_big = mpz_size(value) > kMaxBits / GMP_NUMB_BITS;
  const bool fits = !is_too_big && rt.heap.can_allocate(sizeof(BigInt) + mpz_size(value) * sizeof(mp_limb_t));
  BigInt* result = fits ? make(rt, value) : nullptr;
  // Only so much stays with the scratch integer, for the next result.
  constexpr size_t kKeptLimbs = 1 << 20;
  if (mpz_size(value) > kKeptLimbs) mpz_realloc2(value, GMP_NUMB_BITS);
  if (!fits) return is_too_big ? throw_too_big(rt) : throw_no_memory(rt);
  return result;
}

Maybe<BigInt*> take_result(Runtime& rt, mpz_ptr value) {
  return mpz_size(value) < kManyLimbs ? make(rt, value) : take_large_result(rt, value);
}

Status shift(Runtime& rt, mpz_ptr result, const View& value, const View& distance, bool left) {
  if (!left) {
    mpz_fdiv_q_2exp(result, value, distance.as_bit_count());
    return Done{};
  }
  if (value.sign() != 0 && value.bit_count() + distance.as_bit_count() > kMaxBits) return throw_too_big(rt);
  if (value.sign() != 0)
    JS_TRY(check_memory(rt, mpz_size(value) + distance.as_bit_count() / GMP_NUMB_BITS, Appetite::Linear));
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
  // GMP shifts for the base's factors of two, and multiplies only for the rest.
  const uint64_t odd_bits = base.bit_count() - mpz_scan1(base, 0);
  JS_TRY(check_memory(rt, base.bit_count() * exponent.as_bit_count() / GMP_NUMB_BITS,
                      odd_bits == 1 ? Appetite::Linear : Appetite::Transform));
  mpz_pow_ui(result, base, exponent.as_bit_count());
  return Done{};
}

// With a short operand, GMP multiplies and divides limb by limb.
Appetite appetite_of(BinaryOperator op, const View& left, const View& right) {
  const bool is_product = op == BinaryOperator::Mul || op == BinaryOperator::Div || op == BinaryOperator::Mod;
  return is_product && mpz_size(left) > 1 && mpz_size(right) > 1 ? Appetite::Transform : Appetite::Linear;
}

// Counts in two copies of the digits, ours and GMP's.
size_t limbs_with_text(size_t limbs, size_t digits) {
  return limbs + 2 * digits / sizeof(mp_limb_t) / static_cast<size_t>(Appetite::Transform);
}

std::string digits_of(const View& value, int radix) {
  std::string digits(mpz_sizeinbase(value, radix) + 2, '\0');
  digits.resize(std::strlen(mpz_get_str(digits.data(), radix, value)));
  return digits;
}

template <class Char>
Maybe<BigInt*> parse_units(Runtime& rt, std::span<const Char> text) {
  while (!text.empty() && is_js_space(text.front())) text = text.subspan(1);
  while (!text.empty() && is_js_space(text.back())) text = text.first(text.size() - 1);
  if (text.empty()) return BigInt::from_int64(rt, 0);
  const char16_t prefix = text.size() > 1 && text[0] == '0' ? text[1] | 0x20 : 0;
  const int radix = prefix == 'x' ? 16 : prefix == 'o' ? 8 : prefix == 'b' ? 2 : 10;
  const bool negative = text[0] == '-';
  text = text.subspan(radix != 10 ? 2 : negative || text[0] == '+');
  const auto is_digit = [&](char16_t unit) { return digit_value(unit) < radix; };
  if (text.empty() || !std::ranges::all_of(text, is_digit)) return nullptr;
  while (text.size() > 1 && text[0] == '0') text = text.subspan(1);
  if (text.size() >= kManyLimbs) {
    const auto least_bits = static_cast<uint64_t>(static_cast<double>(text.size() - 1) * std::log2(radix));
    if (least_bits >= kMaxBits) return throw_too_big(rt);
    JS_TRY(check_memory(rt, limbs_with_text(least_bits / GMP_NUMB_BITS, text.size()), Appetite::Transform));
  }
  mpz_ptr result = scratch(rt);
  mpz_set_str(result, std::string(text.begin(), text.end()).c_str(), radix);
  if (negative) mpz_neg(result, result);
  return take_result(rt, result);
}

}  // namespace

BigInt* BigInt::from_int64(Runtime& rt, int64_t integer) { return make(rt, magnitude_of(integer), integer < 0); }

BigInt* BigInt::from_uint64(Runtime& rt, uint64_t integer) { return make(rt, integer, /*is_negative=*/false); }

__int128 BigInt::to_int128() const {
  if (is_zero()) return 0;
  const __int128 magnitude = static_cast<__int128>(limb_count() == 2 ? limbs()[1] : 0) << 64 | limbs()[0];
  return signed_limb_count_ < 0 ? -magnitude : magnitude;
}

Maybe<BigInt*> BigInt::parse(Runtime& rt, String* text) {
  return text->flatten(rt).visit([&](auto units) { return parse_units(rt, units); });
}

[[gnu::always_inline]] inline BigInt* BigInt::apply_to_small(Runtime& rt, BinaryOperator op, const BigInt* left,
                                                             const BigInt* right) {
  const __int128 a = left->to_int128(), b = right->to_int128();
  __int128 result = 0;
  switch (op) {
    case BinaryOperator::Add: result = a + b; break;
    case BinaryOperator::Sub: result = a - b; break;
    case BinaryOperator::BitwiseOr: result = a | b; break;
    case BinaryOperator::BitwiseXor: result = a ^ b; break;
    case BinaryOperator::BitwiseAnd: result = a & b; break;
    case BinaryOperator::Mul:
      if (left->limb_count() + right->limb_count() > 2) return nullptr;
      return make(rt, magnitude_of(a) * magnitude_of(b), (a < 0) != (b < 0));
    case BinaryOperator::Div:
    case BinaryOperator::Mod:
      if (b == 0) return nullptr;
      result = op == BinaryOperator::Div ? a / b : a % b;
      break;
    case BinaryOperator::ShiftLeft:
      if (b < 0 || b > 64 || left->limb_count() > 1) return nullptr;
      return make(rt, magnitude_of(a) << static_cast<int>(b), a < 0);
    case BinaryOperator::ShiftRight:
      if (b < 0) return nullptr;
      result = a >> static_cast<int>(std::min<__int128>(b, 127));
      break;
    default: return nullptr;
  }
  return make(rt, magnitude_of(result), result < 0);
}

Value BigInt::apply(Runtime& rt, BinaryOperator op, BigInt* left, BigInt* right) {
  if (op == BinaryOperator::BitwiseAnd && right->is_uint64())
    return from_uint64(rt, left->to_uint64() & right->to_uint64());
  BigInt* small = left->is_small() && right->is_small() ? apply_to_small(rt, op, left, right) : nullptr;
  return small ? small : apply_to_large(rt, op, left, right);
}

[[gnu::noinline]] Value BigInt::apply_to_large(Runtime& rt, BinaryOperator op, BigInt* left, BigInt* right) {
  const View a(left), b(right);
  mpz_ptr result = scratch(rt);
  if ((op == BinaryOperator::Div || op == BinaryOperator::Mod) && right->is_zero()) {
    return throw_range_error(rt, "Division by zero");
  }
  JS_TRY(check_memory(rt, mpz_size(a) + mpz_size(b), appetite_of(op, a, b)));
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
  return JS_TRY(take_result(rt, result));
}

Value BigInt::apply(Runtime& rt, UnaryOperator op, BigInt* operand) {
  if (operand->is_small()) {
    const __int128 a = operand->to_int128();
    const __int128 result = op == UnaryOperator::Inc      ? a + 1
                            : op == UnaryOperator::Dec    ? a - 1
                            : op == UnaryOperator::Negate ? -a
                                                          : ~a;
    return make(rt, magnitude_of(result), result < 0);
  }
  const View value(operand);
  mpz_ptr result = scratch(rt);
  JS_TRY(check_memory(rt, mpz_size(value), Appetite::Linear));
  switch (op) {
    case UnaryOperator::Inc: mpz_add_ui(result, value, 1); break;
    case UnaryOperator::Dec: mpz_sub_ui(result, value, 1); break;
    case UnaryOperator::Negate: mpz_neg(result, value); break;
    case UnaryOperator::BitwiseNot: mpz_com(result, value); break;
  }
  return JS_TRY(take_result(rt, result));
}

std::strong_ordering BigInt::compare(const BigInt* other) const {
  if (signed_limb_count_ != other->signed_limb_count_) return signed_limb_count_ <=> other->signed_limb_count_;
  return limb_count() == 1 ? to_int128() <=> other->to_int128() : mpz_cmp(View(this), View(other)) <=> 0;
}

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

// GMP would truncate. Two limbs hold more than a double does, so the rest only break a tie.
double BigInt::to_double() const {
  if (is_int64()) return static_cast<double>(static_cast<int64_t>(to_uint64()));
  const View value(this);
  const size_t below = std::max<size_t>(mpz_size(value), 2) - 2;
  __uint128_t leading = static_cast<__uint128_t>(mpz_getlimbn(value, below + 1)) << 64 | mpz_getlimbn(value, below);
  if (mpz_scan1(value, 0) < below * GMP_NUMB_BITS) leading |= 1;
  return value.sign() * std::ldexp(static_cast<double>(leading), below * GMP_NUMB_BITS);
}

Maybe<String*> BigInt::to_string(Runtime& rt, int radix) const {
  const View value(this);
  // Exact, or one too many.
  const size_t length = mpz_sizeinbase(value, radix) + (value.sign() < 0);
  if (length > String::kMaxLength) return throw_range_error(rt, "Invalid string length");
  if (mpz_size(value) >= kManyLimbs) {
    if (!rt.heap.can_allocate(sizeof(String) + length)) return throw_no_memory(rt);
    JS_TRY(check_memory(rt, limbs_with_text(mpz_size(value), length), Appetite::Transform));
  }
  return String::from_latin1(rt, digits_of(value, radix));
}

std::string BigInt::describe() const {
  constexpr uint64_t kMaxShownBits = 1 << 14;
  const View value(this);
  return value.bit_count() <= kMaxShownBits ? digits_of(value, 10)
                                            : fmt::format("<BigInt of {} bits>", value.bit_count());
}

}  // namespace seafan
