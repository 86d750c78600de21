// Bump allocation through the gaps between marked cells, which is all the sweeping that a surviving block gets.
#include "runtime/heap/space.h"

#include <algorithm>
#include <utility>

namespace seafan {
namespace {

// A block with less than this free is not worth allocating into.
constexpr size_t kMinUsefulRoom = kBlockSize / 8;

void poison_cell(uintptr_t address, size_t size) {
  constexpr int kPoisonByte = 0xDD;  // as a Value, a pointer to nowhere
  std::memset(cell_at(address), kPoisonByte, size);
  cell_at(address)->kind = CellKind::Free;
}

void poison_dead_cells(const HeapBlock& block, Collection kind) {
  const MarkBits marks = Region::marks();
  if (block.use == HeapBlock::Use::Large) {
    if (!marks.is_marked(block.large_cell()))
      poison_cell(address_of(block.large_cell()), block.cell_size - block.offset);
    return;
  }
  const uintptr_t end = kind == Collection::Full ? block.cells_end() : block.begin() + block.offset;
  for (uintptr_t address = block.begin(); address < end; address += block.cell_size) {
    if (!marks.is_marked(address)) poison_cell(address, block.cell_size);
  }
}

void prefetch_marks(const HeapBlock& block) {
  constexpr size_t kWordsInCacheLine = 8;
  const BlockMarks& marks = Region::marks().of(block);
  for (size_t word = 0; word < marks.size(); word += kWordsInCacheLine) __builtin_prefetch(&marks[word]);
  __builtin_prefetch(&block);
}

}  // namespace

Space::Space(Collector* owner, MemoryThread& memory_thread, std::span<AllocationRun> exact_runs)
    : owner_(owner), pool_(owner, memory_thread) {
  for (uint32_t i = 0; i < kExactClassCount; ++i) classes_[i] = {i * layout::kWord, &exact_runs[i]};
  for (uint32_t words = 1; words < kExactClassCount; ++words) {
    for (uint32_t word = 0; word < kWindow; word += words) classes_[words].cell_starts |= uint64_t{1} << word;
  }
  for (size_t i = 0; i < kRoundedSizes.size(); ++i)
    classes_[kExactClassCount + i] = {kRoundedSizes[i], &rounded_runs_[i]};
}

Space::SizeClass& Space::class_for(size_t size) {
  if (size <= Heap::kMaxExactSize) return classes_[size / layout::kWord];
  size_t index = 0;
  while (kRoundedSizes[index] < size) ++index;
  return classes_[kExactClassCount + index];
}

void* Space::allocate(size_t size) {
  if (size > kMaxSmallSize) return allocate_large(size);
  SizeClass& size_class = class_for(size);
  AllocationRun& run = *size_class.run;
  if (run.top >= run.limit) refill(size_class);
  auto* memory = reinterpret_cast<char*>(run.top);
  run.top += size_class.cell_size;
  // The marker reads a Record up to the end of its cell.
  if (size < size_class.cell_size) std::memset(memory + size, 0, size_class.cell_size - size);
  return memory;
}

void* Space::allocate_alone(size_t size) {
  void* memory = allocate(size);
  if (size <= kMaxSmallSize) {
    AllocationRun& run = *class_for(size).run;
    young_bytes_ -= run.limit - run.top;
    run.limit = run.top;
  }
  return memory;
}

void Space::refill(SizeClass& size_class) {
  const MarkBits marks = Region::marks();
  AllocationRun& run = *size_class.run;
  for (;; take_next_block(size_class)) {
    const uintptr_t end = size_class.current_end;
    uintptr_t top = run.top;
    if (top >= end) continue;
    const bool is_empty = size_class.current->marked_cells == 0;
    while (!is_empty && top < end && marks.is_marked(top)) top += size_class.cell_size;
    if (top >= end) continue;
    run = {top, is_empty ? end : marks.next_marked(top, end)};
    young_bytes_ += run.limit - top;
    ++run_count_;
    return;
  }
}

void Space::take_next_block(SizeClass& size_class) {
  HeapBlock*& block = size_class.current;
  if (block) block->offset = size_class.current_end - block->begin();
  if (size_class.with_room.empty()) {
    block = &pool_.take(1);
    *block = {.use = HeapBlock::Use::Small,
              .size_class = static_cast<uint8_t>(&size_class - classes_.data()),
              .cell_size = size_class.cell_size};
  } else {
    block = size_class.with_room.back();
    size_class.with_room.pop_back();
    if (!size_class.with_room.empty()) prefetch_marks(*size_class.with_room.back());
  }
  young_blocks_.push_back(block);
  size_class.run->top = block->begin();
  size_class.current_end = block->cells_end();
}

void* Space::allocate_large(size_t size) {
  const size_t count = divide_up(size, kBlockSize);
  HeapBlock* first = &pool_.take(count);
  *first = {.use = HeapBlock::Use::Large, .cell_size = static_cast<uint32_t>(size)};
  for (size_t i = 1; i < count; ++i)
    first[i] = {.use = HeapBlock::Use::LargeTail, .offset = static_cast<uint32_t>(i * kBlockSize)};
  young_blocks_.push_back(first);
  young_bytes_ += count * kBlockSize;
  return first->large_cell();
}

void Space::close_runs() {
  for (SizeClass& size_class : classes_) {
    if (!size_class.current) continue;
    AllocationRun& run = *size_class.run;
    size_class.current->offset = run.top - size_class.current->begin();
    young_bytes_ -= run.limit - run.top;
    size_class.current = nullptr;
    size_class.current_end = 0;
    run = {};
  }
}

Cell* Space::find_cell(uintptr_t address) const {
  if (!Region::contains(address) || Region::chunk_of(address).owner != owner_) return nullptr;
  const HeapBlock& block = Region::block_of(address).head();
  const size_t offset = address - block.begin();
  if (block.use == HeapBlock::Use::Large) return offset <= block.cell_size ? block.large_cell() : nullptr;
  if (block.use == HeapBlock::Use::Free) return nullptr;
  const uintptr_t start = address - offset % block.cell_size;
  return offset < block.offset || Region::marks().is_marked(start) ? cell_at(start) : nullptr;
}

void Space::clear_marks() {
  earlier_marks_.reserve(young_blocks_.size());
  for (const HeapBlock* block : young_blocks_) earlier_marks_.push_back(Region::marks().of(*block));
  for (const Chunk* chunk : pool_.chunks()) Region::marks().clear(*chunk);
}

template <class Visit>
void Space::for_each_block(Visit visit) const {
  // Downwards, so that the lowest block with room is the first to be used again.
  for (auto chunk = pool_.chunks().rbegin(); chunk != pool_.chunks().rend(); ++chunk) {
    HeapBlock* first = &Region::block_of((*chunk)->begin());
    for (HeapBlock* block = first + kBlocksPerChunk; block-- != first;) {
      if (block->use == HeapBlock::Use::Small || block->use == HeapBlock::Use::Large) visit(*block);
    }
  }
}

size_t Space::promoted_by_full_collection() {
  const MarkBits marks = Region::marks();
  const std::vector<BlockMarks> earlier = std::exchange(earlier_marks_, {});
  size_t bytes = 0;
  for (size_t i = 0; i < young_blocks_.size(); ++i) {
    const HeapBlock& block = *young_blocks_[i];
    size_t count = 0;
    if (block.use == HeapBlock::Use::Large) {
      count = marks.is_marked(block.large_cell());
    } else {
      for (size_t word = 0; word < earlier[i].size(); ++word)
        count += std::popcount(marks.of(block)[word] & ~earlier[i][word]);
    }
    bytes += count * block.cell_size;
  }
  return bytes;
}

void Space::sweep_small(HeapBlock& block) {
  const uint32_t marked = Region::marks().count(block);
  old_bytes_ += size_t{marked - block.marked_cells} * block.cell_size;
  if (marked == 0) return pool_.give_back(block, 1);
  block.marked_cells = marked;
  block.offset = 0;
  if (kBlockSize - marked * block.cell_size >= std::max<size_t>(kMinUsefulRoom, block.cell_size))
    classes_[block.size_class].with_room.push_back(&block);
}

void Space::sweep_large(HeapBlock& block) {
  const size_t count = divide_up(block.cell_size, kBlockSize);
  if (!Region::marks().is_marked(block.large_cell())) return pool_.give_back(block, count);
  old_bytes_ += count * kBlockSize;
}

size_t Space::sweep(Collection kind, bool poison) {
  const auto sweep_block = [&](HeapBlock& block) {
    if (poison) poison_dead_cells(block, kind);
    block.use == HeapBlock::Use::Small ? sweep_small(block) : sweep_large(block);
  };
  size_t promoted = 0;
  if (kind == Collection::Minor) {
    const size_t old_before = old_bytes_;
    for (HeapBlock* block : young_blocks_) sweep_block(*block);
    promoted = old_bytes_ - old_before;
  } else {
    promoted = promoted_by_full_collection();
    old_bytes_ = 0;
    for (SizeClass& size_class : classes_) size_class.with_room.clear();
    for_each_block([&](HeapBlock& block) {
      block.marked_cells = 0;
      sweep_block(block);
    });
  }
  young_blocks_.clear();
  young_bytes_ = run_count_ = 0;
  return promoted;
}

void Space::for_each_marked_cell(FunctionRef<void(Cell*)> visit) const {
  const MarkBits marks = Region::marks();
  for_each_block([&](const HeapBlock& block) {
    if (block.use == HeapBlock::Use::Large) {
      if (marks.is_marked(block.large_cell())) visit(block.large_cell());
      return;
    }
    const uintptr_t end = block.cells_end();
    for (uintptr_t at = block.begin(); (at = marks.next_marked(at, end)) < end; at += block.cell_size)
      visit(cell_at(at));
  });
}

}  // namespace seafan
