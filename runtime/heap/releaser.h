// The helper thread that gives dead memory back to the system, so that the JavaScript thread does not wait for it.
#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

namespace seafan {

struct Chunk;

struct DeadMemory {
  std::vector<Chunk*> chunks;
  std::vector<void*> buffers;  // from calloc

  bool empty() const { return chunks.empty() && buffers.empty(); }
  void release() const;
};

class Releaser {
 public:
  // Finishes what it was given.
  ~Releaser();

  // Starts the thread at the first call that gives it work.
  void release(DeadMemory dead);

 private:
  void run();

  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<DeadMemory> queue_;
  bool is_stopping_ = false;
  std::thread thread_;
};

}  // namespace seafan
