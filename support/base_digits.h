// Bytes as base64 or hex, for Uint8Array and for the viewer's page. No library of a build without LLVM has base64.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace seafan {

inline constexpr std::string_view kBase64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

// Each digit stands for `width` bits; the last is filled up with zeros. Writes no padding.
template <int width, class Character>
void write_digits(std::span<const uint8_t> bytes, std::string_view alphabet, Character* out) {
  constexpr uint32_t kMask = (1 << width) - 1;
  uint32_t bits = 0;
  int count = 0;
  for (const uint8_t byte : bytes) {
    bits = bits << 8 | byte;
    for (count += 8; count >= width; count -= width) *out++ = alphabet[bits >> (count - width) & kMask];
  }
  if (count > 0) *out = alphabet[bits << (width - count) & kMask];
}

}  // namespace seafan
