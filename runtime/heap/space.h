// Where cells live: blocks of one size class each, and large cells. It allocates and sweeps, but does not mark.
#pragma once

#include <array>
#include <cstring>
#include <span>
#include <vector>

#include "runtime/heap/block_pool.h"
#include "runtime/heap/heap.h"

namespace seafan {

class Space {
 public:
  static constexpr size_t kMaxSmallSize = kBlockSize / 2;

  // `exact_runs` are those that inline allocation bumps through.
  Space(Collector* owner, MemoryThread& memory_thread, std::span<AllocationRun> exact_runs);

  void* allocate(size_t size);
  // For a size of an exact class whose run is used up. Null unless the next run begins close by.
  void* allocate_nearby(size_t size);
  // Allocates so that the next allocation misses the inline path too.
  void* allocate_alone(size_t size);

  // Starts a collection: ends every run, and records how far it got.
  void close_runs();
  // The cell that `address` points at or into, if it is old or was allocated since the last collection.
  Cell* find_cell(uintptr_t address) const;
  void clear_marks();
  // After marking: frees wholly dead blocks. The others are swept when allocation reaches them.
  // `poison` overwrites dead cells, so that a stale pointer shows. Returns the young bytes that survived.
  size_t sweep(Collection kind, bool poison);
  void for_each_marked_cell(FunctionRef<void(Cell*)> visit) const;

  BlockPool& pool() { return pool_; }
  size_t committed_bytes() const { return pool_.committed_bytes(); }
  // Handed to runs and large cells since the last collection.
  size_t young_bytes() const { return young_bytes_; }
  size_t old_bytes() const { return old_bytes_; }
  // Opened since the last collection.
  size_t run_count() const { return run_count_; }

 private:
  struct SizeClass {
    uint32_t cell_size = 0;
    AllocationRun* run = nullptr;
    HeapBlock* current = nullptr;
    uintptr_t current_end = 0;  // of its last whole cell
    uint64_t cell_starts = 0;   // a bit for each word of a window of marks at which a cell begins
    std::vector<HeapBlock*> with_room;
  };

  // As many words as one unaligned load has the marks of.
  static constexpr size_t kWindow = 56;
  static constexpr size_t kExactClassCount = Heap::kMaxExactSize / layout::kWord + 1;
  // Above the exact sizes, each class is about a fifth larger than the last, and wastes little of a block.
  static constexpr std::array<uint32_t, 18> kRoundedSizes = {304,  368,  440,  528,  624,  744,  904,  1088, 1360,
                                                             1632, 2048, 2336, 2728, 3272, 4096, 5456, 6552, 8192};

  SizeClass& class_for(size_t size);
  void refill(SizeClass& size_class);
  void take_next_block(SizeClass& size_class);
  void* allocate_large(size_t size);
  size_t promoted_by_full_collection();
  void sweep_small(HeapBlock& block);
  void sweep_large(HeapBlock& block);
  template <class Visit>
  void for_each_block(Visit visit) const;

  Collector* owner_;
  BlockPool pool_;
  std::array<SizeClass, kExactClassCount + kRoundedSizes.size()> classes_;
  std::array<AllocationRun, kRoundedSizes.size()> rounded_runs_;
  std::vector<HeapBlock*> young_blocks_;   // allocated into since the last collection
  std::vector<BlockMarks> earlier_marks_;  // of those blocks, during a full collection
  size_t young_bytes_ = 0;
  size_t old_bytes_ = 0;
  size_t run_count_ = 0;
};

// Among survivors most runs are a cell or two, and the loops of refill would each end where no processor can foresee.
inline void* Space::allocate_nearby(size_t size) {
  const SizeClass& size_class = classes_[size / layout::kWord];
  AllocationRun& run = *size_class.run;
  const uintptr_t from = run.top;
  if (from + kWindow * layout::kWord >= size_class.current_end) return nullptr;
  constexpr size_t kBytesPerMarkByte = kBytesPerMarkWord / sizeof(uint64_t);
  uint64_t marks = 0;
  std::memcpy(&marks, reinterpret_cast<const char*>(Region::marks().word_of(0)) + from / kBytesPerMarkByte,
              sizeof(marks));
  marks >>= from % kBytesPerMarkByte / layout::kWord;
  const uint64_t free = size_class.cell_starts & ~marks;
  if (!free) return nullptr;
  const uintptr_t start = from + std::countr_zero(free) * layout::kWord;
  const uint64_t later = (marks & -(free & -free)) & size_class.cell_starts;
  run = {start + size, later ? from + std::countr_zero(later) * layout::kWord
                             : Region::marks().next_marked(start, size_class.current_end)};
  young_bytes_ += run.limit - start;
  ++run_count_;
  return cell_at(start);
}

}  // namespace seafan
