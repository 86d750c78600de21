// The course of one collection.
#include "runtime/collector/collector.h"

#include <fmt/core.h>

#include <algorithm>

#include "runtime/runtime.h"
#include "support/activity.h"
#include "support/flags.h"
#include "support/interrupt.h"

namespace seafan {

Collector::Collector(Runtime& rt, std::span<AllocationRun> exact_runs)
    : rt_(rt),
      heap_limit_(std::clamp<int64_t>(rt.flags.max_old_space_size, 1, Region::size() / kMegabyte) * kMegabyte),
      pacer_(heap_limit_),
      space_(this, memory_thread_, exact_runs),
      marker_(rt.flags.predictable) {}

Collector::~Collector() {
  space_.clear_marks();
  kind_ = Collection::Full;
  DeadMemory dead;
  sweep_attachments(dead);
  dead.release();
}

void* Collector::allocate(size_t size) {
  const ActivityScope scope(Activity::Collector);
  if (size > UINT32_MAX) exit_out_of_memory("One cell cannot be larger than 4 GB.");
  make_room(size);
  if (size > Space::kMaxSmallSize && limited_bytes() + size > heap_limit_) {
    collect(Collection::Full, "last resort");
    check_limit(size);
  }
  void* memory = stress_interval_ ? allocate_under_stress(size) : space_.allocate(size);
  // The program may be stopped before it has filled the cell, and a heap snapshot would then read it.
  if (Interrupt::note_allocation()) *static_cast<Cell*>(memory) = {0, CellKind::ByteArray};
  return memory;
}

bool Collector::can_allocate(size_t size) {
  const auto fits = [&] {
    // The margin is for the small cells that the program makes next, such as an error.
    return limited_bytes() + space_.young_bytes() + size + kChunkSize <= heap_limit_ &&
           space_.pool().can_take(divide_up(size, kBlockSize));
  };
  make_room(size);
  if (fits()) return true;
  collect(Collection::Full, "last resort", /*when_asked=*/true);
  return fits();
}

void Collector::collect_for_allocation() {
  collect(pacer_.next_kind(old_bytes()), "allocation failure");
  if (limited_bytes() > heap_limit_) collect(Collection::Full, "allocation failure");
}

void Collector::check_limit(size_t wanted) const {
  if (limited_bytes() + wanted <= heap_limit_) return;
  std::fflush(nullptr);
  fmt::print(stderr, "\n<--- Last few GCs --->\n\n{}\n", log_.last_few_lines());
  exit_out_of_memory(
      fmt::format("The program needs {:.1f} MB, and the limit is {} MB. --max-old-space-size=MB raises it.",
                  megabytes(limited_bytes() + wanted), heap_limit_ / kMegabyte)
          .c_str());
}

void Collector::attach(Cell* owner, void* buffer_or_null, size_t external_bytes) {
  attachments_.push_back({owner, buffer_or_null, external_bytes});
  young_external_bytes_ += external_bytes;
}

size_t Collector::array_buffer_bytes() const {
  size_t bytes = 0;
  for (const Attachment& attachment : attachments_) bytes += attachment.buffer ? attachment.bytes : 0;
  return bytes;
}

// A large cell is remembered slot by slot, until that has cost about as much as reading all of it would.
void Collector::remember_store(Cell* host, const void* slot) {
  constexpr uint32_t kBytesReadPerStore = 16 * layout::kWord;
  HeapBlock& block = Region::block_of(host);
  if (block.use == HeapBlock::Use::Large && slot > host &&
      block.remembered_stores < block.cell_size / kBytesReadPerStore) {
    ++block.remembered_stores;
    return remembered_slots_.push_back(static_cast<Value*>(const_cast<void*>(slot)));
  }
  host->barrier_state = kBarrierOff;
  remembered_cells_.push_back(host);
}

void Collector::add_root(Root& root) {
  root.previous_ = &roots_;
  root.next_ = roots_.next_;
  root.next_->previous_ = roots_.next_ = &root;
}

void Collector::trace_roots(Tracer& tracer) {
  rt_.trace(tracer);
  for (Root* root = roots_.next_; root != &roots_; root = root->next_) root->trace(tracer);
}

size_t Collector::mark_remembered() {
  size_t bytes = 0;
  // A large cell may have lost its front since it was remembered.
  for (Cell* cell : remembered_cells_) {
    const HeapBlock& block = Region::block_of(cell);
    if (block.use == HeapBlock::Use::Large) cell = block.large_cell();
    if (Region::marks().is_marked(cell)) marker_.revisit(cell);
    bytes += block.cell_size;
  }
  for (Value* slot : remembered_slots_) {
    Cell* host = Region::block_of(address_of(slot)).head().large_cell();
    if (address_of(slot) > address_of(host)) marker_.revisit_slot(host, *slot);
  }
  return bytes;
}

void Collector::forget_remembered() {
  for (const Value* slot : remembered_slots_) Region::block_of(address_of(slot)).head().remembered_stores = 0;
  remembered_slots_.clear();
  remembered_cells_.clear();
}

size_t Collector::mark() {
  // The marks tell which stack words are cells, so this comes before they are cleared.
  stack_cells_.clear();
  stack_.scan(Cell::region_base, Region::size(), [this](uintptr_t word) {
    if (Cell* cell = space_.find_cell(word)) stack_cells_.push_back(cell);
  });
  marker_.start(kind_, rt_.empty_fixed_array);
  size_t bytes = stack_.high - address_of(__builtin_frame_address(0));
  if (kind_ == Collection::Full) {
    space_.clear_marks();
  } else {
    bytes += mark_remembered();
  }
  forget_remembered();
  for (const Cell* cell : stack_cells_) marker_.visit_cell(cell);
  trace_roots(marker_);
  bytes += marker_.visit_count() * layout::kWord;
  marker_.finish();
  return bytes;
}

size_t Collector::sweep_attachments(DeadMemory& dead) {
  const size_t first_young = old_attachment_count_;
  size_t promoted = 0;
  if (kind_ == Collection::Full) old_attachment_count_ = old_external_bytes_ = old_payload_bytes_ = 0;
  for (size_t i = old_attachment_count_; i < attachments_.size(); ++i) {
    const Attachment attachment = attachments_[i];
    if (Region::marks().is_marked(attachment.owner)) {
      attachments_[old_attachment_count_++] = attachment;
      old_external_bytes_ += attachment.bytes;
      if (!attachment.buffer) old_payload_bytes_ += attachment.bytes;
      if (i >= first_young) promoted += attachment.bytes;
    } else if (attachment.buffer) {
      dead.buffers.push_back(attachment.buffer);
    } else {
      delete static_cast<Foreign*>(attachment.owner)->payload;
    }
  }
  attachments_.resize(old_attachment_count_);
  young_external_bytes_ = 0;
  return promoted;
}

void Collector::collect(Collection kind, const char* reason, bool when_asked) {
  const ActivityScope scope(Activity::Collector);
  kind_ = kind;
  space_.close_runs();
  log_.start(kind, reason, size());
  CollectionOutcome outcome = {.kind = kind, .allocated = young_bytes(), .run_count = space_.run_count()};

  outcome.roots = mark();
  for (Root* root = roots_.next_; root != &roots_; root = root->next_) root->drop_dead(rt_.heap);
  DeadMemory dead;
  outcome.promoted = sweep_attachments(dead);
  outcome.promoted += space_.sweep(kind, /*poison=*/stress_interval_ != 0);
  outcome.old_after = old_bytes();
  pacer_.plan(outcome);

  if (kind == Collection::Full) {
    // Room that the heap is expected to grow into is kept, since getting it back would cost page faults.
    dead.chunks = space_.pool().shed(when_asked ? Pacer::kMinYoungBudget : pacer_.planned_peak() - old_bytes());
  }
  when_asked ? dead.release() : memory_thread_.release(std::move(dead));
  log_.finish(size());
  if (rt_.flags.trace_gc) std::fputs(log_.last_line().c_str(), stdout);
  if (kind == Collection::Full) check_limit(0);
}

}  // namespace seafan
