// A list that a signal handler can add to, since it grows by a system call and not by malloc.
#pragma once

#include <sys/mman.h>

#include <cstdint>
#include <type_traits>

#include "support/check.h"

namespace seafan {

template <class Item>
class SignalVector {
  static_assert(std::is_trivially_copyable_v<Item>);

 public:
  SignalVector() { adopt(mmap(nullptr, bytes_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)); }
  SignalVector(const SignalVector&) = delete;
  ~SignalVector() { munmap(items_, bytes_); }

  // May move the items.
  void push_back(Item item) {
    if ((size_ + size_t{1}) * sizeof(Item) > bytes_) {
      adopt(mremap(items_, bytes_, bytes_ * 2, MREMAP_MAYMOVE));
      bytes_ *= 2;
    }
    items_[size_++] = item;
  }

  uint32_t size() const { return size_; }
  Item& operator[](uint32_t index) const { return items_[index]; }
  const Item* begin() const { return items_; }
  const Item* end() const { return items_ + size_; }

 private:
  void adopt(void* memory) {
    SEAFAN_CHECK(memory != MAP_FAILED);
    items_ = static_cast<Item*>(memory);
  }

  Item* items_ = nullptr;
  uint32_t size_ = 0;
  size_t bytes_ = 1 << 16;
};

}  // namespace seafan
