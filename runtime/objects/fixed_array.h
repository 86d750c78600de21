// Internal cells that are runs of values: backing stores and contexts.
#pragma once

#include "runtime/heap/value.h"

namespace seafan {

struct FixedArray : Cell {
  static constexpr CellKind kKind = CellKind::FixedArray;
  static constexpr uint32_t kMaxLength = (1 << 27) - 2;

  static FixedArray* make(Runtime& rt, uint32_t length, Value filler = Value::hole());
  static FixedArray* copy_of(Runtime& rt, Arguments values);

  uint32_t length() const { return shape_id; }
  Slot* slots() { return reinterpret_cast<Slot*>(this + 1); }
  const Value* values() const { return reinterpret_cast<const Value*>(this + 1); }
  Value get(uint32_t index) const { return values()[index]; }
  void set(uint32_t index, Value value) { slots()[index].set(this, value); }
};

// An array with double elements and no capacity points to the empty FixedArray instead.
struct FixedDoubleArray : Cell {
  static constexpr CellKind kKind = CellKind::FixedDoubleArray;

  // Full of holes.
  static FixedDoubleArray* make(Runtime& rt, uint32_t length);

  uint32_t length() const { return shape_id; }
  uint64_t* bits() { return reinterpret_cast<uint64_t*>(this + 1); }
  bool is_hole(uint32_t index) { return bits()[index] == tagging::kHoleNaN; }
  double get(uint32_t index) { return std::bit_cast<double>(bits()[index]); }
  void set(uint32_t index, double number) {
    bits()[index] = number == number ? std::bit_cast<uint64_t>(number) : tagging::kCanonicalNaN;
  }
};

// Bytes that the collector does not look into.
struct ByteArray : Cell {
  static constexpr CellKind kKind = CellKind::ByteArray;

  // Zeroed.
  static ByteArray* make(Runtime& rt, uint32_t length);

  uint32_t length() const { return shape_id; }
  uint8_t* bytes() { return reinterpret_cast<uint8_t*>(this + 1); }
};

// The variables of one scope that closures capture.
struct Context : Cell {
  static constexpr CellKind kKind = CellKind::Context;

  // The first `undefined_count` slots start undefined, the rest as the hole.
  static Context* make(Runtime& rt, Context* previous, uint32_t slot_count, uint32_t undefined_count);

  Ref<Context> previous;

  uint32_t slot_count() const { return shape_id; }
  Slot* slots() { return reinterpret_cast<Slot*>(this + 1); }
};

}  // namespace seafan
