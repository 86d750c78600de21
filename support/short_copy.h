// Copying, comparing and filling for the sizes that objects and strings usually have, where a call of the C library
// costs more than the work.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>

namespace seafan {

// The two ranges do not overlap.
inline void copy_bytes(void* target, const void* source, size_t size) {
  auto* to = static_cast<char*>(target);
  const auto* from = static_cast<const char*>(source);
  // The first and the last `piece` bytes cover any size up to twice that.
  const auto copy_ends = [&]<size_t piece> {
    std::memcpy(to, from, piece);
    std::memcpy(to + size - piece, from + size - piece, piece);
  };
  if (size < 4) {
    if (size == 0) return;
    to[0] = from[0];
    to[size / 2] = from[size / 2];
    to[size - 1] = from[size - 1];
  } else if (size < 8) {
    copy_ends.operator()<4>();
  } else if (size <= 16) {
    copy_ends.operator()<8>();
  } else if (size <= 32) {
    copy_ends.operator()<16>();
  } else {
    std::memcpy(to, from, size);
  }
}

inline bool have_same_bytes(const void* first, const void* second, size_t size) {
  const auto *a = static_cast<const char*>(first), *b = static_cast<const char*>(second);
  const auto have_same_ends = [&]<size_t piece> {
    return std::memcmp(a, b, piece) == 0 && std::memcmp(a + size - piece, b + size - piece, piece) == 0;
  };
  if (size < 4) return size == 0 || (a[0] == b[0] && a[size / 2] == b[size / 2] && a[size - 1] == b[size - 1]);
  if (size < 8) return have_same_ends.operator()<4>();
  return size <= 16 ? have_same_ends.operator()<8>() : std::memcmp(a, b, size) == 0;
}

inline constexpr size_t kFewWords = 10;

// A few go one at a time, since a wide load of words that were just stored waits for those stores to finish.
template <class Word>
void copy_words(Word* target, const Word* source, size_t count) {
  if (count > kFewWords) return void(std::copy_n(source, count, target));
  for (size_t i = 0; i < count; ++i) {
    target[i] = source[i];
    asm volatile("");  // or the compiler makes a call of this loop
  }
}

template <class Word>
void fill_words(Word* target, size_t count, Word filler) {
  if (count > kFewWords) return void(std::fill_n(target, count, filler));
  for (size_t i = 0; i < count; ++i) {
    target[i] = filler;
    asm volatile("");
  }
}

}  // namespace seafan
