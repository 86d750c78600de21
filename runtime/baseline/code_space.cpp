#include "runtime/baseline/code_space.h"

#include <sys/mman.h>

#include <algorithm>
#include <atomic>
#include <cerrno>

#include "support/check.h"

namespace seafan::baseline {
namespace {

constexpr size_t kPageSize = 4096;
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
  static std::atomic<uintptr_t> cursor = reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) & -kPageSize;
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

bool CodeSpace::reaches(uintptr_t address) {
  const auto distance = static_cast<int64_t>(address - window_start());
  return distance <= INT32_MAX && distance - static_cast<int64_t>(kWindowSize) >= INT32_MIN;
}

std::shared_ptr<const uint8_t> CodeSpace::install(const Assembler& code) {
  if (used_ + code.size() > capacity_) {
    const size_t size = std::max(round_up(code.size(), kPageSize), kChunkSize);
    uint8_t* memory = map_in_window(size);
    if (!memory) return nullptr;
    chunk_.reset(memory, [size](uint8_t* chunk) { munmap(chunk, size); });
    used_ = 0;
    capacity_ = size;
  }
  // Earlier code may share the first page. Only this thread runs it, so it will not be missed.
  uint8_t* start = chunk_.get() + used_;
  uint8_t* first_page = start - used_ % kPageSize;
  if (start != first_page && mprotect(first_page, kPageSize, PROT_READ | PROT_WRITE) != 0) return nullptr;
  code.copy_to(start);
  if (mprotect(first_page, start + code.size() - first_page, PROT_READ | PROT_EXEC) != 0) {
    SEAFAN_CHECK(start == first_page);
    return nullptr;
  }
  used_ += round_up(code.size(), kAlignment);
  return {chunk_, start};
}

}  // namespace seafan::baseline
