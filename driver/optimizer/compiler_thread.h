// Runs tasks one after another beside the JavaScript thread. It starts with the first.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <thread>

namespace seafan {

class CompilerThread {
 public:
  // Waits for the task under way, and drops the rest.
  ~CompilerThread();

  void post(std::function<void()> task);
  // For a task: waits until the owner has run the errand, in one of the next two. Throws what that throws, or a
  // std::future_error if the thread is to stop.
  void have_owner_run(std::function<void()> errand);
  // How many tasks have ended since this was last asked. They end in the order in which they were posted.
  size_t take_finished_count();
  void wait_until_idle();

 private:
  void work();
  void run_errand(std::unique_lock<std::mutex>& lock);

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::function<void()>> tasks_;  // the first is under way
  std::packaged_task<void()> errand_;
  size_t finished_count_ = 0;
  bool is_stopping_ = false;
  std::thread thread_;
};

}  // namespace seafan
