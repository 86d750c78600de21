// Finds an id by the hash of what it stands for. The owner keeps those things, so that this is one flat array.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace seafan {

constexpr uint64_t mix_hash(uint64_t hash, uint64_t word) { return ((hash >> 32) + hash + word) * 0x9E3779B97F4A7C15; }

template <class Id>
class IdTable {
 public:
  static constexpr Id kAbsent = static_cast<Id>(-1);

  // `hash` comes from mix_hash.
  template <class Matches>
  Id find(uint64_t hash, Matches matches) const {
    return slots_.empty() ? kAbsent : slots_[index_of(hash >> 32, matches)].id;
  }

  // The entry of the id that matches, or a new one that holds kAbsent and must be filled before the table is used
  // again.
  template <class Matches>
  Id& entry(uint64_t hash, Matches matches) {
    if (2 * count_ >= slots_.size()) grow();
    Slot& slot = slots_[index_of(hash >> 32, matches)];
    count_ += slot.id == kAbsent;
    slot.hash = hash >> 32;
    return slot.id;
  }

  // For what is known not to be there.
  void add(uint64_t hash, Id id) {
    entry(hash, [](Id) { return false; }) = id;
  }

 private:
  struct Slot {
    uint32_t hash = 0;
    Id id = kAbsent;
  };

  template <class Matches>
  size_t index_of(uint32_t hash, Matches matches) const {
    for (size_t index = hash;; ++index) {
      index &= slots_.size() - 1;
      const Slot& slot = slots_[index];
      if (slot.id == kAbsent || (slot.hash == hash && matches(slot.id))) return index;
    }
  }

  void grow() {
    constexpr size_t kFirstSize = 64;
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(std::max(4 * slots_.size(), kFirstSize)))) {
      if (slot.id != kAbsent) slots_[index_of(slot.hash, [](Id) { return false; })] = slot;
    }
  }

  std::vector<Slot> slots_;
  size_t count_ = 0;
};

}  // namespace seafan
