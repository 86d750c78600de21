// Populates new chunks, and frees dead ones and external buffers, on a helper thread.
#include "runtime/heap/memory_thread.h"

#include <sys/mman.h>

#include <cstdlib>
#include <utility>

#include "runtime/heap/region.h"

namespace seafan {

void DeadMemory::release() const {
  for (void* buffer : buffers) std::free(buffer);
  for (Chunk* chunk : chunks) Region::return_chunks(chunk, 1);
}

MemoryThread::~MemoryThread() {
  if (!thread_.joinable()) return;
  {
    const std::lock_guard lock(mutex_);
    is_stopping_ = true;
  }
  changed_.notify_all();
  thread_.join();
}

void MemoryThread::release(DeadMemory dead) {
  if (dead.empty()) return;
  std::unique_lock lock(mutex_);
  // On a busy machine the helper may fall behind, and garbage must not pile up meanwhile.
  constexpr size_t kMaxBacklog = 2;
  if (queue_.size() >= kMaxBacklog) {
    lock.unlock();
    return dead.release();
  }
  queue_.push_back(std::move(dead));
  wake();
}

void MemoryThread::populate(const Chunk* chunk) {
  const std::lock_guard lock(mutex_);
  unpopulated_.push_back(chunk);
  wake();
}

void MemoryThread::stop_populating() {
  const std::lock_guard lock(mutex_);
  unpopulated_.clear();
}

void MemoryThread::wake() {
  if (!thread_.joinable()) thread_ = std::thread([this] { run(); });
  changed_.notify_all();
}

void MemoryThread::run() {
  std::unique_lock lock(mutex_);
  for (;;) {
    changed_.wait(lock, [this] { return is_stopping_ || !queue_.empty() || !unpopulated_.empty(); });
    if (is_stopping_ && queue_.empty()) return;
    if (queue_.empty()) {
      // The newest first: the program is nearest to the oldest, and may take its faults itself.
      const Chunk* chunk = unpopulated_.back();
      unpopulated_.pop_back();
      lock.unlock();
      madvise(cell_at(chunk->begin()), kChunkSize, MADV_POPULATE_WRITE);
      lock.lock();
      continue;
    }
    const std::vector<DeadMemory> work = std::exchange(queue_, {});
    lock.unlock();
    for (const DeadMemory& dead : work) dead.release();
    lock.lock();
  }
}

}  // namespace seafan
