// The address range that all heaps of a process share, and the side tables that describe it.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "runtime/heap/cell.h"

namespace seafan {

class Collector;

inline constexpr size_t kKilobyte = 1 << 10;
inline constexpr size_t kMegabyte = 1 << 20;
// A heap takes memory from the system a chunk at a time, which is one huge page.
inline constexpr size_t kChunkSize = 2 * kMegabyte;
inline constexpr size_t kBlockSize = 16 * kKilobyte;
inline constexpr size_t kBlocksPerChunk = kChunkSize / kBlockSize;
inline constexpr size_t kBytesPerMarkWord = 64 * layout::kWord;

inline uintptr_t address_of(const void* pointer) { return reinterpret_cast<uintptr_t>(pointer); }
inline Cell* cell_at(uintptr_t address) { return reinterpret_cast<Cell*>(address); }
constexpr size_t divide_up(size_t size, size_t unit) { return (size + unit - 1) / unit; }
constexpr double megabytes(size_t bytes) { return static_cast<double>(bytes) / kMegabyte; }

// A block holds cells of one size, or is part of one large cell.
struct HeapBlock {
  enum class Use : uint8_t { Free, Small, Large, LargeTail };

  Use use;
  uint8_t size_class;
  uint16_t marked_cells;  // Small: as of the last collection
  uint32_t cell_size;     // Large: with any trimmed front
  // Small: every unmarked cell below this offset was allocated since the last collection.
  // Large: the offset of the cell. LargeTail: the distance in bytes back to the first block.
  uint32_t offset;
  uint32_t remembered_stores;  // Large: since the last collection

  uintptr_t begin() const;
  // Small: the end of the last whole cell.
  uintptr_t cells_end() const { return begin() + kBlockSize / cell_size * cell_size; }
  Cell* large_cell() const { return cell_at(begin() + offset); }
  // The block that describes the cell: this one, unless it is a LargeTail.
  HeapBlock& head() { return use == Use::LargeTail ? *(this - offset / kBlockSize) : *this; }
};

struct Chunk {
  __extension__ using Mask = unsigned __int128;

  Mask free_blocks;
  Collector* owner;

  uintptr_t begin() const;
};

using BlockMarks = std::array<uint64_t, kBlockSize / kBytesPerMarkWord>;

// One bit for each word of the region, set at the start of a marked cell. Marks stay set between collections:
// a marked cell is an old one.
class MarkBits {
 public:
  explicit MarkBits(uintptr_t biased_table) : biased_table_(biased_table) {}

  uint64_t* word_of(uintptr_t address) const {
    return reinterpret_cast<uint64_t*>(biased_table_) + address / kBytesPerMarkWord;
  }
  static uint64_t bit_of(uintptr_t address) { return uint64_t{1} << (address / layout::kWord % 64); }

  bool is_marked(uintptr_t address) const { return *word_of(address) & bit_of(address); }
  bool is_marked(const Cell* cell) const { return is_marked(address_of(cell)); }
  // False if it was marked already.
  bool mark(const Cell* cell) const {
    if (is_marked(cell)) return false;
    *word_of(address_of(cell)) |= bit_of(address_of(cell));
    return true;
  }
  void unmark(const Cell* cell) const { *word_of(address_of(cell)) &= ~bit_of(address_of(cell)); }

  // The first marked address in [from, end), or `end`.
  uintptr_t next_marked(uintptr_t from, uintptr_t end) const {
    uint64_t wanted = -bit_of(from);
    for (uintptr_t base = from & -kBytesPerMarkWord; base < end; base += kBytesPerMarkWord, wanted = ~uint64_t{0}) {
      if (const uint64_t bits = *word_of(base) & wanted) return base + std::countr_zero(bits) * layout::kWord;
    }
    return end;
  }
  const BlockMarks& of(const HeapBlock& block) const { return *reinterpret_cast<BlockMarks*>(word_of(block.begin())); }
  uint32_t count(const HeapBlock& block) const;
  void clear(const Chunk& chunk) const;

 private:
  uintptr_t biased_table_;  // where the table would start if the region started at address 0
};

class Region {
 public:
  // Reserves the addresses, once for the process.
  static void reserve();
  // Zeroed memory that costs nothing until it is touched.
  static void* reserve_table(size_t size);

  static size_t size() { return size_; }
  static bool contains(uintptr_t address) { return address - Cell::region_base < size_; }
  static HeapBlock& block_of(uintptr_t address) { return blocks_[(address - Cell::region_base) / kBlockSize]; }
  static HeapBlock& block_of(const Cell* cell) { return block_of(address_of(cell)).head(); }
  static Chunk& chunk_of(uintptr_t address) { return chunks_[(address - Cell::region_base) / kChunkSize]; }
  static MarkBits marks() { return MarkBits(biased_marks_); }

  // Adjacent chunks, or null if the region is full. Any thread may call these two.
  static Chunk* take_chunks(size_t count);
  // Their memory goes back to the system.
  static void return_chunks(Chunk* first, size_t count);

 private:
  friend struct HeapBlock;
  friend struct Chunk;

  static inline size_t size_ = 0;
  static inline HeapBlock* blocks_ = nullptr;
  static inline Chunk* chunks_ = nullptr;
  static inline uintptr_t biased_marks_ = 0;
};

inline uintptr_t HeapBlock::begin() const { return Cell::region_base + (this - Region::blocks_) * kBlockSize; }
inline uintptr_t Chunk::begin() const { return Cell::region_base + (this - Region::chunks_) * kChunkSize; }

// Prints "FATAL ERROR: ..." and exits with the status that node has then.
[[noreturn]] void exit_out_of_memory(const char* detail);

}  // namespace seafan
