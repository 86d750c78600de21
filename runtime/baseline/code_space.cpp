#include "runtime/baseline/code_space.h"

#include <sys/mman.h>

#include <algorithm>

#include "support/check.h"

namespace seafan::baseline {
namespace {

constexpr size_t kPageSize = 4096;
constexpr size_t kChunkSize = 256 * 1024;
constexpr size_t kAlignment = 32;

size_t round_up(size_t size, size_t unit) { return (size + unit - 1) & -unit; }

}  // namespace

std::shared_ptr<const uint8_t> CodeSpace::install(const Assembler& code) {
  if (used_ + code.size() > capacity_) {
    const size_t size = std::max(round_up(code.size(), kPageSize), kChunkSize);
    // The executable lies in the lowest two gigabytes too, so a call to the runtime is five bytes.
    void* memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_32BIT, -1, 0);
    if (memory == MAP_FAILED) return nullptr;
    chunk_.reset(static_cast<uint8_t*>(memory), [size](uint8_t* chunk) { munmap(chunk, size); });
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
