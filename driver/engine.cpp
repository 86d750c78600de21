// Runs a program from start to exit.
#include "driver/engine.h"

#include <cstdio>

#include "driver/command_line.h"
#include "driver/optimizer/optimizer.h"
#include "driver/reports/output_file.h"
#include "runtime/baseline/baseline.h"
#include "runtime/builtins/builtin.h"
#include "runtime/host/host.h"
#include "runtime/inspect/inspect.h"
#include "runtime/interpreter/feedback_printer.h"
#include "runtime/interpreter/stack_trace.h"
#include "runtime/language/scripts.h"
#include "runtime/modules/modules.h"

namespace seafan {
namespace {

struct OwningEngine : RuntimeState {
  explicit OwningEngine(Runtime&) {}
  Engine* engine = nullptr;
};

}  // namespace

Engine::Engine(Flags flags) : flags_(std::move(flags)), runtime_(flags_) {
#ifdef SEAFAN_LLVM
  if (flags_.sparkplug) {
    install_baseline_tier(runtime_, [this](FunctionInfo* function, uintptr_t address, size_t size) {
      for (const auto& observer : observers_) observer->baseline_code_made(function, address, size);
    });
  }
#endif
  install_builtins(runtime_);
  observers_ = make_observers(runtime_);
  optimizer_ = std::make_unique<Optimizer>(runtime_, observers_);
  runtime_.tiering = optimizer_.get();
  runtime_.state<OwningEngine>().engine = this;
  runtime_.state<HostProcess>().before_exit = [](Runtime& rt) { rt.state<OwningEngine>().engine->finish(); };
}

Engine::~Engine() { runtime_.tiering = nullptr; }

int Engine::run(MainProgram program) {
  HostProcess& process = runtime_.state<HostProcess>();
  process.arguments = std::move(program.process_arguments);
  if (run_main_program(runtime_, program.path, std::move(program.text)).is_exception() ||
      run_event_loop(runtime_).is_exception()) {
    const std::string report = describe_uncaught(runtime_, runtime_.take_exception());
    std::fflush(stdout);
    std::fwrite(report.data(), 1, report.size(), stderr);
    process.exit_code = kExitUncaught;
  }
  finish();
  return process.exit_code;
}

void Engine::finish() {
  print_kept_feedback(runtime_);
  bool is_written = finish_inspection(runtime_);
  for (const auto& observer : observers_) is_written &= observer->run_finished();
  is_written &= flush_standard_output();
  int& exit_code = runtime_.state<HostProcess>().exit_code;
  if (!is_written && exit_code == 0) exit_code = kExitUncaught;
}

std::string describe_uncaught(Runtime& rt, Value exception) {
  std::string place = syntax_error_place(rt, exception);
  if (place.empty()) place = throw_excerpt(rt, exception);
  if (!place.empty()) place += place.ends_with('\n') ? "\n" : "\n\n";
  Maybe<std::string> shown = inspect_value(rt, exception);
  if (shown.is_exception()) rt.take_exception();
  const bool is_error = exception.has_kind(CellKind::Error);
  return place + (is_error ? "" : "Uncaught ") + (shown.is_exception() ? describe(rt, exception) : *shown) + "\n";
}

}  // namespace seafan
