// --stress-gc: collects far more often than needed, and checks what the collector relies on.
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "runtime/collector/collector.h"
#include "runtime/collector/references.h"
#include "runtime/runtime.h"
#include "support/flags.h"

namespace seafan {
namespace {

// Verifying reads the whole heap, so a heap is given one allocation between verifications for each this many bytes.
constexpr size_t kBytesVerifiedPerAllocation = 8 * kKilobyte;
constexpr uint64_t kVerificationsPerFullCollection = 4;

[[noreturn]] void report_fault(const char* fault, const Cell* host, const Value& slot) {
  std::string place = "a root";
  if (host) {
    place = fmt::format("a {}", kCellKindNames[static_cast<int>(host->kind)]);
    const size_t offset = address_of(&slot) - address_of(host);
    if (offset < Heap::size_of(host)) place += fmt::format(" at offset {}", offset);
  }
  std::fflush(nullptr);
  fmt::print(stderr, "Heap verification failed: {} in {}\n", fault, place);
  std::abort();
}

}  // namespace

void Collector::start_stressing() {
  stress_interval_ = std::max<int64_t>(rt_.flags.stress_gc, 0);
  if (stress_interval_) collect(Collection::Minor, "stress");
}

void* Collector::allocate_under_stress(size_t size) {
  if (++stressed_allocations_ % stress_interval_ != 0) return space_.allocate_alone(size);
  if (stressed_allocations_ < next_verification_) {
    collect(Collection::Minor, "stress");
  } else {
    verify_barrier();
    collect(++verification_count_ % kVerificationsPerFullCollection ? Collection::Minor : Collection::Full, "stress");
    verify_heap();
    next_verification_ = stressed_allocations_ + space_.old_bytes() / kBytesVerifiedPerAllocation;
  }
  return space_.allocate_alone(size);
}

// Before a collection: every reference from an old cell to a young one has been remembered.
void Collector::verify_barrier() {
  std::sort(remembered_slots_.begin(), remembered_slots_.end());
  std::vector<Cell*> hosts = remembered_cells_;
  std::sort(hosts.begin(), hosts.end());
  space_.for_each_marked_cell([&](Cell* host) {
    const auto check = [&](Value& slot) {
      const Cell* target = referent(slot);
      if (!target || Region::marks().is_marked(target)) return;
      if (std::binary_search(remembered_slots_.begin(), remembered_slots_.end(), &slot)) return;
      const bool is_large = Region::block_of(host).use == HeapBlock::Use::Large;
      if (host->barrier_state == kBarrierOff && (is_large || std::binary_search(hosts.begin(), hosts.end(), host)))
        return;
      report_fault("a store that missed the write barrier", host, slot);
    };
    FunctionTracer tracer(check);
    trace_references(host, tracer);
  });
}

// After one: every reference leads to the start of a live cell.
void Collector::verify_heap() {
  const Cell* host = nullptr;
  const auto check = [&](Value& slot) {
    const Cell* target = referent(slot);
    if (target && (space_.find_cell(address_of(target)) != target || target->kind == CellKind::Free))
      report_fault("a reference to no live cell", host, slot);
  };
  FunctionTracer tracer(check);
  trace_roots(tracer);
  space_.for_each_marked_cell([&](Cell* cell) {
    host = cell;
    trace_references(cell, tracer);
  });
}

}  // namespace seafan
