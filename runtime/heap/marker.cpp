// The marking loop, weak references and ephemerons.
#include "runtime/heap/marker.h"

#include <sys/mman.h>

#include "runtime/heap/references.h"
#include "runtime/objects/ephemeron_table.h"

namespace seafan {
namespace {

// A cell is pushed at most once, and nearly all are larger than two pointers.
constexpr size_t kStackSize = kRegionSize / 2;
constexpr size_t kStackKeptResident = kMegabyte;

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

  Marker& marker;
  Cell** top = marker.top_;
  const MarkBits marks = Region::marks();
  const uint64_t common_root = marker.common_root_.bits();
};

Marker::Marker(bool keeps_feedback)
    : keeps_feedback_(keeps_feedback), stack_(static_cast<Cell**>(Region::reserve_table(kStackSize))), top_(stack_) {}

Marker::~Marker() { munmap(stack_, kStackSize); }

void Marker::visit(Value& value) {
  ++visit_count_;
  if (is_full_ && value.is_weak()) return defer_weak(value);
  Cell* cell = referent(value);
  if (cell && Region::marks().mark(cell)) *top_++ = cell;
}

[[gnu::noinline, gnu::cold]] void Marker::defer_weak(Value& slot) { weak_references_.push_back(&slot); }

void Marker::revisit(Cell* cell) { *top_++ = cell; }

// In a full collection, for the kinds whose references are not what their tags say.
[[gnu::noinline]] bool Marker::trace_specially(Cell* cell) {
  if (cell->is<EphemeronTable>()) {
    auto* table = static_cast<EphemeronTable*>(cell);
    if (Region::marks().mark(table->pairs.get())) table->pairs->barrier_state = kBarrierOn;
    tables_.push_back(table);
    return true;
  }
  if (!keeps_feedback_) return false;
  const auto visit_strongly = [this](Value& value) { visit_cell(referent(value)); };
  FunctionTracer tracer(visit_strongly);
  trace_references(cell, tracer);
  return true;
}

template <Marker::Mode mode>
void Marker::drain() {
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
        for (auto [entry, end] = waiting_for_key_.equal_range(cell); entry != end; ++entry) visit(*entry->second);
      });
    }
    if (mode != Mode::Minor && (cell->kind == CellKind::EphemeronTable || cell->kind == CellKind::FeedbackVector))
        [[unlikely]] {
      bool is_done = false;
      worker.leave_for([&] { is_done = trace_specially(cell); });
      if (is_done) continue;
    }
    for_each_reference(cell, worker);
  }
  top_ = bottom;
}

template <class Visit>
void Marker::for_each_ephemeron(size_t first_table, Visit visit) {
  for (size_t table = first_table; table < tables_.size(); ++table) {
    FixedArray* pairs = tables_[table]->pairs.get();
    auto* words = reinterpret_cast<Value*>(pairs->slots());
    for (uint32_t i = 0; i < pairs->length(); i += 2) {
      if (words[i].is_cell()) visit(words[i], words[i + 1], Region::marks().is_marked(words[i].as_cell()));
    }
  }
}

// A few passes settle the usual case, where no value leads to another key.
void Marker::mark_ephemerons() {
  constexpr int kMaxPasses = 4;
  for (int pass = 0; pass < kMaxPasses; ++pass) {
    for_each_ephemeron(0, [this](Value, Value& value, bool is_key_live) {
      if (is_key_live) visit(value);
    });
    if (top_ == stack_) return;
    drain<Mode::Full>();
  }
  mark_ephemeron_chains();
}

// Linear however long the chains are, at the price of a look-up for each cell that is marked.
void Marker::mark_ephemeron_chains() {
  for (size_t seen = 0; seen < tables_.size();) {
    for_each_ephemeron(std::exchange(seen, tables_.size()), [this](Value key, Value& value, bool is_key_live) {
      if (is_key_live) return visit(value);
      waiting_for_key_.emplace(key.as_cell(), &value);
    });
    drain<Mode::FullWatchingKeys>();
  }
  waiting_for_key_ = {};
}

void Marker::clear_dead_references() {
  for (Value* reference : weak_references_) {
    const Cell* cell = reference->as_weak<Cell>();
    if (cell && !Region::marks().is_marked(cell)) *reference = Value::smi(0);
  }
  for_each_ephemeron(0, [](Value& key, Value& value, bool is_key_live) {
    if (!is_key_live) key = value = Value::smi(0);
  });
  weak_references_.clear();
  tables_.clear();
}

void Marker::finish() {
  if (!is_full_) return drain<Mode::Minor>();
  drain<Mode::Full>();
  mark_ephemerons();
  clear_dead_references();
  madvise(reinterpret_cast<char*>(stack_) + kStackKeptResident, kStackSize - kStackKeptResident, MADV_DONTNEED);
}

}  // namespace seafan
