#include "driver/optimizer/compiler_thread.h"

#include <utility>

namespace seafan {

CompilerThread::~CompilerThread() {
  {
    const std::lock_guard lock(mutex_);
    is_stopping_ = true;
    errand_ = {};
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

void CompilerThread::have_owner_run(std::function<void()> errand) {
  std::future<void> done;
  {
    const std::lock_guard lock(mutex_);
    errand_ = std::packaged_task<void()>(std::move(errand));
    done = errand_.get_future();
    if (is_stopping_) errand_ = {};
  }
  changed_.notify_all();
  done.get();
}

void CompilerThread::run_errand(std::unique_lock<std::mutex>& lock) {
  std::packaged_task<void()> errand = std::move(errand_);
  lock.unlock();
  errand();
  lock.lock();
}

size_t CompilerThread::take_finished_count() {
  std::unique_lock lock(mutex_);
  if (errand_.valid()) run_errand(lock);
  return std::exchange(finished_count_, 0);
}

void CompilerThread::wait_until_idle() {
  std::unique_lock lock(mutex_);
  while (!tasks_.empty()) errand_.valid() ? run_errand(lock) : changed_.wait(lock);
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
