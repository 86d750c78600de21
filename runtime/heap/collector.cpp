// The course of one collection, and the policy that sizes the generations.
#include "runtime/heap/collector.h"

#include <fmt/core.h>

#include <algorithm>

#include "runtime/runtime.h"
#include "support/flags.h"

namespace seafan {
namespace {

constexpr size_t kMinYoungBudget = 4 * kMegabyte;
constexpr size_t kMaxYoungBudget = 32 * kMegabyte;
constexpr size_t kMinOldBudget = 32 * kMegabyte;

double megabytes(size_t bytes) { return static_cast<double>(bytes) / kMegabyte; }

// How far the old generation may grow from `live` bytes before the next full collection.
size_t old_budget_for(size_t live) {
  constexpr size_t kLargeHeap = 512 * kMegabyte;
  return std::max(kMinOldBudget, live + (live < kLargeHeap ? live : std::max(kLargeHeap, live / 2)));
}

}  // namespace

Collector::Collector(Runtime& rt, std::span<AllocationRun> exact_runs)
    : rt_(rt),
      heap_limit_(std::clamp<int64_t>(rt.flags.max_old_space_size, 1, kRegionSize / kMegabyte) * kMegabyte),
      space_(this, exact_runs),
      marker_(rt.flags.predictable),
      young_budget_(kMinYoungBudget),
      old_budget_(kMinOldBudget) {}

Collector::~Collector() {
  space_.clear_marks();
  kind_ = Collection::Full;
  DeadMemory dead;
  sweep_attachments(dead);
  dead.release();
}

void* Collector::allocate(size_t size) {
  if (size > UINT32_MAX) exit_out_of_memory("One cell cannot be larger than 4 GB.");
  make_room(size);
  if (size > Space::kMaxSmallSize && space_.old_bytes() + size > heap_limit_) {
    collect(Collection::Full, "last resort");
    check_limit(size);
  }
  return stress_interval_ ? allocate_under_stress(size) : space_.allocate(size);
}

void Collector::make_room(size_t size) {
  // One allocation that is larger than the whole budget has little to gain from a collection before it.
  if (young_bytes() + std::min(size, young_budget_ / 2) < young_budget_) return;
  const bool is_full = old_bytes() >= old_budget_ || space_.old_bytes() > heap_limit_;
  collect(is_full ? Collection::Full : Collection::Minor, "allocation failure");
}

void Collector::check_limit(size_t wanted) const {
  if (space_.old_bytes() + wanted <= heap_limit_) return;
  exit_out_of_memory(
      fmt::format("The program needs {:.1f} MB, and the limit is {} MB. --max-old-space-size=MB raises it.",
                  megabytes(space_.old_bytes() + wanted), heap_limit_ / kMegabyte)
          .c_str());
}

void Collector::attach(Cell* owner, void* buffer_or_null, size_t external_bytes) {
  attachments_.push_back({owner, buffer_or_null, external_bytes});
  young_external_bytes_ += external_bytes;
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

void Collector::mark_remembered() {
  // A large cell may have lost its front since it was remembered.
  for (Cell* cell : remembered_cells_) {
    const HeapBlock& block = Region::block_of(cell);
    if (block.use == HeapBlock::Use::Large) cell = block.large_cell();
    if (Region::marks().is_marked(cell)) marker_.revisit(cell);
  }
  for (Value* slot : remembered_slots_) {
    if (address_of(slot) > address_of(Region::block_of(address_of(slot)).head().large_cell())) marker_.visit(*slot);
  }
}

void Collector::forget_remembered() {
  for (const Value* slot : remembered_slots_) Region::block_of(address_of(slot)).head().remembered_stores = 0;
  remembered_slots_.clear();
  remembered_cells_.clear();
}

void Collector::mark() {
  // The marks tell which stack words are cells, so this comes before they are cleared.
  stack_cells_.clear();
  stack_.scan(Cell::region_base, kRegionSize, [this](uintptr_t word) {
    if (Cell* cell = space_.find_cell(word)) stack_cells_.push_back(cell);
  });
  marker_.start(kind_);
  kind_ == Collection::Full ? space_.clear_marks() : mark_remembered();
  forget_remembered();
  for (const Cell* cell : stack_cells_) marker_.visit_cell(cell);
  trace_roots(marker_);
  marker_.finish();
}

void Collector::sweep_attachments(DeadMemory& dead) {
  if (kind_ == Collection::Full) old_attachment_count_ = old_external_bytes_ = 0;
  for (size_t i = old_attachment_count_; i < attachments_.size(); ++i) {
    const Attachment attachment = attachments_[i];
    if (Region::marks().is_marked(attachment.owner)) {
      attachments_[old_attachment_count_++] = attachment;
      old_external_bytes_ += attachment.bytes;
    } else if (attachment.buffer) {
      dead.buffers.push_back(attachment.buffer);
    } else {
      delete static_cast<Foreign*>(attachment.owner)->payload;
    }
  }
  attachments_.resize(old_attachment_count_);
  young_external_bytes_ = 0;
}

// A small young generation stays in the processor's caches; a large one gives cells more time to die.
void Collector::plan_next_collection(size_t allocated, size_t old_before) {
  if (kind_ == Collection::Full) {
    old_budget_ = old_budget_for(old_bytes());
    return;
  }
  const size_t work = old_bytes() - old_before + stack_cells_.size() * layout::kWord;
  if (allocated < young_budget_ / 2) return;
  if (work > young_budget_ / 64) young_budget_ = std::min(young_budget_ * 2, kMaxYoungBudget);
  if (work < young_budget_ / 512) young_budget_ = std::max(young_budget_ / 2, kMinYoungBudget);
}

void Collector::collect(Collection kind, const char* reason) {
  const Clock::time_point start = rt_.flags.trace_gc ? Clock::now() : birth_;
  kind_ = kind;
  space_.close_runs();
  const size_t allocated = young_bytes();
  const size_t old_before = old_bytes();
  const size_t committed_before = space_.committed_bytes();

  mark();
  for (Root* root = roots_.next_; root != &roots_; root = root->next_) root->drop_dead(rt_.heap);
  DeadMemory dead;
  sweep_attachments(dead);
  space_.sweep(kind, /*poison=*/stress_interval_ != 0);

  plan_next_collection(allocated, old_before);
  // Room that the old generation may grow into is kept, since getting it back would cost page faults.
  if (kind == Collection::Full) dead.chunks = space_.pool().shed(young_budget_ + (old_budget_ - old_bytes()));
  releaser_.release(std::move(dead));
  if (rt_.flags.trace_gc) print_trace(reason, start, old_before + allocated, committed_before);
  if (kind == Collection::Full) check_limit(0);
}

void Collector::print_trace(const char* reason, Clock::time_point start, size_t used_before,
                            size_t committed_before) const {
  using Milliseconds = std::chrono::duration<double, std::milli>;
  fmt::print("[gc] {:8.0f} ms: {} {:.1f} ({:.1f}) -> {:.1f} ({:.1f}) MB, {:.2f} ms  {};\n",
             Milliseconds(start - birth_).count(), kind_ == Collection::Full ? "Mark-Sweep" : "Minor-Mark-Sweep",
             megabytes(used_before), megabytes(committed_before), megabytes(used_bytes()),
             megabytes(space_.committed_bytes()), Milliseconds(Clock::now() - start).count(), reason);
}

}  // namespace seafan
