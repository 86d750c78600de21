#include "driver/reports/code_map.h"

#include <algorithm>
#include <atomic>

#include "support/activity.h"

namespace seafan {

const MappedCode::Stretch& MappedCode::stretch_at(uintptr_t address) const {
  return *std::prev(std::ranges::upper_bound(stretches, address - begin, {}, &Stretch::offset));
}

void CodeMap::add(const BaselineListing& listing) {
  static_assert(BaselineListing::kUnknown == Position::kUnknown);
  MappedCode code{listing.address, listing.address + listing.size, listing.function};
  for (const auto [code_offset, bytecode_offset] : listing.origins)
    code.stretches.push_back({code_offset, {Position::kNotInlined, bytecode_offset}});
  add(std::move(code));
}

void CodeMap::add(Compilation& compilation) {
  const CodeJob& job = *compilation.job;
  const std::optional<uint32_t> osr_offset = compilation.request.osr_offset;
  MappedCode code{job.code_address, job.code_address + job.code_size, compilation.function, compilation.id,
                  osr_offset.has_value()};
  for (const Inlining& inlining : compilation.graph->inlinings)
    code.inlinings.push_back({compilation.linkage->function(inlining.function), inlining.call});
  // Code that comes from no bytecode goes with the code before it.
  Position position{Position::kNotInlined, osr_offset.value_or(0)};
  for (const auto& [offset, node] : job.listings.origins) {
    const Position own = node ? compilation.graph->node(node).position() : Position{};
    if (own.bytecode_offset != Position::kUnknown) position = own;
    code.stretches.push_back({offset, position, node});
  }
  add(std::move(code));
}

void CodeMap::add(MappedCode code) {
  const ActivityScope scope(Activity::Reports);
  std::atomic_signal_fence(std::memory_order_seq_cst);
  // The memory of freed code may have been used again.
  auto old = by_end_.upper_bound(code.begin);
  while (old != by_end_.end() && old->second.begin < code.end) old = by_end_.erase(old);
  const uintptr_t end = code.end;
  by_end_.emplace(end, std::move(code));
  std::atomic_signal_fence(std::memory_order_seq_cst);
}

const MappedCode* CodeMap::find(uintptr_t address) const {
  const auto code = by_end_.upper_bound(address);
  return code != by_end_.end() && code->second.begin <= address ? &code->second : nullptr;
}

}  // namespace seafan
