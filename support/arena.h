// Bump allocation for objects that die together.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace seafan {

// Runs no destructors, so it holds only objects that need none.
class Arena {
 public:
  struct Mark {
    size_t used_chunks = 0;
    std::byte* next = nullptr;
    std::byte* end = nullptr;
  };

  template <class T, class... Arguments>
  T* make(Arguments&&... arguments) {
    return new (allocate<T>(1)) T{std::forward<Arguments>(arguments)...};
  }

  template <class T>
  std::span<T> copy(std::span<const T> items) {
    if (items.empty()) return {};
    T* first = allocate<T>(items.size());
    std::uninitialized_copy(items.begin(), items.end(), first);
    return {first, items.size()};
  }

  // Uninitialized.
  template <class T>
  T* allocate(size_t count) {
    static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= kAlignment);
    // NOLINTNEXTLINE(bugprone-sizeof-expression): T may well be a pointer
    const size_t bytes = (count * sizeof(T) + kAlignment - 1) & ~(kAlignment - 1);
    if (bytes > static_cast<size_t>(top_.end - top_.next)) [[unlikely]]
      take_chunk(bytes);
    return reinterpret_cast<T*>(std::exchange(top_.next, top_.next + bytes));
  }

  Mark mark() const { return top_; }
  // Frees all that was made since the mark, for the next objects to use.
  void release(const Mark& mark) { top_ = mark; }
  // Gives the chunks that hold nothing back to the system.
  void trim() { chunks_.resize(top_.used_chunks); }

 private:
  static constexpr size_t kAlignment = 8;

  struct Chunk {
    std::unique_ptr<std::byte[]> bytes;
    size_t size = 0;
  };

  void take_chunk(size_t least_bytes);

  Mark top_;
  std::vector<Chunk> chunks_;
};

// A list that grows within an arena.
template <class T>
class ArenaList {
 public:
  void push_back(Arena& arena, T item) {
    if (size_ == capacity_) {
      capacity_ = capacity_ ? 2 * capacity_ : 4;
      T* const old = std::exchange(items_, arena.allocate<T>(capacity_));
      std::uninitialized_copy_n(old, size_, items_);
    }
    items_[size_++] = item;
  }

  T* begin() const { return items_; }
  T* end() const { return items_ + size_; }
  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T& operator[](size_t index) const { return items_[index]; }

 private:
  T* items_ = nullptr;
  uint32_t size_ = 0;
  uint32_t capacity_ = 0;
};

}  // namespace seafan
