// Allocation and roots. Cells never move and the native stack is scanned, so C++ holds them by plain pointers.
#pragma once

#include <cstring>
#include <memory>
#include <vector>

#include "runtime/heap/value.h"
#include "support/function_ref.h"

namespace seafan {

class Collector;
class Heap;
struct NativeStack;

// Shown each reference of something that the collector cannot read by itself.
class Tracer {
 public:
  // A weak value is cleared, in place, if its cell dies.
  virtual void visit(Value& value) = 0;
  void visit_cell(const Cell* cell) {
    Value value(cell);
    if (cell) visit(value);
  }

 protected:
  ~Tracer() = default;
};

// A C++ object owned by a Foreign cell, and destroyed on the JavaScript thread when that dies.
class Payload {
 public:
  virtual ~Payload() = default;
  // Whoever adds a reference here calls write_barrier_for_all() on the owner.
  virtual void trace(Tracer&) {}
};

struct Foreign : Cell {
  static constexpr CellKind kKind = CellKind::Foreign;
  Payload* payload;

  template <class T>
  T& as() const {
    return *static_cast<T*>(payload);
  }
};

// Traced at every collection for as long as it exists. Roots may be destroyed in any order.
class Root {
 public:
  explicit Root(Heap& heap);
  Root(const Root& other);
  Root& operator=(const Root&) { return *this; }
  virtual ~Root();

  virtual void trace(Tracer& tracer) = 0;
  // Called once marking is over, for a cache that must drop dead cells: see Heap::survives.
  virtual void drop_dead(Heap&) {}

 private:
  friend class Collector;
  friend class Heap;
  Root() = default;

  Root* previous_ = this;
  Root* next_ = this;
};

// A vector of Values, PropertyKeys or cell pointers that keeps them alive.
template <class T>
class RootedVector final : public std::vector<T>, Root {
 public:
  explicit RootedVector(Heap& heap) : Root(heap) {}

  operator Arguments() const { return {this->data(), this->size()}; }

 private:
  void trace(Tracer& tracer) override {
    for (T& item : *this) {
      if constexpr (std::is_pointer_v<T>) {
        tracer.visit_cell(item);
      } else {
        static_assert(sizeof(T) == sizeof(Value));
        tracer.visit(reinterpret_cast<Value&>(item));
      }
    }
  }
};

using ValueVector = RootedVector<Value>;

// The free run that one size class bumps through. Native code does the same inline.
struct AllocationRun {
  uintptr_t top = 0;
  uintptr_t limit = 0;
};

enum class Collection : uint8_t { Minor, Full };

class Heap {
 public:
  // Up to here there is a size class for each multiple of a word.
  static constexpr size_t kMaxExactSize = 256;

  explicit Heap(Runtime& rt);
  ~Heap();

  // `size` is a multiple of a word. The caller fills every word before the next allocation.
  // Running out of memory ends the process with a message.
  void* allocate_uninitialized(size_t size) {
    if (size <= kMaxExactSize) [[likely]] {
      AllocationRun& run = run_for(size);
      if (run.top < run.limit) [[likely]]
        return reinterpret_cast<void*>((run.top += size) - size);
    }
    return allocate_slowly(size);
  }

  // Zero-filled after its header.
  template <class T>
  T* allocate(CellKind kind, uint32_t shape_id_or_length = 0, size_t size = sizeof(T)) {
    size = (size + layout::kWord - 1) & -size_t{layout::kWord};
    void* memory = allocate_uninitialized(size);
    std::memset(memory, 0, size);
    *static_cast<Cell*>(memory) = {shape_id_or_length, kind};
    return static_cast<T*>(memory);
  }

  // `external_bytes` count towards the next collection.
  Foreign* allocate_foreign(std::unique_ptr<Payload> payload, size_t external_bytes = 0);
  // Zeroed memory outside the heap that lives as long as `owner`; null if the system has none.
  uint8_t* allocate_external(Cell* owner, size_t size);
  // Collects if that much external memory calls for it. Call it before allocating the owner.
  void expect_external(size_t size);
  // Drops the first items of a FixedArray or FixedDoubleArray in constant time, and returns what must replace the one
  // reference to it. Null, with nothing done, for a store too small for that to pay.
  static Cell* trim_front(Cell* store, uint32_t count);

  AllocationRun& run_for(size_t exact_size) { return runs_[exact_size / layout::kWord]; }
  void* allocate_slowly(size_t size);

  void collect(Collection kind, const char* reason);
  // Only during Root::drop_dead.
  bool survives(const Cell* cell) const;
  bool is_in_full_collection() const;
  bool is_young(const Cell* cell) const;
  // Shows every live cell, after a full collection. `visit` must not allocate.
  void for_each_cell(FunctionRef<void(Cell*)> visit);
  // The bytes that a cell takes up, with any padding.
  static size_t size_of(const Cell* cell);
  // Of cells and external memory, dead ones included until they are collected.
  size_t used_bytes() const;
  // For a caller that would sooner throw than end the process: whether a large cell fits, if it is the next one made.
  bool can_allocate(size_t size);
  // Of the thread that made the heap.
  const NativeStack& stack() const;
  // From here on, --stress-gc applies.
  void start_stressing();
  Collector& collector() const { return *collector_; }

 private:
  AllocationRun runs_[kMaxExactSize / layout::kWord + 1];
  std::unique_ptr<Collector> collector_;
};

}  // namespace seafan
