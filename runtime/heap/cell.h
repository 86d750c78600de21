// The header that everything in the heap starts with.
#pragma once

#include <cstdint>

#include "support/object_model.h"

namespace seafan {

class Shape;

// The collector reads each word after the header as a Value, unless the kind (strings, BigInts, raw arrays, heap
// numbers) or the shape (Shape::raw_words) says otherwise. So a field is a Value, a Ref, or a word whose low two
// bits are zero: an aligned C++ pointer, or a SmiField.
struct Cell {
  // All runtimes of a process share one reserved region, so 32 bits name a shape.
  static inline uintptr_t region_base = 0;

  uint32_t shape_id;  // primitives and objects have a shape; internal cells may keep a length here
  CellKind kind;
  uint8_t barrier_state;  // not zero: an old cell whose stores the collector must hear of
  uint16_t flags;         // for each kind to use

  Shape* shape() const { return reinterpret_cast<Shape*>(region_base + uintptr_t{shape_id} * layout::kWord); }

  // A cell type has `static constexpr CellKind kKind`, or `static bool matches(CellKind)` if it spans several.
  template <class T>
  bool is() const {
    if constexpr (requires { T::kKind; }) {
      return kind == T::kKind;
    } else {
      return T::matches(kind);
    }
  }

  // Call with every store of a pointer into `slot`, which belongs to this cell.
  void write_barrier(const void* slot) {
    if (barrier_state) [[unlikely]]
      remember_store(this, slot);
  }
  // After any number of stores, with no allocation since the first.
  void write_barrier_for_all() { write_barrier(nullptr); }

  // Keeps the cell alive up to here, while only a pointer to memory that it owns was in use.
  void keep_alive() const { asm volatile("" : : "r"(this)); }

  static void remember_store(Cell* host, const void* slot);
};

static_assert(sizeof(Cell) == layout::kWord);

// Spreads a word over 32 bits, any of which may index a table.
constexpr uint32_t hash_word(uint64_t word) { return ((word ^ (word >> 32)) * 0x9E3779B97F4A7C15) >> 32; }

// Fixed for life, since cells never move. It differs from run to run, so no output may follow its order.
inline uint32_t identity_hash(const Cell* cell) { return hash_word(reinterpret_cast<uintptr_t>(cell)); }

}  // namespace seafan
