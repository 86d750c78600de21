// The chunks of one heap, and which of their blocks are free.
#pragma once

#include <vector>

#include "runtime/heap/memory_thread.h"
#include "runtime/heap/region.h"

namespace seafan {

class BlockPool {
 public:
  BlockPool(Collector* owner, MemoryThread& memory_thread) : owner_(owner), memory_thread_(memory_thread) {}
  ~BlockPool();

  // Adjacent blocks, at the lowest address that has them, so that the highest chunks tend to empty.
  HeapBlock& take(size_t count);
  // Whether `take` would find that many, rather than end the process.
  bool can_take(size_t count) { return find_or_grow(count) != nullptr; }
  void give_back(HeapBlock& first, size_t count);
  // Removes the empty chunks that are not needed to keep `spare_bytes` free.
  std::vector<Chunk*> shed(size_t spare_bytes);

  const std::vector<Chunk*>& chunks() const { return chunks_; }
  size_t committed_bytes() const { return chunks_.size() * kChunkSize; }

 private:
  HeapBlock* find_or_grow(size_t count);
  HeapBlock* find_within_chunk(size_t count);
  HeapBlock* find_empty_chunks(size_t count) const;
  // Null if the region is full.
  HeapBlock* grow(size_t chunk_count);
  void grow_ahead();

  Collector* owner_;
  MemoryThread& memory_thread_;
  std::vector<Chunk*> chunks_;  // by address
  size_t first_with_room_ = 0;  // those before it are full
  size_t free_blocks_ = 0;
};

}  // namespace seafan
