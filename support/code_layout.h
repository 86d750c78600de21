// What lowering must know of the runtime's own structures, beyond object_model.h. backend/layout_checks.cpp holds the
// runtime to it.
#pragma once

#include <cstdint>

#include "support/object_model.h"

namespace seafan::layout {

// `number` is that of the cell's shape, or else its length.
constexpr uint64_t header_word(uint32_t number, CellKind kind, uint16_t flags) {
  return number | uint64_t{static_cast<uint8_t>(kind)} << 8 * kKind | uint64_t{flags} << 8 * kFlags;
}

inline constexpr uint16_t kTwoByteFlag = 1;
inline constexpr uint16_t kInternedFlag = 2;
inline constexpr int kOneCharacterStringCount = 256;

inline constexpr int kShapePrototype = 48;
inline constexpr int kInfoEntry = 8;
inline constexpr int kInfoRegisterEntry = 16;

// Map, Set and the iterators over them and over strings. An entry of a table starts with its key and its value.
inline constexpr int kCollectionSize = 32;
inline constexpr int kIteratorSource = 24;
inline constexpr int kIteratorPosition = 32;
inline constexpr int kIterationKind = 40;  // 0 for keys, 1 for values
inline constexpr int kIteratesEntries = 2;
inline constexpr int kTableSuccessor = 8;
inline constexpr int kTableUsed = 24;
inline constexpr int kTableEntries = 40;
inline constexpr int kTableEntrySize = 24;

// Up to this size, cells of each size come from a free run of their own.
inline constexpr int kLargestRunCell = 256;
inline constexpr int kRunTop = 0;
inline constexpr int kRunLimit = 8;

// The cache that megamorphic sites share. An entry is a weak shape, a weak name and a handler.
inline constexpr int kCacheIndexBits = 13;
inline constexpr uint32_t kCacheEntryCount = (1 << kCacheIndexBits) + 5;
inline constexpr uint32_t kCacheNameMultiplier = 0x01000193;
inline constexpr uint32_t kCacheMultiplier = 0x9E3779B1;
inline constexpr int kCacheEntryShape = 0;
inline constexpr int kCacheEntryName = 8;
inline constexpr int kCacheEntryHandler = 16;
inline constexpr int kCacheEntrySize = 24;

// A handler that is a Smi is the offset of a field in the object. One that is a cell has these words.
inline constexpr int kGuardedWatchpoint = 8;
inline constexpr int kGuardedHandler = 16;
inline constexpr int kGuardedTarget = 24;
inline constexpr uint64_t kConstantHandler = 40;

}  // namespace seafan::layout
