// The heap's public face, which passes nearly everything on to the collector.
#include "runtime/heap/heap.h"

#include <cstdlib>

#include "runtime/collector/collector.h"

namespace seafan {

void Cell::remember_store(Cell* host, const void* slot) {
  Region::chunk_of(address_of(host)).owner->remember_store(host, slot);
}

Root::Root(Heap& heap) { heap.collector().add_root(*this); }

Root::Root(const Root& other) : previous_(const_cast<Root*>(&other)), next_(other.next_) {
  previous_->next_ = next_->previous_ = this;
}

Root::~Root() {
  previous_->next_ = next_;
  next_->previous_ = previous_;
}

Heap::Heap(Runtime& rt) {
  Region::reserve();
  collector_ = std::make_unique<Collector>(rt, runs_);
}

Heap::~Heap() = default;

void* Heap::allocate_slowly(size_t size) {
  void* memory = collector_->allocate_quickly(size);
  return memory ? memory : collector_->allocate(size);
}

Foreign* Heap::allocate_foreign(std::unique_ptr<Payload> payload, size_t external_bytes) {
  // Until it has an owner, the payload's references need a root.
  struct Pending final : Root {
    Pending(Heap& heap, Payload& payload) : Root(heap), payload(payload) {}
    void trace(Tracer& tracer) override { payload.trace(tracer); }
    Payload& payload;
  };
  const Pending pending(*this, *payload);
  collector_->make_room(external_bytes);
  auto* foreign = allocate<Foreign>(CellKind::Foreign);
  foreign->payload = payload.release();
  collector_->attach(foreign, nullptr, external_bytes);
  return foreign;
}

uint8_t* Heap::allocate_external(Cell* owner, size_t size) {
  // This never collects, since that would make the owner old, and its memory would wait for a full collection.
  void* buffer = std::calloc(std::max<size_t>(size, 1), 1);
  if (buffer) collector_->attach(owner, buffer, size);
  return static_cast<uint8_t*>(buffer);
}

void Heap::expect_external(size_t size) { collector_->make_room(size); }

Cell* Heap::trim_front(Cell* store, uint32_t count) {
  HeapBlock& block = Region::block_of(store);
  if (block.use != HeapBlock::Use::Large) return nullptr;
  Cell* trimmed = store + count;
  *trimmed = *store;
  trimmed->shape_id -= count;
  block.offset += count * layout::kWord;
  if (Region::marks().is_marked(store)) {
    Region::marks().unmark(store);
    Region::marks().mark(trimmed);
  }
  return trimmed;
}

void Heap::collect(Collection kind, const char* reason) { collector_->collect(kind, reason, /*when_asked=*/true); }

bool Heap::survives(const Cell* cell) const { return Region::marks().is_marked(cell); }

bool Heap::is_in_full_collection() const { return collector_->is_in_full_collection(); }

bool Heap::is_young(const Cell* cell) const { return !Region::marks().is_marked(cell); }

void Heap::for_each_cell(FunctionRef<void(Cell*)> visit) {
  collect(Collection::Full, "heap inspection");
  collector_->space().for_each_marked_cell(visit);
}

size_t Heap::size_of(const Cell* cell) {
  const HeapBlock& block = Region::block_of(cell);
  return block.use == HeapBlock::Use::Large ? block.cell_size - block.offset : block.cell_size;
}

size_t Heap::used_bytes() const { return collector_->used_bytes(); }

bool Heap::can_allocate(size_t size) { return collector_->can_allocate(size); }

const NativeStack& Heap::stack() const { return collector_->stack(); }

void Heap::start_stressing() { collector_->start_stressing(); }

}  // namespace seafan
