// The helper thread that gets memory from the system and gives it back, so that the JavaScript thread need not wait.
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

class MemoryThread {
 public:
  // Finishes releasing what it was given.
  ~MemoryThread();

  // The thread starts at the first call that gives it work.
  void release(DeadMemory dead);
  // Takes the page faults of a new chunk, which may meanwhile be used.
  void populate(const Chunk* chunk);
  // For when chunks are about to go back.
  void stop_populating();

 private:
  void wake();
  void run();

  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<DeadMemory> queue_;
  std::vector<const Chunk*> unpopulated_;
  bool is_stopping_ = false;
  std::thread thread_;
};

}  // namespace seafan
