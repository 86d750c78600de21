// Searches text 16 bytes at a time.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <type_traits>

namespace seafan {

// The first character that `stops`, or `end`. The test is given a character, or a vector of them.
template <class Char, class Test>
[[gnu::always_inline]] inline const Char* scan_until(const Char* at, const Char* end, Test stops) {
  constexpr int kLanes = 16 / sizeof(Char);
  using Unit = std::conditional_t<sizeof(Char) == 1, uint8_t, uint16_t>;
  using Units __attribute__((ext_vector_type(kLanes))) = Unit;
  using Answers __attribute__((ext_vector_type(kLanes))) = bool;
  using Bits = std::conditional_t<kLanes == 16, uint16_t, uint8_t>;
  for (; end - at >= kLanes; at += kLanes) {
    Units units;
    std::memcpy(&units, at, sizeof(units));
    const auto found = std::bit_cast<Bits>(__builtin_convertvector(stops(units), Answers));
    if (found) return at + std::countr_zero(found);
  }
  while (at < end && !stops(static_cast<Unit>(*at))) ++at;
  return at;
}

}  // namespace seafan
