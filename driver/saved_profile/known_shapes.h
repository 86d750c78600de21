// The shapes that any site of the run has met or made so far, by their names. None is kept alive.
#pragma once

#include <unordered_map>

#include "runtime/runtime.h"

namespace seafan {

// Cells by number, held weakly.
class WeakCells : Root {
 public:
  explicit WeakCells(Runtime& rt) : Root(rt.heap), rt_(rt) {}

  template <class T>
  T* get(uint32_t index) const {
    return cells_ && index < cells_->length() ? cells_->get(index).as_weak<T>() : nullptr;
  }
  // It may allocate.
  void set(uint32_t index, const Cell* cell);

 private:
  void trace(Tracer& tracer) override { tracer.visit_cell(cells_); }

  Runtime& rt_;
  FixedArray* cells_ = nullptr;
};

class KnownShapes {
 public:
  explicit KnownShapes(Runtime& rt) : rt_(rt), shapes_(rt) {}

  // Cheap, since a shape gets its name only when some name is looked for.
  void note(const Shape* shape);
  const std::string& name_of(const Shape* shape);
  // Adds those of that name which `found` lacks. False, with none added, unless that gives `count` of them in all.
  bool complete(RootedVector<Shape*>& found, const std::string& name, size_t count);
  bool has_met(const std::string& name);

 private:
  Runtime& rt_;
  WeakCells shapes_;  // by serial number, as are the rest
  std::vector<uint32_t> unnamed_;
  std::unordered_map<uint32_t, const std::string*> names_;
  std::unordered_map<std::string, std::vector<uint32_t>> by_name_;
};

}  // namespace seafan
