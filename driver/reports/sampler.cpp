#include "driver/reports/sampler.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "driver/reports/sampled_stack.h"
#include "driver/workbench/pipeline_setup.h"
#include "runtime/builtins/collections/collection.h"
#include "runtime/builtins/regexp/regexp.h"
#include "runtime/heap/native_stack.h"
#include "runtime/objects/array_buffer.h"
#include "support/flags.h"

namespace seafan {
namespace {

double thread_milliseconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

uint32_t length_of(Value value) {
  if (value.is_string()) return value.as<String>()->length();
  if (value.is<JSArray>()) return value.as<JSArray>()->length();
  if (value.is<JSCollection>()) return value.as<JSCollection>()->size.value;
  return value.is<JSTypedArray>() ? value.as<JSTypedArray>()->length.value : 0;
}

// What a builtin works on is its receiver, or else its first argument.
void note_operands(Runtime& rt, const NativeCall& native, Profile& profile, Sample& sample) {
  sample.length = length_of(native.receiver);
  if (!sample.length) sample.length = length_of(native[0]);
  const JSRegExp* regexp = native.receiver.try_as<JSRegExp>();
  if (!regexp) regexp = native[0].try_as<JSRegExp>();
  if (regexp && !regexp->source->is_rope()) {
    sample.pattern =
        profile.note_pattern(profile.calls[sample.call], regexp->source->flatten(rt), regexp->pattern().flags);
  }
}

}  // namespace

Sampler::Sampler(Runtime& rt, const CodeMap& code, Profile& profile)
    : rt_(rt),
      code_(code),
      profile_(profile),
      stack_end_(reinterpret_cast<const void*>(NativeStack::of_this_thread().high)),
      cpu_milliseconds_(thread_milliseconds()) {
  if (running_) throw UsageError{"only one engine on a thread can have --explain, --html or --cpu-prof at a time"};
  running_ = this;
  struct sigaction action{};
  action.sa_sigaction = handle_signal;
  action.sa_flags = SA_SIGINFO | SA_RESTART;
  // Ctrl-C must not end the run with half a sample written.
  sigfillset(&action.sa_mask);
  sigevent event{.sigev_signo = SIGPROF, .sigev_notify = SIGEV_THREAD_ID};
  event._sigev_un._tid = gettid();
  // The kernel rounds this up to its tick.
  const int64_t microseconds = std::max<int64_t>(rt.flags.cpu_prof_interval, 1);
  const timespec interval{microseconds / 1'000'000, microseconds % 1'000'000 * 1000};
  const itimerspec repeated{interval, interval};
  SEAFAN_CHECK(sigaction(SIGPROF, &action, nullptr) == 0 &&
               timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer_) == 0 &&
               timer_settime(timer_, 0, &repeated, nullptr) == 0);
}

Sampler::~Sampler() {
  timer_delete(timer_);
  running_ = nullptr;
}

void Sampler::handle_signal(int, siginfo_t*, void* context) {
  const int saved_errno = errno;
  if (running_) running_->take_sample(static_cast<ucontext_t*>(context)->uc_mcontext);
  errno = saved_errno;
}

void Sampler::take_sample(const mcontext_t& registers) {
  const double before = std::exchange(cpu_milliseconds_, thread_milliseconds());
  Sample sample{.cpu_milliseconds = static_cast<float>(cpu_milliseconds_ - before),
                .activity = ActivityScope::current(),
                .chore = ChoreScope::current()};
  // An exception is on its way to a handler.
  if (!rt_.pending_exception.is_hole()) sample.chore = Chore::Throwing;
  if (sample.activity == Activity::Reports) profile_.report_milliseconds += sample.cpu_milliseconds;
  sample.milliseconds = profile_.now();
  // The compilers work for no line of the program.
  if (sample.activity <= Activity::Parser) {
    const SampledStack stack(rt_.top_frame, code_, registers, stack_end_, sample);
    for (size_t depth = stack.calls().size(); depth > 0; --depth)
      sample.call = profile_.callee_of(sample.call, stack.calls()[depth - 1]);
    if (stack.native_call()) note_operands(rt_, *stack.native_call(), profile_, sample);
  }
  profile_.samples.push_back(sample);
}

}  // namespace seafan
