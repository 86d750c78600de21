// The marking loop, weak references and ephemerons.
#include "runtime/collector/marker.h"

#include <sys/mman.h>

#include <utility>

#include "runtime/collector/references.h"
#include "runtime/objects/ephemeron_table.h"

namespace seafan {
namespace {

constexpr size_t kStackKeptResident = kMegabyte;

// A cell is pushed at most once, and nearly all are larger than two pointers.
size_t stack_bytes() { return Region::size() / 2; }

// Marking waits mostly for memory. Cells pass through this on their way from the stack, so that many are being
// fetched at once and each has arrived by its turn.
class PrefetchQueue {
 public:
  bool is_empty() const { return head_ == tail_; }
  bool is_full() const { return tail_ - head_ == kCapacity; }
  void add(Cell* cell) {
    __builtin_prefetch(cell);
    __builtin_prefetch(cell + kTypicalWords - 1);
    cells_[tail_++ % kCapacity] = cell;
  }
  Cell* take() { return cells_[head_++ % kCapacity]; }

 private:
  static constexpr size_t kCapacity = 32;
  static constexpr size_t kTypicalWords = 6;

  Cell* cells_[kCapacity];
  size_t head_ = 0;
  size_t tail_ = 0;
};

}  // namespace

// The marker's state as a local, which the compiler can keep in registers.
template <bool is_full>
struct Marker::Worker {
  [[gnu::always_inline]] void cell(Cell* target) {
    if (marks.mark(target)) *top++ = target;
  }
  [[gnu::always_inline]] void word(Value& slot) {
    const uint64_t bits = slot.bits();
    if (!(bits & tagging::kStrongTag) || bits == common_root) return;
    if (is_full && slot.is_weak()) [[unlikely]]
      return marker.defer_weak(slot);
    cell(cell_at(bits & ~tagging::kTagMask));
  }
  // Runs `action`, which uses the marker itself.
  template <class Action>
  [[gnu::always_inline]] void leave_for(Action action) {
    marker.top_ = top;
    action();
    top = marker.top_;
  }
  [[gnu::always_inline]] void payload(Payload& payload) {
    leave_for([&owner = marker, &payload] { payload.trace(owner); });
  }
  [[gnu::always_inline]] bool takes_over(Cell* special) {
    bool is_done = false;
    leave_for([&is_done, &owner = marker, special] { is_done = owner.trace_specially(special); });
    return is_done;
  }

  Marker& marker;
  Cell** top = marker.top_;
  const MarkBits marks = Region::marks();
  const uint64_t common_root = marker.common_root_.bits();
};

Marker::Marker(bool keeps_feedback)
    : keeps_feedback_(keeps_feedback),
      stack_(static_cast<Cell**>(Region::reserve_table(stack_bytes()))),
      top_(stack_) {}

Marker::~Marker() { munmap(stack_, stack_bytes()); }

void Marker::mark(Cell* cell_or_null) {
  if (cell_or_null && Region::marks().mark(cell_or_null)) *top_++ = cell_or_null;
}

void Marker::visit(Value& value) {
  ++visit_count_;
  if (is_full_ && value.is_weak()) return defer_weak(value);
  mark(referent(value));
}

[[gnu::noinline, gnu::cold]] void Marker::defer_weak(Value& slot) { weak_references_.push_back(&slot); }

void Marker::revisit(Cell* cell) { *top_++ = cell; }

void Marker::revisit_slot(Cell* host, Value& slot) {
  host->is<EphemeronTable>() ? visit_ephemeron(static_cast<EphemeronTable*>(host)->entry_of(&slot)) : visit(slot);
}

// For the kinds whose references may not be what their tags say. False if this cell's are.
[[gnu::noinline]] bool Marker::trace_specially(Cell* cell) {
  if (cell->is<EphemeronTable>()) {
    for (Ephemeron& entry : static_cast<EphemeronTable*>(cell)->entries()) visit_ephemeron(entry);
    return true;
  }
  if (!keeps_feedback_) return false;
  const auto visit_strongly = [this](Value& value) { mark(referent(value)); };
  FunctionTracer tracer(visit_strongly);
  trace_references(cell, tracer);
  return true;
}

template <Marker::Mode mode>
void Marker::drain_as() {
  Worker<mode != Mode::Minor> worker{*this};
  Cell** const bottom = stack_;
  PrefetchQueue queue;
  for (;;) {
    while (worker.top != bottom && !queue.is_full()) queue.add(*--worker.top);
    if (queue.is_empty()) break;
    Cell* cell = queue.take();
    cell->barrier_state = kBarrierOn;
    if constexpr (mode == Mode::FullWatchingKeys) {
      worker.leave_for([this, cell] {
        for (auto [entry, end] = waiting_for_key_.equal_range(cell); entry != end; ++entry) mark(entry->second);
      });
    }
    for_each_reference(cell, worker);
  }
  top_ = bottom;
}

void Marker::drain() { is_full_ ? drain_as<Mode::Full>() : drain_as<Mode::Minor>(); }

// Marks the value if the key is marked.
bool Marker::settle(const Ephemeron& entry) {
  if (!Region::marks().is_marked(entry.key->as_cell())) return false;
  mark(referent(entry.value));
  return true;
}

void Marker::visit_ephemeron(Ephemeron& entry) {
  if (entry.key->is_cell() && !settle(entry)) unsettled_.push_back(&entry);
}

// A few passes settle the usual case, where no value leads to another key.
void Marker::mark_ephemerons() {
  constexpr int kMaxPasses = 4;
  for (int pass = 0; pass < kMaxPasses; ++pass) {
    std::erase_if(unsettled_, [this](const Ephemeron* entry) { return settle(*entry); });
    if (top_ == stack_) return;
    drain();
  }
  is_full_ ? mark_ephemeron_chains() : keep_unsettled_ephemerons();
}

// Linear however long the chains are, at the price of a look-up for each cell that is marked.
void Marker::mark_ephemeron_chains() {
  for (size_t seen = 0; seen < unsettled_.size();) {
    for (; seen < unsettled_.size(); ++seen) {
      const Ephemeron& entry = *unsettled_[seen];
      if (!settle(entry)) waiting_for_key_.emplace(entry.key->as_cell(), referent(entry.value));
    }
    drain_as<Mode::FullWatchingKeys>();
  }
  waiting_for_key_ = {};
}

// A minor collection leaves long chains to the next full one.
void Marker::keep_unsettled_ephemerons() {
  while (!unsettled_.empty()) {
    for (const Ephemeron* entry : std::exchange(unsettled_, {})) {
      mark(entry->key->as_cell());
      mark(referent(entry->value));
    }
    drain();
  }
}

void Marker::clear_dead_references() {
  for (Value* reference : weak_references_) {
    const Cell* cell = reference->as_weak<Cell>();
    if (cell && !Region::marks().is_marked(cell)) *reference = Value::smi(0);
  }
  // One that the barrier remembered may be listed twice.
  for (Ephemeron* entry : unsettled_) {
    if (entry->key->is_cell() && !Region::marks().is_marked(entry->key->as_cell())) entry->remove();
  }
  weak_references_.clear();
  unsettled_.clear();
}

void Marker::finish() {
  drain();
  mark_ephemerons();
  clear_dead_references();
  if (is_full_) madvise(stack_ + kStackKeptResident / sizeof(Cell*), stack_bytes() - kStackKeptResident, MADV_DONTNEED);
}

}  // namespace seafan
