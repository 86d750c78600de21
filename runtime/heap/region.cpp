// Reserves the shared region and hands out its chunks.
#include "runtime/heap/region.h"

#include <sys/mman.h>
#include <sys/resource.h>

#include <algorithm>
#include <bitset>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <mutex>

namespace seafan {
namespace {

// As far as the 32 bits of a shape id reach.
constexpr size_t kMaxSize = size_t{layout::kWord} << 32;
constexpr int kOutOfMemoryStatus = 134;

std::mutex chunks_mutex;
std::bitset<kMaxSize / kChunkSize> taken_chunks;

// Under `ulimit -v` it leaves room for the marker's stack and for the rest of the process.
size_t affordable_size() {
  rlimit addresses = {};
  getrlimit(RLIMIT_AS, &addresses);
  return std::min<size_t>(kMaxSize, addresses.rlim_cur / 3 / kChunkSize * kChunkSize);
}

}  // namespace

void exit_out_of_memory(const char* detail) {
  std::fflush(nullptr);
  std::fprintf(stderr, "FATAL ERROR: Allocation failed - JavaScript heap out of memory\n%s\n", detail);
  std::_Exit(kOutOfMemoryStatus);
}

void* Region::reserve_table(size_t size) {
  void* memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) exit_out_of_memory("The system refused address space for the heap; check `ulimit -v`.");
  return memory;
}

void Region::reserve() {
  static std::once_flag once;
  std::call_once(once, [] {
    size_ = affordable_size();
    Cell::region_base = divide_up(address_of(reserve_table(size_ + kChunkSize)), kChunkSize) * kChunkSize;
    madvise(cell_at(Cell::region_base), size_, MADV_HUGEPAGE);
    blocks_ = static_cast<HeapBlock*>(reserve_table(size_ / kBlockSize * sizeof(HeapBlock)));
    chunks_ = static_cast<Chunk*>(reserve_table(size_ / kChunkSize * sizeof(Chunk)));
    biased_marks_ = address_of(reserve_table(size_ / kBytesPerMarkWord * sizeof(uint64_t))) -
                    Cell::region_base / kBytesPerMarkWord * sizeof(uint64_t);
    // So that no cell has the id 0.
    taken_chunks[0] = true;
  });
}

Chunk* Region::take_chunks(size_t count) {
  const std::lock_guard lock(chunks_mutex);
  for (size_t first = 0, next = 0; next < size_ / kChunkSize; ++next) {
    if (taken_chunks[next]) {
      first = next + 1;
    } else if (next + 1 - first == count) {
      for (size_t i = first; i <= next; ++i) taken_chunks[i] = true;
      return chunks_ + first;
    }
  }
  return nullptr;
}

void Region::return_chunks(Chunk* first, size_t count) {
  madvise(cell_at(first->begin()), count * kChunkSize, MADV_DONTNEED);
  const std::lock_guard lock(chunks_mutex);
  for (size_t i = 0; i < count; ++i) taken_chunks[first - chunks_ + i] = false;
}

uint32_t MarkBits::count(const HeapBlock& block) const {
  uint64_t any = 0;
  for (const uint64_t word : of(block)) any |= word;
  if (!any) return 0;
  uint32_t total = 0;
  for (const uint64_t word : of(block)) total += std::popcount(word);
  return total;
}

void MarkBits::clear(const Chunk& chunk) const {
  std::memset(word_of(chunk.begin()), 0, kChunkSize / kBytesPerMarkWord * sizeof(uint64_t));
}

}  // namespace seafan
