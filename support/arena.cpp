#include "support/arena.h"

#include <algorithm>

namespace seafan {

// Chunks start small, since most arenas stay so.
void Arena::take_chunk(size_t least_bytes) {
  constexpr size_t kFirstSize = 4096;
  constexpr size_t kDoublings = 4;
  const size_t index = top_.used_chunks;
  if (index == chunks_.size()) chunks_.emplace_back();
  Chunk& chunk = chunks_[index];
  if (chunk.size < least_bytes) {
    const size_t size = std::max(least_bytes, kFirstSize << std::min(index, kDoublings));
    chunk = {std::make_unique_for_overwrite<std::byte[]>(size), size};
  }
  top_ = {index + 1, chunk.bytes.get(), chunk.bytes.get() + chunk.size};
}

}  // namespace seafan
