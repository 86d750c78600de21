// A signal comes at any instruction, but the reports read shapes and feedback, call malloc and may collect. So the
// handler only starts a timer, and each of its ticks herds the program towards a place where it can stop:
//
//   the program is in                 it stops
//   the interpreter or baseline code  at the next call or loop, since the tick spends the function's budget
//   a wait, a read or a write         at once, since the tick breaks off the system call
//   optimized code                    by a fault, since the code is made non-executable while no cell is half built
//   one long call of a builtin        where the tick finds it, if that is outside the C library and its locks
//
// The first two go through Interrupt::poll. The program never resumes, so nothing has to be restored.
#include "driver/interruption.h"

#include <dlfcn.h>
#include <gnu/libc-version.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

#include <csignal>
#include <ctime>
#include <map>

#include "backend/processor.h"
#include "runtime/objects/frame.h"
#include "runtime/runtime.h"
#include "support/activity.h"
#include "support/check.h"
#include "support/interrupt.h"

namespace seafan {
namespace {

constexpr int kEndingSignals[] = {SIGINT, SIGTERM, SIGHUP};
constexpr timespec kTickInterval{.tv_nsec = 1'000'000};
// `timeout` signals both its child and its process group. The second is an echo, not a user who has lost patience.
constexpr double kEchoMilliseconds = 100;
// CPU time without an allocation. After this much, code that allocated inline has filled in its cell.
constexpr double kSettledMilliseconds = 2;
// And after this much, with every way back to JavaScript closed, a builtin is only computing: matching, sorting,
// multiplying. Whatever changes shapes or feedback is brief.
constexpr double kComputingMilliseconds = 100;
// Unless it is still filling a cell, which may be as large as the heap.
constexpr double kFillingMillisecondsPerByte = 2e-6;

double milliseconds_on(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

uintptr_t program_counter(const void* context) {
  return read_registers(static_cast<const ucontext_t*>(context)->uc_mcontext).pc;
}

[[noreturn]] void die_by(int signal) {
  std::signal(signal, SIG_DFL);
  sigset_t unblocked;
  sigemptyset(&unblocked);
  sigaddset(&unblocked, signal);
  pthread_sigmask(SIG_UNBLOCK, &unblocked, nullptr);
  raise(signal);
  // The first process of a container cannot be killed thus.
  _exit(128 + signal);
}

class SignalInterruption final : public Interruption, private Interrupt {
 public:
  SignalInterruption(Runtime& rt, std::function<void()> finish) : rt_(rt), finish_(std::move(finish)) {
    SEAFAN_CHECK(!std::exchange(only_, this));
    SEAFAN_CHECK(_dl_find_object(const_cast<char*>(gnu_get_libc_version()), &c_library_) == 0);
    sigevent event{.sigev_signo = SIGRTMIN, .sigev_notify = SIGEV_THREAD_ID};
    event._sigev_un._tid = gettid();
    SEAFAN_CHECK(timer_create(CLOCK_MONOTONIC, &event, &timer_) == 0);
    handle<&SignalInterruption::on_tick>(SIGRTMIN, 0);
    for (const int signal : kEndingSignals) {
      // As under nohup.
      if (std::signal(signal, SIG_IGN) != SIG_IGN) handle<&SignalInterruption::on_ending_signal>(signal, SA_RESTART);
    }
  }

  void code_finished(Compilation& compilation, bool is_installed) override {
    const CodeJob& job = *compilation.job;
    if (!is_installed || !job.code_size) return;
    // A tick leaves the table alone meanwhile.
    const ActivityScope scope(Activity::Reports);
    std::atomic_signal_fence(std::memory_order_seq_cst);
    uintptr_t& end = code_ends_[job.code_address & -static_cast<uintptr_t>(getpagesize())];
    end = std::max(end, job.code_address + job.code_size);
    std::atomic_signal_fence(std::memory_order_seq_cst);
  }

  void before_reports() override {
    is_reporting_ = true;
    timer_delete(timer_);
  }

  void after_reports() override {
    if (signal_) die_by(signal_);
  }

 private:
  template <void (SignalInterruption::*handler)(const siginfo_t&, uintptr_t pc)>
  static void handle(int signal, int flags) {
    struct sigaction action{};
    action.sa_flags = SA_SIGINFO | flags;
    action.sa_sigaction = [](int, siginfo_t* info, void* context) {
      const int saved_errno = errno;
      (only_->*handler)(*info, program_counter(context));
      errno = saved_errno;
    };
    sigaction(signal, &action, nullptr);
  }

  // On any thread.
  void on_ending_signal(const siginfo_t& info, uintptr_t) {
    const double now = milliseconds_on(CLOCK_MONOTONIC);
    if (double first = 0; !signalled_at_.compare_exchange_strong(first, now)) {
      if (now - first > kEchoMilliseconds) die_by(info.si_signo);
      return;
    }
    signal_ = info.si_signo;
    handle<&SignalInterruption::on_fault>(SIGSEGV, 0);
    pending_ = this;
    constexpr itimerspec kRepeated{kTickInterval, kTickInterval};
    if (!is_reporting_) timer_settime(timer_, 0, &kRepeated, nullptr);
  }

  void on_tick(const siginfo_t&, uintptr_t pc) {
    if (!can_stop()) return restart_quiet_time();
    spend_budget();
    if (allocation_mark() != last_allocation_mark_) return restart_quiet_time();
    const double quiet = milliseconds_on(CLOCK_THREAD_CPUTIME_ID) - quiet_since_;
    if (quiet >= kSettledMilliseconds) forbid_optimized_code();
    const double filling = kFillingMillisecondsPerByte * static_cast<double>(rt_.heap.used_bytes());
    if (quiet >= kComputingMilliseconds + filling && !is_in_c_library(pc)) stop_here();
  }

  void on_fault(const siginfo_t& info, uintptr_t pc) {
    // An instruction may reach into the next page.
    constexpr uintptr_t kLongestInstruction = 15;
    if (is_code_forbidden_ && reinterpret_cast<uintptr_t>(info.si_addr) - pc < kLongestInstruction) stop_here();
    // A real crash, which now repeats.
    std::signal(SIGSEGV, SIG_DFL);
  }

  // Not while the engine collects, compiles or reports.
  bool can_stop() const { return !is_reporting_ && ActivityScope::current() == Activity::Runtime; }

  void stop_here() override {
    if (can_stop()) finish_();
  }

  void stop_soon() override {
    restart_quiet_time();
    if (!is_reporting_) forbid_optimized_code();
  }

  void spend_budget() const {
    const Frame* frame = rt_.top_frame;
    while (frame && !frame->function->info->bytecode) frame = frame->caller;
    if (frame) frame->function->info->budget = -1;
  }

  void forbid_optimized_code() {
    if (is_code_forbidden_.exchange(true)) return;
    // Memory of code that was freed may hold data by now, so it stays writable.
    for (const auto& [begin, end] : code_ends_)
      mprotect(reinterpret_cast<void*>(begin), end - begin, PROT_READ | PROT_WRITE);
  }

  // Changes with every inline allocation.
  uintptr_t allocation_mark() const {
    uintptr_t sum = 0;
    for (size_t size = 0; size <= Heap::kMaxExactSize; size += layout::kWord) sum += rt_.heap.run_for(size).top;
    return sum;
  }

  void restart_quiet_time() {
    last_allocation_mark_ = allocation_mark();
    quiet_since_ = milliseconds_on(CLOCK_THREAD_CPUTIME_ID);
  }

  bool is_in_c_library(uintptr_t pc) const {
    return pc >= reinterpret_cast<uintptr_t>(c_library_.dlfo_map_start) &&
           pc < reinterpret_cast<uintptr_t>(c_library_.dlfo_map_end);
  }

  static inline SignalInterruption* only_ = nullptr;

  Runtime& rt_;
  const std::function<void()> finish_;
  dl_find_object c_library_{};
  timer_t timer_{};
  std::map<uintptr_t, uintptr_t> code_ends_;  // of optimized code, by its first page
  std::atomic<int> signal_ = 0;
  std::atomic<double> signalled_at_ = 0;
  std::atomic<bool> is_reporting_ = false;
  std::atomic<bool> is_code_forbidden_ = false;
  uintptr_t last_allocation_mark_ = 0;
  double quiet_since_ = 0;
};

}  // namespace

std::unique_ptr<Interruption> Interruption::make(Runtime& rt, std::function<void()> finish) {
  return std::make_unique<SignalInterruption>(rt, std::move(finish));
}

}  // namespace seafan
