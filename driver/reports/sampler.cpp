#include "driver/reports/sampler.h"

#include <ucontext.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>

#include "driver/workbench/pipeline_setup.h"
#include "runtime/heap/native_stack.h"
#include "runtime/objects/frame.h"
#include "support/check.h"

namespace seafan {

// The linker defines these for the section of SEAFAN_INTERPRETER_CODE.
extern const char interpreter_begin[] asm("__start_seafan_interpreter");
extern const char interpreter_end[] asm("__stop_seafan_interpreter");

Sampler::Sampler(Runtime& rt, Samples& totals)
    : rt_(rt), totals_(totals), stack_end_(reinterpret_cast<const Link*>(NativeStack::of_this_thread().high) - 1) {
  if (running_) throw UsageError{"only one engine on a thread can have --explain or --html at a time"};
  running_ = this;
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

// A sample that goes to the reports reads no table.
template <class Change>
void Sampler::change_tables(Change change) {
  const ActivityScope scope(Activity::Reports);
  std::atomic_signal_fence(std::memory_order_seq_cst);
  change();
  std::atomic_signal_fence(std::memory_order_seq_cst);
}

void Sampler::add_function(const FunctionInfo* function, FunctionHistory& history) {
  change_tables([&] { functions_[function] = &history; });
}

void Sampler::add_code(Activity tier, uintptr_t address, size_t size, std::span<SampledStretch> stretches) {
  change_tables([&] {
    // The memory of freed code may have been used again.
    auto old = code_.upper_bound(address);
    while (old != code_.end() && old->second.begin < address + size) old = code_.erase(old);
    code_[address + size] = {address, tier, stretches};
  });
}

SampledStretch& Sampler::CodeRange::stretch_at(uintptr_t address) const {
  return *std::prev(std::ranges::upper_bound(stretches, address - begin, {}, &SampledStretch::offset));
}

const Sampler::CodeRange* Sampler::code_at(uintptr_t address) const {
  const auto code = code_.upper_bound(address);
  return code != code_.end() && code->second.begin <= address ? &code->second : nullptr;
}

SampledStretch* Sampler::users_stretch_at(uintptr_t address) const {
  const CodeRange* code = code_at(address);
  SampledStretch* stretch = code ? &code->stretch_at(address) : nullptr;
  return stretch && stretch->function ? stretch : nullptr;
}

// Builtins that are written in JavaScript count as the runtime, unless they are inlined into the program.
Activity Sampler::activity_at(uintptr_t pc) const {
  if (users_stretch_at(pc)) return code_at(pc)->tier;
  const bool is_interpreting =
      pc >= reinterpret_cast<uintptr_t>(interpreter_begin) && pc < reinterpret_cast<uintptr_t>(interpreter_end);
  return is_interpreting && rt_.top_frame && functions_.contains(rt_.top_frame->function->info.get())
             ? Activity::Interpreter
             : Activity::Runtime;
}

// The innermost of the program's machine code that has a call under way between `stack` and `end`.
[[clang::no_sanitize("address")]] SampledStretch* Sampler::find_caller(const Link* link, const uintptr_t* stack,
                                                                       const void* end) const {
  // A function that has set up no frame has its return address on top, or under the one word that it has pushed.
  const bool has_pushed = stack[0] == reinterpret_cast<uintptr_t>(link);
  if (SampledStretch* caller = users_stretch_at(stack[has_pushed] - 1)) return caller;

  const auto is_link_above = [&](const void* candidate, const void* floor) {
    return candidate >= floor && candidate <= stack_end_ && reinterpret_cast<uintptr_t>(candidate) % alignof(Link) == 0;
  };
  for (const void* floor = stack; is_link_above(link, floor); floor = link + 1, link = link->caller) {
    if (link >= end) return nullptr;
    if (SampledStretch* caller = users_stretch_at(link->return_address - 1)) return caller;
  }
  // A library has put the frame pointer to other use. Above the builtin that called it, look for what could be a link.
  constexpr int kMostWords = 512;
  if (rt_.top_frame) stack = std::max(stack, reinterpret_cast<const uintptr_t*>(rt_.top_frame));
  for (const uintptr_t* word = stack; word < end && word < stack + kMostWords; ++word) {
    link = reinterpret_cast<const Link*>(word);
    SampledStretch* caller =
        is_link_above(link->caller, link + 1) ? users_stretch_at(link->return_address - 1) : nullptr;
    if (caller) return caller;
  }
  return nullptr;
}

void Sampler::handle_signal(int, siginfo_t*, void* context) {
  const greg_t* registers = static_cast<ucontext_t*>(context)->uc_mcontext.gregs;
  if (running_) {
    running_->take_sample(registers[REG_RIP], reinterpret_cast<const Link*>(registers[REG_RBP]),
                          reinterpret_cast<const uintptr_t*>(registers[REG_RSP]));
  }
}

void Sampler::take_sample(uintptr_t pc, const Link* link, const uintptr_t* stack) {
  Activity activity = ActivityScope::current();
  if (activity == Activity::Runtime) activity = activity_at(pc);
  ++totals_[activity];
  if (static_cast<size_t>(activity) >= kFunctionActivityCount) return;

  const Frame* frame = rt_.top_frame;
  while (frame && !functions_.contains(frame->function->info.get())) frame = frame->caller;
  // Optimized code has no Frame, so it is looked for on the native stack, as far as that one.
  SampledStretch* stretch = users_stretch_at(pc);
  if (!stretch && activity != Activity::Interpreter) stretch = find_caller(link, stack, frame ? frame : stack_end_);
  if (stretch) {
    ++stretch->samples;
    ++stretch->function->samples[activity];
    stretch->function->inlined_samples += stretch->is_inlined;
  } else if (frame) {
    ++functions_.find(frame->function->info.get())->second->samples[activity];
  }
}

}  // namespace seafan
