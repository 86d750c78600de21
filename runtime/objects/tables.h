// What the object model keeps for each runtime, beyond what Runtime shows to everyone.
#pragma once

#include <array>

#include "runtime/objects/function.h"
#include "runtime/runtime.h"

namespace seafan {

struct ObjectTables final : RuntimeState, Root {
  explicit ObjectTables(Runtime& rt) : Root(rt.heap), allocation_sites(rt.heap), kept_shapes(rt.heap) {}

  void trace(Tracer& tracer) override {
    for (const Shape* shape : literal_roots) tracer.visit_cell(shape);
    for (const Shape* shape : closure_shapes) tracer.visit_cell(shape);
    for (const Cell* cell : {null_prototype_info, global_lexicals}) tracer.visit_cell(cell);
    for (const Shape* shape : {mapped_arguments_shape, bare_dictionary_shape}) tracer.visit_cell(shape);
    tracer.visit_cell(null_chain_watchpoint);
    tracer.visit_cell(poison_accessor);
    tracer.visit(array_values);
  }

  std::array<Shape*, Shape::kMaxInObjectSlots + 1> literal_roots = {};
  std::array<Shape*, static_cast<size_t>(ClosureFamily::Count)> closure_shapes = {};
  Shape* mapped_arguments_shape = nullptr;
  Shape* bare_dictionary_shape = nullptr;  // of Object.create(null)
  Cell* null_prototype_info = nullptr;     // a PrototypeInfo
  Cell* global_lexicals = nullptr;         // a Dictionary of PropertyCells
  Watchpoint* null_chain_watchpoint = nullptr;
  AccessorPair* poison_accessor = nullptr;
  Value array_values = Value::undefined();  // the built-in Array.prototype.values
  ValueVector allocation_sites;             // weak; an array's flags are an index here, plus one
  RootedVector<Shape*> kept_shapes;         // for --print-shapes
  size_t next_reused_site = 0;
  uint32_t shape_count = 0;
  uint32_t deletions_since_count = 0;
  uint32_t symbol_count = 0;
  bool are_protectors_armed = false;
};

}  // namespace seafan
