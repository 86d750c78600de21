// --perf-basic-prof: tells Linux's perf which function each stretch of machine code is.
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "driver/reports/output_file.h"
#include "driver/reports/places.h"
#include "runtime/interpreter/feedback_printer.h"
#include "runtime/runtime.h"
#include "support/flags.h"

namespace seafan {
namespace {

class PerfMapObserver final : public Observer {
 public:
  PerfMapObserver() { has_failed_ = !write_output(path_, ""); }

  // The marks before the names are V8's.
  void baseline_code_made(const BaselineListing& code) override { add("^", code.function, code.address, code.size); }

  void code_finished(Compilation& compilation, bool is_installed) override {
    const CodeJob& job = *compilation.job;
    if (is_installed && job.code_size)
      add(compilation.request.osr_offset ? "o*" : "*", compilation.function, job.code_address, job.code_size);
  }

  bool run_finished() override { return !has_failed_; }

 private:
  void add(std::string_view mark, const FunctionInfo* function, uintptr_t address, size_t size) {
    if (has_failed_) return;
    std::string line = fmt::format("{:x} {:x} JS:{}{} {}", address, size, mark, function_text(function),
                                   place_of(function).describe());
    std::ranges::replace(line, '\n', ' ');
    has_failed_ = !write_output(path_, line + '\n', size_);
    size_ += line.size() + 1;
  }

  const std::string path_ = fmt::format("/tmp/perf-{}.map", getpid());  // where perf looks
  size_t size_ = 0;
  bool has_failed_ = false;
};

}  // namespace

std::unique_ptr<Observer> make_perf_map_observer(Runtime& rt) {
  return rt.flags.perf_basic_prof ? std::make_unique<PerfMapObserver>() : nullptr;
}

}  // namespace seafan
