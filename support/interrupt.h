// How the JavaScript thread learns that a signal wants the process to end. driver/interruption.cpp is the other side.
#pragma once

#include <atomic>

namespace seafan {

class Interrupt {
 public:
  // For a place where the engine is in the middle of no change, as where JavaScript could be called. May not return.
  static void poll() {
    if (Interrupt* interrupt = pending_.load(std::memory_order_relaxed)) [[unlikely]]
      interrupt->stop_here();
  }

  // For a place where the collector could run, so that no cell is half built. True if the program may be stopped as
  // soon as it returns to optimized code.
  static bool note_allocation() {
    Interrupt* interrupt = pending_.load(std::memory_order_relaxed);
    if (interrupt) [[unlikely]]
      interrupt->stop_soon();
    return interrupt;
  }

 protected:
  ~Interrupt() = default;

  virtual void stop_here() = 0;
  virtual void stop_soon() = 0;

  static inline std::atomic<Interrupt*> pending_ = nullptr;
};

}  // namespace seafan
