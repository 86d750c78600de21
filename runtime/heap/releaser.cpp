// Frees dead chunks and external buffers on a helper thread.
#include "runtime/heap/releaser.h"

#include <cstdlib>
#include <utility>

#include "runtime/heap/region.h"

namespace seafan {

void DeadMemory::release() const {
  for (void* buffer : buffers) std::free(buffer);
  for (Chunk* chunk : chunks) Region::return_chunks(chunk, 1);
}

Releaser::~Releaser() {
  if (!thread_.joinable()) return;
  {
    const std::lock_guard lock(mutex_);
    is_stopping_ = true;
  }
  changed_.notify_all();
  thread_.join();
}

void Releaser::release(DeadMemory dead) {
  if (dead.empty()) return;
  if (!thread_.joinable()) thread_ = std::thread([this] { run(); });
  std::unique_lock lock(mutex_);
  // On a busy machine the helper may fall behind, and garbage must not pile up meanwhile.
  constexpr size_t kMaxBacklog = 2;
  if (queue_.size() >= kMaxBacklog) {
    lock.unlock();
    return dead.release();
  }
  queue_.push_back(std::move(dead));
  changed_.notify_all();
}

void Releaser::run() {
  std::unique_lock lock(mutex_);
  for (;;) {
    changed_.wait(lock, [this] { return is_stopping_ || !queue_.empty(); });
    if (queue_.empty()) return;
    const std::vector<DeadMemory> work = std::exchange(queue_, {});
    lock.unlock();
    for (const DeadMemory& dead : work) dead.release();
    lock.lock();
  }
}

}  // namespace seafan
