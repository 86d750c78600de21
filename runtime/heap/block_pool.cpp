// First-fit allocation of blocks, by a bit mask for each chunk.
#include "runtime/heap/block_pool.h"

#include <algorithm>

namespace seafan {
namespace {

constexpr Chunk::Mask kAllFree = ~Chunk::Mask{0};

Chunk::Mask bit_of(const HeapBlock& block) { return Chunk::Mask{1} << (block.begin() % kChunkSize / kBlockSize); }

size_t lowest_bit(Chunk::Mask mask) {
  const auto low = static_cast<uint64_t>(mask);
  return low ? std::countr_zero(low) : 64 + std::countr_zero(static_cast<uint64_t>(mask >> 64));
}

// The bits at which `count` set bits start.
Chunk::Mask run_starts(Chunk::Mask mask, size_t count) {
  for (size_t covered = 1; covered < count && mask;) {
    const size_t shift = std::min(covered, count - covered);
    mask &= mask >> shift;
    covered += shift;
  }
  return mask;
}

}  // namespace

BlockPool::~BlockPool() {
  memory_thread_.stop_populating();
  for (Chunk* chunk : chunks_) {
    Region::marks().clear(*chunk);
    std::fill_n(&Region::block_of(chunk->begin()), kBlocksPerChunk, HeapBlock{});
    chunk->owner = nullptr;
    Region::return_chunks(chunk, 1);
  }
}

HeapBlock* BlockPool::find_within_chunk(size_t count) {
  while (first_with_room_ < chunks_.size() && !chunks_[first_with_room_]->free_blocks) ++first_with_room_;
  for (size_t i = first_with_room_; i < chunks_.size(); ++i) {
    if (const Chunk::Mask starts = run_starts(chunks_[i]->free_blocks, count))
      return &Region::block_of(chunks_[i]->begin()) + lowest_bit(starts);
  }
  return nullptr;
}

HeapBlock* BlockPool::find_empty_chunks(size_t count) const {
  size_t run = 0;
  for (size_t i = first_with_room_; i < chunks_.size(); ++i) {
    if (run && chunks_[i] != chunks_[i - 1] + 1) run = 0;
    run = chunks_[i]->free_blocks == kAllFree ? run + 1 : 0;
    if (run == count) return &Region::block_of(chunks_[i + 1 - run]->begin());
  }
  return nullptr;
}

HeapBlock* BlockPool::grow(size_t chunk_count) {
  Chunk* first = Region::take_chunks(chunk_count);
  if (!first) return nullptr;
  for (Chunk* chunk = first; chunk < first + chunk_count; ++chunk) {
    *chunk = {kAllFree, owner_};
    chunks_.insert(std::lower_bound(chunks_.begin(), chunks_.end(), chunk), chunk);
  }
  first_with_room_ = 0;
  free_blocks_ += chunk_count * kBlocksPerChunk;
  return &Region::block_of(first->begin());
}

// Fresh memory can cost more in page faults than in all else, so a heap that has begun to grow keeps some chunks ready.
void BlockPool::grow_ahead() {
  constexpr size_t kSmallHeapChunks = 3;
  constexpr size_t kMaxChunksAhead = 4;
  if (chunks_.size() < kSmallHeapChunks) return;
  if (free_blocks_ >= std::min(chunks_.size() / 2, kMaxChunksAhead) * kBlocksPerChunk) return;
  if (const HeapBlock* first = grow(1)) memory_thread_.populate(&Region::chunk_of(first->begin()));
}

HeapBlock* BlockPool::find_or_grow(size_t count) {
  const size_t chunk_count = divide_up(count, kBlocksPerChunk);
  HeapBlock* first = chunk_count == 1 ? find_within_chunk(count) : find_empty_chunks(chunk_count);
  return first ? first : grow(chunk_count);
}

HeapBlock& BlockPool::take(size_t count) {
  HeapBlock* first = find_or_grow(count);
  if (!first)
    exit_out_of_memory("The heaps of this process have filled their addresses: 32 GB, or a third of `ulimit -v`.");
  for (HeapBlock* block = first; block < first + count; ++block)
    Region::chunk_of(block->begin()).free_blocks &= ~bit_of(*block);
  free_blocks_ -= count;
  grow_ahead();
  return *first;
}

void BlockPool::give_back(HeapBlock& first, size_t count) {
  for (HeapBlock* block = &first; block < &first + count; ++block) {
    *block = {};
    Region::chunk_of(block->begin()).free_blocks |= bit_of(*block);
  }
  free_blocks_ += count;
  first_with_room_ = 0;
}

std::vector<Chunk*> BlockPool::shed(size_t spare_bytes) {
  memory_thread_.stop_populating();
  std::vector<Chunk*> shed;
  for (size_t i = chunks_.size(); i-- > 0 && free_blocks_ * kBlockSize >= spare_bytes + kChunkSize;) {
    if (chunks_[i]->free_blocks != kAllFree) continue;
    chunks_[i]->owner = nullptr;
    shed.push_back(chunks_[i]);
    chunks_.erase(chunks_.begin() + i);
    free_blocks_ -= kBlocksPerChunk;
  }
  first_with_room_ = 0;
  return shed;
}

}  // namespace seafan
