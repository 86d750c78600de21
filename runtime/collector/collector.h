// Runs a collection from its roots to the release of memory. See docs/collector.md.
#pragma once

#include <vector>

#include "runtime/collector/collection_log.h"
#include "runtime/collector/marker.h"
#include "runtime/collector/pacer.h"
#include "runtime/heap/memory_thread.h"
#include "runtime/heap/native_stack.h"
#include "runtime/heap/space.h"

namespace seafan {

class Collector {
 public:
  Collector(Runtime& rt, std::span<AllocationRun> exact_runs);
  ~Collector();

  void* allocate(size_t size);
  // Null if that would take more than finding the next run. A collection waits for the end of the block.
  void* allocate_quickly(size_t size) {
    return size <= Heap::kMaxExactSize && !stress_interval_ ? space_.allocate_nearby(size) : nullptr;
  }
  // For a caller that would sooner throw than end the process: whether a large cell fits, if it is the next one made.
  bool can_allocate(size_t size);
  // The cell's payload is destroyed, or the buffer freed, when the cell dies.
  void attach(Cell* owner, void* buffer_or_null, size_t external_bytes);
  // Collects if that many more bytes call for it.
  void make_room(size_t size) {
    if (pacer_.is_due(young_bytes(), size)) [[unlikely]]
      collect_for_allocation();
  }
  // `when_asked`: the program wants memory back, so a full collection returns all that it can, before it ends.
  void collect(Collection kind, const char* reason, bool when_asked = false);

  void remember_store(Cell* host, const void* slot);
  void add_root(Root& root);
  // Shows the runtime's own references and every Root's, but not the stack's.
  void trace_roots(Tracer& tracer);
  // What the stack held at the last collection.
  const std::vector<Cell*>& stack_cells() const { return stack_cells_; }
  // Obeys --stress-gc from here on.
  void start_stressing();

  const NativeStack& stack() const { return stack_; }
  Space& space() { return space_; }
  bool is_in_full_collection() const { return kind_ == Collection::Full; }
  size_t used_bytes() const { return old_bytes() + young_bytes(); }
  size_t external_bytes() const { return old_external_bytes_ + young_external_bytes_; }
  size_t array_buffer_bytes() const;

 private:
  struct Attachment {
    Cell* owner;
    void* buffer;  // null for a Foreign's payload
    size_t bytes;
  };
  struct RootList final : Root {
    RootList() : Root() {}
    void trace(Tracer&) override {}
  };

  size_t old_bytes() const { return space_.old_bytes() + old_external_bytes_; }
  // What --max-old-space-size counts: as in V8, code but not array buffers.
  size_t limited_bytes() const { return space_.old_bytes() + old_payload_bytes_; }
  size_t young_bytes() const { return space_.young_bytes() + young_external_bytes_; }
  void* allocate_under_stress(size_t size);
  void collect_for_allocation();
  HeapSize size() const { return {used_bytes(), space_.committed_bytes() + external_bytes()}; }
  // These two return how many bytes they read to find where marking starts.
  size_t mark();
  size_t mark_remembered();
  void forget_remembered();
  // Returns the young external bytes that survived.
  size_t sweep_attachments(DeadMemory& dead);
  void check_limit(size_t wanted) const;
  // Both stop the process with a message if they find a fault.
  void verify_barrier();
  void verify_heap();

  Runtime& rt_;
  const NativeStack stack_ = NativeStack::of_this_thread();
  const size_t heap_limit_;
  Pacer pacer_;
  CollectionLog log_;
  MemoryThread memory_thread_;
  Space space_;
  Marker marker_;
  RootList roots_;
  Collection kind_ = Collection::Minor;

  std::vector<Cell*> remembered_cells_;
  std::vector<Value*> remembered_slots_;  // in large cells
  std::vector<Cell*> stack_cells_;
  std::vector<Attachment> attachments_;  // the old ones first
  size_t old_attachment_count_ = 0;
  size_t old_external_bytes_ = 0;
  size_t old_payload_bytes_ = 0;  // a part of those
  size_t young_external_bytes_ = 0;

  uint64_t stress_interval_ = 0;
  uint64_t stressed_allocations_ = 0;
  uint64_t next_verification_ = 0;  // a value of stressed_allocations_
  uint64_t verification_count_ = 0;
};

}  // namespace seafan
