#include "support/code_space.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>

#include "support/check.h"

namespace seafan {
namespace {

constexpr size_t kChunkSize = 256 * 1024;
constexpr size_t kAlignment = 32;

size_t round_up(size_t size, size_t unit) { return (size + unit - 1) & -unit; }

}  // namespace

std::shared_ptr<const uint8_t> CodeSpace::install(std::span<const uint8_t> code) {
  const auto page_size = static_cast<size_t>(getpagesize());
  if (used_ + code.size() > capacity_) {
    const size_t size = std::max(round_up(code.size(), page_size), kChunkSize);
    void* memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) return nullptr;
    chunk_.reset(static_cast<uint8_t*>(memory), [size](uint8_t* chunk) { munmap(chunk, size); });
    used_ = 0;
    capacity_ = size;
  }
  // Earlier code may share the first page.
  uint8_t* start = chunk_.get() + used_;
  uint8_t* first_page = start - used_ % page_size;
  if (start != first_page && mprotect(first_page, page_size, PROT_READ | PROT_WRITE) != 0) return nullptr;
  std::ranges::copy(code, start);
  if (mprotect(first_page, start + code.size() - first_page, PROT_READ | PROT_EXEC) != 0) {
    SEAFAN_CHECK(start == first_page);
    return nullptr;
  }
  used_ += round_up(code.size(), kAlignment);
  return {chunk_, start};
}

}  // namespace seafan
