// Where each kind of cell keeps its references. The marker, the verifier and heap snapshots all read cells through
// this.
#pragma once

#include <cstddef>

#include "runtime/heap/region.h"
#include "runtime/objects/ephemeron_table.h"
#include "runtime/objects/function.h"

namespace seafan {

// Calls visitor.word(Value&) for each word that may be a reference, visitor.cell(Cell*) for a strong reference that is
// no Value, and visitor.payload(Payload&) for what C++ code must trace. A primitive's shape is a root, and is left out.
// It skips a cell whose references may be weaker or stronger than their tags if visitor.takes_over(Cell*) says so.
template <class Visitor>
[[gnu::always_inline]] inline void for_each_reference(Cell* cell, Visitor& visitor) {
  auto* words = reinterpret_cast<Value*>(cell);
  size_t begin = 1;
  size_t end = 0;
  if (is_object_kind(cell->kind)) [[likely]] {
    Shape* shape = cell->shape();
    visitor.cell(shape);
    end = shape->instance_size() / layout::kWord;
    for (uint64_t raw = shape->raw_words() >> begin; raw; raw >>= 1, ++begin) {
      if (!(raw & 1)) visitor.word(words[begin]);
    }
  } else {
    switch (cell->kind) {
      case CellKind::EphemeronTable:
        if (visitor.takes_over(cell)) return;
        end = (sizeof(EphemeronTable) + cell->shape_id * sizeof(Ephemeron)) / layout::kWord;
        break;
      case CellKind::FeedbackVector:
        if (visitor.takes_over(cell)) return;
        [[fallthrough]];
      case CellKind::FixedArray:
      case CellKind::Dictionary: end = size_t{cell->shape_id} + 1; break;
      case CellKind::Context: end = size_t{cell->shape_id} + sizeof(Context) / layout::kWord; break;
      case CellKind::String:
        [[clang::always_inline]] static_cast<String*>(cell)->for_each_part(
            [&](String* part) __attribute__((always_inline)) { visitor.cell(part); });
        return;
      case CellKind::Foreign: return visitor.payload(*static_cast<Foreign*>(cell)->payload);
      case CellKind::FixedDoubleArray:
      case CellKind::ByteArray:
      case CellKind::HeapNumber:
      case CellKind::BigInt: return;
      case CellKind::Shape:
        begin = Shape::kFirstTracedWord;
        end = sizeof(Shape) / layout::kWord;
        break;
      case CellKind::FunctionInfo:
        begin = offsetof(FunctionInfo, name) / layout::kWord;
        end = sizeof(FunctionInfo) / layout::kWord;
        break;
      case CellKind::Free: SEAFAN_UNREACHABLE();
      default: end = Region::block_of(cell).cell_size / layout::kWord;
    }
  }
  // Last to first, so that a stack of cells to visit gives them back in the order of the fields.
  while (end > begin) visitor.word(words[--end]);
}

// The same for callers that need no speed: shows each reference as a Value.
inline void trace_references(Cell* cell, Tracer& tracer) {
  struct Adapter {
    void word(Value& value) { tracer.visit(value); }
    void cell(Cell* target) { tracer.visit_cell(target); }
    void payload(Payload& payload) { payload.trace(tracer); }
    static bool takes_over(Cell*) { return false; }
    Tracer& tracer;
  } adapter{tracer};
  for_each_reference(cell, adapter);
}

// A Tracer that calls a function.
class FunctionTracer final : public Tracer {
 public:
  explicit FunctionTracer(FunctionRef<void(Value&)> function) : function_(function) {}
  void visit(Value& value) override { function_(value); }

 private:
  FunctionRef<void(Value&)> function_;
};

// What a strong or weak Value points to; else null.
inline Cell* referent(Value value) { return value.is_cell() ? value.as_cell() : value.as_weak<Cell>(); }

}  // namespace seafan
