#include "driver/reports/sampler.h"

#include <ucontext.h>
#include <unistd.h>

#include <atomic>

#include "runtime/interpreter/frame.h"
#include "support/check.h"

namespace seafan {

Sampler::Sampler(Runtime& rt) : rt_(rt), stack_end_(reinterpret_cast<uintptr_t>(__builtin_frame_address(0))) {
  SEAFAN_CHECK(!std::exchange(running_, this));
  struct sigaction action{};
  action.sa_sigaction = handle_signal;
  action.sa_flags = SA_SIGINFO | SA_RESTART;
  sigevent event{.sigev_signo = SIGPROF, .sigev_notify = SIGEV_THREAD_ID};
  event._sigev_un._tid = gettid();
  // The kernel rounds this up to its tick.
  constexpr timespec kInterval{.tv_nsec = 1'000'000};
  constexpr itimerspec kRepeated{kInterval, kInterval};
  SEAFAN_CHECK(sigaction(SIGPROF, &action, nullptr) == 0 &&
               timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer_) == 0 &&
               timer_settime(timer_, 0, &kRepeated, nullptr) == 0);
}

Sampler::~Sampler() {
  timer_delete(timer_);
  running_ = nullptr;
}

template <class Change>
void Sampler::change_tables(Change change) {
  is_changing_ = true;
  std::atomic_signal_fence(std::memory_order_seq_cst);
  change();
  std::atomic_signal_fence(std::memory_order_seq_cst);
  is_changing_ = false;
}

void Sampler::add_function(const FunctionInfo* function, FunctionHistory& history) {
  change_tables([&] { functions_[function] = &history; });
}

void Sampler::add_code(uintptr_t address, size_t size, FunctionHistory& history) {
  change_tables([&] {
    // The memory of freed code may have been used again.
    auto old = code_.upper_bound(address);
    while (old != code_.end() && old->second.begin < address + size) old = code_.erase(old);
    code_[address + size] = {address, &history};
  });
}

void Sampler::handle_signal(int, siginfo_t*, void* context) {
  const greg_t* registers = static_cast<ucontext_t*>(context)->uc_mcontext.gregs;
  if (running_) running_->take_sample(registers[REG_RIP], registers[REG_RBP], registers[REG_RSP]);
}

void Sampler::take_sample(uintptr_t pc, uintptr_t frame_pointer, uintptr_t stack_pointer) {
  ++sample_count_;
  if (is_changing_ || is_compiling_) return;
  const Frame* frame = rt_.top_frame;
  while (frame && !functions_.contains(frame->function->info.get())) frame = frame->caller;

  // Optimized code has no Frame, so look for it on the native stack as far as that one. A library that keeps no
  // frame pointers may end the search early.
  const uintptr_t end = frame ? reinterpret_cast<uintptr_t>(frame) : stack_end_;
  for (;;) {
    const auto code = code_.upper_bound(pc);
    if (code != code_.end() && code->second.begin <= pc) return void(++code->second.history->optimized_samples);
    if (frame_pointer < stack_pointer || frame_pointer >= end || frame_pointer % alignof(uintptr_t)) break;
    const auto* link = reinterpret_cast<const uintptr_t*>(frame_pointer);
    stack_pointer = frame_pointer + 1;
    frame_pointer = link[0];
    pc = link[1];
  }
  if (!frame) return;
  FunctionHistory& history = *functions_.find(frame->function->info.get())->second;
  ++(frame->runs_optimized_loop ? history.optimized_samples : history.interpreted_samples);
}

}  // namespace seafan
