#include "driver/optimizer/compiler_thread.h"

#include <utility>

namespace seafan {

CompilerThread::~CompilerThread() {
  {
    const std::lock_guard lock(mutex_);
    is_stopping_ = true;
  }
  changed_.notify_all();
  if (thread_.joinable()) thread_.join();
}

void CompilerThread::post(std::function<void()> task) {
  if (!thread_.joinable()) thread_ = std::thread(&CompilerThread::work, this);
  {
    const std::lock_guard lock(mutex_);
    tasks_.push_back(std::move(task));
  }
  changed_.notify_all();
}

size_t CompilerThread::take_finished_count() {
  const std::lock_guard lock(mutex_);
  return std::exchange(finished_count_, 0);
}

void CompilerThread::wait_until_idle() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return tasks_.empty(); });
}

void CompilerThread::work() {
  std::unique_lock lock(mutex_);
  for (;;) {
    changed_.wait(lock, [&] { return is_stopping_ || !tasks_.empty(); });
    if (is_stopping_) return;
    const std::function<void()> task = tasks_.front();
    lock.unlock();
    task();
    lock.lock();
    tasks_.pop_front();
    ++finished_count_;
    changed_.notify_all();
  }
}

}  // namespace seafan
