#include "runtime/builtins/number/exact_sum.h"

#include <gmp.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <ranges>

namespace seafan {
namespace {

constexpr int kFractionBits = 52;
constexpr int kLeastExponent = -1074;

// For a magnitude in units of 2^-1074, which it overwrites.
double round_to_double(mpz_t magnitude) {
  const int dropped = std::max(static_cast<int>(mpz_sizeinbase(magnitude, 2)) - (kFractionBits + 1), 0);
  const bool reaches_half = dropped > 0 && mpz_tstbit(magnitude, dropped - 1);
  const bool is_tie = reaches_half && static_cast<int>(mpz_scan1(magnitude, 0)) == dropped - 1;
  mpz_tdiv_q_2exp(magnitude, magnitude, dropped);
  const uint64_t kept = mpz_get_ui(magnitude);
  return std::ldexp(static_cast<double>(kept + (is_tie ? kept & 1 : reaches_half)), dropped + kLeastExponent);
}

}  // namespace

void ExactSum::add(double number) {
  const bool is_ordinary = std::isfinite(number) && number != 0;
  special_ += is_ordinary ? 0.0 : number;
  if (!is_ordinary) return;
  const auto bits = std::bit_cast<uint64_t>(std::abs(number));
  // A subnormal number has the scale of the least normal ones, and no leading 1.
  const uint64_t scale = std::max<uint64_t>(bits >> kFractionBits, 1) - 1;
  const __int128 amount = static_cast<__int128>(bits - (scale << kFractionBits)) << scale % kBitsForEachBin;
  bins_[scale / kBitsForEachBin] += number < 0 ? -amount : amount;
}

double ExactSum::rounded() const {
  if (!std::isfinite(special_)) return special_;
  mpz_t total, part;
  mpz_inits(total, part, nullptr);
  for (const __int128 bin : std::views::reverse(bins_)) {
    mpz_mul_2exp(total, total, kBitsForEachBin);
    if (bin == 0) continue;
    mpz_set_si(part, static_cast<int64_t>(bin >> 64));
    mpz_mul_2exp(part, part, 64);
    mpz_add_ui(part, part, static_cast<uint64_t>(bin));
    mpz_add(total, total, part);
  }
  const int sign = mpz_sgn(total);
  mpz_abs(total, total);
  const double result = sign == 0 ? special_ : sign * round_to_double(total);
  mpz_clears(total, part, nullptr);
  return result;
}

}  // namespace seafan
