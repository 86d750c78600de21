#include "support/code_space.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>

#include "support/check.h"

namespace seafan {
namespace {

constexpr size_t kChunkSize = 256 * 1024;
constexpr size_t kAlignment = 32;

size_t round_up(size_t size, size_t unit) { return (size + unit - 1) & -unit; }

// Chunks lie in a window above the engine's code, which leaves the C library's heap a gigabyte to grow into.
constexpr uintptr_t kWindowDistance = uintptr_t{1} << 30;
constexpr uintptr_t kWindowSize = uintptr_t{3} << 28;

uintptr_t window_start() { return round_up(reinterpret_cast<uintptr_t>(&round_up), kChunkSize) + kWindowDistance; }

// Goes round the window, which all runtimes share, to the next free place. Null if there is none.
uint8_t* map_in_window(size_t size) {
  // The stack's address is random, and so is the first place.
  static std::atomic<uintptr_t> cursor = reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) & -kChunkSize;
  for (size_t passed = 0; passed < kWindowSize; passed += size) {
    const uintptr_t offset = cursor.fetch_add(size) % kWindowSize;
    if (offset + size > kWindowSize) continue;
    void* memory = mmap(reinterpret_cast<void*>(window_start() + offset), size, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0);
    if (memory != MAP_FAILED) return static_cast<uint8_t*>(memory);
    if (errno != EEXIST) break;
  }
  return nullptr;
}

}  // namespace

void synchronize_code(const uint8_t* code, size_t size) {
  char* begin = reinterpret_cast<char*>(const_cast<uint8_t*>(code));
  __builtin___clear_cache(begin, begin + size);
}

std::shared_ptr<const uint8_t> CodeSpace::install(size_t code_size, FunctionRef<void(uint8_t*)> write) {
  const auto page_size = static_cast<size_t>(getpagesize());
  if (used_ + code_size > capacity_) {
    const size_t size = std::max(round_up(code_size, page_size), kChunkSize);
    uint8_t* memory = map_in_window(size);
    if (!memory) return nullptr;
    chunk_.reset(memory, [size](uint8_t* chunk) { munmap(chunk, size); });
    used_ = 0;
    capacity_ = size;
  }
  // Earlier code may share the first page.
  uint8_t* start = chunk_.get() + used_;
  uint8_t* first_page = start - used_ % page_size;
  if (start != first_page && mprotect(first_page, page_size, PROT_READ | PROT_WRITE) != 0) return nullptr;
  write(start);
  if (mprotect(first_page, start + code_size - first_page, PROT_READ | PROT_EXEC) != 0) {
    SEAFAN_CHECK(start == first_page);
    return nullptr;
  }
  synchronize_code(start, code_size);
  used_ += round_up(code_size, kAlignment);
  return {chunk_, start};
}

}  // namespace seafan
